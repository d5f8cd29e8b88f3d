package test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func TestEditingAPaidOrderDownLeavesARefundDue(t *testing.T) {
	shop := sandboxShop(t)
	voucher := create(shop, "voucher", vars{"code": "FIFTH", "basisPoints": 2000})
	order := place(shop, vars{"items": []vars{apitest.Line("TEA", 2)}, "voucherCode": "FIFTH"})
	shop.Move(order, "orderMarkPaid")
	update(shop, "voucher", voucher, vars{"basisPoints": 9000, "archived": true}).OK()
	update(shop, "product", gjson.Get(shop.OrderFields(order, "items { productId }"), "items.0.productId").Str, vars{"price": 1, "archived": true}).OK()
	assert.Equal(t, "ARCHIVED", reasonOf(editOrder(shop.Caller, order, vars{"items": units(shop, order, 3)})))

	smaller := vars{"items": units(shop, order, 1)}
	assert.Equal(t, "EDIT_OWES_REFUND", reasonOf(editOrder(shop.KeyWith(models.RoleMember), order, smaller)))
	quoted := call(shop.Caller, "orderEditQuote", vars{"id": order, "input": smaller}, amounts).Data("it").Raw
	assert.Equal(t, 8, shop.Stock("TEA"))
	editOrder(shop.Caller, order, smaller).OK()
	assert.Equal(t, quoted, shop.OrderFields(order, amounts))
	assert.Equal(t, `["PAID",20000,80000,80000,true]`, values(shop, order, "status discount total refundDue needsAttention"))
	assert.Equal(t, 9, shop.Stock("TEA"))
	assert.Contains(t, shop.EventTypes(), "order.edited")

	askRefund(shop, vars{"orderId": order, "amount": 80_000, "manualReference": "cash"}).OK()
	assert.Equal(t, `[0,0,true]`, values(shop, order, "refundDue amountCredited readyToShip"))
	assert.Equal(t, "PRICE_FIXED", reasonOf(editOrder(shop.Caller, order, vars{"discount": 1})))
	requireBooksAgree(t, shop.Server)
}

func TestAnEditTakesStockAndEndsARequestForTheOldTotal(t *testing.T) {
	shop := sandboxShop(t)
	shop.Product("POT", 300_000, 1)
	order := shop.Order(apitest.Line("TEA", 2))
	request := shop.Charge(order, "sandbox_qris")
	editOrder(shop.Caller, order, vars{"note": "Ring twice.", "shippingAddress": bandung()}).OK()
	assert.Equal(t, "PENDING", paymentRequestField(shop, request, "status").Str)

	editOrder(shop.Caller, order, vars{"items": []vars{apitest.Line("TEA", 10), apitest.Line("POT", 2)}}).Fails("INSUFFICIENT_STOCK", "input.items.1.quantity")
	editOrder(shop.Caller, order, vars{"items": []vars{}}).Fails("INVALID_INPUT", "input.items")
	editOrder(shop.Caller, order, vars{"items": append(units(shop, order, 1), units(shop, order, 1)...)}).Fails("INVALID_INPUT", "input.items.1.itemId")
	editOrder(shop.Caller, order, vars{"items": []vars{apitest.Line("TEA", 10), apitest.Line("POT", 1)}}).OK()
	assert.Equal(t, []int{0, 0}, []int{shop.Stock("TEA"), shop.Stock("POT")})
	assert.Equal(t, "CANCELLED", paymentRequestField(shop, request, "status").Str)
	assert.Equal(t, `[1300000,"Ring twice."]`, values(shop, order, "amountDue note"))
	requireBooksAgree(t, shop.Server)
}

func TestTheLinesOfACancelledOrShippedOrderAreFixed(t *testing.T) {
	shop := sandboxShop(t)
	for _, moves := range [][]string{{"orderCancel"}, {"orderMarkPaid", "orderShip"}} {
		order := shop.Order(apitest.Line("TEA", 2))
		shop.Move(order, moves...)
		editOrder(shop.Caller, order, vars{"items": units(shop, order, 1)}).Fails("INVALID_TRANSITION", "")
		editOrder(shop.Caller, order, vars{"note": "A note can always change."}).OK()
	}
}

func TestAnOrderKeepsItsOwnAddressesAndContact(t *testing.T) {
	shop := sandboxShop(t)
	ayu := create(shop, "customer", vars{"name": "Ayu", "phone": "0812", "externalId": "c-1", "address": bandung()})
	order := place(shop, vars{"items": []vars{apitest.Line("TEA", 1)}, "customer": vars{"name": "Bu Ayu", "externalId": " c-1 "}})
	update(shop, "customer", ayu, vars{"address": with(bandung(), vars{"city": "Bogor"})}).OK()
	assert.Equal(t, `[["Bandung"],["Bu Ayu"],["Ayu",["Bogor"]]]`, values(shop, order, "shippingAddress { city } contact { name } customer { name address { city } }"))

	place(shop, vars{"items": []vars{apitest.Line("TEA", 1)}, "customer": vars{"name": "Ida", "phone": "0812", "externalId": "c-2"}})
	assert.Equal(t, 2, shop.Count("customers"), "two people may share a phone")
	tryCreate(shop, "customer", vars{"name": "Twin", "externalId": "c-1"}).Fails("ALREADY_EXISTS", "input.externalId")
	create(shop.Server.B, "customer", vars{"name": "Elsewhere", "externalId": "c-1"})
	assert.Equal(t, ayu, shop.Do(`{ customer(externalId: "c-1") { id } }`).Data("customer.id").Str)
	editOrder(shop.Caller, order, vars{"billingAddress": with(bandung(), vars{"city": " "})}).Fails("INVALID_INPUT", "input.billingAddress.city")
}

func TestADepositLeavesTheRestDue(t *testing.T) {
	shop := sandboxShop(t)
	order := shop.Order(apitest.Line("TEA", 3))
	pay := func(amount any) *apitest.Answer {
		return call(shop.Caller, "orderMarkPaid", vars{"id": order, "amount": amount}, "id")
	}
	pay(100_000).OK()
	assert.Equal(t, `["PENDING",200000,false]`, values(shop, order, "status amountDue readyToShip"))
	pay(0).Fails("INVALID_INPUT", "amount")
	pay(200_001).Fails("INVALID_INPUT", "amount")
	pay(nil).OK()
	assert.Equal(t, `["PAID",[[100000],[200000]]]`, values(shop, order, "status payments { amount }"))
}
