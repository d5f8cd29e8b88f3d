package demo

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math"

	"golang.org/x/image/vector"

	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/shop/pictures"
)

// pixelsPerUnit makes a picture of 480 pixels from a drawing of 100 units, which is quick to scale.
const pixelsPerUnit = 4.8

var (
	red   = color.RGBA{0xb9, 0x3a, 0x32, 0xff}
	blue  = color.RGBA{0x2b, 0x5c, 0x9e, 0xff}
	gold  = color.RGBA{0xe9, 0xb4, 0x4c, 0xff}
	slate = color.RGBA{0x33, 0x3b, 0x45, 0xff}
	cream = color.RGBA{0xf4, 0xef, 0xe6, 0xff}
)

// drawing is a picture made of shapes, the hindmost first.
type drawing struct {
	alt    string
	shapes []shape
}

// shape has the x and y of each corner in turn.
type shape struct {
	fill    color.Color
	corners []float32
}

func polygon(fill color.Color, corners ...float32) shape { return shape{fill, corners} }

func box(fill color.Color, left, top, right, bottom float32) shape {
	return polygon(fill, left, top, right, top, right, bottom, left, bottom)
}

func disc(fill color.Color, x, y, radius float64) shape {
	made := shape{fill: fill}
	for angle := 0.0; angle < 2*math.Pi; angle += 0.1 {
		made.corners = append(made.corners, float32(x+radius*math.Cos(angle)), float32(y+radius*math.Sin(angle)))
	}
	return made
}

func shirtDrawing(alt string, cloth color.Color) drawing {
	return drawing{alt, []shape{
		polygon(cloth, 34, 18, 66, 18, 90, 34, 80, 48, 71, 42, 71, 86, 29, 86, 29, 42, 20, 48, 10, 34), disc(cream, 50, 16, 10), disc(gold, 50, 46, 8),
	}}
}

var (
	cameraDrawing = drawing{"Kamera", []shape{
		box(slate, 14, 33, 86, 77), polygon(slate, 34, 34, 40, 23, 60, 23, 66, 34), disc(cream, 50, 55, 16), disc(blue, 50, 55, 12), disc(gold, 77, 42, 3),
	}}
	bookDrawing = drawing{"Sampul buku", []shape{
		box(blue, 24, 12, 76, 88), box(slate, 24, 12, 29, 88), disc(gold, 62, 32, 6), polygon(cream, 34, 62, 47, 40, 56, 54, 61, 48, 71, 62), box(cream, 34, 70, 71, 73),
	}}
)

func (d drawing) picture() image.Image {
	const side = 100 * pixelsPerUnit
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.NewUniform(cream), image.Point{}, draw.Src)
	for _, shape := range d.shapes {
		outline := vector.NewRasterizer(side, side)
		outline.MoveTo(shape.corners[0]*pixelsPerUnit, shape.corners[1]*pixelsPerUnit)
		for i := 2; i < len(shape.corners); i += 2 {
			outline.LineTo(shape.corners[i]*pixelsPerUnit, shape.corners[i+1]*pixelsPerUnit)
		}
		outline.ClosePath()
		outline.Draw(picture, picture.Rect, image.NewUniform(shape.fill), image.Point{})
	}
	return picture
}

func (d drawing) upload(ctx context.Context, listingID string) error {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, d.picture(), &jpeg.Options{Quality: 100}); err != nil {
		return err
	}
	encoded := base64.StdEncoding.EncodeToString(file.Bytes())
	upload, err := pictures.Read(ctx, encoded)
	if err == nil {
		_, err = listings.AddImage(ctx, listingID, listings.ImageInput{Base64: &encoded, Alt: &d.alt}, upload)
	}
	return err
}
