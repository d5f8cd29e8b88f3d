package storefront

import (
	"context"

	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/models"
)

// Listing is published, and has at least one variant that is not archived.
type Listing struct {
	Handle, Title string
	Description   *string
	Tags, Options []string
	Images        []*Image
	Variants      []*Variant
}

// Image has an absolute address.
type Image struct {
	URL string
	Alt *string
}

// Variant says whether there is any stock, and never how much.
type Variant struct {
	ID, SKU        string
	OptionValues   []string
	Price          models.Money
	CompareAtPrice *models.Money
	Available      bool
}

// ListingConnection is a page of listings.
type ListingConnection struct {
	Nodes    []*Listing
	PageInfo PageInfo
}

// PageInfo says where a page ends.
type PageInfo struct {
	HasNextPage bool
	EndCursor   *string
}

func variantOf(product *models.Product) *Variant {
	return &Variant{
		ID: product.ID, SKU: product.SKU, OptionValues: product.OptionValues(), Price: product.Price, CompareAtPrice: product.CompareAtPrice,
		Available: product.Stock == nil || *product.Stock > 0,
	}
}

func (s *Service) imagesOf(stored *listings.Listing) []*Image {
	images := make([]*Image, len(stored.Images))
	for i, image := range stored.Images {
		images[i] = &Image{s.absolute(image.URL), image.Alt}
	}
	return images
}

// show returns nil for a listing that is not on sale.
func (s *Service) show(ctx context.Context, stored *listings.Listing) (*Listing, error) {
	if stored == nil || !stored.Published {
		return nil, nil
	}
	shown := &Listing{Handle: stored.Handle, Title: stored.Title, Description: stored.Description, Tags: stored.Tags, Options: stored.Options, Images: s.imagesOf(stored)}
	products, err := stored.Variants(ctx)
	for _, product := range products {
		if !product.Archived {
			shown.Variants = append(shown.Variants, variantOf(product))
		}
	}
	if shown.Variants == nil {
		return nil, err
	}
	return shown, err
}

// Listing returns nil for a handle that is unknown or not on sale.
func (s *Service) Listing(ctx context.Context, handle string) (*Listing, error) {
	if _, err := open(ctx); err != nil {
		return nil, err
	}
	stored, err := listings.ByHandle(ctx, handle)
	if err != nil {
		return nil, err
	}
	return s.show(ctx, stored)
}

// Listings returns a page of what is on sale.
func (s *Service) Listings(ctx context.Context, first *int, after, search, tag *string) (*ListingConnection, error) {
	if _, err := open(ctx); err != nil {
		return nil, err
	}
	page, err := listings.List(ctx, listings.Filter{Search: search, Tag: tag, Published: new(true), InUse: true}, models.PageRequest{First: first, After: after})
	if err != nil {
		return nil, err
	}
	if err := listings.LoadVariants(ctx, page.Nodes); err != nil {
		return nil, err
	}
	connection := &ListingConnection{PageInfo: PageInfo{page.HasNext, page.PageInfo().EndCursor}}
	for _, stored := range page.Nodes {
		shown, err := s.show(ctx, stored)
		if err != nil {
			return nil, err
		}
		connection.Nodes = append(connection.Nodes, shown)
	}
	return connection, nil
}
