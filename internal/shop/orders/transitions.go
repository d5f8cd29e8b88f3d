package orders

import (
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// Ship hands a paid order to its carrier.
func Ship(ctx context.Context, id string, trackingNumber *string) (*models.Order, error) {
	return transition(ctx, id, models.OrderShipped, func(_, order *models.Order) (err error) {
		order.TrackingNumber, err = input.OptionalLine("trackingNumber", trackingNumber, input.MaxName)
		return err
	})
}

// Complete closes a shipped order.
func Complete(ctx context.Context, id string) (*models.Order, error) {
	return transition(ctx, id, models.OrderCompleted, func(_, _ *models.Order) error { return nil })
}

// Cancel ends an order that has not shipped, and gives its stock back.
// Call it through payments.CancelOrder, which also ends the order's payment requests.
func Cancel(ctx context.Context, id string, reason *string) (*models.Order, error) {
	return transition(ctx, id, models.OrderCancelled, func(before, order *models.Order) (err error) {
		if before.Status == models.OrderPaid {
			if err := models.CallerFrom(ctx).Require(models.RoleAdmin); err != nil {
				return err
			}
		}
		if order.CancelReason, err = input.Note("reason", reason); err != nil {
			return err
		}
		return Restock(ctx, order, models.StockCancellation, func(item *models.OrderItem) int { return item.Quantity })
	})
}

func transition(ctx context.Context, id string, next models.OrderStatus, effect func(before, order *models.Order) error) (*models.Order, error) {
	before, err := Load(ctx, "id", id)
	if err != nil {
		return nil, err
	}
	if !before.Status.CanBecome(next) {
		return nil, models.Errorf(models.CodeInvalidTransition, "order %d is %s and cannot become %s", before.Number, before.Status, next).
			Because("ORDER_MOVED_ON", models.Details{"number": before.Number, "status": before.Status})
	}
	return Change(ctx, before, func(order *models.Order) error {
		order.Status = next
		return effect(before, order)
	})
}
