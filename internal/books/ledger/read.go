package ledger

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

var everything = slices.Concat(sales, movements, fromStatements)

// each visits the source's rows that a clause picks. Its arguments start at $2.
func (s source) each(ctx context.Context, clause string, visit func(*Row), args ...any) error {
	columns := "at, id, order_id, channel, reference, payment_id, by_hand, " + strings.Join(s.amountColumns(), ", ")
	return store.MustSQL(fmt.Sprintf("SELECT %s FROM (%s) AS source WHERE %s", columns, s.sql, clause)).Each(ctx, func(values store.Row) error {
		row := &Row{Kind: s.kind}
		err := row.scan(values, &row.At, &row.ID, &row.OrderID, &row.Channel, &row.Reference, &row.PaymentID, &row.ByHand)
		visit(row)
		return err
	}, args...)
}

// scan reads some leading columns, and then the amounts.
func (r *Row) scan(values store.Row, targets ...any) error {
	for _, field := range r.fields() {
		targets = append(targets, field)
	}
	return values.Scan(targets...)
}

// After returns the first rows between a position and an instant, and where to go on from if there may be more.
// Each source gives up to limit rows.
func After(ctx context.Context, start Position, until models.Time, limit int) ([]*Row, *Position, error) {
	return after(ctx, everything, start, until, limit)
}

// MovementsAfter is After for payments, refunds and chargebacks alone.
func MovementsAfter(ctx context.Context, start Position, until models.Time, limit int) ([]*Row, *Position, error) {
	return after(ctx, movements, start, until, limit)
}

func after(ctx context.Context, sources []source, start Position, until models.Time, limit int) (rows []*Row, next *Position, _ error) {
	for _, source := range sources {
		had := len(rows)
		clause := fmt.Sprintf("at >= $2 AND (at, id) > ($2, $3) AND at < $4 ORDER BY at, id LIMIT %d", limit)
		if err := source.each(ctx, clause, func(row *Row) { rows = append(rows, row) }, start.At, start.ID, until); err != nil {
			return nil, nil, err
		}
		if len(rows) == had+limit {
			if last := rows[len(rows)-1].Position; next == nil || last.compare(*next) < 0 {
				next, until = &last, last.At+1
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(row *Row) bool { return next != nil && row.compare(*next) > 0 })
	slices.SortStableFunc(rows, func(a, b *Row) int { return a.compare(b.Position) })
	return withLateChanges(rows), next, nil
}

// withLateChanges adds up the sales of one position, which leaves an order as it stood when its day was closed.
func withLateChanges(rows []*Row) (merged []*Row) {
	for i, row := range rows {
		if i == 0 || row.Kind != Sale || rows[i-1].Position != row.Position {
			merged = append(merged, row)
			continue
		}
		for j, sum := range merged[len(merged)-1].fields() {
			*sum += *row.fields()[j]
		}
	}
	return merged
}

// Sums adds up the rows in [from, until) by kind and channel. Money that belongs to an order, any order, has a sum of its own.
func Sums(ctx context.Context, from, until models.Time) (rows []*Row, _ error) {
	for _, source := range everything {
		err := store.MustSQL(fmt.Sprintf(
			"SELECT COALESCE(channel, ''), CASE WHEN order_id IS NULL THEN '' ELSE 'any' END, by_hand, %s FROM (%s) AS source WHERE at >= $2 AND at < $3 GROUP BY 1, 2, 3 ORDER BY 1, 2, 3",
			sums(source.amountColumns()), source.sql,
		)).Each(ctx, func(values store.Row) error {
			row := &Row{Kind: source.kind, Position: Position{At: from}}
			rows = append(rows, row)
			return row.scan(values, &row.Channel, &row.OrderID, &row.ByHand)
		}, from, until)
		if err != nil {
			return nil, err
		}
	}
	return withOneSale(rows), nil
}

// withOneSale adds the late changes to the orders, whose sums come first.
func withOneSale(rows []*Row) []*Row {
	if len(rows) < 2 || rows[1].Kind != Sale {
		return rows
	}
	return append(withLateChanges(rows[:2]), rows[2:]...)
}

// OfPayments returns those payments, with all that has come out of them.
func OfPayments(ctx context.Context, ids []string) ([]*Row, error) {
	among, list := store.AnyOf(ctx, "$2", ids)
	return movementsWhere(ctx, "payment_id"+among, list)
}

// ByHandUnder is OfPayments for the payments by hand that are alone in having one of the references.
// Reversed ones do not count, since a mistake is recorded again, on the right order, with the same reference.
func ByHandUnder(ctx context.Context, references []string) ([]*Row, error) {
	among, list := store.AnyOf(ctx, "$2", references)
	var ids []string
	err := store.MustSQL(`SELECT MIN(id) FROM payments p WHERE tenant_id = $1 AND channel IS NULL AND reference`+among+`
		AND NOT EXISTS (SELECT 1 FROM payment_reversals r WHERE r.tenant_id = $1 AND r.payment_id = p.id)
		GROUP BY reference HAVING COUNT(*) = 1`).Each(ctx, func(row store.Row) error {
		var id string
		err := row.Scan(&id)
		ids = append(ids, id)
		return err
	}, list)
	if err != nil {
		return nil, err
	}
	return OfPayments(ctx, ids)
}

// ByHand returns the money moved by hand in [from, until).
func ByHand(ctx context.Context, from, until models.Time) ([]*Row, error) {
	return movementsWhere(ctx, "at >= $2 AND at < $3 AND by_hand", from, until)
}

// Reversed says which of some payments have been.
func Reversed(ctx context.Context, paymentIDs []string) (map[string]bool, error) {
	among, list := store.AnyOf(ctx, "$2", paymentIDs)
	reversed := map[string]bool{}
	return reversed, store.MustSQL("SELECT payment_id FROM payment_reversals WHERE tenant_id = $1 AND payment_id"+among).Each(ctx, func(row store.Row) error {
		var id string
		err := row.Scan(&id)
		reversed[id] = true
		return err
	}, list)
}

func movementsWhere(ctx context.Context, condition string, args ...any) (rows []*Row, _ error) {
	for _, source := range movements {
		if err := source.each(ctx, condition, func(row *Row) { rows = append(rows, row) }, args...); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(rows, func(a, b *Row) int { return a.compare(b.Position) })
	return rows, nil
}
