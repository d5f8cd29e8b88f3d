package xendit_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit/xendittest"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

func newTrial(t testing.TB) *fake.Trial {
	server := xendittest.New(t)
	return fake.NewTrial(server, xendit.New(server.URL()), "")
}

func TestXenditConforms(t *testing.T) {
	t.Parallel()
	gatewaytest.Run(t, "IDR", func(t *testing.T) (gateway.Gateway, gatewaytest.Provider) {
		trial := newTrial(t)
		return trial.Gateway, trial.Server
	})
}

func TestOnlyADefiniteNoIsARefusal(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	key := trial.Credentials()["secretKey"]
	for _, answer := range []struct {
		status  int
		code    string
		refused bool
	}{
		{400, "API_VALIDATION_ERROR", true}, {400, "INSUFFICIENT_BALANCE", true}, {401, "", true}, {404, "DATA_NOT_FOUND", true},
		{400, "PAYMENT_REQUEST_RATE_LIMITED", false}, {400, "TEMPORARILY_UNAVAILABLE", false}, {400, "REFUND_IN_PROGRESS", false},
		{429, "RATE_LIMIT_EXCEEDED", false}, {409, "DATA_NOT_FOUND", false}, {404, "", false}, {500, "SERVER_ERROR", false}, {201, "", false},
	} {
		trial.AnswerNext(answer.status, fake.Object{"error_code": answer.code, "message": "about " + key})
		_, err := trial.Gateway.Create(t.Context(), trial.Account, trial.Charge)
		require.Error(t, err, answer)
		require.Equal(t, answer.refused, errors.As(err, new(*gateway.Refusal)), answer)
		require.NotErrorIs(t, err, gateway.ErrNotFound, answer)
		require.NotContains(t, err.Error(), key)
	}
}

func TestAPaymentWithNoRequestIDIsFoundByReference(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	id := trial.Open(t).GatewayID
	callback := trial.PayLate("pay_1")
	callback.Body = bytes.Replace(callback.Body, []byte(`"`+id+`"`), []byte("null"), 1)
	state := trial.Read(t, callback)
	require.Equal(t, gateway.Expired, state.Status)
	require.Equal(t, id, state.Payments[0].ID)
}

func TestARefundIsFoundOnALaterPage(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	refund := gateway.Refund{Charge: trial.Charge, PaymentID: trial.Open(t).GatewayID, Amount: 100}
	trial.Pay("pay_1")
	for i := range 5 {
		refund.Reference = fmt.Sprint("ref_", i)
		_, err := trial.Gateway.Refund(t.Context(), trial.Account, refund)
		require.NoError(t, err)
	}
	trial.FailRefund(refund.Reference)
	status, err := trial.Gateway.LookupRefund(t.Context(), trial.Account, refund)
	require.NoError(t, err)
	require.Equal(t, gateway.RefundFailed, status)
}

func TestAShopsNameIsFittedToAVirtualAccount(t *testing.T) {
	t.Parallel()
	for payee, want := range map[string]string{
		"PT. Kopi & Roti 88": "PT Kopi Roti", "Café D'Ana": "Cafe DAna", "Toko Mandiri Jaya": "Toko Jaya", "A1": "Payment", "茶屋": "Payment", "": "Payment",
	} {
		trial := newTrial(t)
		trial.Charge.Channel, trial.Charge.Payee = gateway.Channel{Method: "va", Bank: "bca"}, payee
		trial.Open(t)
		require.Equal(t, want, trial.Sent("pay_1").Get("payment_method.virtual_account.channel_properties.customer_name").Str)
	}
}

func TestARefusalNamesTheFaultyField(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	trial.AnswerNext(400, fake.Object{"error_code": "API_VALIDATION_ERROR", "errors": []fake.Object{{"path": "customer_name"}}})
	_, err := trial.Gateway.Create(t.Context(), trial.Account, trial.Charge)
	require.ErrorContains(t, err, "customer_name")
}

func TestALatePaymentIsFoundWithoutItsCallback(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	trial.Open(t)
	trial.PayLate("pay_1")
	require.Len(t, trial.Lookup(t).Payments, 1)
}

func TestACallbackCannotPayAnExpiredRequestByItself(t *testing.T) {
	t.Parallel()
	trial, elsewhere := newTrial(t), newTrial(t)
	trial.Open(t)
	trial.Expire("pay_1")
	elsewhere.Open(t)
	for _, callback := range []gatewaytest.Callback{elsewhere.Pay("pay_1"), elsewhere.ChargeBack("pay_1", 1000)} {
		_, err := trial.Gateway.ReadCallback(t.Context(), trial.Account, callback.Header, callback.Body)
		require.ErrorContains(t, err, "does not confirm")
	}
}

func TestAV3WebhookIsFollowedUp(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	id := trial.Open(t).GatewayID
	callback := trial.Pay("pay_1")
	callback.Body = fmt.Appendf(nil, `{"event":"payment.capture","data":{"payment_request_id":%q,"request_amount":150000}}`, id)
	require.Len(t, trial.Read(t, callback).Payments, 1)
}

func TestAListThatIsWithheldHoldsUpNoMoney(t *testing.T) {
	t.Parallel()
	for _, route := range []string{"GET /v2/payment_methods/{id}/payments", "GET /refunds", "GET /v1/disputes"} {
		trial := newTrial(t)
		id := trial.Open(t).GatewayID
		trial.Deny(route, fake.Answer{Status: 403, Body: fake.Object{"error_code": "RESTRICTED_ACCESS"}})
		require.Equal(t, id, trial.Read(t, trial.Pay("pay_1")).Payments[0].ID, route)
		require.EqualValues(t, 100_000, trial.Read(t, trial.ChargeBack("pay_1", 1000)).Chargebacks[0].Amount, route)
	}
}

func TestARefundThatFailsAfterItWasPaidIsReturned(t *testing.T) {
	t.Parallel()
	trial := newTrial(t)
	trial.Open(t)
	trial.Pay("pay_1")
	payout := trial.Read(t, trial.RefundInDashboard("pay_1", 1000)).Payouts[0]
	payout.Returned = true
	require.Equal(t, []gateway.Payout{payout}, trial.Read(t, trial.FailRefund(payout.Reference)).Payouts)
}

// Even with the token, no body can pay a request that Xendit shows as open.
func FuzzReadCallback(f *testing.F) {
	trial, elsewhere := newTrial(f), newTrial(f)
	trial.Open(f)
	elsewhere.Open(f)
	paid := elsewhere.Pay("pay_1")
	f.Add(paid.Body)
	f.Add(elsewhere.Expire("pay_1").Body)
	f.Add([]byte(`{"event":"refund.failed","data":{"reference_id":"ref_1","amount":1e999}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		_, err := trial.Gateway.ReadCallback(t.Context(), trial.Account, http.Header{}, body)
		require.ErrorIs(t, err, gateway.ErrNotAuthentic)
		if notice, _ := trial.Gateway.ReadCallback(t.Context(), trial.Account, paid.Header, body); notice != nil && notice.State != nil {
			require.Empty(t, notice.State.Payments)
		}
	})
}
