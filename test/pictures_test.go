package test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func pictureShop(t *testing.T) (shop *apitest.Shop, listing string, add func(vars) *apitest.Answer) {
	shop = apitest.Start(t).A
	listing = create(shop, "listing", shirts())
	return shop, listing, func(input vars) *apitest.Answer { return shop.Do(addImage, vars{"id": listing, "input": input}) }
}

func upload(file []byte) vars { return vars{"base64": base64.StdEncoding.EncodeToString(file)} }

func servedPicture(t *testing.T, shop *apitest.Shop, path string) []any {
	answer := shop.Server.Anonymous().Get(path).Send()
	size, format, err := image.DecodeConfig(strings.NewReader(answer.Body))
	require.NoError(t, err, answer.Body)
	assert.Equal(t, "image/"+format, answer.Header.Get("Content-Type"))
	assert.Contains(t, answer.Header.Get("Cache-Control"), "immutable")
	return []any{format, size.Width, size.Height}
}

func TestAnUploadIsServedAtEachWidthUntilItIsRemoved(t *testing.T) {
	t.Parallel()
	shop, listing, add := pictureShop(t)
	var transparent bytes.Buffer
	require.NoError(t, png.Encode(&transparent, image.NewNRGBA(image.Rect(0, 0, 400, 200))))
	add(vars{"base64": encodedPicture("jpg", 1600, 800), "alt": "Front"}).OK()
	add(upload(transparent.Bytes())).OK()
	images := add(vars{"url": "https://pictures.example/a.jpg"}).Data("listingImageAdd.images").Array()
	wide, small := images[0].Get("url").Str, images[1].Get("url").Str
	assert.Equal(t, []any{"jpeg", 1280, 640}, servedPicture(t, shop, wide))
	assert.Equal(t, []any{"jpeg", 320, 160}, servedPicture(t, shop, wide+"?width=320"))
	assert.Equal(t, []any{"png", 400, 200}, servedPicture(t, shop, small+"?width=640"))

	get := func(path string) *apitest.Answer { return shop.Server.Anonymous().Get(path).Send() }
	get(wide+"?width=321").Refused(http.StatusBadRequest, "INVALID_INPUT")
	get(strings.Replace(wide, shop.ID, shop.Server.B.ID, 1)).Refused(http.StatusNotFound, "NOT_FOUND")
	update(shop, "listing", listing, vars{"images": []vars{{"id": images[2].Get("id").Str, "alt": "Side"}, {"id": images[0].Get("id").Str}}}).OK()
	assert.Equal(t, `["Side","Front"]`, listingFields(shop, listing, "images { alt }", "images.#.alt"))
	assert.NotContains(t, get(small).Refused(http.StatusNotFound, "NOT_FOUND").Header.Get("Cache-Control"), "immutable")
	deleteListing(shop, listing)
	assert.Equal(t, []string{"0"}, column(t, shop.Server.SQL(), "SELECT COUNT(*) FROM image_files"))
}

func TestAPhotographIsTurnedUprightAndLosesItsMetadata(t *testing.T) {
	t.Parallel()
	shop, _, add := pictureShop(t)
	plain, _ := base64.StdEncoding.DecodeString(encodedPicture("jpg", 40, 20))
	// One Exif tag, the orientation, with the value for a quarter turn.
	exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	path := add(upload(slices.Concat(plain[:2], []byte(exif), plain[2:]))).Data("listingImageAdd.images.0.url").Str
	assert.Equal(t, []any{"jpeg", 20, 40}, servedPicture(t, shop, path))
	assert.NotContains(t, shop.Server.Anonymous().Get(path).Send().Body, "Exif")
}

func TestALossyWebPKeepsItsWhite(t *testing.T) {
	t.Parallel()
	shop, _, add := pictureShop(t)
	const white = "UklGRqQAAABXRUJQVlA4IJgAAAAwEACdASosAcgAPhkMhUIhBAUABABhLS3cLtYjaAE9gHvtk5D32ych77ZOQ99snIe+2TkPfbJyHvtk5D32ych77ZOQ99snIe+2TkPfbJyHvtk5D32ych77ZOQ99snIe+2TkPfbJyHvtk5D32ych77ZOQ99snIe+2TkPfbJyHvtk5D32ych77ZOFAAA/v/3RYAAAAAAAAAAAA=="
	served := shop.Server.Anonymous().Get(add(vars{"base64": white}).Data("listingImageAdd.images.0.url").Str).Send()
	picture, _, err := image.Decode(strings.NewReader(served.Body))
	require.NoError(t, err)
	assert.Equal(t, color.Gray{Y: 255}, color.GrayModel.Convert(picture.At(150, 100)))
}

func TestABadPictureIsRefusedByItsHeader(t *testing.T) {
	t.Parallel()
	shop, listing, add := pictureShop(t)
	valid, _ := base64.StdEncoding.DecodeString(encodedPicture("png", 4, 4))
	// Decoding this would find it damaged, so another reason shows that only its header was read.
	claiming := func(width, height uint32) vars {
		file := slices.Clone(valid)
		binary.BigEndian.PutUint32(file[16:], width)
		binary.BigEndian.PutUint32(file[20:], height)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		return upload(file)
	}
	for reason, inputs := range map[string][]vars{
		"TOO_MANY_PIXELS":   {claiming(4001, 4000), claiming(10_001, 1)},
		"PICTURE_DAMAGED":   {claiming(40, 40)},
		"PICTURE_TOO_LARGE": {upload(slices.Concat(valid, make([]byte, 1_500_001-len(valid))))},
		"NOT_A_PICTURE":     {upload([]byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`)), upload(nil), {"base64": encodedPicture("tiff", 4, 4)}},
		"NOT_HTTPS":         {{"url": "http://pictures.example/a.jpg"}, {"url": "javascript:alert(1)"}, {"url": "https://me:secret@pictures.example/"}},
	} {
		for _, input := range inputs {
			assert.Equal(t, reason, reasonOf(add(input)))
		}
	}
	add(vars{"base64": "not base64!"}).Fails("INVALID_INPUT", "input.base64")
	shop.Do(`mutation($id: ID!, $input: ImageInput!) { a: listingImageAdd(id: $id, input: $input) { id } b: listingImageAdd(id: $id, input: $input) { id } }`,
		vars{"id": listing, "input": upload(valid)}).Fails("INVALID_INPUT", "input.base64")
	assert.Equal(t, "[]", listingFields(shop, listing, "images { id }", "images"))
	add(upload(slices.Concat(valid, make([]byte, 1_500_000-len(valid))))).OK()
}
