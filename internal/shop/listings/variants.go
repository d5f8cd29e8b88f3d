package listings

import (
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Variant is a product of a listing: one that exists, or one to make.
type Variant struct {
	ProductID    *string
	Product      *catalog.ProductInput
	OptionValues []string
}

var productsOf = store.Relate[Listing, []*models.Product]("Variants", "ID=ListingID")

// Variants returns the listing's products in the order that they were given.
func (l *Listing) Variants(ctx context.Context) ([]*models.Product, error) {
	products, err := productsOf(ctx, l)
	return slices.SortedFunc(slices.Values(products), func(a, b *models.Product) int {
		return slices.Index(l.ProductIDs, a.ID) - slices.Index(l.ProductIDs, b.ID)
	}), err
}

// LoadVariants reads those of many listings at once, for Variants to return.
func LoadVariants(ctx context.Context, all []*Listing) error {
	return store.Attach(ctx, all, store.With("variants"))
}

func (l *Listing) setVariants(ctx context.Context, variants []*Variant) error {
	if len(variants) == 0 || len(variants) > MaxVariants {
		return models.Invalid("variants", "a listing has 1 to %d variants, and this one has %d", MaxVariants, len(variants)).
			Because("VARIANT_COUNT", models.Details{"most": MaxVariants})
	}
	known, err := namedProducts(ctx, variants)
	if err != nil {
		return err
	}
	former, chosen := l.ProductIDs, map[string]bool{}
	l.ProductIDs = nil
	for i, variant := range variants {
		err := l.checkValues(variant.OptionValues, chosen)
		if err == nil {
			err = l.add(ctx, variant, known)
		}
		if err != nil {
			return models.Within(input.Element("variants", i), err)
		}
	}
	return release(ctx, slices.DeleteFunc(slices.Clone(former), func(id string) bool { return slices.Contains(l.ProductIDs, id) }))
}

func namedProducts(ctx context.Context, variants []*Variant) (map[string]*models.Product, error) {
	var ids []string
	for _, variant := range variants {
		if variant.ProductID != nil {
			ids = append(ids, *variant.ProductID)
		}
	}
	found, err := store.Fetch[models.Product](ctx, "id", ids, nil)()
	byID := map[string]*models.Product{}
	for _, product := range found {
		byID[product.ID] = product
	}
	return byID, err
}

// checkValues cleans the values in place, and notes that their combination has been chosen.
func (l *Listing) checkValues(values []string, chosen map[string]bool) (err error) {
	if len(values) != len(l.Options) {
		return models.Invalid("optionValues", "has %d values, and the listing has %d options", len(values), len(l.Options))
	}
	for i := range values {
		if values[i], err = label(input.Element("optionValues", i), values[i]); err != nil {
			return err
		}
	}
	key := input.Fold(strings.Join(values, "\n"))
	if chosen[key] {
		return models.Invalid("optionValues", "are those of an earlier variant, and a buyer could not tell the two apart").Because("VARIANT_TWICE", nil)
	}
	chosen[key] = true
	return nil
}

func (l *Listing) add(ctx context.Context, variant *Variant, known map[string]*models.Product) error {
	var values *[]string
	if len(variant.OptionValues) > 0 {
		values = &variant.OptionValues
	}
	if (variant.ProductID == nil) == (variant.Product == nil) {
		return models.Invalid("productId", "give exactly one of productId and product")
	}
	if variant.Product != nil {
		product, err := catalog.CreateVariant(ctx, *variant.Product, &l.ID, values)
		if err == nil {
			l.ProductIDs = append(l.ProductIDs, product.ID)
		}
		return models.Within("product", err)
	}
	product := known[*variant.ProductID]
	switch {
	case product == nil:
		return models.NotFound("productId", "product")
	case slices.Contains(l.ProductIDs, product.ID):
		return models.Invalid("productId", "is given twice")
	case product.ListingID != nil && *product.ListingID != l.ID:
		return models.AlreadyExists("productId", *product.ListingID, "%q is already in listing %s", product.SKU, *product.ListingID).
			Because("IN_ANOTHER_LISTING", models.Details{"name": product.Name})
	}
	l.ProductIDs = append(l.ProductIDs, product.ID)
	return move(ctx, product, &l.ID, values)
}

// release leaves products in no listing.
func release(ctx context.Context, ids []string) error {
	products, err := store.Fetch[models.Product](ctx, "id", ids, nil)()
	for _, product := range products {
		if err := move(ctx, product, nil, nil); err != nil {
			return err
		}
	}
	return err
}

func move(ctx context.Context, before *models.Product, listingID *string, values *[]string) error {
	product := new(*before)
	product.ListingID, product.Choices = listingID, values
	return events.Update(ctx, models.EventProductUpdated, product.ID, before, product)
}
