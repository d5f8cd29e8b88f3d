package test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func withoutRequestID(answer *apitest.Answer) string {
	return strings.ReplaceAll(answer.Body, answer.Header.Get("X-Request-Id"), "")
}

func TestAnotherTenantsIDGetsTheAnswerOfAnUnknownOne(t *testing.T) {
	t.Parallel()
	for _, field := range append(queriesAndMutations(), entryPoints("query", "reports", schema.Types["Reports"])...) {
		for _, path := range leafPaths(field.inputs(), "ID") {
			t.Run(field.Name+"."+strings.Join(path, "."), func(t *testing.T) {
				t.Parallel()
				server := apitest.Start(t)
				foreign, own := furnish(server.A), furnish(server.B)
				before, byEntity := everything(server.A), idsByEntity(server.B)
				ask := func(id string) string {
					variables := withOwnIDs(sample(field.inputs(), path, id), field.Name, byEntity, unknownID)
					if slices.Contains(path, "lines") && ordersByMutation[field.Name] == "" {
						variables["input"].(vars)["orderId"] = own["ord"]
					}
					return withoutRequestID(server.B.Do(field.document(), variables))
				}

				unknown := ask(models.NewID("any"))
				for _, id := range foreign {
					assert.Equal(t, unknown, ask(id), id)
				}
				assert.Equal(t, before, everything(server.A))

				if field.Directives.ForName("operator") != nil {
					assert.Contains(t, unknown, "FORBIDDEN")
					return
				}
				for _, id := range slices.Concat(slices.Collect(maps.Values(own)), slices.Collect(maps.Values(byEntity))) {
					if ask(id) != unknown {
						return
					}
				}
				t.Errorf("none of the shop's own ids made a difference, so nothing was shown; extend furnish or companions: %s", unknown)
			})
		}
	}
}

func TestOnlyTheFieldsCheckedAboveTakeIDs(t *testing.T) {
	t.Parallel()
	for _, definition := range schema.Types {
		// A stream's id only narrows its own tenant's log, which the tests of subscriptions check.
		if definition.Kind == ast.Object && !slices.Contains([]string{"Query", "Mutation", "Reports", "Subscription"}, definition.Name) {
			for _, field := range entryPoints("", "", definition) {
				assert.Empty(t, leafPaths(field.inputs(), "ID"), "%s.%s", definition.Name, field.Name)
			}
		}
	}
}

func TestNoQueryShowsAnotherTenantsRows(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	foreign := furnish(server.A)
	furnish(server.B)

	for _, field := range append(entryPoints("query", "", schema.Query), entryPoints("query", "reports", schema.Types["Reports"])...) {
		answer := server.B.Do(field.document(), sample(field.inputs(), nil, ""))
		assert.NotEqual(t, "QUERY_TOO_COMPLEX", answer.Code())
		for _, id := range foreign {
			assert.NotContains(t, answer.Body, id, field.Name)
		}
	}
	assert.Equal(t, 3, server.B.Count("orders"))
	assert.Equal(t, 98, server.B.Stock("TEA"))
}
