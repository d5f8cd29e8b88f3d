package orders

import (
	"context"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const upgradesPerWrite = 200

// pendingUpgrade is an order of format 1 with a discount, tax or refund, which that format did not share among its lines.
type pendingUpgrade struct {
	TenantID string
	OrderID  string `gorm:"primaryKey"`
}

// Upgrade finishes the migration from format 1. It works in short writes, so it can be stopped and run again.
func Upgrade(ctx context.Context, database *store.Store) error {
	for {
		var next *pendingUpgrade
		err := database.Read(ctx, store.NoTenant, func(ctx context.Context) (err error) {
			next, err = store.Find[pendingUpgrade](store.CrossTenant(ctx).Order("tenant_id"))
			return err
		})
		if next == nil {
			return err
		}
		if err := database.Write(ctx, next.TenantID, upgradeSome); err != nil {
			return err
		}
	}
}

func upgradeSome(ctx context.Context) error {
	pending, err := store.All[pendingUpgrade](store.Scoped(ctx).Order("order_id").Limit(upgradesPerWrite))
	if err != nil {
		return err
	}
	ids := make([]string, len(pending))
	for i, row := range pending {
		ids[i] = row.OrderID
		store.Delete(ctx, row)
	}
	found, err := store.Fetch[models.Order](ctx, "id", ids, store.With("items", "refunds"))()
	sums := totals.NewOrderSums()
	for _, before := range found {
		order := Clone(before)
		upgrade(ctx, order)
		saveRows(ctx, before, order)
		for _, item := range before.Items {
			item.QuantityRefunded = 0 // the old totals knew nothing of refunded units
		}
		sums.Replace(order.PlacedAt, before, order)
	}
	sums.Write(ctx)
	return err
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
