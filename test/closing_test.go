package test

import (
	"cmp"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

var jakarta = time.FixedZone("WIB", 7*60*60)

// today is in the shops' zone, by the server's clock.
func today(shop *apitest.Shop) string {
	return shop.Server.Clock.Now().In(jakarta).Format(time.DateOnly)
}

// nextNoon keeps a test away from midnight, and returns the day that it has come to.
func nextNoon(shop *apitest.Shop) string {
	year, month, day := shop.Server.Clock.Now().In(jakarta).Date()
	shop.Server.Clock.Set(time.Date(year, month, day+1, 12, 0, 0, 0, jakarta))
	return today(shop)
}

func closeBooks(caller apitest.Caller, through string) *apitest.Answer {
	return call(caller, "booksClose", vars{"through": through}, "booksClosedThrough")
}

// figuresOf is every report and journal of some days.
func figuresOf(t *testing.T, shop *apitest.Shop, from, to, project string) string {
	days := fmt.Sprintf("from: %q, to: %q", from, to)
	instants := fmt.Sprintf(`from: "%sT00:00:00+07:00", to: "%sT23:59:59+07:00"`, from, to)
	return shop.Do(fmt.Sprintf(`{ reports {
		salesSummary(%[2]s) { orderCount revenue discounts shipping tax refunds netSales }
		project: salesSummary(%[2]s, projectId: %[3]q) { orderCount revenue }
		salesSeries(%[1]s) { date revenue orderCount }
		topProducts(%[2]s, limit: 50) { product { id } quantity netQuantity revenue netRevenue }
		topCustomers(%[2]s, limit: 50) { customer { id } orderCount totalSpent netSpent }
		taxSummary(%[1]s) { basisPoints base collected refunded }
		cashFlow(%[1]s) { byChannel { channel received surcharges refunded reversed gatewayFees } } } }`, days, instants, cmp.Or(project, "none"),
	)).OK().Raw + csvExport(t, shop.Caller, journalOf(from, to, "DAY")) + csvExport(t, shop.Caller, journalOf(from, to, "ENTRY"))
}

func salesOn(shop *apitest.Shop, day, more string) string {
	return withoutNames(reportOf(shop, `salesSummary(from: "%[1]sT00:00:00+07:00", to: "%[1]sT23:59:59+07:00" %s) { orderCount revenue refunds averageOrderValue }`, day, more).Raw)
}

func TestWhatHappensToAClosedDaysOrdersIsBookedOnItsOwnDay(t *testing.T) {
	shop := sandboxShop(t)
	furnish(shop.Server.B)
	first, project, customer := nextNoon(shop), newProject(shop, "Bazaar"), shop.Customer("Ayu")
	sell := func(quantity int, moves ...string) string {
		id := place(shop, vars{"items": []vars{apitest.Line("TEA", quantity)}, "customerId": customer, "projectId": project})
		shop.Move(id, moves...)
		return id
	}
	cancelled, edited, refunded, moved, unpaid := sell(1, "orderMarkPaid"), sell(2, "orderMarkPaid"), sell(1, "orderMarkPaid"), sell(1, "orderMarkPaid"), sell(3)
	second := nextNoon(shop)
	require.Equal(t, first, closeBooks(shop.Caller, first).Data("it.booksClosedThrough").Str)
	closed := figuresOf(t, shop, first, first, project)
	require.Equal(t, "[4,500000,0,125000]", salesOn(shop, first, ""))

	shop.Move(cancelled, "orderCancel")
	assert.Equal(t, "[-1,-100000,0,0]", salesOn(shop, second, ""))
	editOrder(shop.Caller, edited, vars{"items": units(shop, edited, 1)}).OK()
	askRefund(shop, vars{"orderId": refunded, "amount": 30_000, "manualReference": "cash"}).OK()
	call(shop.Caller, "orderSetProject", vars{"id": moved, "projectId": nil}, "id").OK()
	shop.Move(unpaid, "orderMarkPaid")
	assert.Equal(t, closed, figuresOf(t, shop, first, first, project))
	assert.Equal(t, "[0,100000,30000,0]", salesOn(shop, second, ""))
	assert.Equal(t, "[-1,0,30000,0]", salesOn(shop, second, fmt.Sprintf(", projectId: %q", project)))
	assert.Contains(t, csvColumn(t, shop.Caller, journalOf(second, second, "ENTRY"), "kind"), "LATE_CHANGE")
	requireJournalEqualsReports(t, shop, first, first)
	requireJournalEqualsReports(t, shop, second, second)

	nextNoon(shop)
	closeBooks(shop.Caller, second).OK()
	both := figuresOf(t, shop, first, second, project)
	shop.Move(unpaid, "orderCancel")
	requireBooksAgree(t, shop.Server, "--rebuild-reports")
	assert.Equal(t, both, figuresOf(t, shop, first, second, project))
	assert.Equal(t, closed, figuresOf(t, shop, first, first, project))

	_, err := shop.Server.SQL().ExecContext(t.Context(), "DELETE FROM late_changes")
	require.NoError(t, err)
	stdout, err := shop.Server.Run("", "check", "--rebuild-reports")
	require.Error(t, err)
	assert.Contains(t, stdout, "is 300000, and was 500000 when the books were closed")
}

func TestClosedBooksRefuseWhatIsDatedInThem(t *testing.T) {
	shop := sandboxShop(t)
	first := nextNoon(shop)
	order := shop.Order(apitest.Line("TEA", 1))
	assert.Equal(t, "DAY_NOT_OVER", reasonOf(closeBooks(shop.Caller, first).Fails("INVALID_INPUT", "through")))
	closeBooks(shop.Caller, "1969-01-01").Fails("INVALID_INPUT", "through")
	second := nextNoon(shop)
	require.Equal(t, "FORBIDDEN", closeBooks(shop.KeyWith(models.RoleAdmin), first).Code())
	for _, answer := range apitest.Together(4, func(int) *apitest.Answer { return closeBooks(shop.Caller, first) }) {
		answer.OK()
	}
	assert.EqualValues(t, 1, shop.Do(`{ auditLog(filter: {action: "tenant.books_closed"}) { totalCount } }`).Data("auditLog.totalCount").Int())
	assert.Equal(t, "BOOKS_CLOSED", reasonOf(closeBooks(shop.Caller, "2020-01-01")))

	last, open := first+"T23:59:59+07:00", second+"T00:00:00+07:00"
	tea := vars{"items": []vars{apitest.Line("TEA", 1)}}
	assert.Equal(t, "BOOKS_CLOSED", reasonOf(tryCreate(shop, "order", with(tea, vars{"placedAt": last})).Fails("INVALID_INPUT", "input.placedAt")))
	call(shop.Caller, "orderMarkPaid", vars{"id": order, "receivedAt": last}, "id").Fails("INVALID_INPUT", "receivedAt")
	call(shop.Caller, "tenantUpdate", vars{"input": vars{"timeZone": "Asia/Makassar"}}, "id").Fails("INVALID_INPUT", "input.timeZone")
	setTenant(shop, vars{"name": "Renamed", "timeZone": "Asia/Jakarta"})
	place(shop, with(tea, vars{"placedAt": open}))
	call(shop.Caller, "orderMarkPaid", vars{"id": order, "receivedAt": open}, "id").OK()

	other := shop.Server.B
	other.Product("TEA", 100, 5)
	place(other, with(tea, vars{"placedAt": last}))
	assert.Equal(t, http.StatusForbidden, shop.KeyWith(models.RoleMember).Get("/exports/"+journalOf(first, first, "DAY")).Send().Status)
}

func TestAPaymentThatIsHeardOfAfterItsDayWasClosedIsBookedToday(t *testing.T) {
	shop, _ := toldShop(t)
	first := nextNoon(shop)
	sale := newToldSale(shop)
	paid := paidWith(1000 * rp)
	paid.Payments = []gateway.Payment{{ID: "p", Amount: 1000 * rp, Currency: "IDR", ReceivedAt: shop.Server.Clock.Now().Add(time.Minute)}}
	second := nextNoon(shop)
	closeBooks(shop.Caller, first).OK()
	sale.hear(paid)
	for day, received := range map[string]int{first: 0, second: 1000 * rp} {
		assert.EqualValues(t, received, reportOf(shop, `cashFlow(from: %[1]q, to: %[1]q) { received }`, day).Get("received").Int(), day)
	}
	requireBooksAgree(t, shop.Server)
}
