package test

import (
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/books/reports"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func askReport(shop *apitest.Shop, format string, args ...any) *apitest.Answer {
	return shop.Do(`{ reports { report: ` + fmt.Sprintf(format, args...) + ` } }`)
}

func reportOf(shop *apitest.Shop, format string, args ...any) gjson.Result {
	return askReport(shop, format, args...).Data("reports.report")
}

func sellTeaAt(shop *apitest.Shop, at string, quantity int) {
	input := vars{"placedAt": at, "items": []vars{apitest.Line("TEA", quantity)}}
	order := shop.Do(apitest.PlaceOrder, vars{"input": input}).Data("orderCreate.id").Str
	shop.Move(order, "orderMarkPaid")
}

func moveShopToZone(shop *apitest.Shop, zone string) {
	shop.Do(`mutation($zone: String) { tenantUpdate(input: {timeZone: $zone}) { id } }`, vars{"zone": zone}).OK()
}

func seriesRevenues(shop *apitest.Shop, from, to, interval string) string {
	return reportOf(shop, `salesSeries(from: %q, to: %q, interval: %s) { date revenue }`, from, to, interval).Get("#.[date,revenue]").Raw
}

func TestSalesSeriesHasAPointForEveryIntervalOfTheShopsCalendar(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	shop.Product("TEA", 1, 1000)
	for at, quantity := range map[string]int{
		"2024-01-28T23:59:59.999999+07:00": 1, "2024-01-29T00:00:00+07:00": 2, "2024-01-31T23:59:59.999999+07:00": 4,
		"2024-02-01T00:00:00+07:00": 8, "2024-04-01T00:00:00+07:00": 16,
	} {
		sellTeaAt(shop, at, quantity)
	}
	for _, c := range [][4]string{
		{"2024-01-28", "2024-02-01", "DAY", `[["2024-01-28",1],["2024-01-29",2],["2024-01-30",0],["2024-01-31",4],["2024-02-01",8]]`},
		{"2024-01-28", "2024-02-05", "WEEK", `[["2024-01-22",1],["2024-01-29",14],["2024-02-05",0]]`},
		{"2024-01-30", "2024-01-31", "WEEK", `[["2024-01-29",4]]`},
		{"2024-01-31", "2024-04-01", "MONTH", `[["2024-01-01",4],["2024-02-01",8],["2024-03-01",0],["2024-04-01",16]]`},
		{"1969-12-31", "1970-01-01", "DAY", `[["1969-12-31",0],["1970-01-01",0]]`},
		{"9999-12-31", "9999-12-31", "MONTH", `[["9999-12-01",0]]`},
	} {
		assert.Equal(t, c[3], seriesRevenues(shop, c[0], c[1], c[2]))
	}
	assert.Equal(t, `[["2024-01-01",0]]`, seriesRevenues(server.B, "2024-01-01", "2024-01-31", "MONTH"))

	moveShopToZone(shop, "UTC")
	assert.Equal(t, `[["2024-01-01",15],["2024-02-01",0],["2024-03-01",16],["2024-04-01",0]]`, seriesRevenues(shop, "2024-01-01", "2024-04-30", "MONTH"))
}

func TestSalesSeriesFollowsEveryChangeOfTheClocks(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 1, 1000)
	for _, c := range []struct{ zone, day, start, end string }{
		{"America/New_York", "2024-03-10", "2024-03-10T05:00:00Z", "2024-03-11T04:00:00Z"},
		{"America/New_York", "2024-11-03", "2024-11-03T04:00:00Z", "2024-11-04T05:00:00Z"},
		{"Australia/Lord_Howe", "2024-04-07", "2024-04-06T13:00:00Z", "2024-04-07T13:30:00Z"},
		{"Australia/Lord_Howe", "2024-10-06", "2024-10-05T13:30:00Z", "2024-10-06T13:00:00Z"},
		{"America/Sao_Paulo", "2018-02-17", "2018-02-17T02:00:00Z", "2018-02-18T03:00:00Z"}, // the last hour comes twice
		{"America/Sao_Paulo", "2018-11-04", "2018-11-04T03:00:00Z", "2018-11-05T02:00:00Z"}, // no midnight
		{"America/Havana", "2023-11-05", "2023-11-05T04:00:00Z", "2023-11-06T05:00:00Z"},    // two midnights
		{"Asia/Kathmandu", "2022-06-15", "2022-06-14T18:15:00Z", "2022-06-15T18:15:00Z"},
		{"Africa/Monrovia", "1971-06-15", "1971-06-15T00:44:30Z", "1971-06-16T00:44:30Z"},
	} {
		moveShopToZone(shop, c.zone)
		justBefore := func(at string) string {
			parsed, err := time.Parse(time.RFC3339, at)
			require.NoError(t, err)
			return parsed.Add(-time.Microsecond).Format(time.RFC3339Nano)
		}
		for i, at := range []string{justBefore(c.start), c.start, justBefore(c.end), c.end} {
			sellTeaAt(shop, at, 1<<i)
		}
		day, err := time.Parse(time.DateOnly, c.day)
		require.NoError(t, err)
		before, after := day.AddDate(0, 0, -1).Format(time.DateOnly), day.AddDate(0, 0, 1).Format(time.DateOnly)
		assert.Equal(t, fmt.Sprintf(`[[%q,1],[%q,6],[%q,8]]`, before, c.day, after), seriesRevenues(shop, before, after, "DAY"), c.zone)
		assert.Equal(t, fmt.Sprintf(`[[%q,6]]`, c.day), seriesRevenues(shop, c.day, c.day, "DAY"), c.zone)
	}

	moveShopToZone(shop, "Pacific/Apia") // which skipped 30 December 2011
	sellTeaAt(shop, "2011-12-30T09:59:59.999999Z", 1)
	sellTeaAt(shop, "2011-12-30T10:00:00Z", 2)
	assert.Equal(t, `[["2011-12-29",1],["2011-12-30",0],["2011-12-31",2]]`, seriesRevenues(shop, "2011-12-29", "2011-12-31", "DAY"))
	assert.Equal(t, `[["2011-12-30",0]]`, seriesRevenues(shop, "2011-12-30", "2011-12-30", "DAY"))
	assert.Equal(t, `{"net":0,"byChannel":[]}`, reportOf(shop, `cashFlow(from: "2011-12-30", to: "2011-12-30") { net byChannel { net } }`).Raw)
}

func TestReportsNameTheArgumentAtFault(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for report, field := range map[string]string{
		`salesSeries(from: "2024-01-02", to: "2024-01-01") { date }`:                     "to",
		`salesSeries(from: "2021-01-01", to: "2024-01-06") { date }`:                     "to",
		`cashFlow(from: "2024-01-02", to: "2024-01-01") { net }`:                         "to",
		`cashFlow(from: "2023-02-29", to: "2024-01-01") { net }`:                         "from",
		`salesSummary(from: "2024-01-02T00:00:00Z", to: "2024-01-01T00:00:00Z") { tax }`: "to",
		`topProducts(limit: 0) { revenue }`:                                              "limit",
		`topCustomers(limit: 101) { orderCount }`:                                        "limit",
		`lowStockProducts(threshold: -1) { id }`:                                         "threshold",
	} {
		answer := askReport(shop, "%s", report)
		assert.Equal(t, "INVALID_INPUT "+field, answer.Code()+" "+answer.Field(), answer.Body)
	}
	assert.Len(t, reportOf(shop, `salesSeries(from: "2021-01-01", to: "2024-01-05") { date }`).Array(), 1100)
}

func TestCashFlowOfJanuaryIsUnchangedByARefundInFebruary(t *testing.T) {
	shop := sandboxShop(t)
	shop.Configure(vars{"code": "sandbox_qris", "flatFee": 700})
	cashFlow := func(from, to string) string {
		const figures = "received surcharges refunded reversed net"
		return reportOf(shop, `cashFlow(from: %q, to: %q) { %s byChannel { channel %[3]s } }`, from, to, figures).
			Get("[received,surcharges,refunded,reversed,net,byChannel.#.@values]").Raw
	}
	shop.Server.Clock.Set(time.Date(2040, 1, 31, 16, 0, 0, 0, time.UTC))
	byQR, byHand := shop.Order(apitest.Line("TEA", 2)), discountedPaidOrder(shop, 0, apitest.Line("TEA", 1))
	shop.SandboxPay(shop.Charge(byQR, "sandbox_qris"))
	const january = `[300700,700,0,0,300700,[["sandbox_qris",200700,700,0,0,200700],[null,100000,0,0,0,100000]]]`
	require.Equal(t, january, cashFlow("2040-01-01", "2040-01-31"))

	shop.Server.Clock.Advance(time.Hour) // February in Jakarta, and not yet in UTC
	askRefund(shop, vars{"orderId": byQR, "amount": 50_000}).OK()
	shop.Do(reversePayment, vars{"id": orderPartIDs(shop, byHand, "payments")[0]}).OK()
	assert.Equal(t, january, cashFlow("2040-01-01", "2040-01-31"))
	assert.Equal(t, `[0,0,50000,100000,-150000,[[null,0,0,0,100000,-100000],["sandbox_qris",0,0,50000,0,-50000]]]`, cashFlow("2040-02-01", "2040-02-29"))
	assert.Equal(t, `{"revenue":200000,"refunds":50000,"netRevenue":150000}`,
		reportOf(shop, `salesSummary(from: "2040-01-01T00:00:00+07:00", to: "2040-01-31T23:59:59+07:00") { revenue refunds netRevenue }`).Raw)
}

func TestLowStockListsCountedProductsOnSaleFewestFirst(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	for sku, stock := range map[string]int{"NONE": 0, "FIVE": 5, "SIX": 6, "SOLD": 9} {
		shop.Product(sku, 1, stock)
	}
	server.B.Product("THEIRS", 1, 0)
	shop.Order(apitest.Line("SOLD", 7))
	shop.Do(`mutation($id: ID!) { productUpdate(id: $id, input: {archived: true}) { id }
		productCreate(input: {sku: "UNCOUNTED", name: "Service", price: 1, stock: null}) { id } }`, vars{"id": shop.Product("OLD", 1, 1)}).OK()
	for arguments, want := range map[string]string{
		"": `["NONE","SOLD","FIVE"]`, "(threshold: 0)": `["NONE"]`, "(threshold: 6)": `["NONE","SOLD","FIVE","SIX"]`, "(limit: 2)": `["NONE","SOLD"]`,
	} {
		assert.Equal(t, want, reportOf(shop, `lowStockProducts%s { sku }`, arguments).Get("#.sku").Raw, arguments)
	}
}

// storeBeside opens the server's database a second time.
func storeBeside(t *testing.T, server *apitest.Server) *store.Store {
	database, err := store.Open(t.Context(), store.Config{
		Database: server.Database, MasterKey: server.MasterKey, Clock: server.Clock.Now, Log: slog.New(slog.DiscardHandler),
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, database.Close()) })
	return database
}

func TestARunningReportKeepsItsSnapshotAndHoldsUpNoWrite(t *testing.T) {
	shop := sandboxShop(t)
	sellTeaAt(shop, "2024-01-01T00:00:00Z", 1)
	require.NoError(t, storeBeside(t, shop.Server).Read(t.Context(), shop.ID, func(ctx context.Context) error {
		for range 2 {
			summary, err := reports.Summary(ctx, reports.Scope{})
			require.NoError(t, err)
			assert.Equal(t, 1, summary.OrderCount)
			sellTeaAt(shop, "2024-01-01T00:00:00Z", 1)
		}
		return nil
	}))
	assert.Equal(t, `[["2024-01-01",300000]]`, seriesRevenues(shop, "2024-01-01", "2024-01-01", "DAY"))
}

func TestARefundStuckAtTheGatewayIsResolvedByHandAfterADay(t *testing.T) {
	sale := newGatewaySale(t, "xendit")
	shop := sale.shop
	resolve := func(id string, succeeded bool) *apitest.Answer {
		return shop.Do(`mutation($id: ID!, $ok: Boolean!) { refundResolve(id: $id, succeeded: $ok) { status } }`, vars{"id": id, "ok": succeeded})
	}
	sale.deliver(sale.provider.Pay(sale.charge())).OK()
	resolve("rfd_none", true).Fails("NOT_FOUND", "id")
	for _, c := range []struct {
		status   string
		refunded int64
		lateWord func(string) gatewaytest.Callback
	}{{"FAILED", 0, sale.provider.FailRefund}, {"SUCCEEDED", gatewaySaleTotal, sale.provider.SettleRefund}} {
		id := askRefund(shop, vars{"orderId": sale.order}).Data("refundCreate.id").Str
		resolve(id, true).Fails("INVALID_TRANSITION", "")
		shop.Server.Clock.Advance(25 * time.Hour)
		apitest.Eventually(t, "no poll has the refund at the gateway", func() bool {
			return resolve(id, c.refunded > 0).Get("data.refundResolve.status").Str == c.status
		})
		resolve(id, true).Fails("INVALID_TRANSITION", "")
		require.Equal(t, orderBalance{status: "PAID", paid: gatewaySaleTotal, refunded: c.refunded, credited: c.refunded}, sale.balance())
		sale.deliver(c.lateWord(id)).OK()
	}
	assert.Len(t, eventsOfType(shop, "refund.failed"), 1)
	assert.Len(t, eventsOfType(shop, "refund.succeeded"), 1, "the gateway's late word pays nothing twice")
	requireBooksAgree(t, shop.Server)
}
