// Package totals keeps running totals by UTC quarter-hour, day, month and year, from which reports
// are read. They change in the transaction of the order or payment itself, so they are never stale,
// and they hold no time zone, so a change of zone rebuilds nothing.
package totals

import (
	"context"
	"fmt"
	"strings"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Table is one kind of total. Its rows are (project_id, unit, starts_at, subject) and the measures.
// An empty project_id is the total over all orders.
type Table struct {
	name     string
	measures []string
	// finest is the shortest unit that it keeps.
	finest unit
	// facts selects what it adds up, for tenant $1, as: at, project_id, subject and the measures.
	facts string
}

var isSale = "o.tenant_id = $1 AND o.status IN ('" + strings.Join(saleStatuses(), "', '") + "')"

var soldItems = "orders o CROSS JOIN order_items i WHERE i.tenant_id = o.tenant_id AND i.order_id = o.id AND " + isSale

// deduction is what comes off a line's revenue. Tax that was added on top was never part of that.
const deduction = "i.discount + i.amount_undone - CASE WHEN o.prices_include_tax THEN 0 ELSE i.tax_credited END"

const orderDeductions = `CASE WHEN o.amount_credited + o.amount_waived = 0 THEN o.discount
	ELSE (SELECT CAST(SUM(` + deduction + `) AS BIGINT) FROM order_items i WHERE i.tenant_id = o.tenant_id AND i.order_id = o.id) END AS deductions`

func saleStatuses() (names []string) {
	for _, status := range models.SaleStatuses() {
		names = append(names, string(status))
	}
	return names
}

var (
	// Sales has one subject, "".
	Sales = Table{"sales_totals", []string{"orders", "revenue", "discounts", "shipping", "tax", "refunds", "deductions"}, quarterHour, `
		SELECT o.placed_at AS at, o.project_id, '' AS subject,
			1 AS orders, o.subtotal AS revenue, o.discount AS discounts, o.shipping, o.tax, o.amount_credited + o.amount_waived AS refunds,
			` + orderDeductions + `
		FROM orders o WHERE ` + isSale}.withLateChanges()

	// Products' subjects are product ids.
	Products = Table{"product_totals", []string{"quantity", "revenue", "undone", "deductions"}, day, `
		SELECT o.placed_at AS at, o.project_id, i.product_id AS subject, i.quantity, i.total AS revenue,
			CASE WHEN i.quantity_refunded + i.quantity_waived > i.quantity_dropped + i.quantity_returned
				THEN i.quantity_refunded + i.quantity_waived ELSE i.quantity_dropped + i.quantity_returned END AS undone,
			` + deduction + ` AS deductions
		FROM ` + soldItems}.withLateChanges()

	// Customers' subjects are customer ids.
	Customers = Table{"customer_totals", []string{"orders", "revenue", "deductions"}, day, `
		SELECT o.placed_at AS at, o.project_id, COALESCE(o.customer_id, '') AS subject, 1 AS orders, o.subtotal AS revenue,
			` + orderDeductions + `
		FROM orders o WHERE COALESCE(o.customer_id, '') <> '' AND ` + isSale}.withLateChanges()

	// Tax's subjects are rates in basis points, and "" for callers' own tax.
	Tax = Table{"tax_totals", []string{"collected", "base", "refunded"}, day, `
		SELECT o.placed_at AS at, o.project_id, CAST(i.tax_basis_points AS TEXT) AS subject, i.tax AS collected,
			i.total - i.discount - CASE WHEN o.prices_include_tax THEN i.tax ELSE 0 END AS base, i.tax_credited AS refunded
		FROM ` + soldItems + ` AND i.tax_basis_points IS NOT NULL AND o.own_tax IS NULL
		UNION ALL
		SELECT o.placed_at, o.project_id, CAST(o.shipping_tax_basis_points AS TEXT), o.shipping_tax,
			o.shipping - CASE WHEN o.prices_include_tax THEN o.shipping_tax ELSE 0 END, o.other_tax_credited
		FROM orders o WHERE o.shipping_tax_basis_points IS NOT NULL AND o.own_tax IS NULL AND ` + isSale + `
		UNION ALL
		SELECT o.placed_at, o.project_id, '', o.own_tax, 0, o.other_tax_credited FROM orders o WHERE o.own_tax IS NOT NULL AND ` + isSale}.withLateChanges()

	// Cash's subjects are channel codes, and "" for money moved by hand. It has no projects.
	Cash = Table{"cash_totals", []string{"received", "surcharges", "refunded", "reversed", "gateway_fees"}, quarterHour, `
		SELECT received_at AS at, CAST(NULL AS TEXT) AS project_id, COALESCE(channel, '') AS subject,
			amount AS received, fee AS surcharges, CAST(0 AS BIGINT) AS refunded, CAST(0 AS BIGINT) AS reversed, CAST(0 AS BIGINT) AS gateway_fees
		FROM payments WHERE tenant_id = $1
		UNION ALL
		SELECT paid_at, NULL, COALESCE(channel, ''), 0, 0, amount, 0, 0 FROM refund_payouts WHERE tenant_id = $1
		UNION ALL
		SELECT r.reversed_at, NULL, COALESCE(p.channel, ''), 0, 0, 0, p.amount, 0
		FROM payment_reversals r CROSS JOIN payments p WHERE r.tenant_id = $1 AND p.tenant_id = r.tenant_id AND p.id = r.payment_id
		UNION ALL
		SELECT c.occurred_at, NULL, COALESCE(p.channel, ''), 0, 0, 0, CASE WHEN c.reinstated THEN -c.amount ELSE c.amount END, 0
		FROM chargebacks c CROSS JOIN payments p WHERE c.tenant_id = $1 AND p.tenant_id = c.tenant_id AND p.id = c.payment_id
		UNION ALL
		SELECT booked_at, NULL, COALESCE(channel, ''), 0, 0, 0, 0, fee_booked FROM statement_lines WHERE tenant_id = $1 AND booked_at IS NOT NULL`}
)

var tables = []Table{Sales, Products, Customers, Tax, Cash}

// each formats every measure, given to the format as its first argument, and joins the results.
func (t Table) each(format string) string {
	parts := make([]string, len(t.measures))
	for i, measure := range t.measures {
		parts[i] = fmt.Sprintf(format, measure)
	}
	return strings.Join(parts, ", ")
}

// anyNonZero is a HAVING condition.
func (t Table) anyNonZero() string { return strings.ReplaceAll(t.each("SUM(%s) <> 0"), ",", " OR") }

// arguments numbers the values of a statement that is being put together.
type arguments []any

func (a *arguments) add(value any) string {
	*a = append(*a, value)
	return fmt.Sprint("$", len(*a)+1)
}

func (t Table) upsert(ctx context.Context, rows string, args arguments) {
	t.addTo(ctx, t.name, "project_id, unit, starts_at, subject", rows, args)
}

// addTo adds rows of the tenant, a key and t's measures to those that a table has.
func (t Table) addTo(ctx context.Context, table, key, rows string, args arguments) {
	store.MustSQL(fmt.Sprintf(
		"INSERT INTO %[1]s (tenant_id, %[2]s, %[3]s) %[4]s ON CONFLICT (tenant_id, %[2]s) DO UPDATE SET %[5]s",
		table, key, t.each("%s"), rows, t.each("%[1]s = "+table+".%[1]s + excluded.%[1]s"),
	)).Queue(ctx, args...)
}
