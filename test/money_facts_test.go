package test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/sandbox"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// toldGateway believes its callbacks, so that a test can deliver stale ones. A real adapter looks up what is true now.
type toldGateway struct {
	sandbox.Gateway
	down        atomic.Bool
	refundsSent atomic.Int32
}

func (*toldGateway) Describe() gateway.Description { return gateway.Description{Name: "told"} }

func (*toldGateway) Channels(string) []gateway.Channel {
	return []gateway.Channel{{Method: "card", Min: 100, Max: models.MaxMoney, Step: 100, MaxLife: 48 * time.Hour, Refunds: true}}
}

func (g *toldGateway) Refund(context.Context, gateway.Account, gateway.Refund) (gateway.RefundStatus, error) {
	if g.down.Load() {
		return "", http.ErrHandlerTimeout
	}
	g.refundsSent.Add(1)
	return gateway.RefundPending, nil
}

// LookupRefund says that every refund that was sent has failed, even one that a callback has shown paid out.
func (g *toldGateway) LookupRefund(context.Context, gateway.Account, gateway.Refund) (gateway.RefundStatus, error) {
	if g.refundsSent.Load() == 0 {
		return "", gateway.ErrNotFound
	}
	return gateway.RefundFailed, nil
}

func (*toldGateway) ReadCallback(_ context.Context, _ gateway.Account, _ http.Header, body []byte) (*gateway.Notice, error) {
	notice := &gateway.Notice{}
	return notice, json.Unmarshal(body, notice)
}

// toldSale is an order of Rp 1,000 with an open request.
type toldSale struct {
	shop           *apitest.Shop
	order, request string
}

func toldShop(t *testing.T) (*apitest.Shop, *toldGateway) {
	t.Parallel()
	provider := &toldGateway{}
	shop := apitest.Start(t, apitest.Config{Options: []app.Option{app.WithGateway(provider)}}).A
	shop.Configure(vars{"code": "told_card"})
	shop.Product("TEA", 1000*rp, 10_000)
	return shop, provider
}

func newToldSale(shop *apitest.Shop) toldSale {
	order := shop.Order(apitest.Line("TEA", 1))
	return toldSale{shop, order, shop.Charge(order, "told_card")}
}

func (s toldSale) hear(facts ...gateway.State) {
	for _, fact := range facts {
		s.notify(gateway.Notice{Reference: s.request, State: &fact})
	}
}

func (s toldSale) notify(notice gateway.Notice) {
	s.shop.Server.Anonymous().Post("/callbacks/told/"+s.shop.ID, notice).Send().OK()
}

func (s toldSale) kinds() string {
	return gjson.Get(s.shop.OrderFields(s.order, "discrepancies { kind }"), "discrepancies.#.kind").Raw
}

func paidWith(amount models.Money) gateway.State {
	return gateway.State{Status: gateway.Closed, Payments: []gateway.Payment{{ID: "p", Amount: amount, Currency: "IDR"}}}
}

func disputed(paid gateway.State, amount models.Money, reinstated bool) gateway.State {
	paid.Chargebacks = []gateway.Chargeback{{ID: "c", PaymentID: "p", Amount: amount, Reinstated: reinstated}}
	return paid
}

func refunded(paid gateway.State, payout gateway.Payout) gateway.State {
	payout.ID, payout.PaymentID = "r", "p"
	paid.Payouts = []gateway.Payout{payout}
	return paid
}

func reversed(amount models.Money) gateway.State {
	state := paidWith(amount)
	state.Payments[0].Reversed = true
	return state
}

func arrangements[T any](facts []T) (all [][]T) {
	if len(facts) <= 1 {
		return [][]T{facts}
	}
	for i, first := range facts {
		for _, rest := range arrangements(slices.Delete(slices.Clone(facts), i, i+1)) {
			all = append(all, append([]T{first}, rest...))
		}
	}
	return all
}

func TestTheSameFactsEndInTheSameBalanceInAnyOrder(t *testing.T) {
	shop, _ := toldShop(t)
	exact, over, expired := paidWith(1000*rp), paidWith(1100*rp), gateway.State{Status: gateway.Expired}
	const balance = "status amountPaid amountChargedBack amountRefunded amountCredited amountDue refundDue paymentRequests { status }"
	var cash models.Money
	for _, c := range []struct {
		facts []gateway.State
		want  string
		cash  models.Money
	}{
		{[]gateway.State{exact, expired, refunded(exact, gateway.Payout{Amount: 200 * rp}), disputed(exact, 300*rp, false), disputed(exact, 300*rp, true)},
			`["PAID",100000,0,20000,20000,0,0,[["PAID"]]]`, 800},
		{[]gateway.State{exact, expired, refunded(exact, gateway.Payout{Amount: 1000 * rp}), disputed(exact, 1000*rp, false)},
			`["PENDING",0,100000,100000,100000,100000,0,[["REVERSED"]]]`, -1000},
		{[]gateway.State{over, refunded(over, gateway.Payout{Amount: 100 * rp}), disputed(over, 300*rp, false)},
			`["PENDING",80000,30000,10000,0,30000,0,[["REVERSED"]]]`, 700},
		{[]gateway.State{exact, expired, disputed(exact, 300*rp, false), reversed(1000 * rp)},
			`["PENDING",0,0,0,0,100000,0,[["REVERSED"]]]`, 0},
	} {
		for _, arrival := range arrangements(c.facts) {
			sale := newToldSale(shop)
			sale.hear(append(arrival, arrival[0], arrival[1])...)
			require.Equal(t, c.want, values(shop, sale.order, balance), "%+v", arrival)
			cash += c.cash * rp
		}
	}
	// A refund of Niaga's own is reported failed, and paid out after all.
	for _, arrival := range arrangements([]string{"failed", "paid out", "disputed"}) {
		sale := newToldSale(shop)
		sale.hear(exact)
		refund := askRefund(shop, vars{"orderId": sale.order, "amount": 200 * rp}).Data("refundCreate.id").Str
		notices := map[string]gateway.Notice{
			"failed":   {RefundReferences: []string{refund}},
			"paid out": {Reference: sale.request, State: new(refunded(exact, gateway.Payout{Reference: refund, Amount: 200 * rp}))},
			"disputed": {Reference: sale.request, State: new(disputed(exact, 300*rp, false))},
		}
		for _, fact := range slices.Concat(arrival, arrival) {
			sale.notify(notices[fact])
		}
		require.Equal(t, `["PENDING",70000,30000,20000,20000,30000,0,[["REVERSED"]],0,[["SUCCEEDED"]]]`,
			values(shop, sale.order, balance+" amountRefundPending refunds { status }"), "%v", arrival)
		failedFirst := slices.Index(arrival, "failed") < slices.Index(arrival, "paid out")
		require.Equal(t, failedFirst, strings.Contains(sale.kinds(), "FAILED_REFUND_PAID"), "%v", arrival)
		cash += 500 * rp
	}
	assert.EqualValues(t, cash, shop.Do(`{ reports { cashFlow(from: "2000-01-01", to: "2999-01-01") { net } } }`).Data("reports.cashFlow.net").Int())
	requireBooksAgree(t, shop.Server)
}

func TestAWrongAmountIsRecordedAndNeedsAttentionUntilItIsResolved(t *testing.T) {
	shop, _ := toldShop(t)
	sale := newToldSale(shop)
	sale.hear(paidWith(1001*rp), paidWith(1001*rp))
	assert.Equal(t, `["PAID",100,true,[["WRONG_AMOUNT",100100]]]`, values(shop, sale.order, "status refundDue needsAttention discrepancies { kind amount }"))
	askRefund(shop, vars{"orderId": sale.order, "amount": 100, "manualReference": "cash"}).OK()
	assert.Equal(t, []int{1, 1, 0}, []int{worklist(shop, "needsAttention"), shop.Count("discrepancies(open: true)"), shop.Server.B.Count("discrepancies")})

	resolve := vars{"id": orderPartIDs(shop, sale.order, "discrepancies")[0], "resolution": "Gave the rupiah back."}
	call(shop.Caller, "discrepancyResolve", resolve, "id").OK()
	call(shop.Caller, "discrepancyResolve", resolve, "id").Fails("INVALID_TRANSITION", "")
	sale.hear(paidWith(1001 * rp))
	assert.Equal(t, []int{0, 0}, []int{worklist(shop, "needsAttention"), shop.Count("discrepancies(open: true)")})
	assert.Subset(t, shop.EventTypes(), []string{"discrepancy.opened", "discrepancy.resolved"})
	requireBooksAgree(t, shop.Server)
}

func TestAPaymentFirstSeenReversedNeverMakesItsOrderPaid(t *testing.T) {
	shop, _ := toldShop(t)
	sale := newToldSale(shop)
	sale.hear(reversed(1000*rp), paidWith(1000*rp))
	assert.Equal(t, `[[["PENDING"]],[[100000]]]`, values(shop, sale.order, "statusHistory { status } payments { amount }"))
	assert.Equal(t, `["PAYMENT_REVERSED"]`, sale.kinds())
	assert.NotContains(t, shop.EventTypes(), "order.paid")
}

func TestARefundThatWasGivenUpOnIsRecordedWhenItIsPaidOut(t *testing.T) {
	shop, _ := toldShop(t)
	sale, paid := newToldSale(shop), paidWith(1000*rp)
	sale.hear(paid)
	refund := askRefund(shop, vars{"orderId": sale.order, "lines": units(shop, sale.order, 1)}).Data("refundCreate.id").Str
	shop.Server.Clock.Advance(25 * time.Hour)
	call(shop.Caller, "refundResolve", vars{"id": refund, "succeeded": false}, "id").OK()
	payout := gateway.Payout{Reference: refund, Amount: 1000 * rp}
	sale.hear(refunded(paid, payout), refunded(paid, payout))
	assert.Equal(t, `[100000,false,[["SUCCEEDED"]]]`, values(shop, sale.order, "amountRefunded readyToShip refunds { status }"))
	assert.Equal(t, "NOTHING_TO_REFUND", reasonOf(askRefund(shop, vars{"orderId": sale.order})))

	payout.Returned = true
	sale.hear(refunded(paid, payout), refunded(paid, payout))
	assert.Equal(t, `[100000]`, values(shop, sale.order, "refundDue"))
	assert.Equal(t, `["FAILED_REFUND_PAID","REFUND_RETURNED"]`, sale.kinds())
	assert.Equal(t, "REFUND_BY_HAND", reasonOf(askRefund(shop, vars{"orderId": sale.order})))
	requireBooksAgree(t, shop.Server)
}

func TestARefundIsNotSentAfterAChargebackOfItsMoney(t *testing.T) {
	shop, provider := toldShop(t)
	sale, paid := newToldSale(shop), paidWith(1000*rp)
	sale.hear(paid)
	provider.down.Store(true)
	refund := shop.Request(apitest.Refund, vars{"input": vars{"orderId": sale.order}})
	refund.Send().Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
	sale.hear(disputed(paid, 1000*rp, false))
	provider.down.Store(false)
	assert.Equal(t, "GATEWAY_REFUSED", refund.Send().Code())
	assert.Zero(t, provider.refundsSent.Load())
	assert.Equal(t, `[0,[["FAILED"]]]`, values(shop, sale.order, "amountRefundPending refunds { status }"))
}

func TestATotalWithSenIsRoundedUpAsPartOfTheFee(t *testing.T) {
	shop := sandboxShop(t)
	order := place(shop, vars{"items": []vars{apitest.Line("TEA", 1)}, "tax": 10_994_450})
	request := askPayment(shop, vars{"orderId": order, "channel": "sandbox_qris"}).Data("paymentRequestCreate")
	assert.Equal(t, `[11094450,50,11094500]`, request.Get("[amount,fee,total]").Raw)
	shop.SandboxPay(request.Get("id").Str)
	assert.Equal(t, `["PAID",0]`, values(shop, order, "status refundDue"))
}

func TestCheckCatchesAnAlteredChargebackOrDiscrepancy(t *testing.T) {
	shop := sandboxShop(t)
	shop.Configure(vars{"code": "sandbox_hosted"})
	order := shop.Order(apitest.Line("TEA", 1))
	askPayment(shop, vars{"orderId": order, "channel": "sandbox_hosted", "returnUrl": "javascript:alert(1)"}).Fails("INVALID_INPUT", "input.returnUrl")
	request := askPayment(shop, vars{"orderId": order, "channel": "sandbox_hosted", "returnUrl": "https://shop.example/thanks"}).Data("paymentRequestCreate.id").Str
	shop.SandboxPay(request)
	assert.Contains(t, shop.Server.Anonymous().Get(sandbox.PagePath+shop.ID+"/"+request).Send().Body, `href="https://shop.example/thanks"`)
	call(shop.Caller, "sandboxChargeback", vars{"paymentId": orderPartIDs(shop, order, "payments")[0], "amount": 300}, "id").OK()
	for _, figure := range []string{"amount_charged_back", "open_discrepancies"} {
		changeRows(t, shop.Server, fmt.Sprintf("UPDATE orders SET %s = %[1]s + 1", figure))
		assert.Contains(t, differencesInBooks(t, shop.Server), figure+" is ")
		changeRows(t, shop.Server, fmt.Sprintf("UPDATE orders SET %s = %[1]s - 1", figure))
	}
	requireBooksAgree(t, shop.Server)
	_, err := shop.Server.SQL().Exec("DELETE FROM chargebacks")
	assert.ErrorContains(t, err, "append-only")
}
