// Package check proves that a tenant's records agree with each other.
package check

import (
	"context"
	"fmt"

	"github.com/niaga-api/niaga/internal/books/closing"
	"github.com/niaga-api/niaga/internal/books/journal"
	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
)

// maxNamed is how many differences of one kind are named.
const maxNamed = 20

// rule compares a stored figure with what it should be, in every row of a table that is called "t".
type rule struct{ table, stored, source, expected string }

const (
	ofOrder = "x.tenant_id = t.tenant_id AND x.order_id = t.id"
	stands  = "NOT EXISTS (SELECT 1 FROM payment_reversals r WHERE r.tenant_id = x.tenant_id AND r.payment_id = x.id)"
	payouts = "refunds x CROSS JOIN refund_payouts p WHERE p.tenant_id = x.tenant_id AND p.refund_id = x.id AND " + ofOrder

	// disputed is what chargebacks have taken from the payment "x".
	disputed = "COALESCE((SELECT SUM(CASE WHEN c.reinstated THEN -c.amount ELSE c.amount END) FROM chargebacks c WHERE c.tenant_id = x.tenant_id AND c.payment_id = x.id), 0)"

	owed    = "CASE WHEN status = 'CANCELLED' OR amount_credited + amount_waived > total THEN 0 ELSE total - amount_credited - amount_waived END"
	balance = "(" + owed + " - amount_paid + amount_refunded)"
)

var rules = []rule{
	{"products", "COALESCE(stock, 0)", "its ledger", "SELECT SUM(delta) FROM stock_movements x WHERE x.tenant_id = t.tenant_id AND x.product_id = t.id"},
	{"orders", "subtotal", "its items", "SELECT SUM(quantity * unit_price) FROM order_items x WHERE " + ofOrder},
	{"orders", "total", "its parts", "subtotal - discount + shipping + tax"},
	{"orders", "amount_paid", "its payments", undisputed("amount - fee", ofOrder)},
	{"orders", "amount_paid + amount_charged_back", "its payments", "SELECT SUM(amount - fee) FROM payments x WHERE " + ofOrder + " AND " + stands},
	{"orders", "open_discrepancies", "its discrepancies", "SELECT COUNT(*) FROM discrepancies x WHERE resolved_at IS NULL AND " + ofOrder},
	{"orders", "amount_refunded", "its refunds", "SELECT SUM(p.amount) FROM " + payouts},
	{"orders", "amount_credited", "its refunds", "SELECT SUM(p.credit) FROM " + payouts},
	{"orders", "amount_refund_pending", "its refunds", "SELECT SUM(amount) FROM refunds x WHERE x.status = 'PENDING' AND " + ofOrder},
	{"orders", "amount_due", "its balance", "CASE WHEN " + balance + " > 0 THEN " + balance + " END"},
	{"orders", "refund_due", "its balance", "CASE WHEN " + balance + " < 0 THEN -" + balance + " END"},
	{"orders", "amount_due", "its status", "CASE WHEN status = 'PAID' THEN 0 WHEN status = 'PENDING' AND amount_due = 0 THEN 1 ELSE amount_due END"},
	{"vouchers", "uses", "its orders", "SELECT COUNT(*) FROM orders x WHERE x.tenant_id = t.tenant_id AND x.voucher_id = t.id AND x.status <> 'CANCELLED'"},
	{"payment_requests", "amount_received", "its payments", undisputed("amount", "x.tenant_id = t.tenant_id AND x.payment_request_id = t.id")},
	{"refunds", "CASE WHEN status = 'SUCCEEDED' THEN amount ELSE 0 END", "its payout", "SELECT amount FROM refund_payouts x WHERE x.tenant_id = t.tenant_id AND x.refund_id = t.id"},
	{"statements", "matched", "its lines", linesThatAre("MATCHED")},
	{"statements", "differing", "its lines", linesThatAre("DIFFERS")},
	{"statements", "only_in_statement", "its lines", linesThatAre("ONLY_IN_STATEMENT")},
	{"statements", "only_in_ledger", "its lines", linesThatAre("ONLY_IN_LEDGER")},
	{"statements", "transfers", "its lines", linesThatAre("TRANSFER")},
	{"statements", "fees_booked", "its lines", "SELECT SUM(fee_booked) FROM statement_lines x WHERE " + ofStatement},
}

const ofStatement = "x.tenant_id = t.tenant_id AND x.statement_id = t.id"

func linesThatAre(outcome string) string {
	return "SELECT COUNT(*) FROM statement_lines x WHERE " + ofStatement + " AND x.outcome = '" + outcome + "'"
}

// undisputed adds up what reversals and chargebacks have left of a part of some payments.
func undisputed(part, which string) string {
	return fmt.Sprintf("SELECT SUM(CASE WHEN %[1]s > %[2]s THEN %[1]s - %[2]s END) FROM payments x WHERE %s AND %s", part, disputed, which, stands)
}

func (r rule) check(ctx context.Context, report func(string)) error {
	return store.MustSQL(fmt.Sprintf(
		"SELECT id, stored, expected FROM (SELECT id, %s AS stored, COALESCE((%s), 0) AS expected FROM %s t WHERE tenant_id = $1) AS compared "+
			"WHERE stored <> expected LIMIT %d", r.stored, r.expected, r.table, maxNamed,
	)).Each(ctx, func(row store.Row) error {
		var id string
		var stored, expected int64
		if err := row.Scan(&id, &stored, &expected); err != nil {
			return err
		}
		report(fmt.Sprintf("%s %s: %s is %d, and by %s it should be %d", r.table, id, r.stored, stored, r.source, expected))
		return nil
	})
}

// One pass over both tables, since the stock ledger has no index by order.
var selectStockHeld = store.MustSQL(fmt.Sprintf(`
	SELECT order_id, SUM(units) FROM (
		SELECT order_id, stock_taken AS units FROM order_items WHERE tenant_id = $1
		UNION ALL SELECT order_id, delta FROM stock_movements WHERE tenant_id = $1 AND order_id IS NOT NULL
	) AS held GROUP BY order_id HAVING SUM(units) <> 0 LIMIT %d`, maxNamed))

func checkStockHeld(ctx context.Context, report func(string)) error {
	return selectStockHeld.Each(ctx, func(row store.Row) error {
		var id string
		var difference int64
		if err := row.Scan(&id, &difference); err != nil {
			return err
		}
		report(fmt.Sprintf("orders %s: the stock that it holds differs from the ledger by %d", id, difference))
		return nil
	})
}

// Check reports each difference. It needs one snapshot, so a server may go on writing meanwhile.
func Check(ctx context.Context, report func(difference string)) error {
	for _, rule := range rules {
		if err := rule.check(ctx, report); err != nil {
			return err
		}
	}
	checkTotals := func(ctx context.Context, report func(string)) error { return totals.Check(ctx, maxNamed, report) }
	for _, check := range []func(context.Context, func(string)) error{checkStockHeld, checkOrders, checkTotals, journal.Check, closing.Check, checkMatches} {
		if err := check(ctx, report); err != nil {
			return err
		}
	}
	chain, err := audit.Verify(ctx, audit.VerifyOptions{})
	if err == nil && !chain.Valid() {
		report(fmt.Sprintf("the audit log is broken at entry %d", *chain.FirstBrokenSequence))
	}
	return err
}
