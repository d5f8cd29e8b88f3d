package test

import (
	"context"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestGatewayIsSentWholeRupiah(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		askPayment(sale.shop, apitest.Vars{"channel": sale.channel, "amount": gatewaySaleTotal + 50}).OK()
		sale.deliver(sale.provider.Pay(sale.charge())).OK()
		require.Equal(t, []int64{55_001, 55_000}, sale.provider.Amounts())
		require.Equal(t, orderBalance{status: "PAID", paid: gatewaySaleTotal}, sale.balance())
		require.EqualValues(t, gatewaySaleTotal, eventsOfType(sale.shop, "payment_request.paid")[0].Get("amountReceived").Int())
	})
}

func TestGatewayThatStallsHoldsUpNothingElse(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		request := sale.request()
		finish := sale.stall(t, request)
		require.Equal(t, "IDEMPOTENCY_KEY_IN_USE", request.Send().Code())
		sale.shop.Order(apitest.Line("TEA", 1))
		first := finish().Data("paymentRequestCreate")
		require.Equal(t, first.Raw, request.Send().Data("paymentRequestCreate").Raw)
		require.Equal(t, []string{first.Get("id").Str}, sale.provider.References())
	})
}

func TestGatewayAnswerThatWasLostIsFoundByARetry(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		sale.provider.LoseNextAnswer()
		request := sale.request()
		request.Send().Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
		sale.request().Send().Fails("ALREADY_EXISTS", "input.externalId")
		found := request.Send().Data("paymentRequestCreate")
		require.NotEmpty(t, found.Get("qrString").Str+found.Get("paymentUrl").Str)
		require.Equal(t, 1, sale.provider.Charges())
	})
}

func TestGatewayAnswerThatWasLostIsFoundByTheJob(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		sale.provider.LoseNextAnswer()
		request := sale.request()
		require.Equal(t, "UNAVAILABLE", request.Send().Code())
		sale.shop.Server.Clock.Advance(time.Minute)
		apitest.Eventually(t, "the job finds the charge", func() bool { return len(eventsOfType(sale.shop, "payment_request.created")) == 1 })
		require.Equal(t, []string{request.Send().Data("paymentRequestCreate.id").Str}, sale.provider.References())
	})
}

func TestGatewayKeyThatIsUnresolvedOutlivesADay(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		sale.provider.LoseNextAnswer()
		request := sale.request()
		require.Equal(t, "UNAVAILABLE", request.Send().Code())
		sale.shop.Server.Stop()
		sale.shop.Server.Clock.Advance(48 * time.Hour)
		request.Server = sale.shop.Server.Serve(sale.config)
		require.Equal(t, []string{sendUntilKeyIsFree(t, request).Data("paymentRequestCreate.id").Str}, sale.provider.References())
	})
}

func sendUntilKeyIsFree(t *testing.T, request *apitest.Request) (answer *apitest.Answer) {
	apitest.Eventually(t, "the key is free", func() bool {
		answer = request.Send()
		return answer.Code() != "IDEMPOTENCY_KEY_IN_USE"
	})
	return answer
}

func TestGatewayCallCutByAKillLeavesOneCharge(t *testing.T) {
	sale := newGatewaySale(t, "xendit")
	process := sale.shop.Server.Spawn(sale.config.Flags...)
	request := sale.request()
	request.Server = process.Server
	finish := sale.stall(t, request)
	require.Error(t, process.End(syscall.SIGKILL))
	require.Zero(t, finish().Status)
	request.Server = sale.shop.Server
	request.Server.Clock.Advance(time.Minute)
	require.Equal(t, []string{sendUntilKeyIsFree(t, request).Data("paymentRequestCreate.id").Str}, sale.provider.References())
}

func TestGatewayRefusalFreesTheKeyAndTheExternalID(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		sale.provider.RefuseNext()
		request := sale.request()
		require.Equal(t, "GATEWAY_REFUSED", request.Send().Code())
		require.Equal(t, "PENDING", request.Send().Data("paymentRequestCreate.status").Str)
		require.Equal(t, 1, sale.shop.Count("paymentRequests(status: FAILED)"))
		require.Equal(t, 1, sale.provider.Charges())
	})
}

func TestGatewayRefundIsReservedUntilItEnds(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		sale.deliver(sale.provider.Pay(sale.charge())).OK()
		input := refundOfUnits(sale.order, orderPartIDs(sale.shop, sale.order, "items")[0], 1)
		input["manualReference"], input["restock"], input["externalId"] = nil, true, "back-1"
		sale.provider.RefuseNext()
		refund := sale.shop.Request(apitest.Refund, apitest.Vars{"input": input})
		require.Equal(t, "GATEWAY_REFUSED", refund.Send().Code())
		sale.provider.LoseNextAnswer()
		require.Equal(t, "UNAVAILABLE", refund.Send().Code())
		id := refund.Send().Data("refundCreate.id").Str
		require.Equal(t, orderBalance{status: "PAID", paid: gatewaySaleTotal, pending: gatewaySaleTotal}, sale.balance())
		askRefund(sale.shop, apitest.Vars{"orderId": sale.order, "amount": 100, "manualReference": "cash"}).Fails("INVALID_INPUT", "input.amount")
		require.Equal(t, 9, sale.shop.Stock("TEA"))

		for range 2 {
			sale.deliver(sale.provider.SettleRefund(id)).OK()
		}
		require.Equal(t, orderBalance{status: "PAID", paid: gatewaySaleTotal, refunded: gatewaySaleTotal, credited: gatewaySaleTotal}, sale.balance())
		require.Equal(t, 10, sale.shop.Stock("TEA"))
		require.Equal(t, []int64{55_000}, sale.provider.RefundAmounts())
	})
}

func TestGatewayRefundThatFailsCanBeMadeAgain(t *testing.T) {
	sale := newGatewaySale(t, "xendit")
	sale.deliver(sale.provider.Pay(sale.charge())).OK()
	input := apitest.Vars{"orderId": sale.order, "externalId": "back-1"}
	sale.deliver(sale.provider.FailRefund(askRefund(sale.shop, input).Data("refundCreate.id").Str)).OK()
	require.Equal(t, orderBalance{status: "PAID", paid: gatewaySaleTotal}, sale.balance())
	require.Len(t, eventsOfType(sale.shop, "refund.failed"), 1)
	sale.provider.SettleRefund(askRefund(sale.shop, input).Data("refundCreate.id").Str)
	sale.shop.Server.Clock.Advance(time.Minute)
	apitest.Eventually(t, "a poll finds the refund", func() bool { return sale.balance().refunded == gatewaySaleTotal })
}

func TestGatewayCredentialsAreNeverShown(t *testing.T) {
	onEachGateway(t, func(t *testing.T, sale *gatewaySale) {
		sale.provider.RefuseNext()
		seen := sale.request().Send().Body
		sale.provider.LoseNextAnswer()
		seen += sale.request().Send().Body
		sale.deliver(sale.provider.Pay(sale.provider.References()[0])).OK()
		seen += sale.shop.Do(`{ paymentChannels { credentialNames callbackUrl } paymentRequests { nodes { failureReason } }
			events { nodes { data } } auditLog(first: 100) { nodes { action before after } } }`).OK().Raw
		require.Contains(t, seen, "gateway_account.created")
		var stored []byte
		require.NoError(t, sale.shop.Server.SQL().QueryRowContext(t.Context(), "SELECT sealed_credentials FROM gateway_accounts").Scan(&stored))
		for _, secret := range sale.provider.Credentials() {
			require.NotContains(t, seen+sale.shop.Server.Log.String()+string(stored), secret)
		}
	})
}

// kioskGateway takes cash at a counter, and reports a payment of the reference in a callback's body.
type kioskGateway struct{ gateway.Gateway }

func (kioskGateway) Describe() gateway.Description {
	return gateway.Description{Name: "kiosk", Credentials: []string{"pin"}}
}

func (kioskGateway) Channels(string) []gateway.Channel {
	return []gateway.Channel{{Method: "counter", Min: 1, Max: 1000, MaxLife: time.Hour}}
}

func (kioskGateway) Create(_ context.Context, _ gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	return &gateway.State{GatewayID: charge.Reference, Status: gateway.Open, VANumber: "42"}, nil
}

func (kioskGateway) Lookup(context.Context, gateway.Account, gateway.Charge) (*gateway.State, error) {
	return &gateway.State{Status: gateway.Open}, nil
}

func (kioskGateway) ReadCallback(_ context.Context, account gateway.Account, header http.Header, body []byte) (*gateway.Notice, error) {
	if header.Get("Pin") != account.Credentials["pin"] {
		return nil, gateway.ErrNotAuthentic
	}
	return &gateway.Notice{Reference: string(body), State: &gateway.State{Payments: []gateway.Payment{{ID: "till-1", Amount: 500, Currency: "IDR"}}}}, nil
}

func TestGatewayFromOutsideSettlesOnlyItsOwnRequests(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t, startProviders(t).config(), apitest.Config{Options: []app.Option{app.WithGateway(kioskGateway{})}}).A
	shop.Configure(apitest.Vars{"code": "kiosk_counter", "credentials": []apitest.Vars{{"name": "pin", "value": "2468"}}})
	shop.Configure(apitest.Vars{"code": "sandbox_va"})
	for channel, status := range map[string]string{"kiosk_counter": "PAID", "sandbox_va": "PENDING"} {
		id := askPayment(shop, apitest.Vars{"channel": channel, "amount": 500}).Data("paymentRequestCreate.id").Str
		callback := shop.Server.Anonymous().Post("/callbacks/kiosk/"+shop.ID, nil)
		callback.Body, callback.Header["Pin"] = []byte(id), []string{"2468"}
		callback.Send().OK()
		require.Equal(t, status, paymentRequestField(shop, id, "status").Str)
	}
}
