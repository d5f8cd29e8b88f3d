package main

import (
	"bufio"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

type reportsCommand struct {
	Orders int `default:"1000000" help:"The tenant's orders."`
}

// report is asked of Niaga through the API, and of the tables by plain SQL. The answers must be equal.
type report struct{ name, field, answer, plain string }

const (
	salesJoin = ` FROM orders o JOIN order_items i ON i.tenant_id = o.tenant_id AND i.order_id = o.id `
	inPeriod  = ` WHERE o.tenant_id = :tenant AND o.status IN ('PAID', 'SHIPPED', 'COMPLETED') AND o.placed_at >= :from AND o.placed_at < :until `
	revenue   = `SUM(i.quantity * i.unit_price)`
)

var reports = []report{
	{"salesSummary", `salesSummary(from: "$from", to: "$to") { orderCount revenue }`, "[orderCount,revenue]",
		`SELECT COUNT(DISTINCT o.id), ` + revenue + salesJoin + inPeriod},
	{"topProducts", `topProducts(from: "$from", to: "$to") { product { id } quantity revenue }`, "#.[product.id,quantity,revenue]",
		`SELECT p.id, SUM(i.quantity), ` + revenue + salesJoin + `JOIN products p ON p.tenant_id = i.tenant_id AND p.id = i.product_id` + inPeriod +
			`GROUP BY p.id ORDER BY 2 DESC, 3 DESC, 1 LIMIT 5`},
	{"topCustomers", `topCustomers(from: "$from", to: "$to") { customer { id } orderCount totalSpent }`, "#.[customer.id,orderCount,totalSpent]",
		`SELECT c.id, COUNT(DISTINCT o.id), ` + revenue + salesJoin + `JOIN customers c ON c.tenant_id = o.tenant_id AND c.id = o.customer_id` + inPeriod +
			`GROUP BY c.id ORDER BY 2 DESC, 3 DESC, 1 LIMIT 5`},
	{"salesSeries", `salesSeries(from: "$firstDay", to: "$lastDay") { orderCount revenue }`, "#.[orderCount,revenue]",
		`SELECT COUNT(DISTINCT o.id), ` + revenue + salesJoin + inPeriod + `GROUP BY (o.placed_at - :from) / 86400000000 ORDER BY MIN(o.placed_at)`},
	{"cashFlow", `cashFlow(from: "$firstDay", to: "$lastDay") { byChannel { received surcharges } }`, "byChannel.#.[received,surcharges]",
		`SELECT SUM(amount), SUM(fee) FROM payments WHERE tenant_id = :tenant AND received_at >= :from AND received_at < :until GROUP BY channel ORDER BY 1 DESC`},
}

var periods = []struct {
	name        string
	from, until time.Time
}{
	{"the whole year", yearStart, yearStart.AddDate(0, 0, 365)},
	// Both ends are as far as can be from the start of a month.
	{"16 March to 15 November", yearStart.AddDate(0, 0, 74), yearStart.AddDate(0, 0, 319)},
}

func (c reportsCommand) Run(l *lab) error {
	return l.eachDatabase(func(database string) error {
		server, err := l.serve(database, shape{Tenants: 1, Orders: c.Orders, Products: 5000, Customers: 50_000, Paid: true}, unlimited)
		if err != nil {
			return err
		}
		if err := measureExport(database, server); err != nil {
			return err
		}
		for _, period := range periods {
			first, last := period.from.In(jakarta), period.until.Add(-time.Second).In(jakarta)
			fill := strings.NewReplacer(
				"$from", first.Format(time.RFC3339), "$to", last.Format(time.RFC3339), "$firstDay", first.Format(time.DateOnly), "$lastDay", last.Format(time.DateOnly),
				":tenant", "'"+server.tenants[0].id+"'", ":from", fmt.Sprint(period.from.UnixMicro()), ":until", fmt.Sprint(period.until.UnixMicro()),
			)
			for _, asked := range reports {
				ours, plain, err := asked.measure(server, fill, l.Rounds)
				if err != nil {
					return fmt.Errorf("%s: %w", asked.name, err)
				}
				fmt.Printf("%s: %s over %s: %s against %s, %.0f times\n", database, asked.name, period.name, milliseconds(ours), milliseconds(plain), plain.Seconds()/ours.Seconds())
			}
		}
		return nil
	})
}

func (r report) measure(server *niaga, fill *strings.Replacer, rounds int) (ours, plain time.Duration, err error) {
	var ourTimes, plainTimes []time.Duration
	for range rounds {
		started := time.Now()
		data, err := server.ask(server.tenants[0], "{ reports { "+fill.Replace(r.field)+" } }", nil)
		if err != nil {
			return 0, 0, err
		}
		ourTimes, started = append(ourTimes, time.Since(started)), time.Now()
		want, err := server.cells(fill.Replace(r.plain))
		if err != nil {
			return 0, 0, err
		}
		plainTimes = append(plainTimes, time.Since(started))
		got := strings.FieldsFunc(data.Get("reports."+r.name).Get(r.answer).Raw, func(c rune) bool { return strings.ContainsRune(`[],"`, c) })
		if len(want) == 0 || !slices.Equal(got, want) {
			return 0, 0, fmt.Errorf("the report has %.30v, and plain SQL %.30v", got, want)
		}
	}
	return percentile(ourTimes, 50), percentile(plainTimes, 50), nil
}

// cells returns a result row by row, as text.
func (i *installation) cells(statement string) (cells []string, err error) {
	rows, err := i.direct.Query(statement)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	for err == nil && rows.Next() {
		row, targets := make([]string, len(columns)), make([]any, len(columns))
		for i := range row {
			targets[i] = &row[i]
		}
		err = rows.Scan(targets...)
		cells = append(cells, row...)
	}
	if err != nil {
		return nil, err
	}
	return cells, rows.Err()
}

func measureExport(database string, server *niaga) error {
	started, before := time.Now(), server.peakMemory()
	rows, err := server.export("orders.csv")
	if err != nil || rows != server.Orders {
		return fmt.Errorf("the export has %d rows (%w)", rows, err)
	}
	fmt.Printf("%s: exported %d orders in %.0f s; at most %s resident before, and %s after\n", database, rows, time.Since(started).Seconds(), before, server.peakMemory())
	return nil
}

// export counts the rows of one of the first tenant's exports.
func (n *niaga) export(file string) (int, error) {
	request, _ := http.NewRequest(http.MethodGet, n.url+"/exports/"+file, nil) // the URL is the server's own
	response, err := httpClient.Do(n.tenants[0].sign(request, nil))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return 0, fmt.Errorf("%s: %s", file, response.Status)
	}
	rows, lines := -1, bufio.NewScanner(response.Body)
	for lines.Scan() {
		rows++
	}
	return rows, lines.Err()
}
