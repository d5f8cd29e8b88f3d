package extension

import (
	"context"

	"github.com/niaga-api/niaga/internal/extensions/host"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Order returns the tenant's order with its items, or nil.
func Order(ctx context.Context, id string) (order *models.Order, err error) {
	err = host.Use(ctx, func(ctx context.Context) (err error) {
		order, err = orders.ByID(ctx, id, store.With("items"))
		return err
	})
	return order, err
}

// Call runs a query or mutation of Niaga's own GraphQL API in the transaction, with all of its rules and roles,
// and decodes its data into result, which may be nil. A mutation that fails undoes the whole transaction.
func Call(ctx context.Context, operation string, variables map[string]any, result any) error {
	return host.Call(ctx, operation, variables, result)
}

// Write opens a transaction in a route or an AfterCommit handler. It does nothing if that route or handler has committed
// a write with the same key in the last 30 days, so take the key from what is being handled, such as the event's ID.
func Write(ctx context.Context, key string, work func(context.Context) error) error {
	return host.Write(ctx, key, work)
}

// Now is the time of the transaction, by the server's clock.
func Now(ctx context.Context) models.Time { return host.Now(ctx) }
