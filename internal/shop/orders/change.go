package orders

import (
	"cmp"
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
func Load(ctx context.Context, field, id string, relations ...string) (*models.Order, error) {
	return store.Require[models.Order](ctx, field, "order", id, append(relations, "items")...)
}

var eventsByStatus = map[models.OrderStatus]string{
	models.OrderPending:   models.EventOrderReopened,
	models.OrderPaid:      models.EventOrderPaid,
	models.OrderShipped:   models.EventOrderShipped,
	models.OrderCompleted: models.EventOrderCompleted,
	models.OrderCancelled: models.EventOrderCancelled,
}

// Change edits a copy of a placed order, and saves it.
func Change(ctx context.Context, before *models.Order, edit func(*models.Order) error) (*models.Order, error) {
	order := Clone(before)
	if err := edit(order); err != nil {
		return nil, err
	}
	Derive(order)
	return order, save(ctx, before, order, "")
}

// ChangeIfAny is Change by id. It does nothing for money that belongs to no order.
func ChangeIfAny(ctx context.Context, id *string, edit func(*models.Order) error) error {
	if id == nil {
		return nil
	}
	order, err := Load(ctx, "orderId", *id)
	if err == nil {
		_, err = Change(ctx, order, edit)
	}
	return err
}

// save is the one way that a placed order changes: with its report totals, its audit entry and its events.
// A change that has an event of its own also names the entry after it.
func save(ctx context.Context, before, order *models.Order, ownEvent string) error {
	if err := budget.From(ctx).Spend(budget.OrderLines, len(before.Items)); err != nil {
		return err
	}
	mailIfPaid(ctx, before, order)
	saveRows(ctx, before, order)
	if err := totals.OrderChanged(ctx, before, order); err != nil {
		return err
	}
	action, event := "order.updated", ""
	switch {
	case order.Status != before.Status:
		action, event = "order.status_changed", eventsByStatus[order.Status]
	case order.CashOnDelivery && order.AmountPaid > before.AmountPaid && before.AmountDue > 0 && order.AmountDue == 0:
		event = models.EventOrderPaid
	}
	if err := events.Record(ctx, cmp.Or(ownEvent, action), cmp.Or(ownEvent, event), order.ID, before, order); err != nil || ownEvent == "" || event == "" {
		return err
	}
	return events.Publish(ctx, event, order.ID, order)
}

func saveRows(ctx context.Context, before, order *models.Order) {
	stamped, linesChanged := store.Update(ctx, before, order), false
	former := NewLines(before)
	var added []*models.OrderItem
	for _, item := range order.Items {
		if was := former[item.ID]; was != nil {
			linesChanged = store.Update(ctx, was, item) || linesChanged
		} else {
			added = append(added, item)
		}
		delete(former, item.ID)
	}
	store.Insert(ctx, added...)
	for _, removed := range former {
		store.Delete(ctx, removed)
	}
	if !stamped && (linesChanged || len(added)+len(former) > 0) {
		store.Touch(ctx, order)
	}
}

// Clone copies an order and its lines.
func Clone(order *models.Order) *models.Order {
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
