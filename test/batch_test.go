package test

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

func sendBatch(caller apitest.Caller, operations ...vars) *apitest.Answer {
	request := caller.Post(cmp.Or(caller.Endpoint, "/graphql"), operations)
	request.IdempotencyKey = "batch"
	return request.Send()
}

func repeated(count int, query string, variables vars) []vars {
	return slices.Repeat([]vars{{"query": query, "variables": variables}}, count)
}

// codesOf returns the first error's code in each place of a batch's answer.
func codesOf(t *testing.T, answer *apitest.Answer) (codes []string) {
	t.Helper()
	require.Equal(t, http.StatusOK, answer.Status, answer.Body)
	for _, result := range answer.Get("@this").Array() {
		codes = append(codes, result.Get("errors.0.extensions.code").Str)
	}
	return codes
}

func TestABatchAnswersEachQueryInItsPlaceAndRunsNothingElse(t *testing.T) {
	t.Parallel()
	refuse := middleware.Plugin{Name: "refuse", Operation: func(next middleware.OperationHandler) middleware.OperationHandler {
		return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
			if operation.Name == "Unwanted" {
				return nil, models.Errorf(models.CodeForbidden, "not this one")
			}
			return next(ctx, operation)
		}
	}}
	server := apitest.Start(t, apitest.Config{Options: []app.Option{app.Use(refuse, middleware.After("auth"))}})
	const byID = `query Named($id: ID!) { customer(id: $id) { name } }`

	answer := sendBatch(server.A.Caller,
		vars{"query": byID, "variables": vars{"id": server.A.Customer("Ayu")}},
		vars{"query": byID, "variables": vars{"id": server.B.Customer("Budi")}},
		vars{"query": `{ nothing }`},
		vars{"query": addWalkIn},
		vars{"query": everyOrderChange},
		vars{"query": `query Unwanted { tenant { slug } }`},
		nil,
		vars{"query": `query Read { tenant { slug } } mutation Write { memberLeave }`, "operationName": "Read"},
	)
	assert.Equal(t, []string{"", "", "GRAPHQL_VALIDATION_FAILED", "BAD_REQUEST", "BAD_REQUEST", "FORBIDDEN", "BAD_REQUEST", ""}, codesOf(t, answer))
	assert.JSONEq(t, `[{"customer":{"name":"Ayu"}},{"customer":null},{"tenant":{"slug":"shop-a"}}]`, answer.Get("#.data").Raw)
	assert.JSONEq(t, `["NOT_IN_A_BATCH","NOT_IN_A_BATCH"]`, answer.Get("#.errors.0.extensions.reason").Raw)
	assert.Equal(t, 1, server.A.Count("customers"))
	assert.Equal(t, "Named,Named,Unwanted,Read", logLine(t, server, "request", answer).Get("operation").Str)
}

func TestAMalformedBatchIsRefusedWhole(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	assert.Len(t, codesOf(t, sendBatch(server.A.Caller, repeated(20, ownSlug, nil)...)), 20)
	sendBatch(server.Anonymous(), repeated(2, ownSlug, nil)...).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	for body, says := range map[string]string{
		` []`: "from 1 to 20",
		"[" + strings.Repeat("{},", 20) + "null]":    "from 1 to 20",
		"[" + strings.Repeat("{},", 600_000) + "{}]": "from 1 to 20",
		`[[{"query": "{ __typename }"}]]`:            "must be a JSON object",
		`[{"query": 1}]`:                             "wrong JSON type",
		`[{"query": "{ __typename }"}`:               "exactly one JSON value",
	} {
		request := server.A.Request("")
		request.Body = []byte(body)
		assert.Contains(t, request.Send().Refused(http.StatusBadRequest, "BAD_REQUEST").Body, says)
	}
}

func TestABatchIsChargedAsItsSum(t *testing.T) {
	t.Parallel()
	// The bucket holds 600, which is enough for five queries, or for one batch of them.
	server := apitest.Start(t, apitest.Config{Flags: []string{"--rate-limit=300"}})
	batch := repeated(5, `{ customers(first: 100) { nodes { id } } }`, nil)
	start := server.Clock.Now()

	first := sendBatch(server.A.Caller, batch...)
	assert.Equal(t, make([]string, 5), codesOf(t, first))
	assert.Equal(t, 5*111, costOf(first))
	server.Clock.Set(start.Add(-time.Minute)) // so that it has not filled again
	refused := sendBatch(server.A.Caller, batch...).Refused(http.StatusTooManyRequests, "RATE_LIMITED")
	assert.NotEmpty(t, refused.Header.Get("Retry-After"))
	assert.Equal(t, 111, costOf(sendBatch(server.B.Caller, batch[0])))
}

func TestABatchHasTheLimitsOfOneQuery(t *testing.T) {
	t.Parallel()
	const tooComplex = "QUERY_TOO_COMPLEX"
	shop := apitest.Start(t, apitest.Config{Flags: []string{"--operation-timeout=2m"}}).A
	shop.Product("TEA", 100, 10)
	shop.Do(apitest.PlaceOrder, vars{"input": vars{"items": teaLines(1), "metadata": strings.Repeat("m", 16_000)}}).OK()

	const costly = `{ customers(first: 100) { nodes { orders(first: 100) { nodes { id } } } } }`
	assert.Equal(t, []string{"", ""}, codesOf(t, sendBatch(shop.Caller, repeated(2, costly, nil)...)))
	assert.Equal(t, []string{tooComplex, tooComplex, tooComplex}, codesOf(t, sendBatch(shop.Caller, repeated(3, costly, nil)...)))

	sixMegabytes := `{ orders(first: 1) { nodes { ` + aliases(400, "metadata") + ` } } }`
	large := sendBatch(shop.Caller, append(repeated(3, sixMegabytes, nil), vars{"query": ownSlug})...)
	assert.Equal(t, []string{"", "", tooComplex, tooComplex}, codesOf(t, large))
	assert.Greater(t, costOf(large), 16<<10)

	const byStatus = `orders(first: 1, filter: {status: $s}) { nodes { id } }`
	statuses := vars{"s": slices.Repeat([]string{"PAID"}, 5000)}
	for says, batch := range map[string][]vars{
		"50000 JSON values": repeated(11, `query($s: [OrderStatus!]) { `+byStatus+` }`, statuses),
		"4194304 bytes":     repeated(3, `query($s: [OrderStatus!]) { `+aliases(10, byStatus)+` }`, statuses),
		"100000 steps":      repeated(20, `{ `+aliases(60, `tenant { ...f }`)+` } fragment f on Tenant { `+aliases(200, "id")+` }`, nil),
	} {
		assert.Equal(t, []string{""}, codesOf(t, sendBatch(shop.Caller, batch[0])), says)
		assert.Contains(t, sendBatch(shop.Caller, batch...).Refused(http.StatusBadRequest, tooComplex).Body, says)
	}
}

func TestABatchHasOneTimeLimit(t *testing.T) {
	t.Parallel()
	stall := middleware.Plugin{Name: "stall", Operation: func(next middleware.OperationHandler) middleware.OperationHandler {
		return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
			if operation.Name == "Slow" {
				<-ctx.Done()
			}
			if ctx.Err() != nil {
				return nil, models.Errorf(models.CodeTimeout, "no time is left")
			}
			return next(ctx, operation)
		}
	}}
	server := apitest.Start(t, apitest.Config{Flags: []string{"--operation-timeout=1s"}, Options: []app.Option{app.Use(stall, middleware.After("limits"))}})
	assert.Equal(t, []string{"TIMEOUT", "TIMEOUT"}, codesOf(t, sendBatch(server.A.Caller, vars{"query": "query Slow " + ownSlug}, vars{"query": ownSlug})))
}

func TestBuyersMayBatchWithinTheirOwnLimits(t *testing.T) {
	shop := startStall(t)
	answer := sendBatch(shop.Guest(1), vars{"query": shopsName}, vars{"query": `mutation { sandboxPay(token: "none") { number } }`}, vars{"query": ownSlug})
	assert.Equal(t, []string{"", "BAD_REQUEST", "GRAPHQL_VALIDATION_FAILED"}, codesOf(t, answer))
	assert.Equal(t, "no-store", answer.Header.Get("Cache-Control"))

	page := `{ listings(first: 100) { nodes { ` + aliases(30, "title") + ` } } }`
	assert.Equal(t, []string{""}, codesOf(t, sendBatch(shop.Stranger(1), repeated(1, page, nil)...)))
	assert.Contains(t, sendBatch(shop.Stranger(1), repeated(2, page, nil)...).Get("1.errors.0.message").Str, "the limit is 5000")
}
