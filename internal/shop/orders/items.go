package orders

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/pricing"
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

func lineField(index int) string { return input.Element("items", index) }

func (s shelf) newItems(ctx context.Context, orderID string, lines []*ItemInput) (items []*models.OrderItem, err error) {
	items = make([]*models.OrderItem, len(lines))
	for i, line := range lines {
		if items[i], err = s.newItem(ctx, orderID, line); err != nil {
			return nil, models.Within(lineField(i), err)
		}
	}
	return items, nil
}

func (s shelf) newItem(ctx context.Context, orderID string, line *ItemInput) (*models.OrderItem, error) {
	if line.UnitPrice != nil {
		if err := checkMayReprice(ctx); err != nil {
			return nil, err
		}
	}
	product, err := s.pick(line)
	if err != nil {
		return nil, err
	}
	item := &models.OrderItem{
		OrderID: orderID, ID: models.NewID("itm"), ProductID: product.ID, Product: product, SKU: product.SKU, Name: lineName(product), UnitPrice: product.Price,
		TaxBasisPoints: s.rates.Of(product).Points(), WeightGrams: input.OrZero(product.WeightGrams), RequiresShipping: product.RequiresShipping,
	}
	return item, setUnits(item, line, product.Stock != nil)
}

// setUnits gives a line its quantity, and any other price.
func setUnits(item *models.OrderItem, line *ItemInput, takesStock bool) error {
	if line.Quantity < 1 {
		return models.Invalid("quantity", "must be at least 1")
	}
	if item.Quantity = line.Quantity; takesStock {
		item.StockTaken = item.Quantity
	}
	if listed := listPrice(item); line.UnitPrice != nil {
		item.UnitPrice, item.ListPrice = *line.UnitPrice, &listed
		if item.UnitPrice == listed {
			item.ListPrice = nil
		}
	}
	if err := models.CheckAmount("unitPrice", item.UnitPrice); err != nil {
		return err
	}
	var ok bool
	if item.Total, ok = item.UnitPrice.Times(item.Quantity); !ok {
		return tooMuch("quantity")
	}
	return nil
}

func listPrice(item *models.OrderItem) models.Money { return *cmp.Or(item.ListPrice, &item.UnitPrice) }

// shelf holds the products that an order names. Lines of one product share one value, and so its stock.
type shelf struct {
	byID, bySKU map[string]*models.Product
	rates       pricing.TaxRates
}

// fetchShelf also reads the products of the lines that an order has already.
func fetchShelf(ctx context.Context, lines []*ItemInput, existing []*models.OrderItem) store.Later[shelf] {
	if len(lines) == 0 || len(lines) > maxLines {
		return store.Ready(shelf{}, models.Invalid("items", "an order has 1 to %d lines, and this one has %d", maxLines, len(lines)).
			Because("LINE_COUNT", models.Details{"most": maxLines}))
	}
	if err := budget.From(ctx).Spend(budget.OrderLines, len(lines)); err != nil {
		return store.Ready(shelf{}, err)
	}
	var ids, skus []string
	for _, item := range existing {
		ids = append(ids, item.ProductID)
	}
	for _, line := range lines {
		if line.ProductID != nil {
			ids = append(ids, *line.ProductID)
		} else if line.SKU != nil {
			skus = append(skus, input.Fold(*line.SKU))
		}
	}
	fetched := []store.Later[[]*models.Product]{store.Fetch[models.Product](ctx, "id", ids, nil), store.Fetch[models.Product](ctx, "sku_key", skus, nil)}
	rates := pricing.FetchTaxRates(ctx)
	return func() (products shelf, err error) {
		products.byID, products.bySKU = map[string]*models.Product{}, map[string]*models.Product{}
		for _, wait := range fetched {
			found, err := wait()
			if err != nil {
				return shelf{}, err
			}
			for _, product := range found {
				products.byID[product.ID], products.bySKU[product.SKUKey] = product, product
			}
		}
		products.rates, err = rates()
		return products, err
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
