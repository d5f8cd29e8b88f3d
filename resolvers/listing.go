package resolvers

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/shop/pictures"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

func (query) Listing(ctx context.Context, id, handle *string) (*listings.Listing, error) {
	if err := exactlyOne(id, "handle", handle); err != nil {
		return nil, err
	}
	if id != nil {
		return listings.ByID(ctx, *id)
	}
	return listings.ByHandle(ctx, *handle)
}

func (query) Listings(
	ctx context.Context, first *int, after *string, last *int, before, search, tag *string, published *bool, updatedSince *models.Time,
) (*graph.ListingConnection, error) {
	filter := listings.Filter{Search: search, Tag: tag, Published: published, UpdatedSince: updatedSince}
	return listings.List(ctx, filter, pageRequest(ctx, first, after, last, before))
}

func (product) Listing(ctx context.Context, of *models.Product) (*listings.Listing, error) {
	return listings.Of(ctx, of)
}

func (mutation) ListingCreate(ctx context.Context, in listings.Input) (*listings.Listing, error) {
	return listings.Create(ctx, in)
}

func (mutation) ListingUpdate(ctx context.Context, id string, in graph.ListingUpdateInput) (*listings.Listing, error) {
	return listings.Update(ctx, id, listings.Changes{
		Title: change(in.Title), Handle: change(in.Handle), Description: change(in.Description), Published: change(in.Published),
		Tags: changeList(in.Tags), Options: changeList(in.Options), Variants: changeList(in.Variants), Images: changeList(in.Images),
	})
}

func (mutation) ListingDelete(ctx context.Context, id string) (string, error) {
	return id, listings.Delete(ctx, id)
}

func (mutation) ListingImageAdd(ctx context.Context, id string, in listings.ImageInput) (*listings.Listing, error) {
	upload, _ := ctx.Value(uploadKey{}).(pictures.Upload)
	return listings.AddImage(ctx, id, in, upload)
}

type uploadKey struct{}

func readPicture(ctx context.Context, arguments map[string]any) (context.Context, error) {
	fields, _ := arguments["input"].(map[string]any)
	if fields["base64"] == nil {
		return ctx, nil
	}
	encoded, err := graph.UnmarshalText(fields["base64"])
	if err != nil {
		return nil, models.Invalid("base64", "%s", err)
	}
	if ctx.Value(uploadKey{}) != nil {
		return nil, models.Invalid("base64", "a request uploads one picture; send this one in another")
	}
	defer requests.From(ctx).Bill.AddTime(time.Now())
	upload, err := pictures.Read(ctx, encoded)
	return context.WithValue(ctx, uploadKey{}, upload), err
}
