package test

import (
	"fmt"
	"image/png"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// buyersPage is a page as a browser would parse it.
type buyersPage struct {
	*apitest.Answer
	address  *url.URL
	elements []*html.Node
	text     string
}

func openPage(t *testing.T, buyer apitest.Caller, path string) *buyersPage {
	t.Helper()
	address, err := url.Parse(path)
	require.NoError(t, err)
	page := &buyersPage{Answer: buyer.Get(address.RequestURI()).Send(), address: address}
	root, err := html.Parse(strings.NewReader(page.Body))
	require.NoError(t, err)
	for node := range root.Descendants() {
		if node.Type == html.ElementNode {
			page.elements = append(page.elements, node)
		} else if node.Type == html.TextNode && node.Parent.Data != "script" {
			page.text += node.Data
		}
	}
	return page
}

func attributeOf(node *html.Node, name string) string {
	if at := slices.IndexFunc(node.Attr, func(given html.Attribute) bool { return given.Key == name }); at >= 0 {
		return node.Attr[at].Val
	}
	return ""
}

func (p *buyersPage) preview(property string) string {
	for _, element := range p.elements {
		if attributeOf(element, "property") == property {
			return attributeOf(element, "content")
		}
	}
	return ""
}

// assets are the paths of its scripts and styles.
func (p *buyersPage) assets() (paths []string) {
	for _, element := range p.elements {
		if link := attributeOf(element, "src") + attributeOf(element, "href"); strings.Contains(link, "assets/") {
			paths = append(paths, p.address.ResolveReference(&url.URL{Path: link}).Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func TestUsersTextIsNeverMarkupOnABuyersPage(t *testing.T) {
	shop := startStall(t)
	const typed = `</script></title>"'><marquee onstart=x>{shop}`
	setTenant(shop.Shop, vars{"name": typed, "about": typed, "paymentNote": typed})
	create(shop.Shop, "shippingMethod", vars{"name": typed, "price": 1, "countries": []string{"ID"}, "provinces": []string{typed}})
	create(shop.Shop, "listing", vars{
		"title": typed, "handle": "odd", "description": typed, "tags": []string{typed}, "options": []string{typed}, "published": true,
		"variants": []vars{{"product": vars{"sku": "ODD", "name": typed, "price": 100}, "optionValues": []string{typed}}},
	})
	cart := with(shop.cart(1), vars{"shippingAddress": with(bandung(), vars{"line1": typed})})
	input := with(shop.purchase(1), vars{"cart": cart, "contact": vars{"name": typed, "phone": "0812000"}})
	unpaid := "orders/" + tryCheckout(shop.Guest(1), input).Data("checkout.token").Str
	shipped := "orders/" + tryCheckout(shop.Guest(1), with(input, vars{"cashOnDelivery": true})).Data("checkout.token").Str
	create(shop.Shop, "shipment", vars{"orderId": shop.newestOrder(), "carrier": typed, "trackingNumber": typed})

	query := url.QueryEscape(typed)
	for _, path := range []string{"", "?q=" + query, "?tag=" + query, "?after=" + query, "listings/odd", "listings/" + query, "cart", unpaid, shipped, shipped + "/invoice"} {
		page := openPage(t, shop.Stranger(1), "/shop/shop-a/"+path)
		assert.Contains(t, page.text, typed, path)
		for _, element := range page.elements {
			assert.NotEqual(t, "marquee", element.Data, path)
			assert.Empty(t, attributeOf(element, "onstart"), path)
		}
		policy := page.Header.Get("Content-Security-Policy")
		assert.Contains(t, policy, "default-src 'none'", path)
		assert.Contains(t, policy, "frame-ancestors 'none'", path)
		assert.NotContains(t, policy, "unsafe", path)
		assert.Equal(t, "no-referrer", page.Header.Get("Referrer-Policy"), path)
	}
}

func TestOnlyTheCatalogIsCachedIndexedAndPreviewed(t *testing.T) {
	shop := startStall(t)
	setTenant(shop.Shop, vars{"name": "Kedai", "about": "Kopi dari Bandung"})
	token := shop.buy(shop.Guest(1))
	for path, want := range map[string][]string{
		"":                {"Kedai", "Kopi dari Bandung", shop.Server.URL + "/shop/shop-a/", "public, max-age=30", ""},
		"listings/tea":    {"TEA · Kedai", "Rp\u00a050.000", shop.Server.URL + "/shop/shop-a/listings/tea", "public, max-age=30", ""},
		"orders/" + token: {"Kedai", "Lihat dan bayar pesanan Anda di Kedai.", "", "no-store", "noindex"},
	} {
		page := openPage(t, shop.Stranger(1), "/shop/shop-a/"+path)
		assert.Equal(t, want, []string{
			page.preview("og:title"), page.preview("og:description"), page.preview("og:url"), page.Header.Get("Cache-Control"), page.Header.Get("X-Robots-Tag"),
		})
	}
}

func TestPagesShowNothingThatIsNotOnSale(t *testing.T) {
	shop := startStall(t)
	other := openStall(shop.Server.B, "MATE")
	shop.list("DRAFT", 1, false)
	own, foreign := "orders/"+shop.buy(shop.Guest(1)), "orders/"+other.buy(other.Guest(1))
	open := func(path string) *buyersPage { return openPage(t, shop.Stranger(1), "/shop/shop-a/"+path) }

	assert.Contains(t, open("").text, "TEA")
	assert.NotRegexp(t, "DRAFT|MATE", open("").Body+open("?q=draft").Body+open("?tag=drinks").Body)
	for _, path := range []string{"listings/draft", "listings/mate", foreign, foreign + "/invoice", foreign + "/version", own + "/qr.png"} {
		assert.Equal(t, http.StatusNotFound, open(path).Status, path)
	}

	setTenant(shop.Shop, vars{"storefront": false})
	unknown := openPage(t, shop.Stranger(1), "/shop/no-such-shop/")
	for _, path := range []string{"", "listings/tea", "cart", foreign} {
		page := open(path)
		assert.Equal(t, []any{http.StatusNotFound, unknown.text}, []any{page.Status, page.text}, path)
	}
	assert.Contains(t, open(own).text, "Budi")
}

func TestAnOrdersPageFollowsItsPayment(t *testing.T) {
	shop := startStall(t)
	guest := shop.Guest(1)
	token := shop.buy(guest)
	open := func(below string) *buyersPage {
		return openPage(t, shop.Stranger(1), "/shop/shop-a/orders/"+token+below)
	}
	versions := map[string]bool{open("/version").Body: true, open("/version").Body: true}

	number := payRequest(guest, token, "sandbox_va").Send().Data("pay.vaNumber").Str
	require.NotEmpty(t, number)
	assert.Contains(t, open("").text, number)
	versions[open("/version").Body] = true

	payRequest(guest, token, "sandbox_qris").Send().OK()
	_, err := png.Decode(strings.NewReader(open("/qr.png").Body))
	require.NoError(t, err)
	assert.NotContains(t, open("").text, number)
	assert.Contains(t, open("/invoice").text, "Faktur")

	askShop(guest, "sandboxPay", vars{"token": token}).OK()
	versions[open("/version").Body] = true
	assert.Len(t, versions, 3)
	assert.Contains(t, open("/invoice").text, "Kuitansi")
	assert.Contains(t, open("/invoice").text, "toko uji coba")
	assert.Equal(t, http.StatusNotFound, open("/qr.png").Status)

	askRefund(shop.Shop, vars{"orderId": shop.newestOrder(), "amount": stallPrice}).OK()
	assert.Contains(t, open("").text, "Pembayaran diterima")
	askRefund(shop.Shop, vars{"orderId": shop.newestOrder(), "amount": stallPostage}).OK()
	assert.Contains(t, open("").text, "Toko telah mengembalikan Rp\u00a060.000.")
}

func TestAnOrdersPageFollowsADepositAndAnEdit(t *testing.T) {
	shop := startStall(t)
	setTenant(shop.Shop, vars{"locale": "en"})
	token := tryCheckout(shop.Guest(1), shop.purchase(3)).Data("checkout.token").Str
	order := shop.newestOrder()

	shop.Charge(order, "sandbox_qris")
	assert.NotContains(t, shop.orderPage(t, token), "part")
	deposit := create(shop.Shop, "paymentRequest", vars{"orderId": order, "channel": "sandbox_va", "amount": 100_000 * rp})
	assert.Contains(t, shop.orderPage(t, token), "Amount to pay IDR 100,000 This is a part of what is due.")
	assert.Contains(t, shop.orderPage(t, token), "Another way asks for all that is due")

	shop.SandboxPay(deposit)
	editOrder(shop.Caller, order, vars{"items": units(shop.Shop, order, 1)}).OK()
	assert.Contains(t, shop.orderPage(t, token), "TotalIDR 60,000 PaidIDR 100,000 To be refundedIDR 40,000")
	assert.Equal(t, int64(40_000*rp), shop.follow(token).Get("refundDue").Int())
}

func TestAnOrdersPageFollowsAParcelThatComesBack(t *testing.T) {
	shop := startStall(t)
	setTenant(shop.Shop, vars{"locale": "en"})
	token := tryCheckout(shop.Guest(1), with(shop.purchase(2), vars{"cashOnDelivery": true})).Data("checkout.token").Str
	order := shop.newestOrder()
	shop.Move(order, "orderShip")

	create(shop.Shop, "return", vars{"orderId": order, "lines": units(shop.Shop, order, 1)})
	assert.Contains(t, shop.orderPage(t, token), "TotalIDR 110,000 Returned or not sent−IDR 50,000 Left to payIDR 60,000")
	assert.Equal(t, int64(stallPrice), shop.follow(token).Get("amountWaived").Int())

	create(shop.Shop, "return", vars{"orderId": order, "lines": units(shop.Shop, order, 1)})
	assert.Contains(t, shop.orderPage(t, token), "Nothing left to deliver")
	assert.NotContains(t, shop.orderPage(t, token), "On its way")
}

func TestAnOrdersPageNamesWhatIsDueAfterItHasLeft(t *testing.T) {
	shop := startStall(t)
	setTenant(shop.Shop, vars{"locale": "en"})
	token := shop.buy(shop.Guest(1))
	order := shop.newestOrder()
	shop.Move(order, "orderMarkPaid", "orderShip")
	payment := call(shop.Caller, "order", vars{"id": order}, "payments { id }").Data("it.payments.0.id").Str
	call(shop.Caller, "paymentReverse", vars{"id": payment}, "id").OK()
	assert.Contains(t, shop.orderPage(t, token), "On its way IDR 60,000 is due.")
}

// orderPage is the page's text, with each run of spaces as one.
func (s *stall) orderPage(t *testing.T, token string) string {
	t.Helper()
	return strings.Join(strings.Fields(openPage(t, s.Stranger(1), "/shop/shop-a/orders/"+token).text), " ")
}

func TestAnOrdersPageSaysThatItsTimeRanOut(t *testing.T) {
	shop := startStall(t)
	withdrawn := shop.buy(shop.Guest(1))
	shop.Move(shop.newestOrder(), "orderCancel")
	lapsed := shop.buy(shop.Guest(2))
	shop.awaitExpiry(2 * time.Hour)
	assert.Contains(t, openPage(t, shop.Stranger(1), "/shop/shop-a/orders/"+lapsed).text, "sudah lewat")
	assert.NotContains(t, openPage(t, shop.Stranger(1), "/shop/shop-a/orders/"+withdrawn).text, "sudah lewat")
}

func TestPagesSayHowToReachTheShop(t *testing.T) {
	shop := startStall(t)
	assert.NotContains(t, openPage(t, shop.Stranger(1), "/shop/shop-a/").Body, "tel:")
	setTenant(shop.Shop, vars{"address": with(bandung(), vars{"phone": "(022) 555-0100"})})
	assert.Contains(t, openPage(t, shop.Stranger(1), "/shop/shop-a/").Body, `href="tel:0225550100"`)
	assert.Equal(t, "(022) 555-0100", askShop(shop.Stranger(1), "shop", nil).Data("shop.phone").Str)
}

func TestAPageWeighsUnder100KBBeforePictures(t *testing.T) {
	shop := startStall(t)
	for i := range 24 {
		shop.list(fmt.Sprint("A-SHIRT-WITH-QUITE-A-LONG-NAME-", i), 1, true)
	}
	for _, path := range []string{"", "listings/tea", "cart", "orders/" + shop.buy(shop.Guest(1))} {
		page := openPage(t, shop.Stranger(1), "/shop/shop-a/"+path)
		weight := len(page.Body)
		require.NotEmpty(t, page.assets())
		for _, asset := range page.assets() {
			file := shop.Stranger(1).Get(asset).Send()
			assert.Contains(t, file.Header.Get("Cache-Control"), "immutable", asset)
			weight += len(file.Body)
		}
		t.Logf("%q weighs %d bytes", path, weight)
		assert.Less(t, weight, 100_000, path)
	}
}
