package test

import (
	"cmp"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func payRequest(guest apitest.Caller, token, channel string) *apitest.Request {
	return shopRequest(guest, "pay", vars{"token": token, "channel": channel})
}

func openRequestIDs(shop *apitest.Shop) any {
	return shop.Do(`{ paymentRequests(status: PENDING) { nodes { id } } }`).Data("paymentRequests.nodes.#.id").Value()
}

func TestABuyersLinkLeavesOneRequestOpen(t *testing.T) {
	shop := startStall(t)
	guest := shop.Guest(1)
	token := shop.buy(guest)
	order := shop.newestOrder()
	pay := func(channel string) *apitest.Answer { return payRequest(guest, token, channel).Send() }

	first := pay("sandbox_va").Data("pay")
	assert.Equal(t, shop.follow(token).Get("expiresAt").Str, first.Get("expiresAt").Str)
	assert.Equal(t, first.Raw, payRequest(shop.Guest(2), token, "sandbox_va").Send().Data("pay").Raw)
	pay("none").Fails("INVALID_CHANNEL", "channel")
	pay("xendit_qris").Fails("INVALID_CHANNEL", "channel")
	assert.Equal(t, []any{first.Get("id").Str}, openRequestIDs(shop.Shop))

	shop.Charge(order, "sandbox_va")
	second := pay("sandbox_qris").Data("pay.id").Str
	assert.Equal(t, []any{second}, openRequestIDs(shop.Shop), "the staff's is cancelled too")
	for i := range 7 {
		pay([]string{"sandbox_va", "sandbox_qris"}[i%2]).OK()
	}
	requireThrottled(t, pay("sandbox_qris"), "TOO_MANY_PAYMENT_TRIES")
	assert.Equal(t, []any{pay("sandbox_va").Data("pay.id").Str}, openRequestIDs(shop.Shop))

	shop.Move(order, "orderMarkPaid")
	assert.Equal(t, "null", shop.follow(token).Get("payment").Raw, "the account that is still open is not shown")
	assert.Equal(t, "NOTHING_DUE", reasonOf(pay("sandbox_va").Fails("INVALID_TRANSITION", "token")))
	payRequest(openStall(shop.Server.B, "TEA").Guest(1), token, "sandbox_va").Send().Fails("NOT_FOUND", "token")
	token = tryCheckout(guest, with(shop.purchase(1), vars{"cashOnDelivery": true})).Data("checkout.token").Str
	assert.Equal(t, "PAID_ON_DELIVERY", reasonOf(pay("sandbox_va")))
}

func TestPayingManyTimesAtOnceLeavesOneRequestOpen(t *testing.T) {
	shop := startStall(t)
	guest, replicas := shop.Guest(1), []*apitest.Server{shop.Server, shop.Server.Serve()}
	token := shop.buy(guest)
	rush := func(channels ...string) []*apitest.Answer {
		return apitest.Together(8, func(i int) *apitest.Answer {
			return sendUntilKeyIsFree(t, payRequest(guest.At(replicas[i/4]), token, channels[i%len(channels)]))
		})
	}
	for _, answer := range rush("sandbox_va") {
		assert.Equal(t, []any{answer.Data("pay.id").Str}, openRequestIDs(shop.Shop))
	}
	assert.Equal(t, 1, shop.Count("paymentRequests"))
	for _, answer := range rush("sandbox_qris", "sandbox_va") {
		assert.Contains(t, []string{"", "REQUEST_CLOSED"}, cmp.Or(reasonOf(answer), answer.Code()), answer.Body)
	}
	assert.Equal(t, []any{shop.follow(token).Get("payment.id").Str}, openRequestIDs(shop.Shop))
	requireBooksAgree(t, shop.Server)
}

// asBuyer returns a guest who has the link of the sale's order, while the storefront is off.
func (s *gatewaySale) asBuyer() (guest apitest.Caller, token string) {
	token = tokenIn(linkOf(s.shop, s.order))
	return s.shop.Stranger(1).Admitted(vars{"shop": s.shop.Slug, "token": token}), token
}

func TestABuyerPaysAfterAGatewaysRefusalAndALostAnswer(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		guest, token := sale.asBuyer()
		request := payRequest(guest, token, sale.channel)
		sale.provider.RefuseNext()
		refusal := request.Send().Fails("GATEWAY_REFUSED", "")
		assert.Equal(t, "CHANNEL_REFUSED", reasonOf(refusal))
		assert.NotContains(t, refusal.Body, sale.shop.Do(`{ paymentRequests { nodes { failureReason } } }`).Data("paymentRequests.nodes.0.failureReason").Str)

		sale.provider.LoseNextAnswer()
		request.Send().Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
		assert.Equal(t, "null", askShop(guest, "order", vars{"token": token}).Data("order.payment").Raw)
		afterReload, _ := sale.asBuyer()
		id := sendUntilKeyIsFree(t, payRequest(afterReload, token, sale.channel)).Data("pay.id").Str
		assert.Equal(t, id, request.Send().Data("pay.id").Str)
		assert.Equal(t, 1, sale.provider.Charges())

		askShop(guest, "sandboxPay", vars{"token": token})
		require.Equal(t, "PENDING", sale.balance().status, "only the sandbox's channels can be paid by saying so")
		sale.deliver(sale.provider.Pay(id)).OK()
		assert.Equal(t, "PAID", askShop(guest, "order", vars{"token": token}).Data("order.status").Str)
		assert.NotContains(t, sale.shop.Server.Log.String(), token)
	})
}

func TestABuyerIsNotToldToPayARequestThatWasCancelledMeanwhile(t *testing.T) {
	sale := newGatewaySale(t, "xendit")
	sale.shop.Configure(vars{"code": "sandbox_va"})
	guest, token := sale.asBuyer()
	finish := sale.stall(t, payRequest(guest, token, sale.channel))
	chosenLast := payRequest(guest, token, "sandbox_va").Send().Data("pay.id").Str
	assert.Equal(t, "REQUEST_CLOSED", reasonOf(finish()))
	assert.Equal(t, []any{chosenLast}, openRequestIDs(sale.shop))

	sale.shop.Server.Clock.Advance(25 * time.Hour)
	guest, _ = sale.asBuyer()
	assert.NotEqual(t, chosenLast, payRequest(guest, token, "sandbox_va").Send().Data("pay.id").Str, "one that has expired is not given again")
}
