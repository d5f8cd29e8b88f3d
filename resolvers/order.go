package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

type order struct{}

func (root) Order() graph.OrderResolver { return order{} }

func (order) StatusHistory(ctx context.Context, of *models.Order) ([]*orders.StatusChange, error) {
	return orders.StatusHistory(ctx, of.ID)
}

func (query) Order(ctx context.Context, id, externalID *string) (*models.Order, error) {
	if err := exactlyOne(id, "externalId", externalID); err != nil {
		return nil, err
	}
	if id != nil {
		return withOrderRelations.one(ctx)(orders.ByID(ctx, *id))
	}
	return withOrderRelations.one(ctx)(orders.ByExternalID(ctx, *externalID))
}

func (query) Orders(ctx context.Context, first *int, after *string, last *int, before *string, filter *orders.Filter) (*graph.OrderConnection, error) {
	return withOrderRelations.page(ctx)(orders.List(ctx, orZero(filter), pageRequest(ctx, first, after, last, before)))
}

func (mutation) OrderCreate(ctx context.Context, in orders.Input) (*models.Order, error) {
	return withOrderRelations.one(ctx)(orders.Place(ctx, in))
}

func (mutation) OrderMarkPaid(ctx context.Context, id string, reference *string, receivedAt *models.Time) (*models.Order, error) {
	return withOrderRelations.one(ctx)(payments.MarkPaid(ctx, id, reference, receivedAt))
}

func (mutation) OrderShip(ctx context.Context, id string, trackingNumber *string) (*models.Order, error) {
	return withOrderRelations.one(ctx)(orders.Ship(ctx, id, trackingNumber))
}

func (mutation) OrderComplete(ctx context.Context, id string) (*models.Order, error) {
	return withOrderRelations.one(ctx)(orders.Complete(ctx, id))
}

func (mutation) OrderCancel(ctx context.Context, id string, reason *string) (*models.Order, error) {
	return withOrderRelations.one(ctx)(payments.CancelOrder(ctx, id, reason))
}
