package orders

import (
	"context"
	"strconv"

	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxLines = 2000

// ItemInput is one line of a new order. It names its product by id or by SKU.
type ItemInput struct {
	ProductID, SKU *string
	Quantity       int
	UnitPrice      *models.Money
}

func lineField(index int) string { return "items." + strconv.Itoa(index) }

func newItems(orderID string, lines []*ItemInput, named store.Later[shelf]) ([]*models.OrderItem, error) {
	products, err := named()
	if err != nil {
		return nil, err
	}
	items := make([]*models.OrderItem, len(lines))
	for i, line := range lines {
		product, err := products.pick(line)
		if err == nil {
			items[i], err = newItem(orderID, line, product)
		}
		if err != nil {
			return nil, models.Within(lineField(i), err)
		}
	}
	return items, nil
}

func newItem(orderID string, line *ItemInput, product *models.Product) (*models.OrderItem, error) {
	if line.Quantity < 1 {
		return nil, models.Invalid("quantity", "must be at least 1")
	}
	item := &models.OrderItem{
		OrderID: orderID, ID: models.NewID("itm"), ProductID: product.ID, Product: product,
		SKU: product.SKU, Name: product.Name, Quantity: line.Quantity, UnitPrice: product.Price,
	}
	if line.UnitPrice != nil {
		item.UnitPrice = *line.UnitPrice
	}
	if product.Stock != nil {
		item.StockTaken = item.Quantity
	}
	if err := models.CheckAmount("unitPrice", item.UnitPrice); err != nil {
		return nil, err
	}
	var ok bool
	if item.Total, ok = item.UnitPrice.Times(item.Quantity); !ok {
		return nil, tooMuch("quantity")
	}
	return item, nil
}

// shelf holds the products that an order names. Lines of one product share one value, and so its stock.
type shelf struct {
	byID, bySKU map[string]*models.Product
}

func fetchShelf(ctx context.Context, lines []*ItemInput) store.Later[shelf] {
	if len(lines) == 0 || len(lines) > maxLines {
		return store.Ready(shelf{}, models.Invalid("items", "an order has 1 to %d lines, and this one has %d", maxLines, len(lines)).
			Because("LINE_COUNT", models.Details{"most": maxLines}))
	}
	if err := budget.From(ctx).Spend(budget.OrderLines, len(lines)); err != nil {
		return store.Ready(shelf{}, err)
	}
	var ids, skus []string
	for _, line := range lines {
		if line.ProductID != nil {
			ids = append(ids, *line.ProductID)
		} else if line.SKU != nil {
			skus = append(skus, input.Fold(*line.SKU))
		}
	}
	fetched := []store.Later[[]*models.Product]{store.Fetch[models.Product](ctx, "id", ids, nil), store.Fetch[models.Product](ctx, "sku_key", skus, nil)}
	return func() (shelf, error) {
		products := shelf{map[string]*models.Product{}, map[string]*models.Product{}}
		for _, wait := range fetched {
			found, err := wait()
			if err != nil {
				return shelf{}, err
			}
			for _, product := range found {
				products.byID[product.ID], products.bySKU[product.SKUKey] = product, product
			}
		}
		return products, nil
	}
}

func (s shelf) pick(line *ItemInput) (*models.Product, error) {
	if (line.ProductID == nil) == (line.SKU == nil) {
		return nil, models.Invalid("productId", "give exactly one of productId and sku")
	}
	var field string
	var product *models.Product
	if line.ProductID != nil {
		field, product = "productId", s.byID[*line.ProductID]
	} else {
		field, product = "sku", s.bySKU[input.Fold(*line.SKU)]
	}
	if product == nil {
		return nil, models.NotFound(field, "product")
	}
	if product.Archived {
		return nil, models.Invalid(field, "%q is archived", product.SKU).Because("ARCHIVED", models.Details{"name": product.Name})
	}
	return product, nil
}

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
