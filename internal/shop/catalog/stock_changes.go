package catalog

import (
	"context"
	"encoding/json"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// stockChange is the data of a stock event. ID is the product's.
type stockChange struct {
	ID        string             `json:"id"`
	SKU       string             `json:"sku"`
	Stock     int                `json:"stock"`
	UpdatedAt models.Time        `json:"updatedAt"`
	Delta     int                `json:"delta"`
	Reason    models.StockReason `json:"reason"`
	OrderID   *string            `json:"orderId"`
}

// publishStock tells of a product whose stock has been saved.
func publishStock(ctx context.Context, before *models.Product, cause Movement) error {
	product, eventType := cause.Product, models.EventStockAdjusted
	if cause.OrderID != nil {
		eventType = models.EventStockMoved
	}
	return events.Publish(ctx, eventType, product.ID, &stockChange{
		ID: product.ID, SKU: product.SKU, Stock: *product.Stock, UpdatedAt: product.UpdatedAt,
		Delta: *product.Stock - *before.Stock, Reason: cause.Reason, OrderID: cause.OrderID,
	})
}

// StockMovedBy returns the products whose stock a change moved, as they are now.
func StockMovedBy(ctx context.Context, change *audit.Change) ([]*models.Product, error) {
	var ids []string
	switch {
	case change.Action == stockAdjusted:
		ids = []string{change.EntityID}
	case change.EntityType == "order":
		taken, err := stockTakenBy(ctx, change)
		if err != nil {
			return nil, err
		}
		for id, units := range taken {
			if units != 0 {
				ids = append(ids, id)
			}
		}
	}
	return store.In[models.Product](store.Scoped(ctx).Order("id"), "id", ids)
}

// stockTakenBy compares an order's lines before and after a change, by product.
// If a snapshot is gone, any product of the order may have moved.
func stockTakenBy(ctx context.Context, change *audit.Change) (map[string]int, error) {
	before, err := change.Before(ctx)
	if err != nil {
		return nil, err
	}
	taken := map[string]int{}
	if change.After == nil || (before == nil && change.Action != models.EventOrderCreated) {
		items, err := store.Fetch[models.OrderItem](ctx, "order_id", []string{change.EntityID}, nil)()
		for _, item := range items {
			taken[item.ProductID] = item.Quantity
		}
		return taken, err
	}
	for sign, state := range map[int]*models.JSON{-1: before, 1: change.After} {
		if state == nil {
			continue
		}
		var order models.Order
		if err := json.Unmarshal([]byte(*state), &order); err != nil {
			return nil, err
		}
		for _, item := range order.Items {
			taken[item.ProductID] += sign * item.StockTaken
		}
	}
	return taken, nil
}
