package test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/middleware"
)

func TestOversizedOperationsAreRefused(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	doubling := "{ ...f0 } fragment f60 on Query { __typename }"
	for i := range 60 {
		doubling += fmt.Sprintf(" fragment f%d on Query { ...f%d ...f%[2]d }", i, i+1)
	}

	for name, test := range map[string]struct{ document, says string }{
		"tokens":    {"{" + strings.Repeat(" __typename", 2001) + " }", "variables"},
		"depth":     {"{ orders(first: 1) { nodes {" + strings.Repeat(" customer { orders(first: 1) { nodes {", 7) + " id" + strings.Repeat(" }", 24), "deep"},
		"cost":      {"query($n: Int = 100) { customers(first: $n) { nodes { orders(last: 100) { nodes { id number total } } } } }", "costs 31111"},
		"fragments": {doubling, "costs"},
		"mutation":  {`mutation { customerCreate(input: {name: "A"}) { orders(first: 100) { nodes { items { id sku name total quantity unitPrice product { id } } } } } }`, "limit is 2500"},
	} {
		t.Run(name, func(t *testing.T) {
			answer := server.A.Do(test.document).Refused(http.StatusOK, "QUERY_TOO_COMPLEX")
			assert.Contains(t, answer.Get("errors.0.message").Str, test.says)

			strict := server.A.Request(test.document)
			strict.Header.Set("Accept", "application/graphql-response+json")
			assert.False(t, strict.Send().Refused(http.StatusBadRequest, "QUERY_TOO_COMPLEX").Get("data").Exists())
		})
	}
	assert.Zero(t, server.A.Count("customers"))
	server.A.Do(introspection.Query).Data("__schema.types")
}

func TestABodyMayHaveTwoMebibytes(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	request := server.A.Request(`{ __typename }`)
	request.Body = append(request.Body, strings.Repeat(" ", 2<<20-len(request.Body))...)
	request.Send().OK()

	request.Body = append(request.Body, ' ')
	request.Send().Refused(http.StatusRequestEntityTooLarge, "REQUEST_TOO_LARGE")
}

func TestAnOperationPastItsTimeLimitChangesNothing(t *testing.T) {
	t.Parallel()
	stall := middleware.Plugin{Name: "stall", Operation: func(next middleware.OperationHandler) middleware.OperationHandler {
		return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
			if operation.Name == "Slow" {
				<-ctx.Done()
			}
			return next(ctx, operation)
		}
	}}
	installation := apitest.Install(t)
	server := installation.Serve(apitest.Config{
		Flags: []string{"--operation-timeout=2s"}, Options: []app.Option{app.Use(stall, middleware.After("idempotency"))},
	})

	server.A.Do(`mutation Slow { customerCreate(input: {name: "Ayu"}) { id } }`).Fails("TIMEOUT", "")
	assert.Zero(t, installation.Serve().A.Count("customers"))
}

func TestMalformedRequestsSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for _, body := range []string{``, `[]`, `{"query": 1}`, `{"query": "{__typename}"} {}`, `{"query": hunter2}`, "{\"query\": \"\xff\"}"} {
		request := server.A.Request("")
		request.Body = []byte(body)
		assert.NotContains(t, request.Send().Refused(http.StatusBadRequest, "BAD_REQUEST").Body, "hunter2")
	}
	server.A.Do(`{ tenant `).Refused(http.StatusOK, "GRAPHQL_PARSE_FAILED")
	server.A.Do(`{ nothing }`).Refused(http.StatusOK, "GRAPHQL_VALIDATION_FAILED")
	server.A.Do(`query($filter: OrderFilter) { orders(filter: $filter) { totalCount } }`,
		vars{"filter": vars{"status": []string{"PAID", "paid"}}}).Fails("GRAPHQL_VALIDATION_FAILED", "filter.status.1")

	form := server.A.Request(`{ __typename }`)
	form.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	form.Send().Refused(http.StatusUnsupportedMediaType, "UNSUPPORTED_MEDIA_TYPE")
}

func TestLongListsCannotSlipPastTheCost(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 100, 1000)
	order := server.A.Order(slices.Repeat([]vars{apitest.Line("TEA", 1)}, 250)...)

	server.A.Do(`mutation($id: ID!) { orderMarkPaid(id: $id) { items { product { stockMovements(last: 1) { nodes { order { items { id } } } } } } } }`,
		vars{"id": order}).Fails("QUERY_TOO_COMPLEX", "")
	assert.JSONEq(t, `{"status": "PENDING"}`, server.A.OrderFields(order, "status"))
}

func TestDirectivesThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Do(`{ reports { ... @defer { topProducts { quantity } } } }`).Fails("GRAPHQL_VALIDATION_FAILED", "")
	const skipping = `query($if: Boolean = true) { __typename tenant @skip(if: $if) { id } }`
	server.A.Do(skipping, vars{"if": nil}).Fails("GRAPHQL_VALIDATION_FAILED", "")
	assert.JSONEq(t, `{"__typename": "Query"}`, server.A.Do(skipping).OK().Raw)
}

func TestARequestQueuedBehindARotationCannotFollowIt(t *testing.T) {
	t.Parallel()
	arrived, rotated := make(chan struct{}), make(chan struct{})
	queue := middleware.Plugin{Name: "queue", Operation: func(next middleware.OperationHandler) middleware.OperationHandler {
		return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
			if operation.Name == "Queued" {
				close(arrived)
				<-rotated
			}
			return next(ctx, operation)
		}
	}}
	server := apitest.Start(t, apitest.Config{Options: []app.Option{app.Use(queue, middleware.Before("idempotency"))}})
	key := vars{"id": server.A.Do(`{ apiKeys { id } }`).Data("apiKeys.0.id").Str}

	queued := make(chan *apitest.Answer)
	go func() { queued <- server.A.Do(`mutation Queued($id: ID!) { apiKeyRotate(id: $id) { secret } }`, key) }()
	<-arrived
	server.A.Do(`mutation($id: ID!) { apiKeyRotate(id: $id) { secret } }`, key).OK()
	close(rotated)
	(<-queued).Fails("FORBIDDEN", "")
}
