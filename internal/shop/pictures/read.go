// Package pictures turns an uploaded picture into files of a few widths, keeps them in the database, and serves them.
package pictures

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"slices"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging brings JPEG and PNG
	"golang.org/x/sync/semaphore"

	"github.com/niaga-api/niaga/models"
)

const (
	maxBytes  = 1_500_000
	maxPixels = 16_000_000
	maxSide   = 10_000
	// tallest is the most that a file's height can be, as a multiple of its width.
	tallest     = 3
	jpegQuality = 85
)

// widths are the sizes that are served, the largest first.
var widths = []int{1280, 640, 320}

// decoding admits one picture at a time, because the largest take about 200 MB.
var decoding = semaphore.NewWeighted(1)

// Upload is a picture's files. Nothing but its pixels is in them, so a photograph's location is gone.
type Upload []*file

// Read checks and scales a picture. It is slow, so call it before a write.
func Read(ctx context.Context, encoded string) (Upload, error) {
	original, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, models.Invalid("base64", "is not base64: %s", err)
	}
	format, err := checkHeader(original)
	if err != nil {
		return nil, err
	}
	if err := decoding.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer decoding.Release(1)
	picture, err := imaging.Decode(bytes.NewReader(original), imaging.AutoOrientation(true))
	if err != nil {
		return nil, models.Invalid("base64", "is a damaged or animated picture: %s", err).Because("PICTURE_DAMAGED", nil)
	}
	if format == "webp" {
		widenRange(picture)
	}
	return scale(picture)
}

func checkHeader(original []byte) (format string, _ error) {
	if len(original) > maxBytes {
		return "", models.Invalid("base64", "has %d bytes, and the limit is %d", len(original), maxBytes).Because("PICTURE_TOO_LARGE", models.Details{"most": maxBytes})
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(original))
	if err != nil || !slices.Contains([]string{"jpeg", "png", "webp"}, format) || min(size.Width, size.Height) < 1 {
		return "", models.Invalid("base64", "is not a JPEG, PNG or WebP picture").Because("NOT_A_PICTURE", nil)
	}
	if max(size.Width, size.Height) > maxSide || size.Width*size.Height > maxPixels {
		return "", models.Invalid("base64", "is %d by %d pixels, and the limits are %d a side and %d in all", size.Width, size.Height, maxSide, maxPixels).
			Because("TOO_MANY_PIXELS", models.Details{"most": maxPixels})
	}
	return format, nil
}

// widenRange mends a lossy WebP, whose samples run from 16 to 235 or 240. Go reads them as JPEG's 0 to 255, which turns white grey.
func widenRange(picture image.Image) {
	if withAlpha, has := picture.(*image.NYCbCrA); has {
		picture = &withAlpha.YCbCr
	}
	stretch := func(plane []uint8, from, span, to float64) {
		for i, sample := range plane {
			plane[i] = uint8(min(max((float64(sample)-from)*255/span+to+0.5, 0), 255))
		}
	}
	if lossy, is := picture.(*image.YCbCr); is {
		stretch(lossy.Y, 16, 219, 0)
		stretch(lossy.Cb, 128, 224, 128)
		stretch(lossy.Cr, 128, 224, 128)
	}
}

// scale never enlarges a picture, and makes no file that would repeat a wider one.
func scale(picture image.Image) (upload Upload, _ error) {
	for _, width := range widths {
		scaled := imaging.Fit(picture, width, tallest*width, imaging.CatmullRom)
		if upload != nil && scaled.Bounds() == picture.Bounds() {
			continue
		}
		format, contentType := imaging.PNG, "image/png"
		if scaled.Opaque() {
			format, contentType = imaging.JPEG, "image/jpeg"
		}
		var body bytes.Buffer
		if err := imaging.Encode(&body, scaled, format, imaging.JPEGQuality(jpegQuality)); err != nil {
			return nil, err
		}
		picture, upload = scaled, append(upload, &file{Width: width, ContentType: contentType, Body: body.Bytes()})
	}
	return upload, nil
}
