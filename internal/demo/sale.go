package demo

import (
	"context"
	"fmt"
	"time"

	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

const rupiah models.Money = 100

type items = []*orders.ItemInput

// sale is an order of the past, with the status that it reached.
type sale struct {
	customer *catalog.CustomerInput
	items    items
	placed   time.Time
	status   models.OrderStatus
	// terms are the rest of the order, and then is what happened once it had that status.
	terms orders.Input
	then  []step
}

func item(sku string, quantity int) *orders.ItemInput {
	return &orders.ItemInput{SKU: &sku, Quantity: quantity}
}

func addProducts(ctx context.Context, products []catalog.ProductInput) error {
	for _, product := range products {
		if _, err := catalog.CreateProduct(ctx, product); err != nil {
			return err
		}
	}
	return nil
}

func replay(ctx context.Context, sales []sale) error {
	for _, sale := range sales {
		if err := sale.replay(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s sale) replay(ctx context.Context) error {
	in := s.terms
	in.Customer, in.Items, in.PlacedAt = s.customer, s.items, new(models.TimeOf(s.placed))
	placed, err := orders.Place(ctx, in)
	order := placed
	// An order with nothing to send is never SHIPPED, and ends as COMPLETED.
	for err == nil && order.Status != s.status && order.Status != models.OrderCompleted {
		switch {
		case s.status == models.OrderCancelled:
			order, err = payments.CancelOrder(ctx, order.ID, new("The customer changed their mind."))
		case order.Status == models.OrderPending:
			order, err = payments.MarkPaid(ctx, order.ID, nil, nil, in.PlacedAt)
		case order.ReadyToShip:
			order, err = fulfilment.ShipAll(ctx, order.ID, trackingNumber(order))
		default:
			order, err = orders.Complete(ctx, order.ID)
		}
	}
	for i := 0; err == nil && i < len(s.then); i++ {
		err = s.then[i](ctx, placed)
	}
	return err
}

func trackingNumber(order *models.Order) *string { return new(fmt.Sprintf("DEMO%06d", order.Number)) }
