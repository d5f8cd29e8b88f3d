package orders

import (
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// upgradedAtOnce bounds the lines that are in memory.
const upgradedAtOnce = 200

// ShareAmongLines upgrades orders of format 1, which did not share a discount, tax or refund among the lines.
func ShareAmongLines(ctx context.Context, ids []string) error {
	sums := totals.NewOrderSums()
	for some := range slices.Chunk(ids, upgradedAtOnce) {
		found, err := store.Fetch[models.Order](ctx, "id", some, store.With("items", "refunds"))()
		if err != nil {
			return err
		}
		for _, before := range found {
			order := Clone(before)
			upgrade(ctx, order)
			saveRows(ctx, before, order)
			for _, item := range before.Items {
				item.QuantityRefunded = 0 // the old totals knew nothing of refunded units
			}
			sums.Replace(order.PlacedAt, before, order)
		}
	}
	sums.Write(ctx)
	return nil
}

// upgrade changes no amount that the order had, so it needs no audit entry.
func upgrade(ctx context.Context, order *models.Order) {
	if order.Tax > 0 {
		order.OwnTax = new(order.Tax)
	}
	if !HasShipped(order) {
		for _, item := range order.Items {
			item.QuantityDropped = item.QuantityRefunded
		}
		for _, refund := range order.Refunds {
			store.Change(ctx, refund, func() { refund.Lines = allUnsent(refund.Lines) })
		}
	}
	pricing.Price(order, pricing.Terms{})
	Derive(order)
}

func allUnsent(lines []*models.RefundLine) []*models.RefundLine {
	unsent := make([]*models.RefundLine, len(lines))
	for i, line := range lines {
		unsent[i] = &models.RefundLine{ItemID: line.ItemID, Quantity: line.Quantity, Unsent: line.Quantity}
	}
	return unsent
}
