package demo

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

const rupiah models.Money = 100

// sale is an order of the past, with the status that it reached.
type sale struct {
	customer string
	items    []*orders.ItemInput
	placed   time.Time
	status   models.OrderStatus
	shipping models.Money
}

func item(sku string, quantity int) *orders.ItemInput {
	return &orders.ItemInput{SKU: &sku, Quantity: quantity}
}

func fill(ctx context.Context, products []catalog.ProductInput, sales []sale) error {
	for _, product := range products {
		if _, err := catalog.CreateProduct(ctx, product); err != nil {
			return err
		}
	}
	for _, sale := range sales {
		if err := sale.replay(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s sale) replay(ctx context.Context) error {
	placed := models.TimeOf(s.placed)
	email := strings.ToLower(strings.ReplaceAll(s.customer, " ", ".")) + "@example.com"
	order, err := orders.Place(ctx, orders.Input{
		Customer: &catalog.CustomerInput{Name: s.customer, Email: &email}, Items: s.items, PlacedAt: &placed, Shipping: &s.shipping,
	})
	for err == nil && order.Status != s.status {
		switch {
		case s.status == models.OrderCancelled:
			order, err = payments.CancelOrder(ctx, order.ID, new("The customer changed their mind."))
		case order.Status == models.OrderPending:
			order, err = payments.MarkPaid(ctx, order.ID, nil, nil, &placed)
		case order.Status == models.OrderPaid:
			order, err = fulfilment.ShipAll(ctx, order.ID, new(fmt.Sprintf("DEMO%06d", order.Number)))
		default:
			order, err = orders.Complete(ctx, order.ID)
		}
	}
	return err
}
