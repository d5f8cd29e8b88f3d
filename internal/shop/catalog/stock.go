package catalog

import (
	"context"
	"math"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	// MaxStock is the most that anyone can enter. It leaves room for what orders give back.
	MaxStock = 1_000_000_000
	// stockCeiling is the most that GraphQL's Int can show.
	stockCeiling = math.MaxInt32

	stockAdjusted = "product.stock_adjusted"
)

// Movement is a change to the stock of a tracked product that was loaded in this transaction.
type Movement struct {
	Product *models.Product
	Delta   int
	Reason  models.StockReason
	Note    *string
	OrderID *string
	// Field is the input to blame when the stock cannot move.
	Field string
}

// MoveStock is the only way that stock changes, so it always equals the sum of the ledger.
// Movements of one product must share one value.
func MoveStock(ctx context.Context, movements ...Movement) error {
	// moved has the first movement of each product.
	var moved []Movement
	before := map[*models.Product]*models.Product{}
	for _, movement := range movements {
		product := movement.Product
		stock := *product.Stock + movement.Delta
		if stock < 0 {
			return models.Errorf(models.CodeInsufficientStock, "%q has %d in stock, and this needs %d",
				product.SKU, *product.Stock, -movement.Delta).
				Because("STOCK_SHORT", models.Details{"name": product.Name, "stock": *product.Stock, "needed": -movement.Delta}).At(movement.Field)
		}
		limit := stockCeiling
		if movement.OrderID == nil && movement.Delta > 0 {
			limit = MaxStock
		}
		if stock > limit {
			return models.Invalid(movement.Field, "would take the stock of %q past the limit of %d", product.SKU, limit).
				Because("STOCK_LIMIT", models.Details{"name": product.Name, "most": limit})
		}
		if before[product] == nil {
			moved, before[product] = append(moved, movement), new(*product)
		}
		product.Stock = &stock
	}
	for _, first := range moved {
		store.Update(ctx, before[first.Product], first.Product)
		if err := publishStock(ctx, before[first.Product], first); err != nil {
			return err
		}
	}
	appendToLedger(ctx, movements...)
	return nil
}

func appendToLedger(ctx context.Context, movements ...Movement) {
	lines := make([]*models.StockMovement, len(movements))
	for i, movement := range movements {
		lines[i] = &models.StockMovement{
			ID: models.NewID("stk"), ProductID: movement.Product.ID, Delta: movement.Delta, Reason: movement.Reason,
			Note: movement.Note, OrderID: movement.OrderID, CreatedAt: store.Now(ctx),
		}
	}
	store.Insert(ctx, lines...)
}

// AdjustStock records a delivery, a loss or a correction after a count.
func AdjustStock(ctx context.Context, productID string, delta int, note *string) (*models.Product, error) {
	before, err := store.Require[models.Product](ctx, "productId", "product", productID)
	if err != nil {
		return nil, err
	}
	if before.Stock == nil {
		return nil, models.Invalid("productId", "the stock of %q is not tracked", before.SKU)
	}
	if delta == 0 {
		return nil, models.Invalid("delta", "must not be 0").Because("ZERO", nil)
	}
	if note, err = input.Note("note", note); err != nil {
		return nil, err
	}
	product := new(*before)
	err = MoveStock(ctx, Movement{Product: product, Delta: delta, Reason: models.StockAdjustment, Note: note, Field: "delta"})
	if err != nil {
		return nil, err
	}
	return product, audit.Record(ctx, stockAdjusted, productID, before, product)
}

// StockMovements lists a product's ledger, oldest first.
func StockMovements(ctx context.Context, productID string, page models.PageRequest) (*models.Page[models.StockMovement], error) {
	ledger := store.ByCreation[models.StockMovement]("stock of " + productID)
	return ledger.Page(ctx, store.Scoped(ctx).Where("product_id = ?", productID), page)
}
