package payments

import (
	"fmt"
	"slices"

	"github.com/niaga-api/niaga/models"
)

// valueOfLines prices units at what was charged for them. Each share is a difference of running
// totals, so however an order is refunded piece by piece, the pieces add up to subtotal - discount.
func valueOfLines(order *models.Order, lines []*models.RefundLine, step models.Money) (value models.Money, err error) {
	if order == nil {
		return 0, models.Invalid("lines", "the payment belongs to no order")
	}
	share := shareIn(step, order)
	charged := chargedFor(order, share)
	places, given := map[string]int{}, map[string]bool{}
	for i, item := range order.Items {
		places[item.ID] = i
	}
	for i, line := range lines {
		field := fmt.Sprintf("lines.%d.", i)
		index, known := places[line.ItemID]
		if !known {
			return 0, models.NotFound(field+"itemId", "line of this order")
		}
		if given[line.ItemID] {
			return 0, models.Invalid(field+"itemId", "is given twice")
		}
		given[line.ItemID] = true
		item := order.Items[index]
		if left := item.Quantity - item.QuantityRefunded; line.Quantity < 1 || line.Quantity > left {
			return 0, models.Invalid(field+"quantity", "must be at least 1, and %d of %q are not yet refunded", left, item.SKU).
				Because("UNITS_LEFT", models.Details{"left": left, "name": item.Name})
		}
		done, all := int64(item.QuantityRefunded), int64(item.Quantity)
		value += share(charged[index], done+int64(line.Quantity), all) - share(charged[index], done, all)
	}
	return value, nil
}

type shareFunc func(amount models.Money, part, whole int64) models.Money

// shareIn rounds down to the step, such as a whole rupiah, unless the order itself has finer amounts.
func shareIn(step models.Money, order *models.Order) shareFunc {
	if order.Discount%step != 0 || slices.ContainsFunc(order.Items, func(item *models.OrderItem) bool { return item.UnitPrice%step != 0 }) {
		step = 1
	}
	return func(amount models.Money, part, whole int64) models.Money {
		return amount.Share(part, whole) / step * step
	}
}

// chargedFor returns each line's total less its share of the discount.
func chargedFor(order *models.Order, share shareFunc) []models.Money {
	charged := make([]models.Money, len(order.Items))
	var running, discounted models.Money
	for i, item := range order.Items {
		running += item.Total
		discount := share(order.Discount, int64(running), int64(order.Subtotal)) - discounted
		charged[i], discounted = item.Total-discount, discounted+discount
	}
	return charged
}

// unitsOf returns a refund's quantities by the id of their line.
func unitsOf(refund *models.Refund) map[string]int {
	units := make(map[string]int, len(refund.Lines))
	for _, line := range refund.Lines {
		units[line.ItemID] = line.Quantity
	}
	return units
}
