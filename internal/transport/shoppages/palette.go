package shoppages

import (
	"encoding/hex"
	"fmt"
	"html/template"
	"math"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
)

const (
	// readable is the contrast that WCAG 2 asks of text at level AA.
	readable = 4.5
	paleness = 0.92
)

type color [3]uint8

var (
	black      = color{}
	white      = color{0xff, 0xff, 0xff}
	usualBrand = color{0x0f, 0x76, 0x6e}
)

// palette keeps text readable whatever colour a shop has chosen.
type palette struct {
	Brand color
	// onBrand is for text on Brand. tint is a pale ground, and ink is for text on that or on anything paler.
	onBrand, tint, ink color
}

func paletteOf(brandColor *string) palette {
	brand := usualBrand
	if parsed, err := hex.DecodeString(strings.TrimPrefix(input.OrZero(brandColor), "#")); err == nil && len(parsed) == len(brand) {
		brand = color(parsed)
	}
	p := palette{Brand: brand, onBrand: white, tint: brand.toward(white, paleness), ink: brand}
	if contrast(brand, white) < readable {
		p.onBrand = black // one of the two always has enough
	}
	for darker := 0.05; contrast(p.ink, p.tint) < readable; darker += 0.05 {
		p.ink = brand.toward(black, darker)
		p.tint = p.ink.toward(white, paleness) // a pale colour's own would not show on white
	}
	return p
}

// CSS is made of numbers only, never of the shop's text.
func (p palette) CSS() template.CSS {
	return template.CSS(fmt.Sprintf(":root{--brand:%s;--on-brand:%s;--tint:%s;--ink:%s}", p.Brand, p.onBrand, p.tint, p.ink))
}

func (c color) String() string { return "#" + hex.EncodeToString(c[:]) }

func (c color) toward(other color, share float64) color {
	for i := range c {
		c[i] = uint8(math.Round(float64(c[i])*(1-share) + float64(other[i])*share))
	}
	return c
}

func (c color) luminance() (sum float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		if value := float64(c[i]) / 255; value <= 0.04045 {
			sum += weight * value / 12.92
		} else {
			sum += weight * math.Pow((value+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func contrast(a, b color) float64 {
	one, other := a.luminance()+0.05, b.luminance()+0.05
	return max(one, other) / min(one, other)
}
