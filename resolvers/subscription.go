package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

type subscription struct{}

func (root) Subscription() graph.SubscriptionResolver { return subscription{} }

// OrderChanged runs once for each audit entry, and yields one order or none.
func (subscription) OrderChanged(ctx context.Context, id *string) (<-chan *models.Order, error) {
	changed := make(chan *models.Order, 1)
	defer close(changed)
	change := audit.ChangeFrom(ctx)
	if change == nil || (id != nil && *id != change.EntityID) {
		return changed, nil
	}
	order, err := orders.AfterChange(ctx, change)
	if order == nil || err != nil {
		return changed, err
	}
	changed <- order
	return changed, store.Attach(ctx, order, selected(ctx))
}

func (subscription) TenantChanged(ctx context.Context) (<-chan models.Time, error) {
	changed := make(chan models.Time, 1)
	defer close(changed)
	if audit.ChangeFrom(ctx) != nil {
		changed <- store.Now(ctx)
	}
	return changed, nil
}
