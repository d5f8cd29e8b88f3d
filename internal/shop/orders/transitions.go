package orders

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

// Complete closes an order that has shipped, or that is paid and has nothing to send.
func Complete(ctx context.Context, id string) (*models.Order, error) {
	before, err := Load(ctx, "id", id)
	if err != nil {
		return nil, err
	}
	if !before.Status.CanBecome(models.OrderCompleted) && (before.Status != models.OrderPaid || UnitsToSend(before) > 0) {
		return nil, MovedOn(before, "cannot become COMPLETED")
	}
	return Change(ctx, before, func(order *models.Order) error {
		order.Status = models.OrderCompleted
		return nil
	})
}

// Cancel ends an order that has not shipped, and gives back its stock and its use of a voucher.
// Call it through payments.CancelOrder, which also ends the order's payment requests.
func Cancel(ctx context.Context, id string, reason *string) (*models.Order, error) {
	before, err := Load(ctx, "id", id)
	switch {
	case err != nil:
	case !before.Status.CanBecome(models.OrderCancelled):
		err = MovedOn(before, "cannot become CANCELLED")
	case HasShipped(before):
		err = models.Errorf(models.CodeInvalidTransition, "order %d has a shipment and cannot become CANCELLED; give up the units that are left with returnCreate and unsent", before.Number).
			Because("PARTLY_SHIPPED", models.Details{"number": before.Number})
	case before.Status == models.OrderPaid:
		err = models.CallerFrom(ctx).Require(models.RoleAdmin)
	}
	if err != nil {
		return nil, err
	}
	return Change(ctx, before, func(order *models.Order) (err error) {
		order.Status = models.OrderCancelled
		if order.CancelReason, err = input.Note("reason", reason); err != nil {
			return err
		}
		return cmp.Or(
			Restock(ctx, order, models.StockCancellation, func(item *models.OrderItem) int { return item.Quantity }),
			pricing.FreeVoucher(ctx, order),
		)
	})
}

// MovedOn refuses what an order's status does not allow. The consequence continues a sentence about the order.
func MovedOn(order *models.Order, consequence string) error {
	return models.Errorf(models.CodeInvalidTransition, "order %d is %s and %s", order.Number, order.Status, consequence).
		Because("ORDER_MOVED_ON", models.Details{"number": order.Number, "status": order.Status})
}
