// Package middleware is the pipeline that every request passes through, and its built-in plugins.
// docs/plugins.md shows how to add one.
package middleware

import (
	"context"
	"net/http"
	"net/netip"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// Plugin is one concern that wraps requests. It has an HTTP stage, an operation stage, or both.
type Plugin struct {
	Name string
	// HTTP wraps every route. After "auth", models.CallerFrom gives the caller on routes that have one.
	HTTP func(next http.Handler) http.Handler
	// Operation wraps each parsed and valid GraphQL operation. An error that it returns refuses the
	// operation; unless it is a *models.Error, it is logged and shown as INTERNAL.
	Operation func(next OperationHandler) OperationHandler
}

// OperationHandler runs the rest of the operation stage.
type OperationHandler func(ctx context.Context, operation *Operation) (*Result, error)

// Kind is the type of a GraphQL operation.
type Kind string

// The kinds of operation.
const (
	Query        Kind = "query"
	Mutation     Kind = "mutation"
	Subscription Kind = "subscription"
)

// Operation is a parsed GraphQL operation. An export or a REST request passes as the operation that it stands for.
type Operation struct {
	// Name is the caller's own, and may be empty.
	Name string
	Kind Kind
	// RootFields are the top-level fields by their names in the schema, whatever their aliases.
	RootFields []string
	// Cost is the number of fields asked for, with page sizes multiplied through.
	Cost  int
	Depth int
	// Sensitive is set when a root field handles credentials or access.
	Sensitive bool
	Caller    *models.Caller
}

// Result is the answer to an operation that ran or was replayed.
type Result struct {
	// Body is the GraphQL response. It is nil for a subscription that may start; its events do not pass the pipeline.
	Body []byte
	// Err is the first error in Body. A mutation that has one is rolled back.
	Err *models.Error
	// Replayed means that nothing ran, and Body is the stored answer to an earlier request.
	Replayed bool
}

// Fail refuses a request in the HTTP stage, in the shape of the route's other answers.
func Fail(w http.ResponseWriter, r *http.Request, err error) { requests.Fail(w, r, err) }

// ClientAddress returns the sender's address, seen through any trusted proxies.
func ClientAddress(ctx context.Context) netip.Addr { return requests.From(ctx).Client }

// httpStage spares a plugin two layers of closures.
func httpStage(serve func(w http.ResponseWriter, r *http.Request, next http.Handler)) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(w, r, next) })
	}
}

func operationStage(run func(context.Context, *Operation, OperationHandler) (*Result, error)) func(OperationHandler) OperationHandler {
	return func(next OperationHandler) OperationHandler {
		return func(ctx context.Context, operation *Operation) (*Result, error) { return run(ctx, operation, next) }
	}
}
