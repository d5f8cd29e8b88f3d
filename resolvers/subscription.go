package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

type subscription struct{}

func (root) Subscription() graph.SubscriptionResolver { return subscription{} }

// onChange is the body of a subscription, which runs once for each audit entry and yields one value or none.
func onChange[T any](ctx context.Context, find func(*audit.Change) (value T, found bool, _ error)) (<-chan T, error) {
	changed := make(chan T, 1)
	defer close(changed)
	change := audit.ChangeFrom(ctx)
	if change == nil {
		return changed, nil
	}
	value, found, err := find(change)
	if !found || err != nil {
		return changed, err
	}
	changed <- value
	return changed, store.Attach(ctx, value, selected(ctx))
}

// onEntity is onChange for the entities of one type, or for the one with the id.
func onEntity[T any](ctx context.Context, entityType string, id *string, load func(context.Context, string) (*T, error)) (<-chan *T, error) {
	return onChange(ctx, func(change *audit.Change) (*T, bool, error) {
		isHistory := change.Action == entityType+".imported"
		if change.EntityType != entityType || isHistory || (id != nil && *id != change.EntityID) {
			return nil, false, nil
		}
		entity, err := load(ctx, change.EntityID)
		return entity, entity != nil, err
	})
}

func (subscription) OrderChanged(ctx context.Context, id *string) (<-chan *models.Order, error) {
	return onEntity(ctx, "order", id, func(ctx context.Context, _ string) (*models.Order, error) {
		return orders.AfterChange(ctx, audit.ChangeFrom(ctx))
	})
}

func (subscription) ProductChanged(ctx context.Context, id *string) (<-chan *models.Product, error) {
	return onEntity(ctx, "product", id, catalog.Product)
}

func (subscription) ListingChanged(ctx context.Context, id *string) (<-chan *listings.Listing, error) {
	return onEntity(ctx, "listing", id, listings.ByID)
}

func (subscription) CustomerChanged(ctx context.Context, id *string) (<-chan *models.Customer, error) {
	return onEntity(ctx, "customer", id, catalog.Customer)
}

func (subscription) ListingDeleted(ctx context.Context) (<-chan string, error) {
	return onChange(ctx, func(change *audit.Change) (string, bool, error) {
		return change.EntityID, change.Action == models.EventListingDeleted, nil
	})
}

func (subscription) StockChanged(ctx context.Context) (<-chan []*models.Product, error) {
	return onChange(ctx, func(change *audit.Change) ([]*models.Product, bool, error) {
		products, err := catalog.StockMovedBy(ctx, change)
		return products, len(products) > 0, err
	})
}

func (subscription) TenantChanged(ctx context.Context) (<-chan models.Time, error) {
	return onChange(ctx, func(*audit.Change) (models.Time, bool, error) { return store.Now(ctx), true, nil })
}
