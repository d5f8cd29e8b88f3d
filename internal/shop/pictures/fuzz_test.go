package pictures

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/require"
)

// FuzzHeader checks that decoding never gives more pixels than the header that was checked, and that each file fits its width.
func FuzzHeader(f *testing.F) {
	for _, format := range []imaging.Format{imaging.JPEG, imaging.PNG, imaging.GIF, imaging.TIFF, imaging.BMP} {
		var encoded bytes.Buffer
		require.NoError(f, imaging.Encode(&encoded, imaging.New(330, 1, color.NRGBA{R: 200, A: 100}), format))
		f.Add(encoded.Bytes())
	}
	// A lossless WebP of one pixel, alone and on a canvas that declares a size of its own.
	const pixel = "VP8L\x08\x00\x00\x00\x2f\x00\x00\x00\x00\x88\x88\x08"
	f.Add([]byte("RIFF\x14\x00\x00\x00WEBP" + pixel))
	f.Add([]byte("RIFF\x26\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00" + string(make([]byte, 10)) + pixel))

	f.Fuzz(func(t *testing.T, original []byte) {
		if _, err := checkHeader(original); err != nil {
			return
		}
		declared, _, _ := image.DecodeConfig(bytes.NewReader(original))
		require.LessOrEqual(t, declared.Width*declared.Height, maxPixels)
		if declared.Width*declared.Height > 20_000 { // A larger one would only slow the search.
			return
		}
		decoded, _, decodeErr := image.Decode(bytes.NewReader(original))
		upload, err := Read(t.Context(), base64.StdEncoding.EncodeToString(original))
		require.Equal(t, decodeErr == nil, err == nil, err)
		if err != nil {
			return
		}
		require.Equal(t, image.Pt(declared.Width, declared.Height), decoded.Bounds().Size())
		require.NotEmpty(t, upload)
		for _, scaled := range upload {
			size, format, err := image.DecodeConfig(bytes.NewReader(scaled.Body))
			require.NoError(t, err)
			require.Equal(t, scaled.ContentType, "image/"+format)
			require.True(t, min(size.Width, size.Height) > 0 && size.Width <= scaled.Width && size.Height <= tallest*scaled.Width, size)
		}
	})
}
