// Niaga is a self-hosted, multi-tenant order and payment backend with one GraphQL API.
package main

import "github.com/niaga-api/niaga/app"

func main() { app.Main() }
