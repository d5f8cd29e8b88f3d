package exports

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

type customer = models.Customer

type product struct {
	*models.Product
	// listing is empty for a product that is in none.
	listing *listings.Listing
	rate    *pricing.TaxRate
}

var productsCSV = asCSV("products", []string{"search", "archived"}, listProducts, slices.Concat([]column[product]{
	text("sku", func(p *product) *string { return &p.SKU }),
	text("name", func(p *product) *string { return &p.Name }),
	money("price", func(p *product) *models.Money { return &p.Price }),
	number("stock", func(p *product) *int { return p.Stock }),
	flag("archived", func(p *product) bool { return p.Archived }),
	text("id", func(p *product) *string { return &p.ID }),
	text("barcode", func(p *product) *string { return p.Barcode }),
	number("weight_grams", func(p *product) *int { return p.WeightGrams }),
	money("compare_at_price", func(p *product) *models.Money { return p.CompareAtPrice }),
	flag("requires_shipping", func(p *product) bool { return p.RequiresShipping }),
	text("listing_handle", func(p *product) *string { return &p.listing.Handle }),
	text("option_values", func(p *product) *string { return new(strings.Join(p.OptionValues(), " / ")) }),
	percent("tax_rate_percent", func(p *product) *int { return p.rate.Points() }),
	instant("updated_at", func(p *product) *models.Time { return &p.UpdatedAt }),
	// An import compares stock with this copy, to tell a new count from one that sales have since outdated.
	number("stock_at_export", func(p *product) *int { return p.Stock }),
	text("listing_title", func(p *product) *string { return &p.listing.Title }),
}, option(1), option(2), option(3))...)

// option is the name of a listing's first, second or third option, and the product's value for it.
func option(place int) []column[product] {
	at := func(texts []string) *string {
		if place > len(texts) {
			return nil
		}
		return &texts[place-1]
	}
	return []column[product]{
		text(fmt.Sprintf("option%d_name", place), func(p *product) *string { return at(p.listing.Options) }),
		text(fmt.Sprintf("option%d_value", place), func(p *product) *string { return at(p.OptionValues()) }),
	}
}

var customersCSV = asCSV("customers", []string{"search"}, listCustomers, slices.Concat([]column[customer]{
	text("name", func(c *customer) *string { return &c.Name }),
	text("email", func(c *customer) *string { return c.Email }),
	text("phone", func(c *customer) *string { return c.Phone }),
	text("id", func(c *customer) *string { return &c.ID }),
	text("external_id", func(c *customer) *string { return c.ExternalID }),
}, address("address_", func(c *customer) *models.Address { return c.Address }), []column[customer]{
	instant("updated_at", func(c *customer) *models.Time { return &c.UpdatedAt }),
})...)

func listProducts(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[product], error) {
	archived, err := optionalFlag(parameters, "archived")
	if err != nil {
		return nil, err
	}
	page, err := catalog.Products(ctx, optional(parameters, "search"), archived, nil, request)
	if err != nil {
		return nil, err
	}
	rates, err := pricing.AllTaxRates(ctx)
	if err := cmp.Or(err, store.Attach(ctx, page.Nodes, store.With("listing"))); err != nil {
		return nil, err
	}
	rows := expand(page, func(p *models.Product) []*product {
		listing, listingErr := listings.Of(ctx, p)
		err = cmp.Or(err, listingErr)
		return []*product{{p, cmp.Or(listing, &listings.Listing{}), rates.Of(p)}}
	})
	return rows, err
}

func listCustomers(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[customer], error) {
	return catalog.Customers(ctx, optional(parameters, "search"), nil, request)
}
