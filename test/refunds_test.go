package test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func askRefund(shop *apitest.Shop, input apitest.Vars) *apitest.Answer {
	return shop.Do(apitest.Refund, apitest.Vars{"input": input})
}

func refundOfUnits(order, item string, quantity int) apitest.Vars {
	return apitest.Vars{"orderId": order, "manualReference": "cash", "lines": []apitest.Vars{{"itemId": item, "quantity": quantity}}}
}

func discountedPaidOrder(shop *apitest.Shop, discount int, lines ...apitest.Vars) string {
	order := shop.Do(apitest.PlaceOrder, apitest.Vars{"input": apitest.Vars{"items": lines, "discount": discount}}).Data("orderCreate.id").Str
	shop.Move(order, "orderMarkPaid")
	return order
}

func TestRefundsAtOnceNeverPassWhatWasPaid(t *testing.T) {
	shop := sandboxShop(t)
	order := shop.Order(apitest.Line("TEA", 5))
	shop.SandboxPay(shop.Charge(order, "sandbox_qris"))
	askRefund(shop, apitest.Vars{"orderId": order, "amount": 100_000}).OK()
	answers := apitest.Together(2, func(int) *apitest.Answer { return askRefund(shop, apitest.Vars{"orderId": order, "amount": 300_000}) })
	require.Equal(t, map[string]int{"": 1, "INVALID_INPUT": 1}, apitest.CountCodes(answers))
	require.EqualValues(t, 100_000, askRefund(shop, apitest.Vars{"orderId": order}).Data("refundCreate.amount").Int())
	askRefund(shop, apitest.Vars{"orderId": order}).Fails("INVALID_INPUT", "input.amount")
	require.Equal(t, orderBalance{status: "PAID", paid: 500_000, refunded: 500_000, credited: 500_000}, balanceOf(shop, order))
}

func TestRefundOfALineBearsItsShareOfTheDiscount(t *testing.T) {
	shop := sandboxShop(t)
	shop.Product("POT", 300_000, 1)
	order := discountedPaidOrder(shop, 40_000, apitest.Line("TEA", 1), apitest.Line("POT", 1))
	input := refundOfUnits(order, orderPartIDs(shop, order, "items")[0], 1)
	quote := shop.Do(`query($input: RefundInput!) { refundQuote(input: $input) { amount } }`, apitest.Vars{"input": input})
	require.EqualValues(t, 90_000, quote.Data("refundQuote.amount").Int())
	require.EqualValues(t, 90_000, askRefund(shop, input).Data("refundCreate.amount").Int())
	askRefund(shop, input).Fails("INVALID_INPUT", "input.lines.0.quantity")
	require.Equal(t, 9, shop.Stock("TEA"))
}

func TestRefundWithRestockThenCancelReturnsEachUnitOnce(t *testing.T) {
	shop := sandboxShop(t)
	order := discountedPaidOrder(shop, 0, apitest.Line("TEA", 3))
	input := refundOfUnits(order, orderPartIDs(shop, order, "items")[0], 1)
	input["restock"] = true
	askRefund(shop, input).OK()
	require.Equal(t, 8, shop.Stock("TEA"))
	shop.Move(order, "orderCancel")
	require.Equal(t, 10, shop.Stock("TEA"))
	askRefund(shop, input).OK()
	require.Equal(t, 10, shop.Stock("TEA"))
	require.Equal(t, orderBalance{status: "CANCELLED", paid: 300_000, refunded: 200_000, credited: 100_000, refundDue: 100_000}, balanceOf(shop, order))
}

func TestRefundsRefuseWhatCannotBeSent(t *testing.T) {
	shop := sandboxShop(t)
	byQR, byTransfer := shop.Order(apitest.Line("TEA", 1)), shop.Order(apitest.Line("TEA", 1))
	shop.SandboxPay(shop.Charge(byQR, "sandbox_qris"))
	shop.SandboxPay(shop.Charge(byTransfer, "sandbox_va"))
	for field, inputs := range map[string][]apitest.Vars{
		"orderId":         {{}},
		"amount":          {{"orderId": byQR, "amount": 0}, {"orderId": byQR, "amount": 150}, {"orderId": byQR, "amount": 100_100}},
		"restock":         {{"orderId": byQR, "restock": true}},
		"manualReference": {{"orderId": byTransfer}, {"orderId": byTransfer, "manualReference": " "}},
	} {
		for _, input := range inputs {
			askRefund(shop, input).Fails("INVALID_INPUT", "input."+field)
		}
	}
	askRefund(shop, apitest.Vars{"orderId": byQR, "paymentId": orderPartIDs(shop, byTransfer, "payments")[0]}).Fails("NOT_FOUND", "input.paymentId")
	askRefund(shop, refundOfUnits(byQR, orderPartIDs(shop, byTransfer, "items")[0], 1)).Fails("NOT_FOUND", "input.lines.0.itemId")
	require.Zero(t, shop.Count("refunds"))
}

func TestRefundOfAStandAlonePaymentKeepsTheFee(t *testing.T) {
	shop := sandboxShop(t)
	shop.Configure(apitest.Vars{"code": "sandbox_qris", "flatFee": 700})
	request := askPayment(shop, apitest.Vars{"channel": "sandbox_qris", "amount": 5000}).Data("paymentRequestCreate.id").Str
	shop.SandboxPay(request)
	input := apitest.Vars{"paymentId": paymentRequestField(shop, request, "payments { id }").Get("0.id").Str, "externalId": "back-1"}
	refund := shop.Request(apitest.Refund, apitest.Vars{"input": input})
	require.EqualValues(t, 5000, refund.Send().Data("refundCreate.amount").Int())
	require.True(t, refund.Send().Replayed())
	askRefund(shop, input).Fails("ALREADY_EXISTS", "input.externalId")
	delete(input, "externalId")
	askRefund(shop, input).Fails("INVALID_INPUT", "input.amount")
	require.Len(t, eventsOfType(shop, "refund.succeeded"), 1)
}

func TestRefundsOfEveryUnitAddUpToWhatWasCharged(t *testing.T) {
	shop, random := sandboxShop(t), rand.New(rand.NewPCG(5, 1))
	shop.Product("A", 3331, 100)
	shop.Product("B", 10_007, 100)
	for range 8 {
		left := []int{1 + random.IntN(4), 1 + random.IntN(4)}
		subtotal := left[0]*3331 + left[1]*10_007
		discount := random.IntN(subtotal * 9 / 10)
		order := discountedPaidOrder(shop, discount, apitest.Line("A", left[0]), apitest.Line("B", left[1]))
		items, sum := orderPartIDs(shop, order, "items"), int64(0)
		for left[0]+left[1] > 0 {
			if line := random.IntN(2); left[line] > 0 {
				units := 1 + random.IntN(left[line])
				left[line] -= units
				sum += askRefund(shop, refundOfUnits(order, items[line], units)).Data("refundCreate.amount").Int()
			}
		}
		require.EqualValues(t, subtotal-discount, sum)
	}
}

func TestRefundsAndPaymentsInAnyOrderFollowTheBalanceFormulas(t *testing.T) {
	shop, random := sandboxShop(t), rand.New(rand.NewPCG(5, 2))
	for range 6 {
		order := shop.Order(apitest.Line("TEA", 1))
		request, want := shop.Charge(order, "sandbox_va"), orderBalance{status: "PENDING"}
		var payments []int64
		for step := range 16 {
			switch move, held := random.IntN(10), want.paid-want.refunded; {
			case move < 3 && held > 0:
				amount := 1 + random.Int64N(held)
				askRefund(shop, apitest.Vars{"orderId": order, "amount": amount, "manualReference": "cash"}).OK()
				want.refunded, want.credited = want.refunded+amount, want.credited+max(0, amount-want.refundDue)
			case move < 5 && len(payments) > 0:
				if i := random.IntN(len(payments)); payments[i] > 0 {
					shop.Do(reversePayment, apitest.Vars{"id": orderPartIDs(shop, order, "payments")[i]}).OK()
					want.paid, payments[i] = want.paid-payments[i], 0
				}
			case move == 5 && step > 7 && want.status != "CANCELLED":
				shop.Move(order, "orderCancel")
				want.status = "CANCELLED"
			default:
				amount := 1 + random.Int64N(70_000)
				sandboxPayPart(shop, request, amount)
				want.paid, payments = want.paid+amount, append(payments, amount)
			}
			want.derive(100_000)
			require.Equal(t, want, balanceOf(shop, order), "step %d", step)
		}
	}
}

func (b *orderBalance) derive(total int64) {
	owed, held := total-b.credited, b.paid-b.refunded
	switch {
	case b.status == "CANCELLED":
		owed = 0
	case held >= owed:
		b.status = "PAID"
	default:
		b.status = "PENDING"
	}
	b.due, b.refundDue = max(0, owed-held), max(0, held-owed)
}

func TestRefundsOfDiscountedLinesComeToWholeRupiah(t *testing.T) {
	shop := sandboxShop(t)
	shop.Product("POT", 200_000, 3)
	input := apitest.Vars{"items": []apitest.Vars{apitest.Line("TEA", 1), apitest.Line("POT", 3)}, "discount": 10_000}
	order := shop.Do(apitest.PlaceOrder, apitest.Vars{"input": input}).Data("orderCreate.id").Str
	shop.SandboxPay(shop.Charge(order, "sandbox_qris"))
	items := orderPartIDs(shop, order, "items")
	var amounts []int64
	for _, item := range []string{items[0], items[1], items[1], items[1]} {
		refund := askRefund(shop, apitest.Vars{"orderId": order, "lines": []apitest.Vars{{"itemId": item, "quantity": 1}}})
		amounts = append(amounts, refund.Data("refundCreate.amount").Int())
	}
	require.Equal(t, []int64{98_600, 197_100, 197_100, 197_200}, amounts)
}
