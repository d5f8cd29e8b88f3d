package test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// lookUpsByID returns the queries that find one of a tenant's entities by its id.
func lookUpsByID() (found []entryPoint) {
	for _, field := range entryPoints("query", "", schema.Query) {
		if strings.EqualFold(field.Name, field.Type.Name()) && field.Arguments.ForName("id") != nil && field.Name != "node" {
			found = append(found, field)
		}
	}
	return found
}

func TestEveryTypeWithALookUpIsANodeAndNoOther(t *testing.T) {
	t.Parallel()
	var lookedUp, nodes []string
	for _, field := range lookUpsByID() {
		lookedUp = append(lookedUp, field.Type.Name())
	}
	for _, definition := range schema.PossibleTypes["Node"] {
		nodes = append(nodes, definition.Name)
	}
	require.NotEmpty(t, nodes)
	assert.ElementsMatch(t, lookedUp, nodes)
}

func TestNodeAnswersAsTheTypesOwnLookUpDoes(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	callers := []apitest.Caller{server.A.KeyWith(models.RoleMember), server.A.KeyWith(models.RoleAdmin), server.Operator()}
	furnish(server.A)
	furnish(server.B)
	own, foreign := idsByEntity(server.A), idsByEntity(server.B)
	outcome := func(answer *apitest.Answer) string { return answer.Code() + " " + answer.Get("data.it").Raw }

	for _, field := range lookUpsByID() {
		entity, selection := strings.ToLower(field.Name), selectionOf(field.Type, 2)
		direct := `query($id: ID!) { it: ` + field.Name + `(id: $id)` + selection + ` }`
		asNode := `query($id: ID!) { it: node(id: $id) { ... on ` + field.Type.Name() + selection + ` } }`
		id := vars{"id": own[entity]}
		require.Equal(t, own[entity], server.A.Do(asNode, id).Data("it.id").Str, field.Name)
		require.NotEmpty(t, own[entity], field.Name)

		prefix, _, _ := strings.Cut(own[entity], "_")
		for _, caller := range callers {
			assert.Equal(t, outcome(caller.Do(direct, id)), outcome(caller.Do(asNode, id)), field.Name)
			unknown := caller.Do(asNode, vars{"id": models.NewID(prefix)})
			assert.Equal(t, "null", unknown.Get("data.it").Raw, field.Name)
			assert.Equal(t, withoutRequestID(unknown), withoutRequestID(caller.Do(asNode, vars{"id": foreign[entity]})), field.Name)
		}
	}
}

func TestNodeIsNullForWhatIsNoNode(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 1)
	for _, id := range []string{"", "_", "ord", "ord_", shop.ID, orderPartIDs(shop, placeTea(shop), "items")[0]} {
		assert.JSONEq(t, `{"it":null}`, call(shop.Caller, "node", vars{"id": id}, "id").OK().Raw, id)
	}
}

func TestNodeTakesFragmentsOnTheInterfaceAndOnSeveralTypes(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	product := shop.Product("TEA", 100, 1)
	order := place(shop, vars{"items": []vars{apitest.Line("TEA", 1)}, "customer": vars{"name": "Ayu"}})
	ask := func(id string) string {
		return shop.Do(`query($id: ID!) { node(id: $id) { __typename ...any ...sale ... on Product { sku listing { id } } } }
			fragment any on Node { id } fragment sale on Order { ...any customer { name } items { product { sku } } }`, vars{"id": id}).Data("node").Raw
	}
	assert.JSONEq(t, `{"__typename":"Order","id":"`+order+`","customer":{"name":"Ayu"},"items":[{"product":{"sku":"TEA"}}]}`, ask(order))
	assert.JSONEq(t, `{"__typename":"Product","id":"`+product+`","sku":"TEA","listing":null}`, ask(product))
}
