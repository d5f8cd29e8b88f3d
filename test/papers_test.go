package test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

var (
	paperStyle = regexp.MustCompile(`(?s)<style>(.*?)</style>`)
	paperTag   = regexp.MustCompile(`<[^>]*>`)
)

// paperText returns the words of a paper's body, once it is seen to load and run nothing.
func paperText(t *testing.T, caller apitest.Caller, target string) string {
	t.Helper()
	answer := caller.Get("/exports/" + target).Send()
	require.Equal(t, http.StatusOK, answer.Status, answer.Body)
	require.Equal(t, "text/html; charset=utf-8", answer.Header.Get("Content-Type"))
	styles := paperStyle.FindAllStringSubmatch(answer.Body, -1)
	require.Len(t, styles, 1)
	digest := sha256.Sum256([]byte(styles[0][1]))
	assert.Contains(t, answer.Header.Get("Content-Security-Policy"), "default-src 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(digest[:])+"';")
	assert.NotRegexp(t, `<(script|img|link|i>)|<[^>]* (style|src|href)=`, answer.Body)
	_, body, _ := strings.Cut(answer.Body, "<body>")
	return strings.Join(strings.Fields(html.UnescapeString(paperTag.ReplaceAllString(body, " "))), " ")
}

// paperOrder sets a shop up with all that a price can depend on. It places an order of two shirts, a book
// and a service to be paid on delivery, and returns the ids of the order and of its lines.
func paperOrder(shop *apitest.Shop, settings vars) (id string, items []string) {
	settings["taxNumber"], settings["address"] = "00.111.222", vars{"name": "Gudang", "line1": "Jl. Contoh 1", "city": "Bandung", "country": "ID"}
	rates := shop.Do(`mutation($settings: TenantUpdateInput!) {
		tenantUpdate(input: $settings) { id }
		usual: taxRateCreate(input: {name: "Usual", basisPoints: 1100, isDefault: true}) { id }
		low: taxRateCreate(input: {name: "Low", basisPoints: 250}) { id }
		voucherCreate(input: {code: "HEMAT", basisPoints: 1000}) { id } }`, vars{"settings": settings}).OK()
	method := shop.Do(`mutation($usual: ID, $low: ID) {
		listingCreate(input: {title: "Shirt", options: ["Size", "Colour"], variants: [{optionValues: ["S", "Red"], product: {
			sku: "SHIRT", name: "Shirt, red", price: 10000000, stock: 9, barcode: "2000000000015", weightGrams: 1250, compareAtPrice: 12000000}}]}) { id }
		book: productCreate(input: {sku: "BOOK", name: "<i>Book</i>", price: 4000000, stock: 9, taxRateId: $low}) { id }
		wrap: productCreate(input: {sku: "WRAP", name: "Wrapping", price: 1000000, stock: null, requiresShipping: false}) { id }
		shippingMethodCreate(input: {name: "Kilat", price: 2000000, taxRateId: $usual, cashOnDelivery: true}) { id } }`,
		vars{"usual": rates.Get("usual.id").Str, "low": rates.Get("low.id").Str}).Data("shippingMethodCreate.id").Str
	order := shop.Do(`mutation($input: OrderCreateInput!) { orderCreate(input: $input) { id items { id } } }`, vars{"input": vars{
		"items":       []vars{apitest.Line("SHIRT", 2), apitest.Line("BOOK", 1), apitest.Line("WRAP", 1)},
		"voucherCode": "hemat", "shippingMethodId": method, "cashOnDelivery": true, "note": "Never printed",
		"customer": vars{"name": "Ayu", "email": "ayu@example.com", "phone": "0800 1", "externalId": "crm-7", "address": vars{
			"name": "Ibu Ayu", "line1": "Jl. Mawar 2", "district": "Sukajadi", "city": "Bogor", "province": "Jawa Barat", "postalCode": "16100", "country": "ID",
		}},
	}}).Data("orderCreate")
	for _, item := range order.Get("items.#.id").Array() {
		items = append(items, item.Str)
	}
	return order.Get("id").Str, items
}

func paperShipment(shop *apitest.Shop, orderID string, lines any, trackingNumber string) string {
	return shop.Do(`mutation($input: ShipmentInput!) { shipmentCreate(input: $input) { id } }`,
		vars{"input": vars{"orderId": orderID, "lines": lines, "carrier": "Kurir Contoh", "trackingNumber": trackingNumber}}).Data("shipmentCreate.id").Str
}

func TestInvoiceAddsUpAsAnOrderIsReturnedPaidAndRefunded(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.Clock.Set(time.Date(2040, 7, 31, 17, 30, 0, 0, time.UTC)) // August in Jakarta
	shop := server.A
	id, items := paperOrder(shop, vars{"name": "Toko"})
	invoice := func() string { return paperText(t, shop.Caller, "invoice.html?orderId="+id) }
	assert.Equal(t, "Faktur Pesanan #1 Tanggal pesanan 1 Agustus 2040 Ini dari toko uji coba. Tidak ada uang sungguhan. "+
		"Penjual Toko Gudang Jl. Contoh 1 Bandung Indonesia NPWP: 00.111.222 "+
		"Ditagihkan kepada Ayu Ibu Ayu Jl. Mawar 2 Sukajadi, Bogor Jawa Barat 16100 Indonesia 0800 1 ayu@example.com "+
		"Barang Kuantitas Harga satuan Pajak Jumlah Shirt, red (S) SHIRT 2 Rp 100.000 11% Rp 200.000 "+
		"<i>Book</i> BOOK 1 Rp 40.000 2,5% Rp 40.000 Wrapping WRAP 1 Rp 10.000 11% Rp 10.000 "+
		"Subtotal Rp 250.000 Voucer (HEMAT) −Rp 25.000 Ongkos kirim (Kilat) Rp 20.000 "+
		"Pajak 2,5% atas Rp 36.000 Rp 900 Pajak 11% atas Rp 209.000 Rp 22.990 Total Rp 268.890 Sisa tagihan Rp 268.890 Bayar di tempat (COD)", invoice())

	paperShipment(shop, id, nil, "R1")
	shop.Do(`mutation($id: ID!, $shirt: ID!, $book: ID!) {
		tenantUpdate(input: {locale: "en-ID"}) { id }
		orderEdit(id: $id, input: {billingAddress: {name: "Ayu", line1: "1 Office Rd", city: "Singapore", country: "SG"}}) { id }
		returnCreate(input: {orderId: $id, lines: [{itemId: $book, quantity: 1}]}) { id }
		orderMarkPaid(id: $id) { id }
		again: returnCreate(input: {orderId: $id, lines: [{itemId: $shirt, quantity: 1}]}) { id } }`, vars{"id": id, "shirt": items[0], "book": items[1]}).OK()
	shop.Do(`mutation($id: ID!, $shirt: ID!) { refundCreate(input: {orderId: $id, manualReference: "cash", lines: [{itemId: $shirt, quantity: 1}]}) { id }
		tenantUpdate(input: {locale: "en"}) { id } }`, vars{"id": id, "shirt": items[0]}).OK()
	assert.Contains(t, invoice(), "Bill to Ayu 1 Office Rd Singapore 0800 1")
	assert.Contains(t, invoice(), "Total IDR 268,890 Credited by refunds −IDR 99,900 Waived for goods returned or not sent −IDR 36,900 Paid −IDR 231,990 Refunded IDR 99,900 Amount due IDR 0")
}

func TestInvoiceShowsIncludedTaxTheCallersOwnTaxAndCancellation(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	id, _ := paperOrder(shop, vars{"pricesIncludeTax": true})
	invoice := func() string { return paperText(t, shop.Caller, "invoice.html?orderId="+id) }
	assert.Contains(t, invoice(), "(Kilat) Rp 20.000 Total Rp 245.000 Termasuk pajak 2,5% atas Rp 35.122 Rp 878 Termasuk pajak 11% atas Rp 188.288 Rp 20.712 Sisa tagihan Rp 245.000")
	assert.NotContains(t, invoice(), "dibatalkan")

	shop.Do(`mutation($id: ID!) { orderEdit(id: $id, input: {tax: 50050, discount: 100000}) { id } orderMarkPaid(id: $id, amount: 5000000) { id } }`, vars{"id": id}).OK()
	shop.Move(id, "orderCancel")
	assert.Contains(t, invoice(), "Pesanan ini dibatalkan.")
	assert.Contains(t, invoice(), "Diskon −Rp 1.000 Ongkos kirim (Kilat) Rp 20.000 Pajak Rp 500,50 Total Rp 244.500,50 "+
		"Dibatalkan −Rp 244.500,50 Dibayar −Rp 50.000 Dana yang akan dikembalikan −Rp 50.000")
	assert.NotContains(t, invoice(), "%")
	assert.Regexp(t, "Pesanan ini dibatalkan.* Tidak ada barang untuk dikirim.$", paperText(t, shop.Caller, "packing-slip.html?orderId="+id))
}

func TestInvoiceWritesEachCurrencyExactly(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for i, c := range [][3]string{
		{"JPY", "en", "¥ 99,999,999,999,905"},
		{"KWD", "id", "KWD 99.999.999.999,905"},
		{"SGD", "en-SG", "$ 999,999,999,999.05"},
		{"INR", "en-IN", "₹ 9,99,99,99,99,999.05"},
		{"IDR", "id-ZZ", "Rp 999.999.999.999,05"},
		{"USD", "en-QJ", "$ 999,999,999,999.05"},
	} {
		shop := server.Open(server.CreateTenant(fmt.Sprint("shop-", i), "--currency", c[0]))
		shop.Do(`mutation($locale: String) { tenantUpdate(input: {locale: $locale}) { id } }`, vars{"locale": c[1]}).OK()
		shop.Product("GOLD", 99_999_999_999_905, 1)
		assert.Contains(t, paperText(t, shop.Caller, "invoice.html?orderId="+shop.Order(apitest.Line("GOLD", 1))), "Total "+c[2], c)
	}
}

func TestPackingSlipListsAShipmentOrWhatIsLeftOrAllThatWasSent(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	id, items := paperOrder(shop, vars{"name": "Toko", "locale": "en"})
	slip := func(more string) string { return paperText(t, shop.Caller, "packing-slip.html?orderId="+id+more) }
	first := paperShipment(shop, id, []vars{{"itemId": items[0], "quantity": 1}}, "R1")
	assert.Contains(t, slip(""), "From Toko Gudang Jl. Contoh 1 Bandung Indonesia To Ibu Ayu Jl. Mawar 2 Sukajadi, Bogor Jawa Barat 16100 Indonesia 0800 1 "+
		"Cash on delivery To collect for the whole order IDR 268,890 Shipping method Kilat SKU Item Quantity SHIRT Shirt, red (S) 1 BOOK <i>Book</i> 1 Units in all 2")

	paperShipment(shop, id, nil, "R2")
	shop.Move(id, "orderMarkPaid")
	assert.Contains(t, slip("&shipmentId="+first), "Carrier Kurir Contoh Tracking number R1 SKU Item Quantity SHIRT Shirt, red (S) 1 Units in all 1")
	assert.Contains(t, slip(""), "R1 Carrier Kurir Contoh Tracking number R2 SKU Item Quantity SHIRT Shirt, red (S) 2 BOOK <i>Book</i> 1 Units in all 3")
	assert.NotContains(t, slip(""), "IDR")
}

func TestPapersKeepToTheirTenantAndOrder(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	id, _ := paperOrder(server.A, vars{})
	shipment := paperShipment(server.A, id, nil, "R1")
	server.B.Product("TEA", 100, 1)
	for _, paper := range []string{"invoice.html", "packing-slip.html"} {
		assert.Contains(t, paperText(t, server.A.KeyWith(models.RoleMember), paper+"?orderId="+id), "SHIRT")
		target := "/exports/" + paper + "?orderId="
		foreign, unknown := server.B.Get(target+id).Send(), server.B.Get(target+models.NewID("ord")).Send()
		foreign.Refused(http.StatusNotFound, "NOT_FOUND")
		assert.Equal(t, unknown.Get("errors.0.message").Str, foreign.Get("errors.0.message").Str)
		assert.Equal(t, http.StatusUnauthorized, server.Anonymous().Get(target+id).Send().Status)
		assert.Equal(t, "orderId", server.A.Get("/exports/"+paper).Send().Field())
	}
	for shop, sku := range map[*apitest.Shop]string{server.A: "BOOK", server.B: "TEA"} {
		answer := shop.Get("/exports/packing-slip.html?shipmentId=" + shipment + "&orderId=" + shop.Order(apitest.Line(sku, 1))).Send()
		assert.Equal(t, "NOT_FOUND shipmentId", answer.Code()+" "+answer.Field())
	}
}
