package test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// openMelati builds the demo's small shop through the API, and returns the id of Andi's order.
func openMelati(shop *apitest.Shop) (andisOrder string) {
	for sku, rupiah := range map[string]int{
		"KB-100": 750_000, "MS-200": 250_000, "HD-300": 499_500, "MN-400": 1_850_000, "HB-500": 320_000, "WC-600": 425_000,
	} {
		shop.Product(sku, rupiah*100, 50)
	}
	place := func(name, placedAt, status string, lines ...apitest.Vars) string {
		id := shop.Do(apitest.PlaceOrder, apitest.Vars{"input": apitest.Vars{
			"customer": apitest.Vars{"name": name, "email": name + "@example.com"}, "placedAt": placedAt, "items": lines,
		}}).Data("orderCreate.id").Str
		shop.Move(id, movesToStatus[status]...)
		return id
	}
	line := apitest.Line
	place("Budi", "2026-01-05T09:30:00Z", "PAID", line("KB-100", 1), line("MS-200", 1))
	place("Siti", "2026-01-08T14:10:00Z", "COMPLETED", line("MS-200", 3))
	andisOrder = place("Andi", "2026-01-12T11:00:00Z", "SHIPPED", line("HD-300", 2))
	place("Dewi", "2026-01-15T16:45:00Z", "PENDING", line("MN-400", 1))
	place("Budi", "2026-01-20T10:20:00Z", "CANCELLED", line("HB-500", 1), line("WC-600", 2))
	place("Siti", "2026-01-25T13:05:00Z", "PAID", line("KB-100", 1))
	place("Rudi", "2026-02-02T09:00:00Z", "PAID", line("MS-200", 2), line("WC-600", 1))
	return andisOrder
}

func TestReportsGiveTheKnownFigures(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	openMelati(server.A)
	server.B.Product("KB-100", 7, 50)
	server.B.Move(server.B.Order(apitest.Line("KB-100", 40)), "orderMarkPaid")

	for _, period := range []struct{ from, to, want string }{
		{"2026-01-01T00:00:00Z", "2026-01-31T23:59:59Z", "[349900000,4,87475000]"},
		{"2026-01-01T00:00:00Z", "2026-01-14T23:59:59Z", "[274900000,3,91633333]"},
		{"2026-02-01T00:00:00Z", "2026-02-28T23:59:59Z", "[92500000,1,92500000]"},
		{"2026-03-01T00:00:00Z", "2026-03-31T23:59:59Z", "[0,0,0]"},
		{"2026-01-05T16:30:00+07:00", "2026-01-05T09:30:00Z", "[100000000,1,100000000]"},
	} {
		query := fmt.Sprintf(`{ reports { salesSummary(from: %q, to: %q) { revenue orderCount averageOrderValue } } }`, period.from, period.to)
		assert.Equal(t, period.want, server.A.Do(query).Data("reports.salesSummary.@values").Raw, query)
	}
	top := server.A.Do(`{ reports {
		topProducts(limit: 3) { product { sku } quantity revenue }
		topCustomers(limit: 3) { customer { name } orderCount totalSpent }
		february: topProducts(from: "2026-02-01T00:00:00Z") { product { sku } }
		early: topCustomers(to: "2026-01-05T09:30:00Z") { customer { name } } } }`).Data("reports")
	assert.Equal(t, `[["MS-200",6,150000000],["KB-100",2,150000000],["HD-300",2,99900000]]`, top.Get("topProducts.#.[product.sku,quantity,revenue]").Raw)
	assert.Equal(t, `[["Siti",2,150000000],["Budi",1,100000000],["Andi",1,99900000]]`, top.Get("topCustomers.#.[customer.name,orderCount,totalSpent]").Raw)
	assert.Equal(t, `["MS-200","WC-600"]`, top.Get("february.#.product.sku").Raw)
	assert.Equal(t, `["Budi"]`, top.Get("early.#.customer.name").Raw)
	assert.Empty(t, server.B.Do(`{ reports { topCustomers { orderCount } } }`).Data("reports.topCustomers").Array(), "a walk-in sale has no customer")
}

func TestAndisOrderHasThreeAuditEntries(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	id := openMelati(server.A)

	history := auditEntries(server.A, apitest.Vars{"entityType": "order", "entityId": id})
	assert.Equal(t, `["order.created","order.status_changed","order.status_changed"]`, history.Get("#.action").Raw)
	assert.Equal(t, `[null,99900000]`, history.Get("0.[before,after.total]").Raw)
	assert.Equal(t, `[["PENDING"],["PENDING","PAID"],["PAID","SHIPPED"]]`, history.Get("#.[before.status,after.status]").Raw)
	assert.Empty(t, auditEntries(server.A, apitest.Vars{"entityId": "ord_unknown"}).Array())
	assert.Empty(t, auditEntries(server.B, apitest.Vars{"entityId": id}).Array())
}
