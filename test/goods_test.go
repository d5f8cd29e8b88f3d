package test

import (
	"bytes"
	"encoding/base64"
	"image"
	"maps"
	"regexp"
	"strings"

	"github.com/disintegration/imaging"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// This file holds what the tests of listings, prices, edits and parcels share.

const (
	rp       = 100
	addImage = `mutation($id: ID!, $input: ImageInput!) { listingImageAdd(id: $id, input: $input) { images { id url alt } } }`
)

func bandung() vars {
	return vars{"name": "Ayu", "line1": "Jl. Contoh 1", "city": "Bandung", "province": "Jawa Barat", "country": "ID"}
}

// with returns a copy that has some fields changed.
func with(original, changed vars) vars {
	copied := maps.Clone(original)
	maps.Copy(copied, changed)
	return copied
}

// values is OrderFields without the names, as in `["PAID",0]`.
func values(shop *apitest.Shop, order, fields string) string {
	return withoutNames(shop.OrderFields(order, fields))
}

func withoutNames(json string) string { return asLists.Replace(fieldName.ReplaceAllString(json, "")) }

var (
	fieldName = regexp.MustCompile(`"\w+":`)
	asLists   = strings.NewReplacer("{", "[", "}", "]")
)

// call sends a root field of the schema, and asks for some of its result's fields as "it".
func call(caller apitest.Caller, name string, arguments vars, fields string) *apitest.Answer {
	return callRequest(caller, name, arguments, fields).Send()
}

func callRequest(caller apitest.Caller, name string, arguments vars, fields string) *apitest.Request {
	for _, field := range queriesAndMutations() {
		if field.Name == name {
			return caller.Request(strings.Replace(field.selecting(" { "+fields+" }"), "{ "+name, "{ it: "+name, 1), arguments)
		}
	}
	panic("the schema has no " + name)
}

func tryCreate(shop *apitest.Shop, entity string, input vars) *apitest.Answer {
	return call(shop.Caller, entity+"Create", vars{"input": input}, "id")
}

func create(shop *apitest.Shop, entity string, input vars) string {
	return tryCreate(shop, entity, input).Data("it.id").Str
}

func update(shop *apitest.Shop, entity, id string, input vars) *apitest.Answer {
	return call(shop.Caller, entity+"Update", vars{"id": id, "input": input}, "id")
}

func place(shop *apitest.Shop, input vars) string { return create(shop, "order", input) }

func editOrder(caller apitest.Caller, id string, input vars) *apitest.Answer {
	return call(caller, "orderEdit", vars{"id": id, "input": input}, "id")
}

func setTenant(shop *apitest.Shop, input vars) {
	call(shop.Caller, "tenantUpdate", vars{"input": input}, "id").OK()
}

// units names so many of each of an order's first lines. A 0 leaves its line out.
func units(shop *apitest.Shop, order string, quantities ...int) (lines []vars) {
	items := gjson.Get(shop.OrderFields(order, "items { id }"), "items.#.id").Array()
	for i, quantity := range quantities {
		if quantity != 0 {
			lines = append(lines, vars{"itemId": items[i].Str, "quantity": quantity})
		}
	}
	return lines
}

func reasonOf(answer *apitest.Answer) string { return answer.Get("errors.0.extensions.reason").Str }

// shirts is a new listing in three sizes and two colours.
func shirts() vars {
	var variants []vars
	for _, size := range []string{"S", "M", "L"} {
		for _, colour := range []string{"Red", "Blue"} {
			product := vars{"sku": "SHIRT-" + size + "-" + colour, "name": "Shirt " + size + " " + colour, "price": 99_950 * rp, "stock": 10}
			variants = append(variants, vars{"product": product, "optionValues": []string{size, colour}})
		}
	}
	return vars{"title": "Kaos Polos", "tags": []string{"Pakaian Pria"}, "options": []string{"Size", "Colour"}, "variants": variants}
}

// encodedPicture is opaque, because grey has no alpha.
func encodedPicture(extension string, width, height int) string {
	format, _ := imaging.FormatFromExtension(extension)
	var file bytes.Buffer
	_ = imaging.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)), format)
	return base64.StdEncoding.EncodeToString(file.Bytes())
}
