package test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestPersistedQueriesAreForOneTenantsQueries(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	server := apitest.Start(t)
	extension := func(document string) string {
		return fmt.Sprintf(`{"persistedQuery": {"version": 1, "sha256Hash": "%x"}}`, sha256.Sum256([]byte(document)))
	}
	send := func(shop *apitest.Shop, text, hashed string) *apitest.Answer {
		request := shop.Request("")
		request.Body = fmt.Appendf(nil, `{"query": %q, "extensions": %s}`, text, extension(hashed))
		return request.Send()
	}
	const query, mutation = `{ tenant { slug } }`, `mutation { customerCreate(input: {name: "Ayu"}) { id } }`

	assert.Equal(t, "PersistedQueryNotFound", send(server.A, "", query).Fails("PERSISTED_QUERY_NOT_FOUND", "").Get("errors.0.message").Str)
	send(server.A, `{ __typename }`, query).Refused(http.StatusBadRequest, "BAD_REQUEST")
	send(server.A, query, query).OK()
	assert.Equal(t, "shop-a", server.A.Get("/graphql?extensions="+url.QueryEscape(extension(query))).Send().Data("tenant.slug").Str)
	send(server.B, "", query).Fails("PERSISTED_QUERY_NOT_FOUND", "")

	send(server.A, mutation, mutation).OK()
	send(server.A, "", mutation).Fails("PERSISTED_QUERY_NOT_FOUND", "")

	// A stored document may hold a mutation beside its query.
	both := "query Read " + query + " mutation Write" + mutation[len("mutation"):]
	for _, step := range []struct{ text, operation, code string }{{both, "Read", ""}, {"", "Write", "PERSISTED_QUERY_NOT_FOUND"}} {
		request := server.A.Request("")
		request.Body = fmt.Appendf(nil, `{"query": %q, "operationName": %q, "extensions": %s}`, step.text, step.operation, extension(both))
		assert.Equal(t, step.code, request.Send().Code())
	}
	assert.Equal(t, 1, server.A.Count("customers"), "a hash alone runs no mutation")

	for i := range 1000 {
		other := fmt.Sprintf(`{ a%d: __typename }`, i)
		send(server.A, other, other).OK()
	}
	send(server.A, "", query).Fails("PERSISTED_QUERY_NOT_FOUND", "")
}
