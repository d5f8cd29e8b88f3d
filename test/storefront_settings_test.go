package test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnOwnerSetsWhatBuyersSee(t *testing.T) {
	shop := startStall(t)
	const settings = "storefront storefrontOrigins about brandColor paymentNote checkoutMinutes mailAllOrders"
	set := func(input vars) string {
		return withoutNames(call(shop.Caller, "tenantUpdate", vars{"input": input}, settings).Data("it").Raw)
	}
	changed := set(vars{
		"storefrontOrigins": []string{"http://LOCALHOST:5173/", "https://a.example:443", "https://a.example"},
		"about":             " Tea ", "brandColor": "0F766E", "paymentNote": "BCA 123", "checkoutMinutes": 5, "mailAllOrders": true,
	})
	assert.Equal(t, `[true,["http://localhost:5173","https://a.example"],"Tea","#0f766e","BCA 123",5,true]`, changed)
	assert.Equal(t, `["Tea","#0f766e"]`, askShop(shop.Stranger(1), "shop", nil).Data("shop.[about,brandColor]").Raw)
	assert.Equal(t, "BCA 123", shop.follow(shop.buy(shop.Guest(1))).Get("paymentNote").Str)
	assert.Equal(t, `[false,[],null,null,null,60,false]`, withoutNames(call(shop.Server.B.Caller, "tenant", nil, settings).Data("it").Raw))

	for field, refused := range map[string][]any{
		"storefront": {nil}, "checkoutMinutes": {4, 1441, nil}, "brandColor": {"red", "#fff", "#000000;x"}, "about": {strings.Repeat("a", 501)},
	} {
		for _, value := range refused {
			call(shop.Caller, "tenantUpdate", vars{"input": vars{field: value}}, "id").Fails("INVALID_INPUT", "input."+field)
		}
	}
	for _, origin := range []string{"*", "null", "a.example", "https://*.example", "https://a.example/shop", "https://me@a.example", "ftp://a.example", "https://é.example"} {
		call(shop.Caller, "tenantUpdate", vars{"input": vars{"storefrontOrigins": []string{origin}}}, "id").Fails("INVALID_INPUT", "input.storefrontOrigins.0")
	}
	assert.Equal(t, changed, set(vars{"name": "Renamed"}))
	assert.Equal(t, `[true,[],null,null,null,5,true]`, set(vars{"storefrontOrigins": []string{}, "about": nil, "brandColor": "", "paymentNote": nil}))
}

func TestALogoIsServedUntilItIsReplaced(t *testing.T) {
	shop := startStall(t)
	set := func(input any) string {
		return call(shop.Caller, "tenantLogoSet", vars{"input": input}, "logoUrl").Data("it.logoUrl").Str
	}
	first := set(vars{"base64": encodedPicture("png", 8, 4)})
	assert.Equal(t, shop.Server.URL+first, askShop(shop.Stranger(1), "shop", nil).Data("shop.logoUrl").Str)
	for _, refused := range []vars{{"base64": "PHN2Zy8+"}, {"url": "javascript:alert(1)"}, {"url": first}} {
		assert.Equal(t, "INVALID_INPUT", call(shop.Caller, "tenantLogoSet", vars{"input": refused}, "id").Code())
	}
	assert.Equal(t, []any{8, 4}, servedPicture(t, shop.Shop, first)[1:])

	second := set(vars{"base64": encodedPicture("png", 4, 4)})
	shop.Server.Anonymous().Get(first).Send().Refused(http.StatusNotFound, "NOT_FOUND")
	assert.Equal(t, []any{4, 4}, servedPicture(t, shop.Shop, second)[1:])
	requireBooksAgree(t, shop.Server)
	assert.Empty(t, set(nil))
	assert.Empty(t, column(t, shop.Server.SQL(), "SELECT tenant_id FROM image_files"))
}
