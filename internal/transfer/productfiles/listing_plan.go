package productfiles

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// knownListings are those that a batch names, or that its products are in.
type knownListings struct {
	byID, byHandle map[string]*listings.Listing
	// planned are those that an earlier group of the batch speaks for.
	planned map[string]bool
}

func findListings(ctx context.Context, groups [][]*plannedProduct) (known knownListings, err error) {
	var ids, handles []string
	for _, group := range groups {
		for _, p := range group {
			if handles = append(handles, p.read.Cells["listing_handle"]); p.listingID() != "" {
				ids = append(ids, p.listingID())
			}
		}
	}
	byID, idErr := store.In[listings.Listing](store.Scoped(ctx), "id", slices.Compact(ids))
	byHandle, handleErr := store.In[listings.Listing](store.Scoped(ctx), "handle", slices.Compact(handles))
	if err := cmp.Or(idErr, handleErr); err != nil {
		return known, err
	}
	known = knownListings{
		indexBy(byID, func(l *listings.Listing) string { return l.ID }), indexBy(byHandle, func(l *listings.Listing) string { return l.Handle }), map[string]bool{},
	}
	for handle, l := range known.byHandle {
		known.byID[l.ID] = cmp.Or(known.byID[l.ID], l)
		known.byHandle[handle] = known.byID[l.ID]
	}
	return known, listings.LoadVariants(ctx, slices.Collect(maps.Values(known.byID)))
}

// listingID is empty for a product that is new, or in no listing.
func (p *plannedProduct) listingID() string {
	if p.existing == nil || p.existing.ListingID == nil {
		return ""
	}
	return *p.existing.ListingID
}

// match prefers the listing that a row's product is in. One that only shares the handle must have the same number of options to take more variants.
func (k knownListings) match(group []*plannedProduct) *listings.Listing {
	named := k.byHandle[group[0].read.Cells["listing_handle"]]
	var holder *listings.Listing
	for _, p := range group {
		if l := k.byID[p.listingID()]; l != nil && (holder == nil || l == named) {
			holder = l
		}
	}
	if options := len(optionValuesOf(group[0].read)); holder == nil && named != nil && !k.planned[named.ID] && options > 0 && options == len(named.Options) {
		return named
	}
	return holder
}

// planListings moves the making of a listing's new products into the step that makes or changes the listing.
func planListings(ctx context.Context, t *table, groups [][]*plannedProduct) error {
	groups = slices.DeleteFunc(slices.Clone(groups), func(group []*plannedProduct) bool {
		return len(group) == 0 || group[0].read.Cells["listing_handle"] == ""
	})
	known, err := findListings(ctx, groups)
	if err != nil {
		return err
	}
	for _, group := range groups {
		cells := group[0].read.Cells
		switch listing := known.match(group); {
		case listing == nil:
			planNewListing(cells, group)
		case known.planned[listing.ID]:
			t.Note(group[0].read.Line, inAnotherListing(group[0]))
		default:
			known.planned[listing.ID] = true
			present, err := listing.Variants(ctx)
			if err != nil {
				return err
			}
			planListingUpdate(t, cells, group, listing, present)
		}
	}
	return nil
}

func inAnotherListing(p *plannedProduct) error {
	return models.Invalid("listing_handle", "the product is in a listing that other rows describe, and stays there").
		Because("IN_ANOTHER_LISTING", models.Details{"name": p.name()})
}

func (p *plannedProduct) name() string {
	if p.existing != nil {
		return cmp.Or(p.read.Cells["name"], p.existing.Name)
	}
	return p.fresh.Name
}

// variant also makes the row count as a change.
func (p *plannedProduct) variant(values []string) *listings.Variant {
	if p.fresh != nil {
		p.step.Apply = nil
		return &listings.Variant{Product: p.fresh, OptionValues: values}
	}
	p.step = cmp.Or(p.step, &spreadsheets.Step{})
	return &listings.Variant{ProductID: &p.existing.ID, OptionValues: values}
}

// after adds work to the row's step, which then counts as a change.
func (p *plannedProduct) after(work func(context.Context) error) {
	p.step = cmp.Or(p.step, &spreadsheets.Step{})
	own := p.step.Apply
	p.step.Apply = func(ctx context.Context) error {
		if own != nil {
			if err := own(ctx); err != nil {
				return err
			}
		}
		return work(ctx)
	}
}

func optionNamesOf(cells map[string]string) (names []string) {
	for _, option := range optionFields {
		if name := cells[option[0]]; name != "" {
			names = append(names, name)
		}
	}
	return names
}

func splitCell(cell, separator string) []string {
	if cell == "" {
		return nil
	}
	return strings.Split(cell, separator)
}

func planNewListing(cells map[string]string, group []*plannedProduct) {
	in := listings.Input{
		Title: cmp.Or(cells["listing_title"], group[0].name()), PreferredHandle: cells["listing_handle"], Description: new(cells["description_text"]),
		Tags: splitCell(cells["tags"], ", "), Options: optionNamesOf(cells), Published: cells["published"] == "true", PictureURLs: splitCell(cells["pictures"], "\n"),
	}
	toldApartBySKU := len(in.Options) == 0 && len(group) > 1
	if toldApartBySKU {
		in.Options = []string{unnamedOption}
	}
	for _, p := range group {
		values := optionValuesOf(p.read)
		if toldApartBySKU && p.existing != nil {
			values = []string{p.existing.SKU}
		} else if toldApartBySKU {
			values = []string{p.fresh.SKU}
		}
		in.Variants = append(in.Variants, p.variant(values))
	}
	group[0].after(func(ctx context.Context) error {
		_, err := listings.Create(ctx, in)
		return err
	})
}
