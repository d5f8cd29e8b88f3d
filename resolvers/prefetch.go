package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/internal/history/webhooks"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/orders"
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
	withRequestRelations  = prefetch[models.PaymentRequest](prefetchRequests)
	withRefundRelations   = prefetch[models.Refund](prefetchRefunds)
	withMovementRelations = prefetch[models.StockMovement](prefetchMovements)
	withDeliveryRelations = prefetch[models.WebhookDelivery](prefetchDeliveries)
)

// loader stops at the first error, so that a prefetch reads as a list of relations.
type loader[T any] struct {
	ctx   context.Context
	asked selection
	rows  []*T
	err   error
}

// leaf loads a relation that has none of its own.
func (l *loader[T]) leaf(name string, attach func(context.Context, []*T) error) {
	if l.err == nil && l.asked.has(name) {
		l.err = attach(l.ctx, l.rows)
	}
}

// branch loads a relation, and then what is asked of it in turn.
func branch[T, Child any](l *loader[T], name string, attach func(context.Context, []*T) ([]*Child, error), then prefetch[Child]) {
	if inner, asked := l.asked.field(name); l.err == nil && asked && len(l.rows) > 0 {
		var children []*Child
		if children, l.err = attach(l.ctx, l.rows); l.err == nil {
			l.err = then(l.ctx, inner, children)
		}
	}
}

func prefetchOrders(ctx context.Context, asked selection, rows []*models.Order) error {
	load := &loader[models.Order]{ctx: ctx, asked: asked, rows: rows}
	load.leaf("customer", orders.AttachCustomers)
	load.leaf("project", orders.AttachProjects)
	load.leaf("payments", payments.AttachPaymentsToOrders)
	branch(load, "items", orders.AttachItems, prefetchItems)
	branch(load, "paymentRequests", payments.AttachRequests, prefetchRequests)
	branch(load, "refunds", payments.AttachRefunds, prefetchRefunds)
	return load.err
}

func prefetchItems(ctx context.Context, asked selection, rows []*models.OrderItem) error {
	if !asked.has("product") {
		return nil
	}
	return orders.AttachProducts(ctx, rows)
}

func prefetchRequests(ctx context.Context, asked selection, rows []*models.PaymentRequest) error {
	load := &loader[models.PaymentRequest]{ctx: ctx, asked: asked, rows: rows}
	load.leaf("payments", payments.AttachPaymentsToRequests)
	load.order(func(request *models.PaymentRequest) (*string, **models.Order) { return request.OrderID, &request.Order })
	return load.err
}

func prefetchRefunds(ctx context.Context, asked selection, rows []*models.Refund) error {
	load := &loader[models.Refund]{ctx: ctx, asked: asked, rows: rows}
	load.order(func(refund *models.Refund) (*string, **models.Order) { return refund.OrderID, &refund.Order })
	return load.err
}

func prefetchMovements(ctx context.Context, asked selection, rows []*models.StockMovement) error {
	load := &loader[models.StockMovement]{ctx: ctx, asked: asked, rows: rows}
	load.order(func(movement *models.StockMovement) (*string, **models.Order) {
		return movement.OrderID, &movement.Order
	})
	return load.err
}

func prefetchDeliveries(ctx context.Context, asked selection, rows []*models.WebhookDelivery) error {
	if !asked.has("event") {
		return nil
	}
	return webhooks.AttachEvents(ctx, rows)
}

// order loads an "order" field.
func (l *loader[T]) order(link func(*T) (*string, **models.Order)) {
	branch(l, "order", func(ctx context.Context, rows []*T) ([]*models.Order, error) { return orders.Attach(ctx, rows, link) }, prefetchOrders)
}
