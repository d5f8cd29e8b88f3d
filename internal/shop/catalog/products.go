// Package catalog keeps a tenant's products, their stock, and its customers.
package catalog

import (
	"cmp"
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	maxSKU   = 100
	maxGrams = 10_000_000
)

// ProductInput describes a new product. A nil Stock is not tracked.
type ProductInput struct {
	SKU, Name string
	Price     models.Money
	Stock     *int

	CompareAtPrice     *models.Money
	Barcode, TaxRateID *string
	WeightGrams        *int
	RequiresShipping   *bool
	Metadata           *models.JSON
}

// ProductChanges is an update of a product.
type ProductChanges struct {
	SKU, Name, Barcode, TaxRateID input.Change[string]
	Price, CompareAtPrice         input.Change[models.Money]
	Archived, RequiresShipping    input.Change[bool]
	WeightGrams                   input.Change[int]
	Metadata                      input.Change[models.JSON]
}

// CreateProduct adds a product and opens its stock ledger.
func CreateProduct(ctx context.Context, in ProductInput) (*models.Product, error) {
	return CreateVariant(ctx, in, nil, nil)
}

// CreateVariant is CreateProduct for one that starts in a listing.
func CreateVariant(ctx context.Context, in ProductInput, listingID *string, optionValues *[]string) (*models.Product, error) {
	product := &models.Product{
		ID: models.NewID("prd"), SKU: in.SKU, Name: in.Name, Price: in.Price, Stock: in.Stock, CreatedAt: store.Now(ctx),
		CompareAtPrice: in.CompareAtPrice, Barcode: in.Barcode, WeightGrams: in.WeightGrams, TaxRateID: in.TaxRateID, Metadata: in.Metadata,
		RequiresShipping: in.RequiresShipping == nil || *in.RequiresShipping, ListingID: listingID, Choices: optionValues,
	}
	if in.Stock != nil && (*in.Stock < 0 || *in.Stock > MaxStock) {
		return nil, models.Invalid("stock", "must be between 0 and %d", MaxStock)
	}
	if err := prepareProduct(ctx, &models.Product{}, product); err != nil {
		return nil, err
	}
	store.Insert(ctx, product)
	if in.Stock != nil && *in.Stock > 0 {
		appendToLedger(ctx, Movement{Product: product, Delta: *in.Stock, Reason: models.StockOpening})
	}
	return product, events.Record(ctx, models.EventProductCreated, models.EventProductCreated, product.ID, nil, product)
}

// UpdateProduct changes a product. Orders already placed keep what they copied from it.
func UpdateProduct(ctx context.Context, id string, changes ProductChanges) (*models.Product, error) {
	before, err := store.Require[models.Product](ctx, "id", "product", id)
	if err != nil {
		return nil, err
	}
	product := new(*before)
	changes.CompareAtPrice.ApplyOptional(&product.CompareAtPrice)
	changes.Barcode.ApplyOptional(&product.Barcode)
	changes.WeightGrams.ApplyOptional(&product.WeightGrams)
	changes.TaxRateID.ApplyOptional(&product.TaxRateID)
	changes.Metadata.ApplyOptional(&product.Metadata)
	if err := cmp.Or(
		changes.SKU.Apply("sku", &product.SKU),
		changes.Name.Apply("name", &product.Name),
		changes.Price.Apply("price", &product.Price),
		changes.Archived.Apply("archived", &product.Archived),
		changes.RequiresShipping.Apply("requiresShipping", &product.RequiresShipping),
	); err != nil {
		return nil, err
	}
	if err := prepareProduct(ctx, before, product); err != nil {
		return nil, err
	}
	return product, events.Update(ctx, models.EventProductUpdated, id, before, product)
}

// CleanProduct cleans and checks the typed fields, and derives the ones that look-ups use.
func CleanProduct(product *models.Product) (err error) {
	if product.SKU, err = input.Line("sku", product.SKU, maxSKU); err != nil {
		return err
	}
	if product.Name, err = input.Line("name", product.Name, input.MaxName); err != nil {
		return err
	}
	if product.Barcode, err = input.OptionalLine("barcode", product.Barcode, maxSKU); err != nil {
		return err
	}
	product.SKUKey, product.BarcodeKey = input.Fold(product.SKU), nil
	if product.Barcode != nil {
		product.BarcodeKey = new(barcodeKey(*product.Barcode))
	}
	product.SearchText = ProductSearchText(product)
	return cmp.Or(
		models.CheckAmount("price", product.Price), input.Amount("compareAtPrice", product.CompareAtPrice),
		input.Between("weightGrams", product.WeightGrams, 0, maxGrams), input.Metadata("metadata", product.Metadata),
	)
}

// ProductSearchText is what a product can be found by.
func ProductSearchText(product *models.Product) string {
	return input.SearchText(&product.SKU, &product.Name, product.Barcode)
}

// barcodeKey pads a trade item number to 14 digits, as GS1 does: one scanner reads a UPC as 12 digits, and another as 13.
func barcodeKey(barcode string) string {
	const longest = 14
	key := input.Fold(barcode)
	if len(key) >= 12 && len(key) < longest && input.Digits(key) == key {
		return strings.Repeat("0", longest-len(key)) + key
	}
	return key
}

func prepareProduct(ctx context.Context, before, product *models.Product) error {
	if err := CleanProduct(product); err != nil {
		return err
	}
	holder, err := ProductBySKU(ctx, product.SKU)
	if holder != nil && holder.ID != product.ID {
		return models.AlreadyExists("sku", holder.ID, "product %s already has the SKU %q", holder.ID, holder.SKU).
			Because("SKU_TAKEN", models.Details{"name": holder.Name, "sku": holder.SKU})
	}
	return cmp.Or(err, checkBarcodeIsFree(ctx, product), pricing.CheckChoice(ctx, before.TaxRateID, product.TaxRateID))
}

func checkBarcodeIsFree(ctx context.Context, product *models.Product) error {
	if product.Barcode == nil {
		return nil
	}
	holder, err := ProductByBarcode(ctx, *product.Barcode)
	if holder != nil && holder.ID != product.ID {
		return models.AlreadyExists("barcode", holder.ID, "product %s already has this barcode", holder.ID).
			Because("BARCODE_TAKEN", models.Details{"name": holder.Name})
	}
	return err
}

// ProductByBarcode returns nil for an unknown barcode.
func ProductByBarcode(ctx context.Context, barcode string) (*models.Product, error) {
	return store.By[models.Product](ctx, "barcode_key", barcodeKey(barcode))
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
func Products(ctx context.Context, search *string, archived *bool, updatedSince *models.Time, page models.PageRequest) (*models.Page[models.Product], error) {
	query, err := store.ProductText.Search(ctx, store.Equal(store.Scoped(ctx), "archived", archived), "search", search)
	if err != nil {
		return nil, err
	}
	return store.ByCreation[models.Product]("products").PageSince(ctx, query, updatedSince, page)
}
