package test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

var anyID = regexp.MustCompile(`\b([a-z]+)_[0-9a-z]{26}\b`)

// furnish makes one of everything in a shop, and returns the newest id of each kind.
func furnish(shop *apitest.Shop) map[string]string {
	shop.Admit("staff@"+shop.Slug+".example.com", models.RoleMember)
	shop.Product("TEA", 1_000_000, 100)
	shop.KeyWith(models.RoleMember)
	shop.Invite("invited@example.com", models.RoleMember)
	project := shop.Do(`mutation { projectCreate(name: "Bazaar") { id } }`).Data("projectCreate.id").Str
	order := vars{"projectId": project, "customerId": shop.Customer("Ayu"), "items": []vars{apitest.Line("TEA", 2)}}
	orderID := vars{"id": shop.Do(apitest.PlaceOrder, vars{"input": order}).Data("orderCreate.id").Str}
	shop.Do(`mutation { paymentChannelConfigure(input: {code: "sandbox_va"}) { code } }`).OK()
	request := shop.Do(`mutation($id: ID) { paymentRequestCreate(input: {channel: "sandbox_va", orderId: $id}) { id } }`, orderID)
	shop.Do(`mutation($id: ID!) { sandboxPay(paymentRequestId: $id) { id } }`, vars{"id": request.Data("paymentRequestCreate.id").Str}).OK()
	shop.Do(`mutation($id: ID) { refundCreate(input: {orderId: $id, amount: 100, manualReference: "cash"}) { id } }`, orderID).OK()
	// The address guard refuses this delivery before any connection is made.
	endpoint := shop.Do(`mutation { webhookEndpointCreate(input: {url: "http://127.0.0.1:1/"}) { endpoint { id } } }`)
	shop.Do(`mutation($id: ID!) { webhookEndpointTest(id: $id) { id } }`, vars{"id": endpoint.Data("webhookEndpointCreate.endpoint.id").Str}).OK()

	ids := map[string]string{}
	for _, match := range anyID.FindAllStringSubmatch(everything(shop), -1) {
		ids[match[1]] = match[0]
	}
	delete(ids, "req")
	return ids
}

// everything is a shop's whole history, and so changes whenever the shop does.
func everything(shop *apitest.Shop) string {
	return shop.Do(`{ auditLog(first: 100) { totalCount nodes { actor { id } entityId after hash } } }`).OK().Raw
}

// otherIDs gives the kind of "id" for fields that must find it before they look at a second id.
var otherIDs = map[string]string{"orderSetProject": "ord", "webhookEndpointUpdate": "whk"}

func withoutRequestID(answer *apitest.Answer) string {
	return strings.ReplaceAll(answer.Body, answer.Header.Get("X-Request-Id"), "")
}

func TestAnotherTenantsIDGetsTheAnswerOfAnUnknownOne(t *testing.T) {
	t.Parallel()
	for _, field := range append(queriesAndMutations(), entryPoints("query", "reports", schema.Types["Reports"])...) {
		for _, path := range idPaths(field.inputs()) {
			t.Run(field.Name+"."+strings.Join(path, "."), func(t *testing.T) {
				t.Parallel()
				server := apitest.Start(t)
				foreign, own := furnish(server.A), furnish(server.B)
				before := everything(server.A)
				ask := func(id string) string {
					variables := sample(field.inputs(), path, id)
					if kind := otherIDs[field.Name]; kind != "" && path[0] != "id" {
						variables["id"] = own[kind]
					}
					if slices.Contains(path, "lines") {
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
				for _, id := range own {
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
		if definition.Kind == ast.Object && !slices.Contains([]string{"Query", "Mutation", "Reports"}, definition.Name) {
			for _, field := range entryPoints("", "", definition) {
				if field.Name == "orderChanged" {
					continue // a stream, which subscription_test.go checks
				}
				assert.Empty(t, idPaths(field.inputs()), "%s.%s", definition.Name, field.Name)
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
	assert.Equal(t, 1, server.B.Count("orders"))
	assert.Equal(t, 98, server.B.Stock("TEA"))
}
