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
	"slices"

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
	green = color.RGBA{0x3f, 0x7d, 0x5c, 0xff}
	teak  = color.RGBA{0x9a, 0x62, 0x35, 0xff}
	sky   = color.RGBA{0xbf, 0xdd, 0xee, 0xff}
	plum  = color.RGBA{0x7a, 0x2e, 0x4d, 0xff}
	white = color.RGBA{0xff, 0xff, 0xff, 0xff}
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

// landscape is a photograph of mountains, with its top left corner at x and y.
func landscape(x, y, width, height float32) []shape {
	bottom := y + height
	return []shape{
		box(sky, x, y, x+width, bottom), disc(gold, float64(x+0.76*width), float64(y+0.27*height), float64(0.1*width)),
		polygon(blue, x+0.35*width, bottom, x+0.68*width, y+0.55*height, x+width, bottom),
		polygon(green, x, bottom, x+0.33*width, y+0.35*height, x+0.72*width, bottom),
	}
}

// sitter is a head and shoulders, whose middle is at x.
func sitter(cloth color.Color, x, bottom, height float32) []shape {
	half := 0.38 * height
	return []shape{
		polygon(cloth, x-half, bottom, x-0.8*half, bottom-0.42*height, x, bottom-0.52*height, x+0.8*half, bottom-0.42*height, x+half, bottom),
		disc(teak, float64(x), float64(bottom-0.74*height), float64(0.22*height)),
	}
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
	logoDrawing = drawing{"Logo", []shape{
		box(plum, 0, 0, 100, 100), disc(gold, 50, 50, 32), disc(plum, 50, 50, 23), disc(cream, 50, 50, 14), disc(plum, 56, 44, 4), disc(cream, 82, 18, 5),
	}}
	printDrawing = drawing{"Foto pegunungan", slices.Concat(
		[]shape{polygon(gold, 10, 32, 82, 18, 92, 70, 20, 84), box(white, 13, 24, 87, 78)}, landscape(17, 28, 66, 46),
	)}
	frameDrawing  = drawing{"Bingkai jati", slices.Concat([]shape{box(teak, 20, 12, 80, 88), box(white, 26, 18, 74, 82)}, landscape(32, 25, 36, 50))}
	canvasDrawing = drawing{"Kanvas di atas kuda-kuda", slices.Concat(
		[]shape{polygon(teak, 47, 10, 53, 10, 76, 92, 71, 92, 50, 20, 29, 92, 24, 92), box(teak, 12, 68, 88, 72)}, landscape(15, 21, 70, 47),
	)}
	albumDrawing = drawing{"Album bersampul kulit", slices.Concat(
		[]shape{box(white, 18, 26, 88, 79), box(plum, 13, 22, 85, 76), box(slate, 13, 22, 21, 76), box(gold, 36, 35, 70, 63)}, landscape(38, 37, 30, 24),
	)}
	passportDrawing = drawing{"Pas foto berlatar merah dan biru", slices.Concat(
		[]shape{box(white, 10, 24, 90, 76), box(red, 14, 28, 48, 72), box(blue, 52, 28, 86, 72)}, sitter(white, 31, 72, 36), sitter(slate, 69, 72, 36),
	)}
	coupleDrawing = drawing{"Sepasang calon pengantin", slices.Concat(
		[]shape{disc(gold, 50, 50, 38), box(cream, 0, 80, 100, 100)}, sitter(slate, 37, 80, 48), sitter(white, 63, 80, 43),
		[]shape{disc(red, 47.5, 23, 3), disc(red, 52.5, 23, 3), polygon(red, 45, 24.7, 55, 24.7, 50, 30.5)},
	)}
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

// upload returns the drawing as the API would get it and read it.
func (d drawing) upload(ctx context.Context) (listings.ImageInput, pictures.Upload, error) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, d.picture(), &jpeg.Options{Quality: 100}); err != nil {
		return listings.ImageInput{}, nil, err
	}
	encoded := base64.StdEncoding.EncodeToString(file.Bytes())
	upload, err := pictures.Read(ctx, encoded)
	return listings.ImageInput{Base64: &encoded, Alt: &d.alt}, upload, err
}
