package test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestRateLimitHoldsBackOneTenantOnly(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, apitest.Config{Flags: []string{"--rate-limit=1"}})
	const query = `{ tenant { id } }`
	assert.Equal(t, 11, costOf(server.A.Do(query)))

	refused := server.A.Do(query).Refused(http.StatusTooManyRequests, "RATE_LIMITED")
	server.B.Do(query).OK()
	wait, err := strconv.Atoi(refused.Header.Get("Retry-After"))
	require.NoError(t, err)
	assert.LessOrEqual(t, wait, 10)
	server.Clock.Advance(time.Duration(wait+2) * time.Second)
	server.A.Do(query).OK()
}

func costOf(answer *apitest.Answer) int {
	cost, _ := strconv.Atoi(answer.Header.Get("X-Query-Cost"))
	return cost
}

func TestCostFollowsWork(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 10_000)
	place := func(lines int, metadata string) *apitest.Answer {
		return shop.Do(apitest.PlaceOrder, vars{"input": vars{"items": slices.Repeat([]vars{apitest.Line("TEA", 1)}, lines), "metadata": metadata}})
	}
	assert.Equal(t, 54, costOf(place(3, strings.Repeat("m", 16_000))))
	assert.InDelta(t, 1200, costOf(place(1000, "")), 200, "an order's lines")
	assert.InDelta(t, 1160, costOf(shop.Do(`{ orders(first: 1) { nodes { items { id } } } }`)), 100, "the fields and rows of a long list")
	assert.InDelta(t, 1700, costOf(shop.Do(`{ orders(last: 1) { nodes { `+aliases(100, "metadata")+` } } }`)), 100, "an answer's bytes")

	const search = `query($words: String) { orders(first: 1, filter: {search: $words}) { nodes { id } } }`
	assert.Equal(t, 12+3*50, costOf(shop.Do(search, vars{"words": "one two three"})))
	assert.Equal(t, 12+50, costOf(shop.Do(`{ customers(first: 1, search: "ayu") { nodes { id } } }`)))
}

func TestRefusedRequestsAreChargedToTheirTenant(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	for name, refused := range map[string]string{
		"a syntax error":  `{ tenant `,
		"an unknown name": `{ nothing }`,
		"too many tokens": "{" + strings.Repeat(" a", 3000),
		"too costly":      `{ customers(first: 100) { nodes { orders(last: 100) { nodes { id number total } } } } }`,
	} {
		server := installation.Serve(apitest.Config{Flags: []string{"--rate-limit=1"}})
		require.NotEmpty(t, server.A.Do(refused).Code(), name)
		assert.Equal(t, "RATE_LIMITED", server.A.Do(refused).Code(), name)
		server.B.Do(`{ tenant { id } }`).OK()
		server.Stop()
	}
}

func TestAFourLineSignatureIsBoundEvenWhenItsTenantIsInDebt(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, apitest.Config{Flags: []string{"--rate-limit=1"}})
	server.A.Do(`{ nothing }`)
	request := server.A.Request(addWalkIn)
	request.FourLines, request.Timestamp = true, server.Clock.Now().Format(time.RFC3339)
	request.Send().Refused(http.StatusTooManyRequests, "RATE_LIMITED")

	server.Clock.Advance(time.Minute)
	request.IdempotencyKey = "another"
	request.Send().Refused(http.StatusUnauthorized, "SIGNATURE_REUSED")
}

func TestIntrospectionFitsTheDefaultRateLimit(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t, apitest.Config{Flags: []string{"--rate-limit=20000"}}).A
	answer := shop.Do(introspection.Query)
	answer.Data("__schema.types")
	assert.Less(t, costOf(answer), 25_000)
}

// aliases repeats a selection under the names a0, a1 and so on.
func aliases(count int, selection string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, " a%d: %s", i, selection)
	}
	return text.String()
}
