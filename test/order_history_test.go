package test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func foundOrder(shop *apitest.Shop, search string) string {
	return shop.Do(`query($search: String) { orders(filter: {search: $search}) { nodes { id } } }`, vars{"search": search}).Data("orders.nodes.0.id").Str
}

func TestHistoryCountsOnItsOwnDatesAndIsInNoStatement(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	shop.Product("TEA", 100, 5)
	create(shop, "product", vars{"sku": "MUG-1", "name": "MUG", "price": 1})
	csvImport(shop.Caller, "orders", shopifyOrders).OK()

	assert.Equal(t, "[1,30000,0,30000]", salesOn(shop, "2025-03-01", ""))
	assert.JSONEq(t, `{"taxSummary":[{"collected":4700,"refunded":1000}],
		"march":{"byChannel":[{"channel":"imported","received":105700,"refunded":11000}]},"april":{"received":0,"refunded":10000},
		"topProducts":[{"product":{"name":"Product TEA","archived":false},"quantity":6},{"product":{"name":"MUG","archived":false},"quantity":3},
			{"product":{"name":"Pot - Blue","archived":true},"quantity":2}]}`, shop.Do(`{ reports {
		taxSummary(from: "2025-03-01", to: "2025-03-31") { collected refunded }
		march: cashFlow(from: "2025-03-01", to: "2025-03-31") { byChannel { channel received refunded } }
		april: cashFlow(from: "2025-04-01", to: "2025-04-30") { received refunded }
		topProducts { product { name archived } quantity } } }`).Data("reports").Raw)
	requireJournalEqualsReports(t, shop, "2025-03-01", "2025-04-30")
	assert.Equal(t, int64(105700-21000), accountBalances(t, shop, "2025-03-01", "2025-04-30", "ENTRY")["CASH:imported"])
	assert.Equal(t, `["CASH:imported"]`, shop.Do(`{ journalAccounts { key } }`).Data(`journalAccounts.#(key%"*imported")#.key`).Raw, "no gateway sends it to the bank")
	assert.JSONEq(t, `{"imported":true,"expiresAt":null,"shipments":[{"createdAt":"2025-03-02T05:00:00Z"}],"statusHistory":[
		{"status":"PENDING","occurredAt":"2025-03-01T02:00:00Z"},{"status":"PAID","occurredAt":"2025-03-01T02:05:00Z"},
		{"status":"SHIPPED","occurredAt":"2025-03-02T05:00:00Z"},{"status":"COMPLETED","occurredAt":"2025-03-02T05:00:00Z"}]}`,
		shop.OrderFields(foundOrder(shop, "#1001"), "imported expiresAt shipments { createdAt } statusHistory { status occurredAt }"))
	for filter, numbers := range map[string][]string{"readyToShip": {"1004"}, "needsAttention": {"1006"}, "cashToCollect": {"1007"}} {
		assert.Equal(t, numbers, csvColumn(t, shop.Caller, "orders.csv?"+filter+"=true", "number"), filter)
	}

	id, _ := loadStatement(shop, nil, "2025-03-01,,,Transfer,307,", "2025-03-31,,,Interest,1,")
	assert.Equal(t, "[]", linesOf(shop, id, "ONLY_IN_LEDGER", "id"))
	assert.Equal(t, "[]", linesOf(shop, id, "MATCHED", "id"))

	closeBooks(shop.Caller, "2025-12-31").OK()
	changed := strings.Replace(shopifyOrders, "50.00,0.00,0.00,50.00", "50.00,5.00,0.00,55.00", 1)
	assert.Equal(t, `[[10,"IMPORTED_OTHERWISE"]]`, orderNotes(shop, changed))
	assert.Equal(t, "[0,0,8]", csvCounts(csvImport(shop.Caller, "orders", changed).OK()), "closed books do not refuse what they hold already")
	assert.Zero(t, server.B.Count("orders"))
	requireBooksAgree(t, server)
}

func TestHistoryTellsNobodyButThoseWhoFollowChanges(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	shop := mailingShop(office.A)
	shop.Endpoint(apitest.NewReceiver(t), "order.created", "order.paid", "customer.created", "product.created", "refund.succeeded")
	events := func() string {
		return shop.Do(`{ usual: events { totalCount } catalog: events(types: ["customer.created", "product.created"]) { totalCount } }`).OK().Raw
	}
	before, since := events(), shop.Server.Clock.Now().UTC().Format(time.RFC3339Nano)
	stream := openStream(t, shop.Caller, `subscription { orderChanged { number } }`)
	csvImport(shop.Caller, "orders", shopifyOrders).OK()
	csvImport(shop.Caller, "orders", "date,status,email,total\n"+since+",unpaid,ayu@example.com,10\n").OK()

	assert.Equal(t, before, events())
	assert.Equal(t, "[9,1,4]", shop.Do(`query($since: DateTime) { orders(filter: {updatedSince: $since}) { totalCount }
		customers(updatedSince: $since) { totalCount } products(updatedSince: $since) { totalCount } }`, vars{"since": since}).
		OK().Get("[orders.totalCount,customers.totalCount,products.totalCount]").Raw)
	shop.Move(foundOrder(shop, "#1021"), "orderMarkPaid")
	assert.Contains(t, stream.next().Raw, "1021", "what happens after the import is news")
	assert.Empty(t, office.delivered())
}

func TestAnImportedOrderGoesOnWithoutMovingStock(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	shop.Product("TEA", 100, 5)
	csvImport(shop.Caller, "orders", "number,date,status,sku,qty,price,tax,total,voucher_code\n"+
		"INV/A1,2024-01-05,unpaid,TEA,2,110,20,220,OLD\nINV/B2,2024-01-06,unpaid,TEA,2,100,,200,\n").OK()
	sent, dropped := foundOrder(shop, "INV/A1"), foundOrder(shop, "inv/b2")

	editOrder(shop.Caller, sent, vars{"items": units(shop, sent, 1)}).Fails("INVALID_TRANSITION", "")
	editOrder(shop.Caller, sent, vars{"note": "Call first"}).OK()
	shop.Move(sent, "orderMarkPaid", "orderShip")
	create(shop, "return", vars{"orderId": sent, "lines": units(shop, sent, 1), "restock": true})
	askRefund(shop, vars{"orderId": sent, "lines": units(shop, sent, 1), "restock": true, "manualReference": "cash"}).OK()
	shop.Move(dropped, "orderCancel")

	assert.Equal(t, 5, shop.Stock("TEA"))
	assert.Equal(t, sent, foundOrder(shop, "INV/A1"))
	assert.JSONEq(t, `{"voucherCode":"OLD","amountRefunded":11000,"statusHistory":[{"status":"PENDING"},{"status":"PAID"},{"status":"SHIPPED"}]}`,
		shop.OrderFields(sent, "voucherCode amountRefunded statusHistory { status }"))
	assert.Equal(t, `[{"collected":2000,"refunded":1000}]`, reportOf(shop, `taxSummary(from: "2024-01-05", to: "2024-01-05") { collected refunded }`).Raw)
	assert.Contains(t, shop.Get("/exports/invoice.html?orderId="+sent).Send().Body, "#1 (INV/A1)")
	requireBooksAgree(t, server)
}

func TestAnImportedOrderKeepsAPlainNumberThatIsFree(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 5)
	shop.Order(apitest.Line("TEA", 1))
	csvImport(shop.Caller, "orders", "number,date,total\n#1,2024-01-01,10\nA-7,2024-01-02,10\n#2,2024-01-03,10\n#1020,2024-01-04,10\n2147483647,2024-01-05,10\n").OK()
	shop.Order(apitest.Line("TEA", 1))
	require.Equal(t, []string{"1021|#1", "1022|A-7", "2|#2", "1020|#1020", "1023|2147483647", "1|", "1024|"}, oldestFirst(t, shop, "number imported_number"))
	csvImport(shop.Caller, "orders", "number,date,total\n#1024,2024-01-06,10\n").OK()
	assert.Equal(t, []string{"1", "1021"}, csvColumn(t, shop.Caller, "orders.csv?search=%231", "number"))
	assert.Equal(t, []string{"1024", "1025"}, csvColumn(t, shop.Caller, "orders.csv?search=%231024", "number"))

	// A spreadsheet has dropped the signs, grouped the digits and rewritten the dates.
	assert.Equal(t, "[0,0,2]", csvCounts(csvImport(shop.Caller, "orders", "number,date,total\n2,3/1/2024,10\n1.020,4 Jan 2024,10\n").OK()))
}

func TestASaleBetweenTwoBatchesTakesNoNumberOfTheFile(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 5)
	const count = 1010
	file := "number,date,total\n"
	for number := range count {
		file += fmt.Sprintf("%d,2024-01-01,10\n", number+1)
	}
	batches := call(shop.Caller, "ordersImportPreview", vars{"csv": file}, "batches").Data("it.batches").Array()
	require.Greater(t, len(batches), 1)
	for _, batch := range batches {
		csvImport(shop.Caller, "orders", batch.Str).OK()
		shop.Order(apitest.Line("TEA", 1))
	}
	for _, order := range csvRows(t, csvExport(t, shop.Caller, "orders.csv?to=2024-01-01")) {
		require.Equal(t, order["imported_number"], order["number"])
	}
	assert.Equal(t, count+len(batches), shop.Count("orders"))
}

func TestHistoryReachesNoExtension(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t, memos(extension.Extension{
		Rule: func(context.Context, extension.Draft) (extension.Discount, error) {
			return extension.Discount{}, models.Invalid("items", "the shop is closed")
		},
		BeforeCommit: map[string]extension.Handler{models.EventOrderCreated: noteEvent, models.EventOrderPaid: noteEvent, models.EventCustomerCreated: noteEvent},
	})).A
	csvImport(shop.Caller, "orders", shopifyOrders).OK()
	shop.Move(foundOrder(shop, "#1002"), "orderMarkPaid")
	assert.Equal(t, []string{models.EventOrderPaid}, memosOf(t, shop))
}

func TestHistoryKeepsNothingOfAnErasedBuyerAndDoesNotBringThemBack(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	const file = "date,name,email,phone,address,city,billing_line1,billing_country,note,total,refunded\n" +
		"2024-01-05,Kirana Wulandari,kirana at home,0857 1234 9876,Jl. Kenanga 17,Sleman,Jl. Kenanga 17,Atlantis,For Kirana,10,5\n"
	csvImport(shop.Caller, "orders", file).OK()
	require.NotEmpty(t, whereKiranaIs(t, shop))

	erase(shop.Caller, shop.Do(`{ customers { nodes { id } } }`).Data("customers.nodes.0.id").Str).OK()
	assert.Equal(t, "[0,0,1]", csvCounts(csvImport(shop.Caller, "orders", file).OK()))
	assert.Empty(t, whereKiranaIs(t, shop))
	requireBooksAgree(t, shop.Server)
}
