package listings

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/pictures"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Image is a picture of a listing.
type Image struct {
	ID  string  `json:"id"`
	URL string  `json:"url"`
	Alt *string `json:"alt"`
}

// ImageInput describes a new picture.
type ImageInput struct{ URL, Base64, Alt *string }

// KeptImage is a picture that stays in an update. A nil Alt keeps its text.
type KeptImage struct {
	ID  string
	Alt *string
}

// AddImage adds a picture after a listing's others. upload is what pictures.Read made of in.Base64.
func AddImage(ctx context.Context, id string, in ImageInput, upload pictures.Upload) (*Listing, error) {
	before, err := store.Require[Listing](ctx, "id", "listing", id)
	if err != nil {
		return nil, err
	}
	if len(before.Images) >= MaxImages {
		return nil, input.TooMany("input", len(before.Images)+1, MaxImages)
	}
	image, err := newImage(ctx, in, upload)
	if err != nil {
		return nil, err
	}
	l := new(*before)
	l.Images = append(slices.Clone(before.Images), image)
	return l, events.Update(ctx, models.EventListingUpdated, id, before, l)
}

func (l *Listing) addPictures(ctx context.Context, urls []string) error {
	if count := len(l.Images) + len(urls); count > MaxImages {
		return input.TooMany("pictures", count, MaxImages)
	}
	for _, url := range urls {
		image, err := newImage(ctx, ImageInput{URL: &url}, pictures.Upload{})
		if err != nil {
			return err
		}
		l.Images = append(slices.Clip(l.Images), image)
	}
	return nil
}

func newImage(ctx context.Context, in ImageInput, upload pictures.Upload) (image *Image, err error) {
	image = &Image{ID: models.NewID("img")}
	switch {
	case (in.URL == nil) == (in.Base64 == nil):
		err = models.Invalid("url", "give exactly one of url and base64")
	case in.URL != nil:
		image.URL, err = PictureURL(*in.URL)
	default:
		image.URL = upload.Save(ctx, image.ID)
	}
	return image, cmp.Or(err, image.describe(in.Alt))
}

// PictureURL returns the form in which a picture's address is kept.
func PictureURL(text string) (string, error) {
	notHTTPS := models.Invalid("url", "must be an https URL, without a name or password").Because("NOT_HTTPS", nil)
	_, parsed, err := input.WebURL("url", text, notHTTPS)
	if err != nil {
		return "", err
	}
	if parsed.Scheme != "https" || parsed.User != nil {
		return "", notHTTPS
	}
	return parsed.String(), nil
}

func (i *Image) describe(alt *string) (err error) {
	if alt != nil {
		i.Alt, err = input.OptionalLine("alt", alt, input.MaxName)
	}
	return err
}

func (l *Listing) keepImages(ctx context.Context, kept []*KeptImage) error {
	others := slices.Clone(l.Images)
	l.Images = []*Image{}
	for i, keep := range kept {
		place := slices.IndexFunc(others, func(image *Image) bool { return image.ID == keep.ID })
		if place < 0 {
			return models.NotFound(input.Element("images", i)+".id", "further picture of this listing")
		}
		image := new(*others[place])
		if err := image.describe(keep.Alt); err != nil {
			return models.Within(input.Element("images", i), err)
		}
		l.Images, others = append(l.Images, image), slices.Delete(others, place, place+1)
	}
	removeFiles(ctx, others)
	return nil
}

func removeFiles(ctx context.Context, images []*Image) {
	for _, image := range images {
		pictures.Remove(ctx, image.ID)
	}
}
