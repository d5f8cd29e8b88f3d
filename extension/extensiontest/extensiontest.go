// Package extensiontest runs the real program for an extension's tests, on real databases and with two tenants.
package extensiontest

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// Main is the TestMain of a package that uses this one. It runs the tests on SQLite and then, if its server's
// programs are installed, on PostgreSQL. With the variable CI set, a missing PostgreSQL is a failure.
func Main(m *testing.M) { apitest.Main(m) }

// Server is a running Niaga with a database of its own.
type Server struct {
	// A and B are two empty test-mode shops in IDR, whose slugs are shop-a and shop-b. They call as an OWNER.
	A, B *Caller
	URL  string
}

// Start serves until the test ends, and then fails the test unless "niaga check" passes.
func Start(t testing.TB, options ...app.Option) *Server {
	t.Helper()
	server := apitest.Start(t, apitest.Config{Options: options})
	t.Cleanup(func() {
		differences, err := server.RunWith(options, "", "check")
		assert.NoError(t, err, differences)
	})
	return &Server{A: &Caller{server.A, server.A.Caller}, B: &Caller{server.B, server.B.Caller}, URL: server.URL}
}

// Caller signs its requests, and gives each a new idempotency key. It can send from several goroutines at once.
type Caller struct {
	shop   *apitest.Shop
	caller apitest.Caller
}

// As returns a caller with a new key of that role.
func (c *Caller) As(role models.Role) *Caller { return &Caller{c.shop, c.shop.KeyWith(role)} }

// Buyer turns the shop's storefront on, and returns a guest of its API.
func (c *Caller) Buyer() *Caller {
	c.shop.Do(`mutation { tenantUpdate(input: {storefront: true}) { id } }`).OK()
	return &Caller{c.shop, c.shop.Guest(1)}
}

// Do sends one GraphQL operation. The variables may be nil.
func (c *Caller) Do(operation string, variables map[string]any) *Answer {
	return send(c.caller.Request(operation, variables))
}

// Send calls a route. A body that is not nil is sent as JSON.
func (c *Caller) Send(method, path string, body any) *Answer {
	request := c.caller.Get(path)
	if body != nil {
		request = c.caller.Post(path, body)
	}
	request.Method = method
	return send(request)
}

// Answer is what the server said. Its Status is 0 if there was none.
type Answer struct {
	Status int
	Header http.Header
	Body   string
	// Code is the first error's, and is empty for a success.
	Code models.Code

	answer  *apitest.Answer
	request *apitest.Request
}

func send(request *apitest.Request) *Answer {
	answer := request.Send()
	return &Answer{answer.Status, answer.Header, answer.Body, models.Code(answer.Code()), answer, request}
}

// Data ends the test unless the answer is a success with a value at that dotted path under "data", such as "order.items.0.sku".
// It returns a string as it is, null as "", and any other value as JSON.
func (a *Answer) Data(path string) string {
	a.request.Server.T().Helper()
	return a.answer.Data(path).String()
}

// Retry sends the same request again under the same idempotency key, as a client does when an answer is lost.
func (a *Answer) Retry() *Answer { return send(a.request) }
