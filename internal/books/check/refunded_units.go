package check

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// The two databases read JSON differently, so the lines are added up here, one order at a time.
var selectRefundedUnits = store.MustSQL(`
	SELECT order_id, id, quantity_refunded, 'null' FROM order_items WHERE tenant_id = $1 AND quantity_refunded <> 0
	UNION ALL SELECT COALESCE(order_id, ''), '', 0, lines FROM refunds WHERE tenant_id = $1 AND status <> 'FAILED'
	ORDER BY 1`)

// orderUnits is what one order's items say was refunded, and what its refunds say, by item.
type orderUnits struct {
	orderID          string
	stored, expected map[string]int
}

func (u orderUnits) differences() (found []string) {
	items := slices.Concat(slices.Collect(maps.Keys(u.stored)), slices.Collect(maps.Keys(u.expected)))
	slices.Sort(items)
	for _, item := range slices.Compact(items) {
		if u.stored[item] != u.expected[item] {
			found = append(found, fmt.Sprintf("order_items %s of %s: quantity_refunded is %d, and by its refunds it should be %d",
				item, u.orderID, u.stored[item], u.expected[item]))
		}
	}
	return found
}

func checkRefundedUnits(ctx context.Context, report func(string)) error {
	units := orderUnits{stored: map[string]int{}, expected: map[string]int{}}
	var found []string
	closeOrder := func() {
		found = append(found, units.differences()...)
		found = found[:min(len(found), maxNamed)]
		clear(units.stored)
		clear(units.expected)
	}
	err := selectRefundedUnits.Each(ctx, func(row store.Row) error {
		var orderID, itemID, linesJSON string
		var quantity int
		if err := row.Scan(&orderID, &itemID, &quantity, &linesJSON); err != nil {
			return err
		}
		if orderID != units.orderID {
			closeOrder()
			units.orderID = orderID
		}
		var lines []models.RefundLine
		if err := json.Unmarshal([]byte(linesJSON), &lines); err != nil {
			return fmt.Errorf("read the lines of a refund of %s: %w", orderID, err)
		}
		units.stored[itemID] += quantity
		for _, line := range lines {
			units.expected[line.ItemID] += line.Quantity
		}
		return nil
	})
	if err != nil {
		return err
	}
	closeOrder()
	for _, difference := range found {
		report(difference)
	}
	return nil
}
