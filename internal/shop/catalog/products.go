// Package catalog keeps a tenant's products, their stock, and its customers.
package catalog

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxSKU = 100

// ProductInput describes a new product. A nil Stock is not tracked.
type ProductInput struct {
	SKU, Name string
	Price     models.Money
	Stock     *int
}

// ProductChanges is an update of a product.
type ProductChanges struct {
	SKU, Name input.Change[string]
	Price     input.Change[models.Money]
	Archived  input.Change[bool]
}

// CreateProduct adds a product and opens its stock ledger.
func CreateProduct(ctx context.Context, in ProductInput) (*models.Product, error) {
	product := &models.Product{
		ID: models.NewID("prd"), SKU: in.SKU, Name: in.Name, Price: in.Price, Stock: in.Stock, CreatedAt: store.Now(ctx),
	}
	if in.Stock != nil && (*in.Stock < 0 || *in.Stock > MaxStock) {
		return nil, models.Invalid("stock", "must be between 0 and %d", MaxStock)
	}
	if err := prepareProduct(ctx, product); err != nil {
		return nil, err
	}
	store.Insert(ctx, product)
	if in.Stock != nil && *in.Stock > 0 {
		appendToLedger(ctx, Movement{Product: product, Delta: *in.Stock, Reason: models.StockOpening})
	}
	return product, audit.Record(ctx, "product.created", product.ID, nil, product)
}

// UpdateProduct changes a product. Orders already placed keep what they copied from it.
func UpdateProduct(ctx context.Context, id string, changes ProductChanges) (*models.Product, error) {
	before, err := store.Require[models.Product](ctx, "id", "product", id)
	if err != nil {
		return nil, err
	}
	product := new(*before)
	if err := cmp.Or(
		changes.SKU.Apply("sku", &product.SKU),
		changes.Name.Apply("name", &product.Name),
		changes.Price.Apply("price", &product.Price),
		changes.Archived.Apply("archived", &product.Archived),
	); err != nil {
		return nil, err
	}
	if err := prepareProduct(ctx, product); err != nil {
		return nil, err
	}
	return product, audit.Update(ctx, "product.updated", id, before, product)
}

// CleanProduct cleans and checks the typed fields, and derives the ones that look-ups use.
func CleanProduct(product *models.Product) (err error) {
	if product.SKU, err = input.Line("sku", product.SKU, maxSKU); err != nil {
		return err
	}
	if product.Name, err = input.Line("name", product.Name, input.MaxName); err != nil {
		return err
	}
	if err := models.CheckAmount("price", product.Price); err != nil {
		return err
	}
	product.SKUKey = input.Fold(product.SKU)
	product.SearchText = input.SearchText(&product.SKU, &product.Name)
	return nil
}

func prepareProduct(ctx context.Context, product *models.Product) error {
	if err := CleanProduct(product); err != nil {
		return err
	}
	holder, err := ProductBySKU(ctx, product.SKU)
	if holder != nil && holder.ID != product.ID {
		return models.AlreadyExists("sku", holder.ID, "product %s already has the SKU %q", holder.ID, holder.SKU).
			Because("SKU_TAKEN", models.Details{"name": holder.Name, "sku": holder.SKU})
	}
	return err
}

// Product returns nil for an unknown id.
func Product(ctx context.Context, id string) (*models.Product, error) {
	return store.ByID[models.Product](ctx, id)
}

// ProductBySKU ignores case and surrounding spaces, and returns nil for an unknown SKU.
func ProductBySKU(ctx context.Context, sku string) (*models.Product, error) {
	return store.By[models.Product](ctx, "sku_key", input.Fold(sku))
}

// Products lists products, oldest first. A nil archived lists both kinds.
func Products(ctx context.Context, search *string, archived *bool, page models.PageRequest) (*models.Page[models.Product], error) {
	query, err := store.ProductText.Search(ctx, store.Equal(store.Scoped(ctx), "archived", archived), "search", search)
	if err != nil {
		return nil, err
	}
	return store.ByCreation[models.Product]("products").Page(ctx, query, page)
}
