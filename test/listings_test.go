package test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func listingFields(shop *apitest.Shop, id, fields, path string) string {
	return call(shop.Caller, "listing", vars{"id": id}, fields).Data("it." + path).Raw
}

func TestAListingGroupsProductsAsItsVariants(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	create(server.B, "listing", shirts())
	id := create(shop, "listing", shirts())
	assert.Equal(t, `["kaos-polos",false,6]`, listingFields(shop, id, "handle published variants { id }", "[handle,published,variants.#]"))
	shop.Order(apitest.Line("SHIRT-M-Blue", 3))
	variant := shop.Do(`{ product(sku: "SHIRT-M-Blue") { id stock optionValues listing { title } } }`).Data("product")
	assert.Equal(t, `[7,["M","Blue"],"Kaos Polos"]`, variant.Get("[stock,optionValues,listing.title]").Raw)

	kept, added := vars{"productId": variant.Get("id").Str, "optionValues": []string{"M"}}, vars{"productId": shop.Product("XL", 1, 2), "optionValues": []string{"XL"}}
	update(shop, "listing", id, vars{"options": []string{"Size"}}).Fails("INVALID_INPUT", "input.variants")
	update(shop, "listing", id, vars{"title": "Kaos", "options": []string{"Size"}, "variants": []vars{added, kept}}).OK()
	assert.Equal(t, `["kaos-polos",["XL","SHIRT-M-Blue"]]`, listingFields(shop, id, "handle variants { sku }", "[handle,variants.#.sku]"))
	assert.JSONEq(t, `{"listing":null,"optionValues":[]}`, shop.Do(`{ product(sku: "SHIRT-S-Red") { listing { id } optionValues } }`).Data("product").Raw)
	tryCreate(shop, "listing", vars{"title": "Another", "options": []string{"Size"}, "variants": []vars{kept}}).Fails("ALREADY_EXISTS", "input.variants.0.productId")

	assert.Equal(t, `[[["Product XL"],["Shirt M Blue"]]]`, values(shop, shop.Order(apitest.Line("XL", 1), apitest.Line("SHIRT-M-Blue", 1)), "items { name }"))
	added["optionValues"] = []string{"X"}
	update(shop, "listing", id, vars{"variants": []vars{added}}).OK()
	assert.Equal(t, `[[["Product XL (X)"]]]`, values(shop, shop.Order(apitest.Line("XL", 1)), "items { name }"))

	deleteListing(shop, id)
	assert.Equal(t, []int{0, 7}, []int{shop.Count("listings"), shop.Count("products")})
	create(shop, "listing", vars{"title": "Another", "options": []string{"Size"}, "variants": []vars{kept}})
	assert.Subset(t, catalogEvents(shop).Get("#.type").Value(), []any{"listing.created", "listing.updated", "listing.deleted"})
	requireBooksAgree(t, server)
}

func TestABadListingIsRefusedWhole(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TAKEN", 1, 1)
	variant := func(sku string, values ...string) vars {
		return vars{"product": vars{"sku": sku, "name": sku, "price": 1, "stock": 1}, "optionValues": values}
	}
	for field, changed := range map[string]vars{
		"variants":                  {"variants": []vars{}},
		"variants.0.optionValues":   {"variants": []vars{variant("A", "S")}},
		"variants.1.optionValues":   {"variants": []vars{variant("A", "S", "Red"), variant("B", " s", "RED")}},
		"variants.0.optionValues.1": {"variants": []vars{variant("A", "S", " ")}},
		"variants.1.product.sku":    {"variants": []vars{variant("A", "S", "Red"), variant("taken", "M", "Red")}},
		"variants.2.product.sku":    {"variants": []vars{variant("A", "S", "Red"), variant("B", "M", "Red"), variant("a", "L", "Red")}},
		"options":                   {"options": []string{"Size", "size"}},
		"handle":                    {"handle": "two words"},
		"tags.0":                    {"tags": []string{""}},
	} {
		assert.Equal(t, "input."+field, tryCreate(shop, "listing", with(shirts(), changed)).Field())
	}
	assert.Equal(t, []int{0, 1}, []int{shop.Count("listings"), shop.Count("products")})
}

func TestListingsAreFoundByHandleTagAndWords(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for i, c := range []struct{ title, tag, handle string }{
		{"Kopi Gayo, 250 g", "Kopi Arabika", "kopi-gayo-250-g"}, {"kopi gayo 250 g!", "Kopi", "kopi-gayo-250-g-2"}, {"抹茶", "100%", "抹茶"}, {"???", "Jamu", "listing"},
	} {
		id := create(shop, "listing", vars{"title": c.title, "tags": []string{c.tag}, "published": i == 0, "variants": []vars{{"productId": shop.Product(fmt.Sprint(i), 1, 1)}}})
		assert.Equal(t, id, call(shop.Caller, "listing", vars{"handle": strings.ToUpper(c.handle)}, "id").Data("it.id").Str)
	}
	for filter, count := range map[string]int{
		`tag: "KOPI"`: 1, `tag: "kopi arabika"`: 1, `tag: "%"`: 0, `tag: "100%"`: 1, `search: "gayo"`: 2, `search: "gayo arabika"`: 1, `published: false`: 3,
	} {
		assert.Equal(t, count, shop.Count("listings("+filter+")"), filter)
	}
}

func TestAPageOfListingsTakesAFixedNumberOfStatements(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, debugLog)
	for i := range 12 {
		input := shirts()
		for _, variant := range input["variants"].([]vars) {
			variant["product"].(vars)["sku"] = fmt.Sprint(i, variant["optionValues"])
		}
		server.A.Do(addImage, vars{"id": create(server.A, "listing", input), "input": vars{"base64": encodedPicture("png", 4, 4)}}).OK()
	}
	statements := func(size int) int {
		before := len(server.Log.String())
		page := call(server.A.Caller, "listings", vars{"first": size}, "nodes { images { url } variants { sku optionValues taxRate { id } listing { id } } }")
		assert.Len(t, page.Data("it.nodes.#.variants|@flatten").Array(), 6*size)
		return len(regexp.MustCompile(`FROM \W*(listings|products|tax_rates|image_files)`).FindAllString(server.Log.String()[before:], -1))
	}
	assert.Equal(t, []int{4, 4}, []int{statements(2), statements(12)})
}

func TestABarcodeIsFoundHoweverAScannerReadsIt(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	product := vars{"sku": "JAM", "name": "Jam", "price": 1, "stock": 1, "barcode": "036000291452"}
	id := create(server.A, "product", product)
	create(server.B, "product", product)
	for _, scanned := range []string{"036000291452", "0036000291452\n"} {
		assert.Equal(t, id, call(server.A.Caller, "product", vars{"barcode": scanned}, "id").Data("it.id").Str)
	}
	tryCreate(server.A, "product", with(product, vars{"sku": "TWIN", "barcode": "0036000291452"})).Fails("ALREADY_EXISTS", "input.barcode")
}
