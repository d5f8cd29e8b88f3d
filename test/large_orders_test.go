package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func TestAnOrderOf2000LinesIsReadRefundedAndExportedWhole(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	var lines []vars
	for batch := range 2 {
		file := csvProductHeader
		for i := range 1000 {
			sku := fmt.Sprint("P", batch*1000+i)
			file, lines = file+sku+","+strings.Repeat("é", 255)+",10,5\n", append(lines, apitest.Line(sku, 2))
		}
		csvImport(shop.Caller, "products", file).OK()
	}
	const whole = `id total items { id productId sku name quantity unitPrice total quantityRefunded stockTaken product { id sku name price stock archived createdAt } }`
	const place = `mutation($input: OrderCreateInput!) { orderCreate(input: $input) { ` + whole + ` } }`
	shop.Do(place, apitest.OrderOf(append(lines, lines[0])...)).Fails("INVALID_INPUT", "input.items")
	placed := shop.Do(place, apitest.OrderOf(lines...)).Data("orderCreate")
	id := placed.Get("id").Str
	assert.EqualValues(t, 4_000_000, placed.Get("total").Int())
	assert.Equal(t, "P1999", placed.Get("items.1999.sku").Str)
	assert.Equal(t, placed.Raw, shop.OrderFields(id, whole))

	shop.Move(id, "orderMarkPaid")
	var refunded []vars
	for _, item := range placed.Get("items.#.id").Array() {
		refunded = append(refunded, vars{"itemId": item.Str, "quantity": 1})
	}
	for range 2 {
		assert.EqualValues(t, 2_000_000, askRefund(shop, vars{"orderId": id, "lines": refunded, "restock": true, "manualReference": "by hand"}).Data("refundCreate.amount").Int())
	}
	assert.Equal(t, 5, shop.Stock("P1999"))
	assert.Contains(t, shop.Get("/exports/orders.csv").Send().Body, `"40000.00"`)

	// Its entries come to more than an answer may hold, so a page of them ends early.
	const history = `query($id: ID, $after: String) { auditLog(filter: {entityId: $id}, after: $after) { nodes { before after } pageInfo { hasNextPage endCursor } } }`
	var pages, entries int
	for after, more := any(nil), true; more; pages++ {
		page := shop.Do(history, vars{"id": id, "after": after}).Data("auditLog")
		entries, after, more = entries+int(page.Get("nodes.#").Int()), page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
	}
	assert.Equal(t, 6, entries)
	assert.Greater(t, pages, 1)
	assert.Equal(t, shop.Count("auditLog"), strings.Count(shop.Get("/exports/audit-log.jsonl").Send().Body, "\n"))
	requireBooksAgree(t, server)
}

func TestAMutationWritesAtMost15000Lines(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Do(`mutation { productCreate(input: {sku: "TEA", name: "Tea", price: 100, stock: null}) { id } }`).OK()
	answer := shop.Do(`mutation($input: OrderCreateInput!) { `+aliases(8, `orderCreate(input: $input) { id }`)+` }`, apitest.OrderOf(teaLines(2000)...))
	assert.Contains(t, answer.Fails("QUERY_TOO_COMPLEX", "").Body, "15000 order lines")
	assert.Zero(t, shop.Count("orders"))
}

func TestNoAcceptedOrderOverflowsAReport(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop, member := server.A, server.A.KeyWith(models.RoleMember)
	const price = 5_000_000
	shop.Do(`mutation($price: Money!) { productCreate(input: {sku: "AIR", name: "Air", price: $price, stock: null}) { id } }`, vars{"price": price}).OK()
	free := func(units int) *apitest.Answer {
		return member.Do(apitest.PlaceOrder, vars{"input": vars{"items": []vars{apitest.Line("AIR", units)}, "discount": units * price}})
	}
	assert.Contains(t, free(1_800_000_000).Fails("INVALID_INPUT", "input.items").Body, "1000000000 units")
	assert.Contains(t, free(20_000_001).Fails("INVALID_INPUT", "input.items").Body, "100000000000000 minor units")

	var last string
	for range 45 {
		last = free(20_000_000).Data("orderCreate.id").Str
	}
	assert.Contains(t, free(20_000_000).Fails("INVALID_INPUT", "input.items").Body, "all of this shop's orders")
	shop.Move(shop.Order(apitest.Line("AIR", 1)), "orderMarkPaid")
	assert.EqualValues(t, 45*20_000_000*price+price, shop.Do(`{ reports { topProducts { revenue } } }`).Data("reports.topProducts.0.revenue").Int())

	shop.Move(last, "orderCancel")
	free(20_000_000).OK()
	server.B.Product("TEA", 100_000_000_000_000, 1)
	server.B.Order(apitest.Line("TEA", 1))
	requireBooksAgree(t, server)
}

func TestNoPaymentByHandOverflowsTheCashReport(t *testing.T) {
	shop := sandboxShop(t)
	const pay = `mutation($id: ID!, $amount: Money) { sandboxPay(paymentRequestId: $id, amount: $amount) { id } }`
	request := func() string { return shop.Charge(shop.Order(apitest.Line("TEA", 1)), "sandbox_qris") }
	shop.Do(pay, vars{"id": request(), "amount": models.MaxMoney / 2}).OK()
	require.Contains(t, shop.Do(pay, vars{"id": request(), "amount": models.MaxMoney / 2}).Fails("INVALID_INPUT", "amount").Body, "all of this shop's payments")
	shop.SandboxPay(request())
	shop.Do(`{ reports { cashFlow(from: "2020-01-01", to: "2100-01-01") { received } } }`).OK()
}
