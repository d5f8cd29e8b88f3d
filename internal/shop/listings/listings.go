// Package listings keeps what buyers look at: products grouped as variants, with a description and pictures.
package listings

import (
	"cmp"
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// The limits of a listing.
const (
	MaxDescription = 20_000
	MaxTags        = 50
	MaxImages      = 20
	MaxVariants    = 250
	maxOptions     = 3
	// MaxLabel is for a tag, an option and an option's value.
	MaxLabel = 100
)

// Listing is one thing that is sold as one or more products.
type Listing struct {
	TenantID    string      `json:"-"`
	ID          string      `json:"id"`
	Handle      string      `json:"handle"`
	Title       string      `json:"title"`
	Description *string     `json:"description"`
	Tags        []string    `json:"tags" gorm:"serializer:json"`
	Options     []string    `json:"options" gorm:"serializer:json"`
	Published   bool        `json:"published"`
	Images      []*Image    `json:"images" gorm:"serializer:json"`
	ProductIDs  []string    `json:"productIds" gorm:"column:product_ids;serializer:json"`
	CreatedAt   models.Time `json:"createdAt"`
	UpdatedAt   models.Time `json:"updatedAt"`

	// TagKeys has each folded tag between line breaks.
	TagKeys    string `json:"-"`
	SearchText string `json:"-" search:"4"`
}

// Input describes a new listing.
type Input struct {
	Title               string
	Handle, Description *string
	Tags, Options       []string
	Published           bool
	Variants            []*Variant
	// PreferredHandle stands in for the title when a free handle is made.
	PreferredHandle string
	PictureURLs     []string
}

// Changes is an update of a listing.
type Changes struct {
	Title, Handle, Description input.Change[string]
	Tags, Options              input.Change[[]string]
	Published                  input.Change[bool]
	Variants                   input.Change[[]*Variant]
	Images                     input.Change[[]*KeptImage]
	// PictureURLs are added after the other pictures.
	PictureURLs []string
}

// Of returns the listing that a product is in, or nil.
var Of = store.Relate[models.Product, *Listing]("Listing", "ListingID=ID")

// Create adds a listing, and any of its variants that are new.
func Create(ctx context.Context, in Input) (*Listing, error) {
	l := &Listing{
		ID: models.NewID("lst"), Title: in.Title, Description: in.Description, Tags: in.Tags, Options: in.Options,
		Published: in.Published, Images: []*Image{}, CreatedAt: store.Now(ctx),
	}
	if err := cmp.Or(l.prepare(ctx, in.Handle, in.PreferredHandle), l.addPictures(ctx, in.PictureURLs)); err != nil {
		return nil, err
	}
	if err := l.setVariants(ctx, in.Variants); err != nil {
		return nil, err
	}
	return l, events.Create(ctx, models.EventListingCreated, l.ID, l)
}

// Update changes a listing. Its handle stays when its title changes, so that links to it go on working.
func Update(ctx context.Context, id string, changes Changes) (*Listing, error) {
	before, err := store.Require[Listing](ctx, "id", "listing", id)
	if err != nil {
		return nil, err
	}
	l := new(*before)
	var variants []*Variant
	var images []*KeptImage
	changes.Description.ApplyOptional(&l.Description)
	if err := cmp.Or(
		changes.Title.Apply("title", &l.Title), changes.Handle.Apply("handle", &l.Handle), changes.Published.Apply("published", &l.Published),
		changes.Tags.Apply("tags", &l.Tags), changes.Options.Apply("options", &l.Options),
		changes.Variants.Apply("variants", &variants), changes.Images.Apply("images", &images), l.prepare(ctx, new(l.Handle), ""),
	); err != nil {
		return nil, err
	}
	if changes.Variants.Set {
		err = l.setVariants(ctx, variants)
	} else if len(l.Options) != len(before.Options) {
		err = models.Invalid("variants", "is needed when the number of options changes")
	}
	if err == nil && changes.Images.Set {
		err = l.keepImages(ctx, images)
	}
	if err := cmp.Or(err, l.addPictures(ctx, changes.PictureURLs)); err != nil {
		return nil, err
	}
	return l, events.Update(ctx, models.EventListingUpdated, id, before, l)
}

// Delete removes a listing and its pictures. Its products stay.
func Delete(ctx context.Context, id string) error {
	l, err := store.Require[Listing](ctx, "id", "listing", id)
	if err != nil {
		return err
	}
	removeFiles(ctx, l.Images)
	if err := cmp.Or(release(ctx, l.ProductIDs), audit.Delete(ctx, models.EventListingDeleted, id, l)); err != nil {
		return err
	}
	return events.Publish(ctx, models.EventListingDeleted, id, l)
}

func label(field, text string) (string, error) { return input.Line(field, text, MaxLabel) }

// prepare cleans and checks the typed fields, and derives the ones that look-ups use.
func (l *Listing) prepare(ctx context.Context, handle *string, preferred string) (err error) {
	if l.Title, err = input.Line("title", l.Title, input.MaxName); err != nil {
		return err
	}
	if l.Description, err = input.Paragraphs("description", l.Description, MaxDescription); err != nil {
		return err
	}
	if l.Tags, err = input.Set("tags", l.Tags, MaxTags, label); err != nil {
		return err
	}
	given := len(l.Options)
	if l.Options, err = input.Set("options", l.Options, maxOptions, label); err != nil {
		return err
	}
	if len(l.Options) < given {
		return models.Invalid("options", "has the same name twice").Because("OPTION_TWICE", nil)
	}
	if err := l.setHandle(ctx, handle, preferred); err != nil {
		return err
	}
	l.TagKeys = tagKeys(l.Tags...)
	// With its hyphens, a handle would run the words of the title together.
	l.SearchText = input.SearchText(&l.Title, new(strings.ReplaceAll(l.Handle, "-", " ")), &l.TagKeys)
	return nil
}

func tagKeys(tags ...string) string { return "\n" + input.Fold(strings.Join(tags, "\n")) + "\n" }

// ByID returns nil for an unknown id.
func ByID(ctx context.Context, id string) (*Listing, error) { return store.ByID[Listing](ctx, id) }

// Filter narrows a list of listings. Empty fields match every one.
type Filter struct {
	Search, Tag  *string
	Published    *bool
	UpdatedSince *models.Time
	// InUse leaves out those whose variants are all archived.
	InUse bool
}

// List returns listings, oldest first.
func List(ctx context.Context, filter Filter, page models.PageRequest) (*models.Page[Listing], error) {
	search, err := store.CheckSearch("search", filter.Search)
	tag, tagErr := input.OptionalLine("tag", filter.Tag, MaxLabel)
	if err := cmp.Or(err, tagErr); err != nil {
		return nil, err
	}
	words, query := store.SearchWords(search), store.Equal(store.Scoped(ctx), "published", filter.Published)
	if filter.InUse {
		// PostgreSQL would turn EXISTS into a join, and read all the products.
		query = query.Where("(?) > 0", store.Scoped(ctx).Model(&models.Product{}).Select("COUNT(*)").Where("listing_id = listings.id AND NOT archived"))
	}
	if tag != nil {
		// Tags are in the search text, so the index finds a rare one by its longest word.
		words = append(words, store.SearchWords(*tag)[0])
		query = query.Where(`tag_keys LIKE ? ESCAPE '\'`, store.Containing(tagKeys(*tag)))
	}
	if query, err = store.ListingText.Holding(ctx, query, words...); err != nil {
		return nil, err
	}
	return store.ByCreation[Listing]("listings").PageSince(ctx, query, filter.UpdatedSince, page)
}
