package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// lonelyField is a selection of one leaf, and the gjson path of its values.
type lonelyField struct{ selection, path string }

func lonelyFields(of *ast.Type, depth int) (found []lonelyField) {
	for _, field := range schema.Types[of.Name()].Fields {
		switch {
		case len(field.Arguments) > 0:
		case schema.Types[field.Type.Name()].IsLeafType():
			found = append(found, lonelyField{field.Name, field.Name})
		case depth > 1:
			path := field.Name + "."
			if field.Type.Elem != nil {
				path += "#."
			}
			for _, inner := range lonelyFields(field.Type, depth-1) {
				found = append(found, lonelyField{field.Name + " { " + inner.selection + " }", path + inner.path})
			}
		}
	}
	return found
}

// A read loads only the columns that are asked for, which must never show.
func TestAFieldHasTheSameValueAloneAsAmongAllTheOthers(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	furnish(shop)
	customer := create(shop, "customer", vars{"name": "Ayu", "email": "ayu@example.com", "phone": "0812 3456 789", "address": bandung()})
	id := place(shop, vars{"customerId": customer, "items": []vars{apitest.Line("COFFEE", 2)}, "discount": 100, "shippingAddress": bandung(), "note": "Hi"})
	orderType := ast.NamedType("Order", nil)

	for root, path := range map[string]string{`order(id: "` + id + `") %s`: "order.", `orders { nodes %s }`: "orders.nodes.#."} {
		ask := func(selection string) *apitest.Answer { return shop.Do("{ " + fmt.Sprintf(root, selection) + " }") }
		whole := ask(selectionOf(orderType, 2)).OK()
		require.Contains(t, whole.Raw, "+628123456789")
		for _, field := range lonelyFields(orderType, 2) {
			assert.Equal(t, whole.Get(path+field.path).Raw, ask("{ "+field.selection+" }").OK().Get(path+field.path).Raw, field.selection)
		}
	}
}

func TestAFieldThatIsWorkedOutSeesAllOfARelation(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 5)
	id := place(shop, vars{"customerId": create(shop, "customer", vars{"name": "Ayu", "phone": "0812 3456 789"}), "items": []vars{apitest.Line("TEA", 1)}})
	_, err := shop.Server.SQL().Exec(`UPDATE orders SET contact = NULL`) // as in an order of the first release
	require.NoError(t, err)

	assert.Equal(t, `[["Ayu"],"+628123456789"]`, values(shop, id, "customer { name } internationalPhone"))
	assert.Equal(t, `["+628123456789"]`, shop.Do(`{ orders { nodes { customer { name } internationalPhone } } }`).Data("orders.nodes.#.internationalPhone").Raw)
}

func TestAQueryReadsOnlyTheColumnsThatItAsksFor(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, debugLog)
	server.A.Product("TEA", 100, 5)
	id := place(server.A, vars{"customerId": server.A.Customer("Ayu"), "items": []vars{apitest.Line("TEA", 1)}})
	const fields = "number customer { name } items { quantity product { sku } }"
	earlier := server.Log.String()

	assert.Equal(t, `[1,["Ayu"],[[1,["TEA"]]]]`, values(server.A, id, fields))
	server.A.Do(`{ orders { nodes { ` + fields + ` } } }`).OK()
	log := strings.TrimPrefix(server.Log.String(), earlier)
	for asked, unasked := range map[string]string{
		"orders.number": "orders.note", "customers.name": "customers.email", "order_items.quantity": "order_items.unit_price", "products.sku": "products.price",
	} {
		assert.Contains(t, log, asked)
		assert.NotContains(t, log, unasked)
	}
}
