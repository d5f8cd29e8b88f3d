package productfiles

import (
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// planListingUpdate adds variants and pictures, and removes none. The title and the options change only with a file that has every variant.
func planListingUpdate(t *table, cells map[string]string, group []*plannedProduct, listing *listings.Listing, present []*models.Product) {
	members := 0
	for _, p := range group {
		if p.listingID() == listing.ID {
			members++
		}
	}
	changes := listings.Changes{
		Description: spreadsheets.NewText(cells["description_text"], listing.Description), Published: newFlag(cells["published"], listing.Published),
		PictureURLs: newPictures(cells["pictures"], listing),
	}
	if tags := splitCell(cells["tags"], ", "); tags != nil && !sameLabels(tags, listing.Tags) {
		changes.Tags = input.To(tags)
	}
	options := listing.Options
	if names := optionNamesOf(cells); members == len(present) {
		if changes.Title = spreadsheets.NewText(cells["listing_title"], &listing.Title); names != nil && !sameLabels(names, options) &&
			(len(names) != len(options) || !strings.HasPrefix(names[0], unnamedOption)) {
			options, changes.Options = names, input.To(names)
		}
	}
	variants, changed := mergeVariants(t, group, listing, present, len(options))
	if changed != nil {
		changes.Variants = input.To(variants)
	} else if changes.Title.Set || changes.Description.Set || changes.Published.Set || changes.Tags.Set || changes.Options.Set || changes.PictureURLs != nil {
		changed = group[0]
	}
	if changed != nil {
		changed.after(func(ctx context.Context) error {
			_, err := listings.Update(ctx, listing.ID, changes)
			return err
		})
	}
}

func newPictures(cell string, listing *listings.Listing) (urls []string) {
	for _, url := range splitCell(cell, "\n") {
		isKnown := slices.ContainsFunc(listing.Images, func(image *listings.Image) bool { return image.URL == url })
		if !isKnown && len(listing.Images)+len(urls) < listings.MaxImages {
			urls = append(urls, url)
		}
	}
	return urls
}

// sameLabels also holds where a spreadsheet has made 8 of 08, or a date of 1-2.
func sameLabels(cells, stored []string) bool {
	return slices.EqualFunc(cells, stored, func(cell, label string) bool {
		return spreadsheets.Appearance(cell) == spreadsheets.Appearance(label) || spreadsheets.DamagedInto(label, cell)
	})
}

// mergeVariants returns the listing's variants with the rows among them, and the first row that changes them, if any does.
func mergeVariants(t *table, group []*plannedProduct, listing *listings.Listing, present []*models.Product, options int) (variants []*listings.Variant, changed *plannedProduct) {
	for _, product := range present {
		variants = append(variants, &listings.Variant{ProductID: &product.ID, OptionValues: slices.Clone(product.OptionValues())})
	}
	placed := map[*plannedProduct]*listings.Variant{}
	for _, p := range group {
		values := optionValuesOf(p.read)
		place := slices.IndexFunc(present, func(product *models.Product) bool { return p.existing != nil && product.ID == p.existing.ID })
		switch {
		case place < 0 && p.listingID() != "":
			t.Note(p.read.Line, inAnotherListing(p))
		case place >= 0 && (values == nil || sameLabels(values, variants[place].OptionValues)):
		case len(values) != options:
			t.Problem(p.read.Line, models.Invalid("option1_value", "the listing %q has %d options, and this row has values for %d", listing.Title, options, len(values)).
				Because("OPTIONS_DIFFER", models.Details{"name": listing.Title}))
		case place >= 0:
			variants[place] = p.variant(values)
			placed[p] = variants[place]
		default:
			placed[p] = p.variant(values)
			variants = append(variants, placed[p])
		}
	}
	for _, p := range slices.Backward(group) {
		if variant := placed[p]; variant != nil {
			changed = p
			t.Problem(p.read.Line, checkAmong(variant, variants))
		}
	}
	return variants, changed
}

func checkAmong(variant *listings.Variant, all []*listings.Variant) error {
	if len(all) > listings.MaxVariants {
		return tooManyVariants(len(all))
	}
	key := func(of *listings.Variant) string { return input.Fold(strings.Join(of.OptionValues, "\n")) }
	own := key(variant)
	if slices.ContainsFunc(all, func(other *listings.Variant) bool { return other != variant && key(other) == own }) {
		return models.Invalid("option1_value", "the listing has a product with another SKU and the same option values").Because("VARIANT_TWICE", nil)
	}
	return nil
}
