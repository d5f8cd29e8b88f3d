package demo

import (
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

// step is one thing that happened to an order, which it is given as it was placed. Those about goods take units of its first line.
type step func(context.Context, *models.Order) error

func firstLine(order *models.Order, units int) []*fulfilment.Line {
	return []*fulfilment.Line{{ItemID: order.Items[0].ID, Quantity: units}}
}

func deposit(amount models.Money) step {
	return func(ctx context.Context, order *models.Order) error {
		_, err := payments.MarkPaid(ctx, order.ID, &amount, new("Deposit"), &order.PlacedAt)
		return err
	}
}

// editTo leaves the order with so many units of its first line, and one new line.
func editTo(units int, added *orders.ItemInput) step {
	return func(ctx context.Context, order *models.Order) error {
		_, err := payments.EditOrder(ctx, order.ID, orders.Changes{Items: input.To([]*orders.EditedItem{
			{ItemID: &order.Items[0].ID, ItemInput: orders.ItemInput{Quantity: units}}, {ItemInput: *added},
		})})
		return err
	}
}

func ship(units int, parcel string) step {
	return func(ctx context.Context, order *models.Order) error {
		_, err := fulfilment.CreateShipment(ctx, fulfilment.ShipmentInput{
			OrderID: order.ID, Lines: firstLine(order, units), Carrier: new("Kurir Contoh"), TrackingNumber: new(*trackingNumber(order) + parcel),
		})
		return err
	}
}

// refundOneByHand calls no gateway, so its service needs none.
func refundOneByHand(ctx context.Context, order *models.Order) error {
	lines := []*models.RefundLine{{ItemID: order.Items[0].ID, Quantity: 1}}
	_, err := new(payments.Service).CreateRefund(ctx, payments.RefundInput{OrderID: &order.ID, Lines: lines, ManualReference: new("Bank transfer")})
	return err
}

func takeBack(units int, reason string, restock bool) step {
	return func(ctx context.Context, order *models.Order) error {
		_, err := payments.CreateReturn(ctx, fulfilment.ReturnInput{OrderID: order.ID, Lines: firstLine(order, units), Restock: restock, Reason: &reason})
		return err
	}
}
