package shoppages

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/storefront"
)

const (
	listingsPath = "listings/"
	// maxSummary is in characters, and about what a link preview shows.
	maxSummary = 200
)

type listingView struct {
	*page
	Listing *storefront.Listing
	// Chosen is the variant that the page starts with.
	Chosen *storefront.Variant
}

type option struct {
	Name, Chosen string
	Values       []string
}

// offer is a variant as assets/listing.js reads it.
type offer struct {
	ID        string   `json:"id"`
	Values    []string `json:"values"`
	Price     string   `json:"price"`
	Former    string   `json:"former,omitempty"`
	Available bool     `json:"available"`
}

func (s *site) listing(ctx context.Context, p *page) (answer, error) {
	handle, err := input.Line("handle", strings.ToValidUTF8(p.request.PathValue("handle"), "?"), input.MaxName)
	if err != nil {
		return answer{}, errNoSuchPage
	}
	listing, err := s.storefront.Listing(ctx, handle)
	if err != nil {
		return answer{}, err
	}
	if listing == nil {
		return answer{}, errNoSuchPage
	}
	view := &listingView{p, listing, cardOf(listing).Cheapest}
	p.Title, p.Script, p.Canonical = listing.Title, "listing.js", p.Shop.URL+listingsPath+url.PathEscape(listing.Handle)
	p.Summary = p.Money(view.Chosen.Price)
	if listing.Description != nil {
		p.Summary += fmt.Sprintf(" · %.*s", maxSummary, strings.Join(strings.Fields(*listing.Description), " "))
	}
	if len(listing.Images) > 0 {
		p.PreviewImage = listing.Images[0].URL
	}
	return p.render("listing", view)
}

// ListingLink returns the address of a listing's page.
func (p *page) ListingLink(handle string) string {
	return p.Home + listingsPath + url.PathEscape(handle)
}

// FormerPrice is empty unless it is higher than the price.
func (p *page) FormerPrice(variant *storefront.Variant) string {
	if former := input.OrZero(variant.CompareAtPrice); former > variant.Price {
		return p.Money(former)
	}
	return ""
}

// Options has each option's values in the order of the variants.
func (v *listingView) Options() []option {
	options := make([]option, len(v.Listing.Options))
	for i, name := range v.Listing.Options {
		options[i] = option{Name: name, Chosen: v.Chosen.OptionValues[i]}
		for _, variant := range v.Listing.Variants {
			if value := variant.OptionValues[i]; !slices.Contains(options[i].Values, value) {
				options[i].Values = append(options[i].Values, value)
			}
		}
	}
	return options
}

func (v *listingView) Offers() []offer {
	offers := make([]offer, len(v.Listing.Variants))
	for i, variant := range v.Listing.Variants {
		offers[i] = offer{variant.ID, append([]string{}, variant.OptionValues...), v.Money(variant.Price), v.FormerPrice(variant), variant.Available}
	}
	return offers
}

// Caption says what a picture shows, as well as that is known.
func (v *listingView) Caption(image *storefront.Image) string {
	return cmp.Or(input.OrZero(image.Alt), v.Listing.Title)
}
