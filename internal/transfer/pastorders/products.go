package pastorders

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// A line whose product is not in the catalog gets a stand-in: an archived product whose stock is not tracked.
// Its SKU is not the line's, which stays free for a product that is really sold.
const standInPrefix = "PAST-"

func standInSKU(item *models.OrderItem) string {
	digest := sha256.Sum256([]byte(input.Fold(cmp.Or(item.SKU, "\n"+item.Name))))
	return fmt.Sprintf("%s%X", standInPrefix, digest[:6])
}

// shelf holds the products that some lines may be of.
type shelf struct {
	bySKU  map[string]*models.Product
	byName map[string][]*models.Product
}

// giveProducts finds a line's product by its SKU or, if it has none, by a name that only one product has.
func giveProducts(ctx context.Context, built []*Order) error {
	var items []*models.OrderItem
	for _, order := range built {
		items = append(items, order.Items...)
	}
	products, err := fetchShelf(ctx, items)
	if err != nil {
		return err
	}
	for _, item := range items {
		product := products.find(item)
		if product == nil {
			if product, err = products.addStandIn(ctx, item); err != nil {
				return err
			}
		}
		item.ProductID, item.SKU, item.Name = product.ID, cmp.Or(item.SKU, product.SKU), cmp.Or(item.Name, product.Name)
	}
	return nil
}

func fetchShelf(ctx context.Context, items []*models.OrderItem) (shelf, error) {
	var skus, names []string
	for _, item := range items {
		skus = append(skus, input.Fold(standInSKU(item)))
		if item.SKU != "" {
			skus = append(skus, input.Fold(item.SKU))
		} else {
			names = append(names, item.Name)
		}
	}
	products := shelf{map[string]*models.Product{}, map[string][]*models.Product{}}
	withSKU, err := store.In[models.Product](store.Scoped(ctx), "sku_key", skus)
	if err != nil {
		return products, err
	}
	for _, product := range withSKU {
		products.bySKU[product.SKUKey] = product
	}
	withName, err := named[models.Product](ctx, names)
	for _, product := range withName {
		if key := input.Fold(product.Name); !strings.HasPrefix(product.SKU, standInPrefix) {
			products.byName[key] = append(products.byName[key], product)
		}
	}
	return products, err
}

func (s shelf) find(item *models.OrderItem) *models.Product {
	if same := s.byName[input.Fold(item.Name)]; item.SKU == "" && len(same) == 1 {
		return same[0]
	}
	return cmp.Or(s.bySKU[input.Fold(item.SKU)], s.bySKU[input.Fold(standInSKU(item))])
}

func (s shelf) addStandIn(ctx context.Context, item *models.OrderItem) (*models.Product, error) {
	product := &models.Product{
		ID: models.NewID("prd"), SKU: standInSKU(item), Name: cmp.Or(item.Name, item.SKU), Price: item.UnitPrice,
		Archived: true, RequiresShipping: item.RequiresShipping, CreatedAt: store.Now(ctx),
	}
	if err := catalog.CleanProduct(product); err != nil {
		return nil, err
	}
	s.bySKU[product.SKUKey] = product
	return product, audit.Create(ctx, "product.imported", product.ID, product)
}
