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
	order, err := store.Require[models.Order](ctx, field, "order", id)
	if err != nil {
		return nil, err
	}
	_, err = AttachItems(ctx, []*models.Order{order})
	return order, err
}

var changeableColumns = []string{
	"status", "project_id", "tracking_number", "cancel_reason", "search_text",
	"amount_paid", "amount_refunded", "amount_refund_pending", "amount_credited", "amount_due", "refund_due", "needs_attention",
}

var eventsByStatus = map[models.OrderStatus]string{
	models.OrderPending:   models.EventOrderReopened,
	models.OrderPaid:      models.EventOrderPaid,
	models.OrderShipped:   models.EventOrderShipped,
	models.OrderCompleted: models.EventOrderCompleted,
	models.OrderCancelled: models.EventOrderCancelled,
}

var updateItem = store.MustSQL(`UPDATE order_items SET stock_taken = $4, quantity_refunded = $5 WHERE tenant_id = $1 AND order_id = $2 AND id = $3`)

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
	if err := store.IndexForSearch(ctx, before, order); err != nil {
		return nil, err
	}
	for i, item := range order.Items {
		if was := before.Items[i]; item.StockTaken != was.StockTaken || item.QuantityRefunded != was.QuantityRefunded {
			if _, err := updateItem.Exec(ctx, order.ID, item.ID, item.StockTaken, item.QuantityRefunded); err != nil {
				return nil, err
			}
		}
	}
	if err := totals.OrderChanged(ctx, before, order); err != nil {
		return nil, err
	}
	if order.Status == before.Status {
		return order, audit.Update(ctx, "order.updated", order.ID, before, order, changeableColumns...)
	}
	if err := audit.Update(ctx, "order.status_changed", order.ID, before, order, changeableColumns...); err != nil {
		return nil, err
	}
	return order, events.Publish(ctx, eventsByStatus[order.Status], order)
}

func clone(order *models.Order) *models.Order {
	copied := new(*order)
	copied.Items = make([]*models.OrderItem, len(order.Items))
	for i, item := range order.Items {
		copied.Items[i] = new(*item)
	}
	return copied
}

// AfterChange returns the order as an audit entry left it, or nil if the entry is about something else.
func AfterChange(entry *models.AuditEntry) (order *models.Order, err error) {
	if entry.EntityType == "order" {
		err = json.Unmarshal([]byte(*entry.After), &order)
	}
	return order, err
}
