package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

type subscription struct{}

func (root) Subscription() graph.SubscriptionResolver { return subscription{} }

// OrderChanged runs once for each audit entry, and yields one order or none.
func (subscription) OrderChanged(ctx context.Context, id *string) (<-chan *models.Order, error) {
	changed := make(chan *models.Order, 1)
	defer close(changed)
	entry := audit.EntryFrom(ctx)
	if entry == nil || (id != nil && *id != entry.EntityID) {
		return changed, nil
	}
	order, err := withOrderRelations.one(ctx)(orders.AfterChange(entry))
	if order != nil {
		changed <- order
	}
	return changed, err
}
