package payments

import (
	"context"

	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// These change what an order is owed, so its open payment requests would ask for the wrong amount.

// CancelOrder cancels an order and its open payment requests.
func CancelOrder(ctx context.Context, id string, reason *string) (*models.Order, error) {
	order, err := orders.Cancel(ctx, id, reason)
	if err != nil {
		return nil, err
	}
	return order, cancelOpenRequests(ctx, id)
}

// EditOrder edits an order, and cancels its open payment requests if the total changes.
func EditOrder(ctx context.Context, id string, changes orders.Changes) (*models.Order, error) {
	before, order, err := orders.Edit(ctx, id, changes)
	if err != nil || order.Total == before.Total {
		return order, err
	}
	return order, cancelOpenRequests(ctx, id)
}

// CreateReturn records a return, and cancels the order's open payment requests if less is due.
func CreateReturn(ctx context.Context, in fulfilment.ReturnInput) (*fulfilment.Return, error) {
	back, err := fulfilment.CreateReturn(ctx, in)
	if err != nil || back.AmountWaived == 0 {
		return back, err
	}
	return back, cancelOpenRequests(ctx, back.OrderID)
}

func cancelOpenRequests(ctx context.Context, orderID string) error {
	open, err := store.All[models.PaymentRequest](store.Scoped(ctx).Where("order_id = ? AND status = ?", orderID, models.PaymentPending).Order("id"))
	for _, request := range open {
		if _, err := cancel(ctx, request); err != nil {
			return err
		}
	}
	return err
}
