package orders

import (
	"context"
	"encoding/json"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Load returns an order for Change, with its items, which are part of its snapshot.
func Load(ctx context.Context, field, id string) (*models.Order, error) {
	return store.Require[models.Order](ctx, field, "order", id, "items")
}

var eventsByStatus = map[models.OrderStatus]string{
	models.OrderPending:   models.EventOrderReopened,
	models.OrderPaid:      models.EventOrderPaid,
	models.OrderShipped:   models.EventOrderShipped,
	models.OrderCompleted: models.EventOrderCompleted,
	models.OrderCancelled: models.EventOrderCancelled,
}

// Change is the one way that a placed order changes. It edits a copy, rebalances it,
// and writes it with its report totals, its audit entry and its event.
func Change(ctx context.Context, before *models.Order, edit func(*models.Order) error) (*models.Order, error) {
	if err := budget.From(ctx).Spend(budget.OrderLines, len(before.Items)); err != nil {
		return nil, err
	}
	order := clone(before)
	if err := edit(order); err != nil {
		return nil, err
	}
	order.Rebalance()
	order.SearchText = searchText(order)
	store.Update(ctx, before, order)
	for i, item := range order.Items {
		store.Update(ctx, before.Items[i], item)
	}
	if err := totals.OrderChanged(ctx, before, order); err != nil {
		return nil, err
	}
	if order.Status == before.Status {
		return order, audit.Record(ctx, "order.updated", order.ID, before, order)
	}
	return order, events.Record(ctx, "order.status_changed", eventsByStatus[order.Status], order.ID, before, order)
}

func clone(order *models.Order) *models.Order {
	copied := new(*order)
	copied.Items = make([]*models.OrderItem, len(order.Items))
	for i, item := range order.Items {
		copied.Items[i] = new(*item)
	}
	return copied
}

// AfterChange returns the order as a change left it, or as it is now if that snapshot is gone.
// It returns nil if the change is about something else.
func AfterChange(ctx context.Context, change *audit.Change) (order *models.Order, err error) {
	switch {
	case change.EntityType != "order":
		return nil, nil
	case change.After == nil:
		return ByID(ctx, change.EntityID, nil)
	}
	err = json.Unmarshal([]byte(*change.After), &order)
	return order, err
}
