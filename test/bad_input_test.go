package test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// A badInput's value is JSON, which the test sends once as a variable and once as a literal.
type badInput struct{ operation, valueType, value, field string }

func badInputs(productID, customerID, orderID string) []badInput {
	order := func(fields, field string) badInput {
		return badInput{`mutation { orderCreate(input: $v) { id } }`, "OrderCreateInput!", "{" + fields + "}", "input." + field}
	}
	line := func(fields, field string) badInput {
		return order(`"customer":{"name":"New"},"items":[{"sku":"TEA","quantity":1},{`+fields+`}]`, "items.1."+field)
	}
	extra := func(field, value string) badInput {
		return order(fmt.Sprintf(`"items":[{"sku":"TEA","quantity":1}],%q:%s`, field, value), field)
	}
	product := func(field, value string) badInput {
		return badInput{`mutation { productUpdate(id: "` + productID + `", input: $v) { id } }`, "ProductUpdateInput!", fmt.Sprintf(`{%q:%s}`, field, value), "input." + field}
	}
	customer := func(field, value string) badInput {
		return badInput{`mutation { customerUpdate(id: "` + customerID + `", input: $v) { id } }`, "CustomerUpdateInput!", fmt.Sprintf(`{%q:%s}`, field, value), "input." + field}
	}
	long := func(length int) string { return `"` + strings.Repeat("é", length) + `"` }
	const reversed = `{"from":"2026-02-01T00:00:00Z","to":"2026-01-01T00:00:00Z"}`
	const early, nul, most = `"2026-01-01T00:00:00Z"`, `"a\u0000b"`, "9007199254740991"
	return []badInput{
		line(`"sku":"TEA","quantity":0`, "quantity"), line(`"sku":"TEA","quantity":-1`, "quantity"),
		line(`"sku":"TEA","quantity":2147483648`, "quantity"), line(`"sku":"OLD","quantity":1`, "sku"), line(`"quantity":1`, "productId"),
		line(`"sku":"TEA","quantity":1,"unitPrice":-1`, "unitPrice"), line(`"sku":"TEA","quantity":2,"unitPrice":`+most, "quantity"),
		order(`"items":[]`, "items"),
		order(`"items":[{"sku":"TEA","quantity":1},{"sku":"TEA","quantity":1,"unitPrice":`+most+`}]`, "items"),
		order(`"items":[{"sku":"TEA","quantity":1}],"customer":{"name":"A","email":"nope"}`, "customer.email"),
		extra("discount", "1001"), extra("discount", "-1"), extra("shipping", most), extra("tax", most), extra("tax", "0.5"),
		extra("note", long(5001)), extra("note", nul), extra("externalId", long(256)), extra("metadata", long(9000)),
		extra("placedAt", `"2999-01-01T00:00:00Z"`), extra("placedAt", `"2026-01-05"`),
		product("price", "10.5"), product("price", "100.00"), product("price", `"100"`), product("price", "-1"), product("price", "null"),
		product("price", "9007199254740992"), product("price", "99999999999999999999"), product("price", "1e400"),
		product("name", nul), product("name", long(256)), product("name", `"  "`), product("sku", long(101)), product("archived", "null"),
		customer("name", "null"), customer("email", `"Ayu <a@example.com>"`), customer("phone", `"none"`), customer("phone", long(51)),
		{`mutation { productCreate(input: $v) { id } }`, "ProductCreateInput!", `{"sku":"N","name":"N","price":1,"stock":-1}`, "input.stock"},
		{`mutation { stockAdjust(productId: "` + productID + `", delta: $v) { id } }`, "Int!", "0", "delta"},
		{`mutation { stockAdjust(productId: "` + productID + `", delta: $v) { id } }`, "Int!", "2147483647", "delta"},
		{`mutation { orderCancel(id: "` + orderID + `", reason: $v) { id } }`, "String", long(5001), "reason"},
		{`mutation { orderMarkPaid(id: "` + orderID + `", receivedAt: $v) { id } }`, "DateTime", `"2999-01-01T00:00:00Z"`, "receivedAt"},
		{`query { orders(filter: $v) { totalCount } }`, "OrderFilter", reversed, "filter.to"},
		{`query { auditLog(filter: $v) { totalCount } }`, "AuditFilter", reversed, "filter.to"},
		{`query { reports { salesSummary(from: "2026-02-01T00:00:00Z", to: $v) { revenue } } }`, "DateTime!", early, "to"},
		{`query { reports { topCustomers(from: "2026-02-01T00:00:00Z", to: $v) { orderCount } } }`, "DateTime", early, "to"},
		{`query { reports { topProducts(limit: $v) { revenue } } }`, "Int!", "0", "limit"},
		{`query { orders(after: $v) { totalCount } }`, "String", `"AAAAAAAAAAAAAAAAAAAAAAAA"`, "after"},
		{`query { orders(before: $v) { totalCount } }`, "String", `""`, "before"},
		{`query { orders(first: $v) { totalCount } }`, "Int", "101", "first"},
		{`query { orders(last: $v) { totalCount } }`, "Int", "-1", "last"},
		{`query { orders(first: 1, last: $v) { totalCount } }`, "Int", "1", "last"},
		{`query { products(search: $v) { totalCount } }`, "String", long(256), "search"},
		{`query { product(sku: $v) { id } }`, "String", nul, "sku"},
	}
}

func TestBadInputNamesItsFieldAndChangesNothing(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Do(fmt.Sprintf(`mutation { productUpdate(id: %q, input: {archived: true}) { id } }`, shop.Product("OLD", 1, 1))).OK()
	cases := badInputs(shop.Product("TEA", 1000, 50), shop.Customer("Ayu"), shop.Order(apitest.Line("TEA", 1)))
	const everything = `{ auditLog { totalCount } orders { nodes { status } } customers { nodes { name email phone } }
		products { nodes { sku name price stock archived stockMovements { totalCount } } } }`
	before := shop.Do(everything).OK().Raw
	quotedKey := regexp.MustCompile(`"(\w+)":`)

	for _, bad := range cases {
		literal := strings.Replace(bad.operation, "$v", quotedKey.ReplaceAllString(bad.value, "$1:"), 1)
		withVariable := strings.Replace(bad.operation, " ", "($v: "+bad.valueType+") ", 1)
		for form, answer := range map[string]*apitest.Answer{
			"literal": shop.Do(literal), "variable": shop.Do(withVariable, apitest.Vars{"v": json.RawMessage(bad.value)}),
		} {
			assert.Equal(t, "INVALID_INPUT "+bad.field, answer.Code()+" "+answer.Field(), "%s of %.200s: %s", form, literal, answer.Body)
		}
		require.Equal(t, before, shop.Do(everything).OK().Raw, literal)
	}
}

func TestUnknownTimeZoneOrCurrencyMakesNoTenant(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	for flag, cause := range map[string]string{"--time-zone=Mars/Olympus": "time zone", "--time-zone=Local": "time zone", "--currency=XYZ": "currency"} {
		_, err := installation.Run(apitest.Password+"\n", "tenant", "create", "--password-cost=4", "--name=C", "--slug=shop-c",
			"--owner-email=c@example.com", "--currency=IDR", "--time-zone=UTC", flag)
		require.ErrorContains(t, err, cause)
	}
	assert.NotEmpty(t, installation.CreateTenant("shop-c").ID, "the slug is still free")
}

func TestAnErrorHasTheValuesToWordItInAnotherLanguage(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Do(`mutation { productCreate(input: {sku: "TEA", name: "Jasmine tea", price: 100, stock: 2}) { id } }`).OK()
	short := shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 3))).Fails("INSUFFICIENT_STOCK", "input.items.0.quantity")
	assert.JSONEq(t, `["STOCK_SHORT",{"name":"Jasmine tea","stock":2,"needed":3}]`, short.Get("errors.0.extensions.[reason,details]").Raw)

	preview := shop.Do(`query($csv: String!) { productsImportPreview(csv: $csv) { problems { reason details } } }`, vars{"csv": "sku,name,price\nA,Pot,cheap"})
	assert.JSONEq(t, `[{"reason":"NOT_A_NUMBER","details":{"text":"cheap"}}]`, preview.Data("productsImportPreview.problems").Raw)
}
