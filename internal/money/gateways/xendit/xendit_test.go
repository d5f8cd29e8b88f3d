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
	fake "github.com/niaga-api/niaga/internal/money/gateways/fakeprovider"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit/xendittest"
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
