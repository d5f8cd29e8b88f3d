package test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestSKUsAndEmailsMatchWhateverTheirCaseOrSpaces(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	product := shop.Product(" Café-1 ", 1000, 5)
	server.B.Product("Café-1", 1, 1)
	customer := shop.Do(`mutation { customerCreate(input: {name: "Ayu", email: " Ayu@Example.com "}) { id } }`).Data("customerCreate.id").Str

	found := shop.Do(`{ product(sku: " CAFE\u0301-1") { sku } customer(email: "AYU@example.COM ") { email } }`)
	assert.Equal(t, `["Café-1","Ayu@Example.com"]`, found.Data("[product.sku,customer.email]").Raw)
	assert.Contains(t, shop.Do(`mutation { productCreate(input: {sku: "CAFÉ-1 ", name: "x", price: 1}) { id } }`).Fails("ALREADY_EXISTS", "input.sku").Body, product)
	assert.Contains(t, shop.Do(`mutation { customerCreate(input: {name: "x", email: " ayu@example.com"}) { id } }`).Fails("ALREADY_EXISTS", "input.email").Body, customer)
	order := shop.Do(`mutation { orderCreate(input: {customer: {name: "Other", email: " AYU@EXAMPLE.COM"}, items: [{sku: " café-1 ", quantity: 1}]}) {
		customer { name } items { sku } } }`)
	assert.Equal(t, `["Ayu","Café-1"]`, order.Data("orderCreate.[customer.name,items.0.sku]").Raw)
	assert.Equal(t, 1, shop.Count("customers"))
}

func TestUpdatesKeepAbsentFieldsAndClearNullOnes(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	id := shop.Customer("Ayu")
	for _, step := range []struct{ input, want string }{
		{`{email: "a@example.com", phone: "0812"}`, `["Ayu","a@example.com","0812"]`},
		{`{name: "Ayu S"}`, `["Ayu S","a@example.com","0812"]`},
		{`{phone: null}`, `["Ayu S","a@example.com",null]`},
		{`{email: $omitted}`, `["Ayu S","a@example.com",null]`},
		{`{email: null}`, `["Ayu S",null,null]`},
	} {
		shop.Do(fmt.Sprintf(`mutation($omitted: String) { customerUpdate(id: %q, input: %s) { id }
			again: customerUpdate(id: %[1]q, input: {name: $omitted}) { id } }`, id, step.input)).OK()
		assert.Equal(t, step.want, shop.Do(`{ customers { nodes { name email phone } } }`).Data("customers.nodes.0.@values").Raw, step.input)
	}
}

func TestProductUpdatesWriteZeroValuesAndLeaveOrdersAlone(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	id := shop.Product("TEA", 1000, 5)
	shop.Order(apitest.Line("TEA", 1))
	const update = `mutation($id: ID!, $input: ProductUpdateInput!) { productUpdate(id: $id, input: $input) { id } }`
	shop.Do(update, apitest.Vars{"id": id, "input": apitest.Vars{"archived": true, "sku": "CHAI"}}).OK()
	shop.Do(update, apitest.Vars{"id": id, "input": apitest.Vars{"archived": false, "price": 0}}).OK()
	item := shop.Do(`{ orders { nodes { items { sku unitPrice product { sku name price archived stock } } } } }`).Data("orders.nodes.0.items.0")
	assert.JSONEq(t, `{"sku":"TEA","unitPrice":1000,"product":{"sku":"CHAI","name":"Product TEA","price":0,"archived":false,"stock":4}}`, item.Raw)
}

func TestSearchIgnoresCaseAndTakesWildcardsLiterally(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for _, sku := range []string{"ÉCLAIR Ж", "100%", "1000", "A_B", "AXB", `C\D`} {
		server.A.Product(sku, 1, 1)
		server.B.Product(sku, 1, 1)
		server.A.Customer(sku)
	}
	for search, want := range map[string]string{
		"éclair": `["ÉCLAIR Ж"]`, " ж  Écl ": `["ÉCLAIR Ж"]`, "%": `["100%"]`, "a_b": `["A_B"]`, `\`: `["C\\D"]`, "éclair axb": `[]`, "' OR 1=1 --": `[]`,
	} {
		found := server.A.Do(`query($s: String) { products(search: $s) { nodes { sku } } customers(search: $s) { nodes { name } } }`, apitest.Vars{"s": search})
		assert.JSONEq(t, want, found.Data("products.nodes.#.sku").Raw, search)
		assert.JSONEq(t, want, found.Data("customers.nodes.#.name").Raw, search)
	}
}
