package orders

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// PriceImported checks an order from a file by the limits of any other, and sets its amounts from its lines, Discount, OwnShipping and OwnTax.
func PriceImported(order *models.Order) error {
	if len(order.Items) > maxLines {
		return input.TooMany("items", len(order.Items), maxLines)
	}
	for _, item := range order.Items {
		if err := setUnits(item, &ItemInput{Quantity: item.Quantity}, false); err != nil {
			return err
		}
	}
	order.LinkSalt, order.Backdated = newLinkSalt(), true
	if err := cmp.Or(clean(order), input.Metadata("metadata", order.Metadata)); err != nil {
		return err
	}
	return (&draft{Order: order}).price()
}

// StatusHistory returns each status that an order has had, oldest first.
func StatusHistory(ctx context.Context, order *models.Order) ([]*audit.StatusChange, error) {
	var history []*audit.StatusChange
	for _, change := range order.ImportedStatuses {
		history = append(history, &audit.StatusChange{Status: change.Status, OccurredAt: change.OccurredAt})
	}
	since, err := audit.OrderStatuses(ctx, order.ID)
	return slices.CompactFunc(append(history, since...), func(a, b *audit.StatusChange) bool { return a.Status == b.Status }), err
}
