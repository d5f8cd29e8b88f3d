package shoppages

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/storefront"
	"github.com/niaga-api/niaga/models"
)

const (
	// pageSize fills rows of two, three and four.
	pageSize = 24
	maxTags  = 16
)

type catalogView struct {
	*page
	Search, Tag, After string
	Cards              []card
	Tags               []string
	// Next is the cursor of the next page, if there is one.
	Next string
}

// card is a listing at its lowest price.
type card struct {
	*storefront.Listing
	Cheapest              *storefront.Variant
	PricesDiffer, SoldOut bool
}

func (s *site) catalog(ctx context.Context, p *page) (answer, error) {
	parameter := func(name string) string {
		return strings.TrimSpace(strings.ToValidUTF8(p.request.URL.Query().Get(name), ""))
	}
	view := &catalogView{page: p, Search: parameter("q"), Tag: parameter("tag"), After: parameter("after")}
	front, err := s.storefront.Listings(ctx, new(pageSize), nil, nil, nil)
	if err != nil {
		return answer{}, err
	}
	shown := front
	if !view.IsFront() {
		if shown, err = s.find(ctx, view); err != nil {
			return answer{}, err
		}
	}
	for _, listing := range shown.Nodes {
		view.Cards = append(view.Cards, cardOf(listing))
	}
	if shown.PageInfo.HasNextPage {
		view.Next = *shown.PageInfo.EndCursor
	}
	// The front page's tags come first, so that the row stays in place while a buyer moves along it.
	view.Tags = tagsOf(slices.Concat(front.Nodes, shown.Nodes), view.Tag)
	p.Title, p.Canonical = cmp.Or(view.Search, view.Tag), p.Shop.URL+queryOf("", view.Tag, view.After)
	return p.render("catalog", view)
}

// find takes a search, tag or cursor that is refused for one that matches nothing.
func (s *site) find(ctx context.Context, view *catalogView) (*storefront.ListingConnection, error) {
	given := func(text string) *string {
		if text == "" {
			return nil
		}
		return &text
	}
	found, err := s.storefront.Listings(ctx, new(pageSize), given(view.After), given(view.Search), given(view.Tag))
	if refusal, refused := errors.AsType[*models.Error](err); refused && refusal.Field != "" {
		return &storefront.ListingConnection{}, nil
	}
	return found, err
}

func cardOf(listing *storefront.Listing) card {
	offered := slices.DeleteFunc(slices.Clone(listing.Variants), func(variant *storefront.Variant) bool { return !variant.Available })
	made := card{Listing: listing, SoldOut: len(offered) == 0}
	if made.SoldOut {
		offered = listing.Variants
	}
	byPrice := func(a, b *storefront.Variant) int { return cmp.Compare(a.Price, b.Price) }
	made.Cheapest = slices.MinFunc(offered, byPrice)
	made.PricesDiffer = slices.MaxFunc(offered, byPrice).Price != made.Cheapest.Price
	return made
}

// tagsOf has the chosen tag in the spelling that the buyer asked for, if any listing has it.
func tagsOf(listings []*storefront.Listing, chosen string) (tags []string) {
	seen := map[string]bool{}
	for _, listing := range listings {
		for _, tag := range listing.Tags {
			switch key := input.Fold(tag); {
			case seen[key]:
			case key == input.Fold(chosen):
				tags, seen[key] = append(tags, chosen), true
			case len(tags) < maxTags:
				tags, seen[key] = append(tags, tag), true
			}
		}
	}
	return tags
}

// IsFront is true on the first page of everything.
func (v *catalogView) IsFront() bool { return v.Search+v.Tag+v.After == "" }

// CatalogLink leaves out what is empty.
func (p *page) CatalogLink(search, tag, after string) string {
	return p.Home + queryOf(search, tag, after)
}

func queryOf(search, tag, after string) string {
	query := url.Values{}
	for name, value := range map[string]string{"q": search, "tag": tag, "after": after} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return strings.TrimSuffix("?"+query.Encode(), "?")
}
