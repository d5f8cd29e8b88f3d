package test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestABuyerBrowsesChecksOutPaysAndFollows(t *testing.T) {
	shop := startStall(t)
	openStall(shop.Server.B, "COFFEE")
	shop.list("MATE", 0, true)
	guest := shop.Guest(1)
	browse := func(arguments vars) string {
		return askShop(shop.Stranger(1), "listings", arguments).Data("listings.nodes.#.[handle,variants.0.available]").Raw
	}
	assert.Equal(t, `[["tea",true],["mate",false]]`, browse(nil))
	assert.Equal(t, `[["mate",false]]`, browse(vars{"search": "mate"}))
	assert.Equal(t, `[["tea",true]]`, browse(vars{"tag": "Tea"}))
	assert.Equal(t, `[["mate",false]]`, browse(vars{"after": askShop(guest, "listings", vars{"first": 1}).Data("listings.pageInfo.endCursor").Str}))

	quoted := askShop(shop.Stranger(1), "quote", vars{"cart": with(shop.cart(2), vars{"shippingMethodId": nil})}).Data("quote")
	assert.Equal(t, `[10000000,true,["Courier"],[1000000]]`, quoted.Get(`[total,requiresShippingMethod,shippingOptions.#.name,shippingOptions.#.price]`).Raw)
	placed := tryCheckout(guest, shop.purchase(2)).Data("checkout")
	token, id := placed.Get("token").Str, shop.newestOrder()
	assert.Equal(t, `["PENDING",11000000,["sandbox_va","sandbox_qris"]]`, placed.Get(`[status,amountDue,channels.#.code]`).Raw)
	assert.Equal(t, time.Hour, placed.Get("expiresAt").Time().Sub(placed.Get("placedAt").Time()).Round(time.Minute))
	assert.Equal(t, linkOf(shop.Shop, id), placed.Get("url").Str)
	assert.Equal(t, `[true,["budi@example.com"]]`, values(shop.Shop, id, "fromStorefront customer { email }"))
	assert.Equal(t, []string{"true"}, csvColumn(t, shop.Caller, "orders.csv", "from_storefront"))
	assert.JSONEq(t, `{"kind":"SYSTEM","label":"buyer","id":"`+guest.Key+`"}`, shop.Do(`{ auditLog(last: 1) { nodes { actor { kind label id } } } }`).Data("auditLog.nodes.0.actor").Raw)

	instructions := askShop(guest, "pay", vars{"token": token, "channel": "sandbox_va"}).Data("pay")
	assert.NotEmpty(t, instructions.Get("vaNumber").Str)
	assert.Equal(t, instructions.Raw, shop.follow(token).Get("payment").Raw)
	askShop(guest, "sandboxPay", vars{"token": token}).OK()
	assert.Equal(t, `["PAID",0,null,null,[]]`, shop.follow(token).Get(`[status,amountDue,expiresAt,payment,channels]`).Raw)
	create(shop.Shop, "shipment", vars{"orderId": id, "trackingNumber": "JNE1"})
	assert.Equal(t, `["SHIPPED",["JNE1"]]`, shop.follow(token).Get(`[status,shipments.#.trackingNumber]`).Raw)
	assert.Zero(t, shop.Server.B.Count("orders"))
	requireBooksAgree(t, shop.Server)
}

func TestTypingAKnownCustomersAddressShowsAndChangesNothing(t *testing.T) {
	shop := startStall(t)
	known := create(shop.Shop, "customer", vars{"name": "Ayu Lestari", "email": "ayu@example.com", "phone": "0811000", "address": with(bandung(), vars{"line1": "Home"})})
	stored := func() string {
		return call(shop.Caller, "customer", vars{"id": known}, "name email phone address { line1 }").OK().Raw
	}
	before := stored()
	for _, contact := range []vars{{"name": "Other", "email": "ayu@example.com", "phone": "0822000"}, {"name": "Other", "phone": "0811000"}} {
		input := with(shop.purchase(1), vars{"contact": contact})
		placed := tryCheckout(shop.Guest(1), input).Data("checkout")
		assert.Equal(t, with(vars{"__typename": "Contact", "email": nil}, contact), placed.Get("contact").Value())
		assert.Equal(t, "Jl. Contoh 1", placed.Get("shippingAddress.line1").Str)
		assert.Equal(t, `[["`+known+`"]]`, values(shop.Shop, shop.newestOrder(), "customer { id }"))
		input["cart"] = with(shop.cart(1), vars{"shippingAddress": nil})
		tryCheckout(shop.Guest(1), input).Fails("INVALID_INPUT", "input.cart.shippingAddress")
	}
	assert.Equal(t, before, stored())
}

func TestARefusedCheckoutNamesItsFieldAndLeavesNoOrder(t *testing.T) {
	shop := startStall(t)
	guest, prepaid := shop.Guest(1), create(shop.Shop, "shippingMethod", vars{"name": "Post", "price": stallPostage})
	abroad := create(shop.Shop, "shippingMethod", vars{"name": "Abroad", "price": stallPostage, "countries": []string{"SG"}})
	cart := func(changed vars) vars { return vars{"cart": with(shop.cart(1), changed)} }
	line := func(variant string, quantity int) vars { return vars{"variantId": variant, "quantity": quantity} }
	for _, refused := range []struct {
		change      vars
		code, field string
	}{
		{cart(vars{"lines": []vars{}}), "INVALID_INPUT", "cart.lines"},
		{shop.purchase(0), "INVALID_INPUT", "cart.lines.0.quantity"},
		{cart(vars{"lines": []vars{line(shop.variant, 600), line(shop.variant, 600)}}), "INVALID_INPUT", "cart.lines.1.quantity"},
		{cart(vars{"lines": []vars{line(shop.variant, 1), line(unknownID, 1)}}), "NOT_FOUND", "cart.lines.1.variantId"},
		{shop.purchase(stallStock + 1), "INSUFFICIENT_STOCK", "cart.lines.0.quantity"},
		{cart(vars{"voucherCode": "none"}), "INVALID_VOUCHER", "cart.voucherCode"},
		{cart(vars{"shippingMethodId": nil}), "INVALID_INPUT", "cart.shippingMethodId"},
		{cart(vars{"shippingMethodId": abroad}), "INVALID_INPUT", "cart.shippingMethodId"},
		{cart(vars{"shippingAddress": with(bandung(), vars{"country": "Indonesia"})}), "INVALID_INPUT", "cart.shippingAddress.country"},
		{cart(vars{"shippingAddress": with(bandung(), vars{"country": "EZ"})}), "INVALID_INPUT", "cart.shippingAddress.country"},
		{with(cart(vars{"shippingMethodId": prepaid}), vars{"cashOnDelivery": true}), "INVALID_INPUT", "cashOnDelivery"},
		{vars{"contact": vars{"name": "Budi", "phone": " "}}, "INVALID_INPUT", "contact.phone"},
		{vars{"contact": vars{"name": "Budi", "phone": "0812-00"}}, "INVALID_INPUT", "contact.phone"},
		{vars{"contact": vars{"name": "Budi", "email": "budi@example"}}, "INVALID_INPUT", "contact.email"},
		{vars{"contact": vars{"name": "Budi", "email": "budi"}}, "INVALID_INPUT", "contact.email"},
		{vars{"contact": vars{"name": " ", "phone": "0812000"}}, "INVALID_INPUT", "contact.name"},
		{vars{"expectedTotal": 1}, "PRICE_CHANGED", "expectedTotal"},
	} {
		answer := tryCheckout(guest, with(shop.purchase(1), refused.change))
		assert.Equal(t, []string{refused.code, "input." + refused.field}, []string{answer.Code(), answer.Field()}, answer.Body)
	}
	for _, change := range []int{rp, -rp} {
		update(shop.Shop, "product", shop.variant, vars{"price": stallPrice + change}).OK()
		refusal := tryCheckout(guest, shop.purchase(1)).Fails("PRICE_CHANGED", "input.expectedTotal")
		assert.EqualValues(t, stallPrice+stallPostage+change, refusal.Get("errors.0.extensions.details.amount").Int())
	}
	assert.Equal(t, []int{0, 0, stallStock}, []int{shop.Count("orders"), shop.Count("customers"), shop.Stock("TEA")})
}

// awaitExpiry moves the clock on, and waits for the chore.
func (s *stall) awaitExpiry(after time.Duration) {
	s.Server.Clock.Advance(after)
	apitest.Eventually(s.Server.T(), "the checkouts expire", func() bool { return s.Count("orders(filter: {status: [PENDING]})") == 0 })
}

func TestCheckoutsAtOnceShareOutAVoucherAndTheStockUntilTheyExpire(t *testing.T) {
	shop := startStall(t)
	replicas := []*apitest.Server{shop.Server, shop.Server.Serve(behindProxy)}
	setTenant(shop.Shop, vars{"checkoutMinutes": 5})
	create(shop.Shop, "voucher", vars{"code": "ONCE", "amount": 100, "maxUses": 1})
	guest := shop.Guest(0)
	rush := func(input vars) map[string]int {
		return apitest.CountCodes(apitest.Together(20, func(i int) *apitest.Answer {
			buyer := guest.At(replicas[i%2])
			buyer.Address = shop.Stranger(i).Address
			return tryCheckout(buyer, input)
		}))
	}
	require.Equal(t, map[string]int{"": 1, "INVALID_VOUCHER": 19}, rush(shop.purchaseWith("once")))
	require.Equal(t, map[string]int{"": 3, "INSUFFICIENT_STOCK": 17}, rush(shop.purchase(33)))
	assert.Equal(t, "SOLD_OUT", reasonOf(tryCheckout(guest, shop.purchase(1)).Fails("INSUFFICIENT_STOCK", "input.cart.lines.0.quantity")))

	shop.awaitExpiry(5 * time.Minute)
	assert.Equal(t, stallStock, shop.Stock("TEA"))
	assert.EqualValues(t, 0, shop.Do(`{ voucher(code: "once") { uses } }`).Data("voucher.uses").Int())
	tryCheckout(shop.Guest(99), shop.purchaseWith("once")).OK()
	requireBooksAgree(t, shop.Server)
}
