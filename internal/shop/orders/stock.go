package orders

import (
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

func takeStock(ctx context.Context, order *models.Order) error {
	var movements []catalog.Movement
	for i, item := range order.Items {
		if item.StockTaken > 0 {
			movements = append(movements, catalog.Movement{
				Product: item.Product, Delta: -item.StockTaken, Reason: models.StockOrder, OrderID: &order.ID,
				Field: lineField(i) + ".quantity",
			})
		}
	}
	return catalog.MoveStock(ctx, movements...)
}

// Restock gives back up to the given units of each line, and never more than the line still holds.
// It is for use inside Change.
func Restock(ctx context.Context, order *models.Order, reason models.StockReason, units func(*models.OrderItem) int) error {
	if err := store.Attach(ctx, order.Items, store.With("product")); err != nil {
		return err
	}
	var movements []catalog.Movement
	for _, item := range order.Items {
		if returned := min(units(item), item.StockTaken); returned > 0 {
			movements = append(movements, catalog.Movement{Product: item.Product, Delta: returned, Reason: reason, OrderID: &order.ID})
			item.StockTaken -= returned
		}
	}
	return catalog.MoveStock(ctx, movements...)
}

// followEdit moves each product's stock once, by the difference that an edit makes. The lines are in the caller's order.
func (s shelf) followEdit(ctx context.Context, before *models.Order, lines []*models.OrderItem) error {
	var movements []catalog.Movement
	places := map[string]int{}
	move := func(productID string, delta int, field string) {
		place, known := places[productID]
		if !known {
			place, places[productID] = len(movements), len(movements)
			movements = append(movements, catalog.Movement{Product: s.byID[productID], OrderID: &before.ID, Field: field})
		}
		movement := &movements[place]
		movement.Delta += delta
		movement.Reason = models.StockOrder
		if movement.Delta > 0 {
			movement.Reason = models.StockCancellation
		}
	}
	for i, item := range lines {
		move(item.ProductID, -item.StockTaken, lineField(i)+".quantity")
	}
	for _, item := range before.Items {
		move(item.ProductID, item.StockTaken, "items")
	}
	return catalog.MoveStock(ctx, slices.DeleteFunc(movements, func(movement catalog.Movement) bool { return movement.Delta == 0 })...)
}
