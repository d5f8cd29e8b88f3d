// Loyalty is Niaga with an extension for loyalty points. "go generate" makes its GraphQL executor and builds the console.
package main

//go:generate go tool gqlgen generate
//go:generate go run github.com/niaga-api/niaga/web/build web

import (
	"embed"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/extension"

	"example.com/loyalty/api"
	"example.com/loyalty/points"
)

//go:embed all:web
var web embed.FS

func loyalty() extension.Extension {
	return extension.Extension{
		Name:         points.Name,
		Migrations:   points.Migrations,
		Schema:       api.NewExecutableSchema(api.Config{Resolvers: api.Resolver{}}),
		Rule:         points.Offer,
		BeforeCommit: points.Handlers(),
		Check:        points.Check,
	}
}

func main() { app.Main(app.Extend(loyalty()), app.WithWeb(web)) }
