package catalog

import (
	"context"
	"fmt"
	"math"
	"strings"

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
func MoveStock(ctx context.Context, movements ...Movement) error {
	deltas := map[string]int{}
	for _, movement := range movements {
		product := movement.Product
		stock := *product.Stock + movement.Delta
		if stock < 0 {
			return models.Errorf(models.CodeInsufficientStock, "%q has %d in stock, and this needs %d",
				product.SKU, *product.Stock, -movement.Delta).At(movement.Field)
		}
		limit := stockCeiling
		if movement.OrderID == nil && movement.Delta > 0 {
			limit = MaxStock
		}
		if stock > limit {
			return models.Invalid(movement.Field, "would take the stock of %q past the limit of %d", product.SKU, limit)
		}
		product.Stock, deltas[product.ID] = &stock, deltas[product.ID]+movement.Delta
	}
	if err := addToStock(ctx, deltas); err != nil {
		return err
	}
	return appendToLedger(ctx, movements...)
}

// addToStock is one statement, however many products there are.
func addToStock(ctx context.Context, deltas map[string]int) error {
	if len(deltas) == 0 {
		return nil
	}
	var cases, ids []string
	var args []any
	for id, delta := range deltas {
		slot := len(args) + 2
		cases, ids = append(cases, fmt.Sprintf("WHEN $%d THEN stock + $%d", slot, slot+1)), append(ids, fmt.Sprint("$", slot))
		args = append(args, id, delta)
	}
	_, err := store.MustSQL("UPDATE products SET stock = CASE id "+strings.Join(cases, " ")+" END WHERE tenant_id = $1 AND id IN ("+strings.Join(ids, ", ")+")").Exec(ctx, args...)
	return err
}

func appendToLedger(ctx context.Context, movements ...Movement) error {
	if len(movements) == 0 {
		return nil
	}
	lines := make([]*models.StockMovement, len(movements))
	for i, movement := range movements {
		lines[i] = &models.StockMovement{
			ID: models.NewID("stk"), ProductID: movement.Product.ID, Delta: movement.Delta, Reason: movement.Reason,
			Note: movement.Note, OrderID: movement.OrderID, CreatedAt: store.Now(ctx),
		}
	}
	return store.Scoped(ctx).Create(&lines).Error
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
		return nil, models.Invalid("delta", "must not be 0")
	}
	if note, err = input.Note("note", note); err != nil {
		return nil, err
	}
	product := new(*before)
	err = MoveStock(ctx, Movement{Product: product, Delta: delta, Reason: models.StockAdjustment, Note: note, Field: "delta"})
	if err != nil {
		return nil, err
	}
	return product, audit.Record(ctx, "product.stock_adjusted", productID, before, product)
}

// StockMovements lists a product's ledger, oldest first.
func StockMovements(ctx context.Context, productID string, page models.PageRequest) (*models.Page[models.StockMovement], error) {
	ledger := store.ByCreation("stock of "+productID, func(movement *models.StockMovement) string { return movement.ID })
	return ledger.Page(ctx, store.Scoped(ctx).Where("product_id = ?", productID), page)
}
