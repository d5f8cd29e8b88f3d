package test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func worklist(shop *apitest.Shop, filter string) int {
	return shop.Count("orders(filter: {" + filter + ": true})")
}

func refundUnits(shop *apitest.Shop, order string, restock bool, quantities ...int) *apitest.Answer {
	return askRefund(shop, vars{"orderId": order, "lines": units(shop, order, quantities...), "restock": restock, "manualReference": "cash"})
}

func TestAnOrderShipsInParcelsAndIsFoundByEach(t *testing.T) {
	shop := sandboxShop(t)
	shop.Product("POT", 300_000, 5)
	order := shop.Order(apitest.Line("TEA", 3), apitest.Line("POT", 1))
	send := func(tracking string, lines any) *apitest.Answer {
		return tryCreate(shop, "shipment", vars{"orderId": order, "lines": lines, "carrier": "JNE", "trackingNumber": tracking})
	}
	send("EARLY", nil).Fails("INVALID_TRANSITION", "")
	shop.Move(order, "orderMarkPaid")
	send("NONE", []vars{}).Fails("INVALID_INPUT", "input.lines")
	two := units(shop, order, 2)
	assert.Equal(t, map[string]int{"": 1, "INVALID_INPUT": 1}, apitest.CountCodes(apitest.Together(2, func(int) *apitest.Answer { return send("FIRST1", two) })))
	assert.Equal(t, "PARTLY_SHIPPED", reasonOf(tryOrderMove(shop.Caller, "orderCancel", order)))
	refundUnits(shop, order, true, 0, 1).OK()
	assert.Equal(t, `["PAID",true]`, values(shop, order, "status readyToShip"))

	update(shop, "shipment", send("TYPO", nil).Data("it.id").Str, vars{"trackingNumber": "SECOND2"}).OK()
	assert.Equal(t, `["SHIPPED","SECOND2",[[3,0],[0,1]],[[[[2]]],[[[1]]]]]`,
		values(shop, order, "status trackingNumber items { quantityShipped quantityDropped } shipments { lines { quantity } }"))
	for search, found := range map[string]int{"first1": 1, "second2": 1, "typo": 0} {
		assert.Equal(t, found, shop.Count(fmt.Sprintf("orders(filter: {search: %q})", search)), search)
	}
	assert.Subset(t, shop.EventTypes(), []string{"shipment.created", "shipment.updated", "order.shipped"})
	requireBooksAgree(t, shop.Server)
}

func TestAFullyRefundedOrderCannotShip(t *testing.T) {
	shop := sandboxShop(t)
	byLines, byAmount := discountedPaidOrder(shop, 0, apitest.Line("TEA", 2)), discountedPaidOrder(shop, 0, apitest.Line("TEA", 2))
	assert.Equal(t, 2, worklist(shop, "readyToShip"))
	askRefund(shop, vars{"orderId": byLines, "lines": []vars{}, "manualReference": "cash"}).Fails("INVALID_INPUT", "input.lines")
	refundUnits(shop, byLines, true, 2).OK()
	assert.EqualValues(t, 100, askRefund(shop, vars{"orderId": byAmount, "lines": []vars{}, "amount": 100, "manualReference": "cash"}).Data("refundCreate.amount").Int())
	askRefund(shop, vars{"orderId": byAmount, "manualReference": "cash"}).OK()
	for _, order := range []string{byLines, byAmount} {
		tryOrderMove(shop.Caller, "orderShip", order).Fails("INVALID_TRANSITION", "")
	}
	assert.Zero(t, worklist(shop, "readyToShip")+worklist(shop, "needsAttention"))
}

func TestCashOnDeliveryIsCollectedOrComesBack(t *testing.T) {
	shop := sandboxShop(t)
	input := vars{"items": []vars{apitest.Line("TEA", 2)}, "cashOnDelivery": true, "shipping": 15_000}
	collected, refused := place(shop, input), place(shop, input)
	assert.Equal(t, 2, worklist(shop, "readyToShip"))
	shop.Move(collected, "orderShip")
	shop.Move(refused, "orderShip")
	const balance = "status amountDue amountWaived refundDue needsAttention"
	assert.Equal(t, `["SHIPPED",215000,0,0,false]`, values(shop, collected, balance))
	assert.Equal(t, 2, worklist(shop, "cashToCollect"))

	shop.Move(collected, "orderMarkPaid", "orderComplete")
	assert.Contains(t, shop.EventTypes(), "order.paid")
	create(shop, "return", vars{"orderId": refused, "lines": units(shop, refused, 1)})
	assert.Equal(t, `["SHIPPED",115000,100000,0,false]`, values(shop, refused, balance))
	create(shop, "return", vars{"orderId": refused, "lines": units(shop, refused, 1)})
	assert.Equal(t, `["SHIPPED",0,215000,0,false]`, values(shop, refused, balance))
	assert.Equal(t, []int{0, 8}, []int{worklist(shop, "cashToCollect"), shop.Stock("TEA")})
	assert.EqualValues(t, 200_000, shop.Do(`{ reports { topProducts { netRevenue } } }`).Data("reports.topProducts.0.netRevenue").Int())
	requireBooksAgree(t, shop.Server)
}

func TestGoodsAndMoneyGoBackApartAndAUnitIsRestockedOnce(t *testing.T) {
	shop := sandboxShop(t)
	shop.Product("SAMPLE", 0, 10)
	free := shop.Order(apitest.Line("SAMPLE", 10))
	tryCreate(shop, "return", vars{"orderId": free, "lines": units(shop, free, 10)}).Fails("INVALID_TRANSITION", "")
	shop.Move(free, "orderShip")
	create(shop, "return", vars{"orderId": free, "lines": units(shop, free, 10)})
	assert.Equal(t, 10, shop.Stock("SAMPLE"))

	order := discountedPaidOrder(shop, 0, apitest.Line("TEA", 4))
	shop.Move(order, "orderShip")
	back := func(restock bool) *apitest.Answer {
		return tryCreate(shop, "return", vars{"orderId": order, "lines": units(shop, order, 1), "restock": restock})
	}
	refund := func(restock bool) *apitest.Answer { return refundUnits(shop, order, restock, 1) }
	for i, step := range []struct {
		do      func(bool) *apitest.Answer
		restock bool
		stock   int
	}{{refund, false, 6}, {back, true, 7}, {refund, true, 8}, {back, true, 8}, {back, true, 9}, {refund, true, 9}, {back, false, 9}} {
		step.do(step.restock).OK()
		assert.Equal(t, step.stock, shop.Stock("TEA"), "step %d", i)
	}
	back(true).Fails("INVALID_INPUT", "input.lines.0.quantity")
	assert.Equal(t, `[300000,0]`, values(shop, order, "amountRefunded refundDue"))
	requireBooksAgree(t, shop.Server)
}

func TestARefundOfLinesTakesWhatIsLeftAndLeavesAnOverpaymentDue(t *testing.T) {
	shop := sandboxShop(t)
	shop.Product("POT", 19_999*rp, 1)
	order := discountedPaidOrder(shop, 0, apitest.Line("POT", 1))
	askRefund(shop, vars{"orderId": order, "amount": 2_000 * rp, "manualReference": "cash"}).OK()
	assert.EqualValues(t, 17_999*rp, refundUnits(shop, order, true, 1).Data("refundCreate.amount").Int())
	assert.Equal(t, 1, shop.Stock("POT"))

	overpaid := shop.Order(apitest.Line("TEA", 10))
	call(shop.Caller, "sandboxPay", vars{"paymentRequestId": shop.Charge(overpaid, "sandbox_qris"), "amount": 1_300_000}, "id").OK()
	refundUnits(shop, overpaid, false, 3).OK()
	assert.Equal(t, `[300000,300000]`, values(shop, overpaid, "refundDue amountCredited"))
	requireBooksAgree(t, shop.Server)
}

func TestAnOrderWithNothingToSendCompletesOncePaid(t *testing.T) {
	shop := sandboxShop(t)
	create(shop, "product", vars{"sku": "CLASS", "name": "Class", "price": 100, "stock": nil, "requiresShipping": false})
	alone, mixed := shop.Order(apitest.Line("CLASS", 1)), discountedPaidOrder(shop, 0, apitest.Line("CLASS", 1), apitest.Line("TEA", 1))
	tryOrderMove(shop.Caller, "orderComplete", alone).Fails("INVALID_TRANSITION", "")
	tryOrderMove(shop.Caller, "orderComplete", mixed).Fails("INVALID_TRANSITION", "")
	shop.Move(alone, "orderMarkPaid")
	assert.Equal(t, 1, worklist(shop, "readyToShip"))
	shop.Move(alone, "orderComplete")
	shop.Move(mixed, "orderShip")
	assert.Equal(t, `[[[[[1]]]]]`, values(shop, mixed, "shipments { lines { quantity } }"))
	requireBooksAgree(t, shop.Server)
}

func TestTheRestOfAPartlyShippedOrderCanBeGivenUp(t *testing.T) {
	shop := sandboxShop(t)
	member := shop.KeyWith(models.RoleMember)
	partlyShipped := func(more vars, paid int) string {
		order := place(shop, with(vars{"items": []vars{apitest.Line("TEA", 2)}, "shipping": 15_000}, more))
		if paid > 0 {
			call(shop.Caller, "orderMarkPaid", vars{"id": order, "amount": paid}, "id").OK()
		}
		create(shop, "shipment", vars{"orderId": order, "lines": units(shop, order, 1)})
		return order
	}
	giveUp := func(caller apitest.Caller, order string) *apitest.Answer {
		return call(caller, "returnCreate", vars{"input": vars{"orderId": order, "lines": units(shop, order, 1), "unsent": true}}, "id")
	}
	const outcome = "status amountDue refundDue readyToShip"

	refused := partlyShipped(vars{"cashOnDelivery": true}, 0)
	create(shop, "return", vars{"orderId": refused, "lines": units(shop, refused, 1)})
	giveUp(member, refused).OK()
	assert.Equal(t, `["SHIPPED",0,0,false]`, values(shop, refused, outcome))
	assert.Equal(t, 10, shop.Stock("TEA"))
	giveUp(member, refused).Fails("INVALID_INPUT", "input.lines.0.quantity")

	deposited := partlyShipped(vars{"cashOnDelivery": true}, 50_000)
	assert.Equal(t, "UNITS_UNPAID", reasonOf(askRefund(shop, vars{"orderId": deposited, "lines": units(shop, deposited, 1), "amount": 50_000, "manualReference": "cash"})))
	giveUp(member, deposited).OK()
	assert.Equal(t, `["SHIPPED",65000,0,false]`, values(shop, deposited, outcome))

	paid := partlyShipped(nil, 215_000)
	giveUp(member, paid).Fails("FORBIDDEN", "")
	giveUp(shop.Caller, paid).OK()
	assert.Equal(t, `["SHIPPED",0,100000,false]`, values(shop, paid, outcome))

	refunded := partlyShipped(nil, 215_000)
	askRefund(shop, vars{"orderId": refunded, "manualReference": "cash"}).OK()
	giveUp(member, refunded).OK()
	assert.Equal(t, `["SHIPPED",0,0,false]`, values(shop, refunded, outcome))

	reversed := partlyShipped(nil, 215_000)
	shop.Do(reversePayment, vars{"id": orderPartIDs(shop, reversed, "payments")[0]}).OK()
	assert.Equal(t, `["PENDING",true]`, values(shop, reversed, "status needsAttention"))
	assert.Equal(t, 5, shop.Stock("TEA"))
	requireBooksAgree(t, shop.Server)
}
