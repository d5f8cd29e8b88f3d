package demo

import (
	"context"
	"crypto/rand"

	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// refundedOrder is the externalId of the order whose return is refunded.
const refundedOrder = "DEMO-REFUNDED"

// refundReturn is apart from the write that fills a shop, because a refund can be made only under an idempotency key.
func refundReturn(ctx context.Context, database *store.Store, gateways *payments.Service, shop *models.Tenant) error {
	caller := models.SystemCaller(shop, "niaga demo")
	caller.Actor.ID = new("demo") // a key belongs to a caller with an id
	_, _, err := idempotency.New(database, nil).Once(models.WithCaller(ctx, caller), rand.Text(), []byte(refundedOrder), true, func(ctx context.Context) ([]byte, error) {
		order, err := orders.ByExternalID(ctx, refundedOrder, store.With("items"))()
		if order != nil && order.AmountRefunded == 0 {
			_, err = gateways.CreateRefund(ctx, payments.RefundInput{
				OrderID: &order.ID, Lines: []*models.RefundLine{{ItemID: order.Items[0].ID, Quantity: 1}}, ManualReference: new("Bank transfer"),
			})
		}
		return []byte("{}"), err
	})
	return err
}
