package test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/transport/shopapi"
)

// This file holds what the tests of the storefront API share.

var buyersSchema = shopapi.API(nil).Schema.Schema()

func buyersFields() []entryPoint {
	return slices.Concat(entryPoints("query", "", buyersSchema.Query), entryPoints("mutation", "", buyersSchema.Mutation))
}

// wholeSelection goes all the way down, since the buyers' schema has no cycle.
func wholeSelection(fieldType *ast.Type) string {
	definition := buyersSchema.Types[fieldType.Name()]
	if definition.IsLeafType() {
		return ""
	}
	names := []string{"__typename"}
	for _, field := range definition.Fields {
		names = append(names, field.Name+wholeSelection(field.Type))
	}
	return " { " + strings.Join(names, " ") + " }"
}

// shopRequest asks for all of a root field of the buyers' schema.
func shopRequest(buyer apitest.Caller, name string, arguments vars) *apitest.Request {
	fields := buyersFields()
	field := fields[slices.IndexFunc(fields, func(field entryPoint) bool { return field.Name == name })]
	return buyer.Request(field.selecting(wholeSelection(field.Type)), arguments)
}

func askShop(buyer apitest.Caller, name string, arguments vars) *apitest.Answer {
	return shopRequest(buyer, name, arguments).Send()
}

func queryByGET(buyer apitest.Caller, query string) *apitest.Request {
	return buyer.Get(buyer.Endpoint + "?query=" + url.QueryEscape(query))
}

const (
	stallPrice   = 50_000 * rp
	stallPostage = 10_000 * rp
	stallStock   = 100
)

// stall is a shop with its storefront on, one listing, a courier and the sandbox's channels.
type stall struct {
	*apitest.Shop
	listing, variant, courier string
}

func startStall(t *testing.T, config ...apitest.Config) *stall {
	t.Parallel()
	return openStall(apitest.Start(t, append(config, behindProxy)...).A, "TEA")
}

func openStall(shop *apitest.Shop, sku string) *stall {
	setTenant(shop, vars{"storefront": true})
	shop.Configure(vars{"code": "sandbox_va"})
	shop.Configure(vars{"code": "sandbox_qris"})
	s := &stall{Shop: shop, courier: create(shop, "shippingMethod", vars{"name": "Courier", "price": stallPostage, "cashOnDelivery": true})}
	s.listing, s.variant = s.list(sku, stallStock, true)
	return s
}

// list makes a listing of one variant, whose handle is the SKU in lower case.
func (s *stall) list(sku string, stock int, published bool) (listing, variant string) {
	variant = s.Product(sku, stallPrice, stock)
	return create(s.Shop, "listing", vars{"title": sku, "tags": []string{"drinks", sku}, "published": published, "variants": []vars{{"productId": variant}}}), variant
}

func (s *stall) cart(quantity int) vars {
	return vars{"lines": []vars{{"variantId": s.variant, "quantity": quantity}}, "shippingMethodId": s.courier, "shippingAddress": bandung()}
}

// purchase is a CheckoutInput.
func (s *stall) purchase(quantity int) vars {
	return vars{"cart": s.cart(quantity), "contact": vars{"name": "Budi", "email": "budi@example.com"}, "expectedTotal": quantity*stallPrice + stallPostage}
}

// purchaseWith is one unit, with a voucher that takes off 100.
func (s *stall) purchaseWith(voucher string) vars {
	return with(s.purchase(1), vars{"cart": with(s.cart(1), vars{"voucherCode": voucher}), "expectedTotal": stallPrice + stallPostage - 100})
}

func tryCheckout(guest apitest.Caller, input vars) *apitest.Answer {
	return askShop(guest, "checkout", vars{"input": input})
}

// buy returns the token of a new order of one unit.
func (s *stall) buy(guest apitest.Caller) string {
	return tryCheckout(guest, s.purchase(1)).Data("checkout.token").Str
}

func (s *stall) follow(token string) gjson.Result {
	return askShop(s.Stranger(0), "order", vars{"token": token}).Data("order")
}

func (s *stall) newestOrder() string {
	return s.Do(`{ orders(first: 1) { nodes { id } } }`).Data("orders.nodes.0.id").Str
}

func tokenIn(link string) string { return link[strings.LastIndex(link, "/")+1:] }

func linkOf(shop *apitest.Shop, order string) string {
	return gjson.Get(shop.OrderFields(order, "url"), "url").Str
}

// probe is one call of a root field.
type probe struct {
	field     string
	arguments vars
}

func (p probe) send(buyer apitest.Caller) *apitest.Answer {
	return askShop(buyer, p.field, p.arguments)
}

// probes succeed in their order, and reach every root field.
func (s *stall) probes(voucher string) []probe {
	contact := vars{"name": "Budi", "email": "budi@example.com", "phone": "0812000"}
	address := with(bandung(), vars{"phone": "0812000", "line2": "Blok A", "district": "Coblong", "postalCode": "40132"})
	cart := with(s.cart(1), vars{"shippingAddress": address, "voucherCode": ""})
	input := with(s.purchase(1), vars{"cart": cart, "contact": contact, "note": "Thanks"})
	unpaid := tryCheckout(s.Guest(0), input).Data("checkout.token").Str
	shipped := tryCheckout(s.Guest(0), with(input, vars{"cashOnDelivery": true})).Data("checkout.token").Str
	create(s.Shop, "shipment", vars{"orderId": s.newestOrder(), "carrier": "JNE", "trackingNumber": "JNE1"})
	handle := s.Do(`query($id: ID) { listing(id: $id) { handle } }`, vars{"id": s.listing}).Data("listing.handle").Str
	return []probe{
		{"shop", nil},
		{"listings", vars{"search": "", "tag": ""}},
		{"listing", vars{"handle": handle}},
		{"quote", vars{"cart": with(cart, vars{"voucherCode": voucher})}},
		{"checkout", vars{"input": input}},
		{"checkout", vars{"input": with(s.purchaseWith(voucher), vars{"contact": vars{"name": "Cici", "phone": "0813000"}})}},
		{"pay", vars{"token": unpaid, "channel": "sandbox_qris"}},
		{"pay", vars{"token": unpaid, "channel": "sandbox_va"}},
		{"order", vars{"token": unpaid}},
		{"sandboxPay", vars{"token": unpaid}},
		{"order", vars{"token": shipped}},
	}
}
