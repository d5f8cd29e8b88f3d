package test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// randomBooks trades at random, and compares the reports with plain SQL.
type randomBooks struct {
	*rand.Rand
	t                   *testing.T
	shop                *apitest.Shop
	db                  *sql.DB
	customers, projects []any
	orders              []string
	// instants are when something happened, so that periods can end on them.
	instants []time.Time
	// done counts the changes that were accepted, by kind.
	done map[string]int
}

func anyOf[T any](b *randomBooks, choices ...T) T { return choices[b.IntN(len(choices))] }

// instant is in 2036 to 2039, and often on or next to the edge of a year, month, day or quarter-hour.
func (b *randomBooks) instant() time.Time {
	parts := []int{b.IntN(12), b.IntN(28), b.IntN(96), b.IntN(900e6)}
	clear(parts[b.IntN(5):])
	at := time.Date(2036+b.IntN(4), time.Month(1+parts[0]), 1+parts[1], 0, 15*parts[2], 0, 0, time.UTC)
	return at.Add(time.Duration(parts[3]+b.IntN(3)-1)*time.Microsecond + anyOf(b, 0, 0, -7*time.Hour, 5*time.Minute))
}

func (b *randomBooks) place() {
	var lines []vars
	for _, product := range b.Perm(5)[:1+b.IntN(3)] {
		lines = append(lines, apitest.Line(fmt.Sprint("P", product), 1+b.IntN(4)))
	}
	at, paidAt := b.instant(), b.instant()
	order := b.shop.Do(apitest.PlaceOrder, vars{"input": vars{
		"items": lines, "placedAt": at, "customerId": anyOf(b, b.customers...), "projectId": anyOf(b, b.projects...),
		"discount": 100 * b.IntN(5), "shipping": 100 * b.IntN(9), "tax": 100 * b.IntN(9),
	}}).Data("orderCreate.id").Str
	b.orders, b.instants = append(b.orders, order), append(b.instants, at, paidAt)
	switch b.IntN(5) {
	case 0:
	case 1, 2:
		b.shop.SandboxPay(b.shop.Charge(order, "sandbox_qris"))
	default:
		b.shop.Do(`mutation($id: ID!, $at: DateTime) { orderMarkPaid(id: $id, receivedAt: $at) { id } }`, vars{"id": order, "at": paidAt}).OK()
	}
}

// change may be one that the order's state refuses, which must then leave no trace.
func (b *randomBooks) change() {
	b.shop.Server.Clock.Advance(time.Duration(b.IntN(200)) * time.Hour)
	b.instants = append(b.instants, b.shop.Server.Clock.Now().Truncate(time.Hour))
	order := anyOf(b, b.orders...)
	kind := anyOf(b, "orderMarkPaid", "orderShip", "orderShip", "orderComplete", "orderCancel", "project", "refund", "return", "reverse")
	var answer *apitest.Answer
	switch kind {
	case "project":
		answer = b.shop.Do(`mutation($id: ID!, $to: ID) { orderSetProject(id: $id, projectId: $to) { id } }`, vars{"id": order, "to": anyOf(b, b.projects...)})
	case "refund":
		answer = askRefund(b.shop, vars{"orderId": order, "amount": 100 * (1 + b.IntN(9)), "manualReference": anyOf[any](b, nil, "cash")})
	case "return":
		input := refundOfUnits(order, orderPartIDs(b.shop, order, "items")[0], 1)
		input["restock"] = true
		answer = askRefund(b.shop, input)
	case "reverse":
		answer = b.shop.Do(reversePayment, vars{"id": append(orderPartIDs(b.shop, order, "payments"), "pay_none")[0]})
	default:
		answer = tryOrderMove(b.shop.Caller, kind, order)
	}
	require.Contains(b.t, []string{"", "INVALID_INPUT", "INVALID_TRANSITION", "NOT_FOUND"}, answer.Code(), answer.Body)
	if answer.Code() == "" {
		b.done[kind]++
	}
}

func (b *randomBooks) period() (from, to time.Time) {
	end := func() time.Time {
		return anyOf(b, b.instant(), anyOf(b, b.instants...).Add(time.Duration(b.IntN(3)-1)*time.Microsecond))
	}
	from = end()
	if to = anyOf(b, end(), end(), end(), from, from.Add(time.Duration(b.IntN(5000))*time.Minute)); to.Before(from) {
		return to, from
	}
	return from, to
}

// plain runs SQL, and returns each row as its columns joined by spaces.
func (b *randomBooks) plain(columns []string, rest string) []string {
	return column(b.t, b.db, "SELECT CAST("+strings.Join(columns, " AS TEXT) || ' ' || CAST(")+" AS TEXT) "+rest)
}

func reportRows(list gjson.Result, paths string) (rows []string) {
	for _, row := range list.Array() {
		var cells []string
		for _, cell := range row.Get("[" + paths + "]").Array() {
			cells = append(cells, cell.String())
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return rows
}

// sales returns the condition on "o", and the project as an argument of a report.
func (b *randomBooks) sales(from, to time.Time, project any) (where, argument string) {
	where = fmt.Sprintf(" o.tenant_id = '%s' AND o.status IN ('PAID', 'SHIPPED', 'COMPLETED') AND o.placed_at BETWEEN %d AND %d", b.shop.ID, from.UnixMicro(), to.UnixMicro())
	if project == nil {
		return where, ""
	}
	return where + fmt.Sprintf(" AND o.project_id = '%s'", project), fmt.Sprintf(", projectId: %q", project)
}

const plainSoldItems = "FROM orders o JOIN order_items i ON i.order_id = o.id WHERE"

func (b *randomBooks) compareSales() {
	from, to := b.period()
	where, project := b.sales(from, to, anyOf(b, b.projects...))
	scope, limit := fmt.Sprintf("from: %q, to: %q%s", from.Format(time.RFC3339Nano), to.Format(time.RFC3339Nano), project), 1+b.IntN(6)
	got := b.shop.Do(fmt.Sprintf(`{ reports {
		salesSummary(%[1]s) { orderCount revenue discounts shipping tax refunds netRevenue averageOrderValue }
		topProducts(%[1]s, limit: %[2]d) { product { id } quantity revenue }
		topCustomers(%[1]s, limit: %[2]d) { customer { id } orderCount totalSpent } } }`, scope, limit)).Data("reports")

	require.Equal(b.t, b.plain([]string{"n", "gross", "discounts", "shipping", "tax", "back", "gross - discounts - back", "COALESCE(CAST(gross AS BIGINT) / NULLIF(n, 0), 0)"}, `FROM (
		SELECT COUNT(*) AS n, COALESCE(SUM(discount), 0) AS discounts, COALESCE(SUM(shipping), 0) AS shipping, COALESCE(SUM(tax), 0) AS tax,
			COALESCE(SUM((SELECT SUM(quantity * unit_price) FROM order_items WHERE order_id = o.id)), 0) AS gross,
			COALESCE(SUM((SELECT SUM(credit) FROM refunds r JOIN refund_payouts p ON p.refund_id = r.id WHERE r.order_id = o.id)), 0) AS back
		FROM orders o WHERE`+where+") AS sums"),
		reportRows(got.Get("[salesSummary]"), "orderCount,revenue,discounts,shipping,tax,refunds,netRevenue,averageOrderValue"), scope)
	ranking := func(subject, count string) []string {
		return b.plain([]string{subject, count, "SUM(quantity * unit_price)"}, fmt.Sprintf(
			"%s%s AND %[3]s IS NOT NULL GROUP BY %[3]s ORDER BY %s DESC, SUM(quantity * unit_price) DESC, %[3]s LIMIT %[5]d", plainSoldItems, where, subject, count, limit))
	}
	require.Equal(b.t, ranking("product_id", "SUM(quantity)"), reportRows(got.Get("topProducts"), "product.id,quantity,revenue"), scope)
	require.Equal(b.t, ranking("customer_id", "COUNT(DISTINCT o.id)"), reportRows(got.Get("topCustomers"), "customer.id,orderCount,totalSpent"), scope)
}

// compareDays takes zones in which every day has one midnight.
func (b *randomBooks) compareDays(zone *time.Location) {
	midnight := func(at time.Time) time.Time { return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, zone) }
	from, to := b.period()
	first, last := midnight(from), midnight(to)
	end := last.AddDate(0, 0, 1).Add(-time.Microsecond)
	days := fmt.Sprintf("from: %q, to: %q", first.Format(time.DateOnly), last.Format(time.DateOnly))
	where, project := b.sales(first, end, anyOf(b, b.projects...))
	interval := anyOf(b, "DAY", "WEEK", "MONTH")
	if interval == "DAY" && last.Sub(first) > 400*24*time.Hour {
		interval = "WEEK"
	}
	label := func(day time.Time) string {
		for (interval == "WEEK" && day.Weekday() != time.Monday) || (interval == "MONTH" && day.Day() != 1) {
			day = day.AddDate(0, 0, -1)
		}
		return day.Format(time.DateOnly)
	}
	counts, revenues := map[string]int64{}, map[string]int64{}
	for _, row := range b.plain([]string{"placed_at", "SUM(quantity * unit_price)"}, plainSoldItems+where+" GROUP BY o.id, placed_at") {
		var at, revenue int64
		_, err := fmt.Sscan(row, &at, &revenue)
		require.NoError(b.t, err)
		point := label(midnight(time.UnixMicro(at).In(zone)))
		counts[point], revenues[point] = counts[point]+1, revenues[point]+revenue
	}
	var want []string
	for day := first; !day.After(last); day = day.AddDate(0, 0, 1) {
		if point := label(day); day.Equal(first) || point == day.Format(time.DateOnly) {
			want = append(want, fmt.Sprint(point, " ", counts[point], revenues[point]))
		}
	}
	series := reportOf(b.shop, `salesSeries(%s, interval: %s%s) { date orderCount revenue }`, days, interval, project)
	require.Equal(b.t, want, reportRows(series, "date,orderCount,revenue"), "%s %s", days, zone)
	var sum int64
	for _, point := range series.Array() {
		sum += point.Get("revenue").Int()
	}
	summary := reportOf(b.shop, `salesSummary(from: %q, to: %q%s) { revenue }`, first.Format(time.RFC3339), end.Format(time.RFC3339Nano), project)
	require.Equal(b.t, sum, summary.Get("revenue").Int(), "%s %s", days, zone)

	cash := reportOf(b.shop, `cashFlow(%s) { byChannel { channel received surcharges refunded reversed net } }`, days)
	require.ElementsMatch(b.t, b.plain([]string{"COALESCE(channel, '')", "SUM(a)", "SUM(b)", "SUM(c)", "SUM(d)", "SUM(a - c - d)"}, fmt.Sprintf(`FROM (
		SELECT tenant_id, received_at AS at, channel, amount AS a, fee AS b, 0 AS c, 0 AS d FROM payments
		UNION ALL SELECT tenant_id, paid_at, channel, 0, 0, amount, 0 FROM refund_payouts
		UNION ALL SELECT p.tenant_id, reversed_at, channel, 0, 0, 0, amount FROM payments p JOIN payment_reversals r ON r.payment_id = p.id
		) AS moves WHERE tenant_id = '%s' AND at BETWEEN %d AND %d GROUP BY channel`, b.shop.ID, first.UnixMicro(), end.UnixMicro())),
		reportRows(cash.Get("byChannel"), "channel,received,surcharges,refunded,reversed,net"), "%s %s", days, zone)
}

func TestReportsEqualPlainSQLOverRandomTrade(t *testing.T) {
	shop := sandboxShop(t)
	server := shop.Server
	server.Clock.Set(time.Date(2040, 1, 1, 0, 30, 0, 0, time.UTC))
	server.B.Product("TEA", 777, 1)
	sellTeaAt(server.B, "2038-01-01T00:00:00Z", 1)
	shop.Configure(vars{"code": "sandbox_qris", "flatFee": 700})
	b := &randomBooks{
		Rand: rand.New(rand.NewPCG(6, 1)), t: t, shop: shop, db: server.SQL(), done: map[string]int{},
		customers: []any{nil, shop.Customer("Ayu"), shop.Customer("Budi"), shop.Customer("Citra")},
		projects:  []any{nil, nil, newProject(shop, "Bazaar"), newProject(shop, "Branch")},
	}
	for i := range 5 {
		shop.Product(fmt.Sprint("P", i), 100_000+100*b.IntN(1000), 10_000)
	}
	for _, name := range []string{"Asia/Jakarta", "America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe"} {
		zone, err := time.LoadLocation(name)
		require.NoError(t, err)
		moveShopToZone(shop, name)
		for range 15 {
			b.place()
			b.change()
			b.change()
		}
		for range 12 {
			b.compareSales()
			b.compareSales()
			b.compareDays(zone)
		}
	}
	require.Len(t, b.done, 8, "the seed must reach every kind of change")
	requireBooksAgree(t, server)
}
