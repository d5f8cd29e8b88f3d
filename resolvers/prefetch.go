package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/internal/orders"
	"github.com/niaga-api/niaga/models"
)

// prefetch loads the relations that a selection asks for, with one statement for each,
// however many rows there are.
type prefetch[T any] func(ctx context.Context, asked selection, rows []*T) error

// one wraps a call that returns a row or nil, as in withOrderRelations.one(ctx)(orders.ByID(ctx, id)).
func (load prefetch[T]) one(ctx context.Context) func(*T, error) (*T, error) {
	return func(row *T, err error) (*T, error) {
		if row == nil || err != nil {
			return nil, err
		}
		return row, load(ctx, selected(ctx), []*T{row})
	}
}

// page wraps a call that returns a page.
func (load prefetch[T]) page(ctx context.Context) func(*models.Page[T], error) (*models.Page[T], error) {
	return func(page *models.Page[T], err error) (*models.Page[T], error) {
		if err != nil {
			return nil, err
		}
		return page, load(ctx, selected(ctx).nodes(), page.Nodes)
	}
}

var (
	withOrderRelations    = prefetch[models.Order](prefetchOrders)
	withMovementRelations = orderOf(func(movement *models.StockMovement) (*string, **models.Order) {
		return movement.OrderID, &movement.Order
	})
)

func prefetchOrders(ctx context.Context, asked selection, rows []*models.Order) error {
	if asked.has("customer") {
		if err := orders.AttachCustomers(ctx, rows); err != nil {
			return err
		}
	}
	if asked.has("project") {
		if err := orders.AttachProjects(ctx, rows); err != nil {
			return err
		}
	}
	if ofItems, ok := asked.field("items"); ok {
		items, err := orders.AttachItems(ctx, rows)
		if err == nil && ofItems.has("product") {
			err = orders.AttachProducts(ctx, items)
		}
		return err
	}
	return nil
}

// orderOf is the prefetch of a type with an "order" field.
func orderOf[T any](link func(*T) (*string, **models.Order)) prefetch[T] {
	return func(ctx context.Context, asked selection, rows []*T) error {
		ofOrder, ok := asked.field("order")
		if !ok {
			return nil
		}
		loaded, err := orders.Attach(ctx, rows, link)
		if err != nil {
			return err
		}
		return prefetchOrders(ctx, ofOrder, loaded)
	}
}
