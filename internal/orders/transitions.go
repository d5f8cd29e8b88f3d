package orders

import (
	"context"

	"github.com/niaga-api/niaga/internal/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// MarkPaid records money that arrived outside a gateway, such as cash.
func MarkPaid(ctx context.Context, id string, reference *string, receivedAt *models.Time) (*models.Order, error) {
	order, err := load(ctx, id)
	if err != nil {
		return nil, err
	}
	payment := &models.Payment{ID: models.NewID("pay"), OrderID: &order.ID, Amount: order.Total}
	if payment.Reference, err = input.OptionalLine("reference", reference, input.MaxName); err != nil {
		return nil, err
	}
	if payment.ReceivedAt, err = pastOrNow(ctx, "receivedAt", receivedAt); err != nil {
		return nil, err
	}
	return transition(ctx, order, models.OrderPaid, func(*models.Order) error {
		return audit.Create(ctx, "payment.received", payment.ID, payment)
	})
}

// Ship hands a paid order to its carrier.
func Ship(ctx context.Context, id string, trackingNumber *string) (*models.Order, error) {
	order, err := load(ctx, id)
	if err != nil {
		return nil, err
	}
	return transition(ctx, order, models.OrderShipped, func(order *models.Order) (err error) {
		order.TrackingNumber, err = input.OptionalLine("trackingNumber", trackingNumber, input.MaxName)
		return err
	})
}

// Complete closes a shipped order.
func Complete(ctx context.Context, id string) (*models.Order, error) {
	order, err := load(ctx, id)
	if err != nil {
		return nil, err
	}
	return transition(ctx, order, models.OrderCompleted, nil)
}

// Cancel ends an order that has not shipped, and gives its stock back.
func Cancel(ctx context.Context, id string, reason *string) (*models.Order, error) {
	order, err := load(ctx, id)
	if err != nil {
		return nil, err
	}
	if order.Status == models.OrderPaid {
		if err := models.CallerFrom(ctx).Require(models.RoleAdmin); err != nil {
			return nil, err
		}
	}
	return transition(ctx, order, models.OrderCancelled, func(order *models.Order) (err error) {
		if order.CancelReason, err = input.Note("reason", reason); err != nil {
			return err
		}
		return giveStockBack(ctx, order)
	})
}

// load includes the items, which are part of an order's audit snapshot.
func load(ctx context.Context, id string) (*models.Order, error) {
	order, err := store.Require[models.Order](ctx, "id", "order", id)
	if err != nil {
		return nil, err
	}
	_, err = AttachItems(ctx, []*models.Order{order})
	return order, err
}

// transition returns a copy of the order in its next status. effect, if any, does the rest of the step on that copy.
func transition(
	ctx context.Context, before *models.Order, next models.OrderStatus, effect func(*models.Order) error,
) (*models.Order, error) {
	if !before.Status.CanBecome(next) {
		return nil, models.Errorf(models.CodeInvalidTransition, "order %d is %s and cannot become %s", before.Number, before.Status, next)
	}
	order := clone(before)
	order.Status = next
	if effect != nil {
		if err := effect(order); err != nil {
			return nil, err
		}
	}
	order.SearchText = searchText(order)
	return order, audit.Update(ctx, "order.status_changed", order.ID, before, order, "status", "tracking_number", "cancel_reason", "search_text")
}

func clone(order *models.Order) *models.Order {
	copied := new(*order)
	copied.Items = make([]*models.OrderItem, len(order.Items))
	for i, item := range order.Items {
		copied.Items[i] = new(*item)
	}
	return copied
}
