package stripe_test

import (
	"bytes"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe/stripetest"
)

func (tr *trial) deliver(callback gatewaytest.Callback) (*gateway.Notice, error) {
	return tr.gateway.ReadCallback(tr.t.Context(), tr.account, callback.Header, callback.Body)
}

// read returns the state in a callback, and checks that a look-up says the same.
func (tr *trial) read(callback gatewaytest.Callback) *gateway.State {
	tr.t.Helper()
	notice, err := tr.deliver(callback)
	require.NoError(tr.t, err)
	require.Equal(tr.t, tr.charge.Reference, notice.Reference)
	found, err := tr.gateway.Lookup(tr.t.Context(), tr.account, tr.charge)
	require.NoError(tr.t, err)
	require.Equal(tr.t, found, notice.State)
	return found
}

func TestDebitIsMoneyOnlyOnceItSucceeds(t *testing.T) {
	tr := newTrial(t)
	id := tr.open().GatewayID
	require.Equal(t, &gateway.State{GatewayID: id, Status: gateway.Open}, tr.read(tr.StartDebit("pay_1")))
	require.NoError(t, tr.gateway.Cancel(t.Context(), tr.account, tr.charge))
	require.WithinDuration(t, time.Now(), tr.read(tr.Pay("pay_1")).Payments[0].ReceivedAt, time.Minute)

	tr.charge.Reference = "pay_2"
	id = tr.open().GatewayID
	require.Equal(t, &gateway.State{GatewayID: id, Status: gateway.Failed}, tr.read(tr.FailDebit("pay_2")))
}

func TestRefundsArePayoutsWhoeverMadeThem(t *testing.T) {
	tr := newTrial(t)
	tr.charge.Currency = "ISK"
	tr.open()
	payment := tr.read(tr.Pay("pay_1")).Payments[0].ID
	refund := gateway.Refund{Reference: "ref_1", Charge: tr.charge, PaymentID: payment, Amount: 1000}
	status, err := tr.gateway.Refund(t.Context(), tr.account, refund)
	require.NoError(t, err)
	require.Equal(t, gateway.RefundPending, status)

	ours := gateway.Payout{ID: "re_1", PaymentID: payment, Reference: "ref_1", Amount: 1000}
	theirs := gateway.Payout{ID: "re_2", PaymentID: payment, Amount: 250}
	require.Equal(t, []gateway.Payout{theirs}, tr.read(tr.RefundInDashboard("pay_1", 25000)).Payouts)
	settled := tr.SettleRefund("ref_1")
	require.Equal(t, []gateway.Payout{ours, theirs}, tr.read(settled).Payouts)

	ours.Returned = true
	for _, callback := range []gatewaytest.Callback{tr.FailRefund("ref_1"), settled} {
		require.Equal(t, []gateway.Payout{ours, theirs}, tr.read(callback).Payouts)
	}
	status, err = tr.gateway.LookupRefund(t.Context(), tr.account, refund)
	require.NoError(t, err)
	require.Equal(t, gateway.RefundFailed, status)

	refund.Reference, refund.Amount = "ref_2", 4751
	_, err = tr.gateway.Refund(t.Context(), tr.account, refund)
	require.ErrorAs(t, err, new(*gateway.Refusal), "more than is left")
}

func TestDisputeIsAChargebackOnceMoneyMoves(t *testing.T) {
	tr := newTrial(t)
	tr.charge.Currency = "ISK"
	tr.SettleIn("sgd", 1) // so that the balance's amounts differ from the dispute's
	tr.open()
	payment := tr.read(tr.Pay("pay_1")).Payments[0]
	require.Empty(t, tr.read(tr.Inquire("pay_1", 199_950)).Chargebacks)

	want := gateway.Chargeback{ID: "du_1", PaymentID: payment.ID, Amount: 2000}
	withdrawn := tr.Withdraw("pay_1")
	state := tr.read(withdrawn)
	require.Equal(t, []gateway.Chargeback{want}, state.Chargebacks)
	require.Equal(t, []gateway.Payment{payment}, state.Payments)

	want.Reinstated = true
	for _, callback := range []gatewaytest.Callback{tr.Reinstate("pay_1"), withdrawn} {
		require.Equal(t, []gateway.Chargeback{want}, tr.read(callback).Chargebacks)
	}
}

func TestCallbackIsBelievedOnlyAsFarAsStripeConfirmsIt(t *testing.T) {
	tr := newTrial(t)
	tr.open()
	claim := []byte(`{"data":{"object":{"object":"checkout.session","id":"cs_test_1","payment_status":"paid","metadata":{"niaga_reference":"pay_9"}}}}`)
	signed := stripetest.Sign(claim, time.Now())
	require.Empty(t, tr.read(signed).Payments)

	altered := gatewaytest.Callback{Header: signed.Header, Body: bytes.Replace(claim, []byte("pay_9"), []byte("pay_1"), 1)}
	for _, callback := range []gatewaytest.Callback{altered, stripetest.Sign(claim, time.Now().Add(-6*time.Minute))} {
		_, err := tr.deliver(callback)
		require.ErrorIs(t, err, gateway.ErrNotAuthentic)
	}

	tr.FailNext()
	_, err := tr.deliver(signed)
	require.ErrorContains(t, err, "stripe answered 500")
}

func TestCallbackAboutAnotherSystemIsOfNoInterest(t *testing.T) {
	tr := newTrial(t)
	tr.open()
	for _, object := range []string{
		`{"object":"checkout.session","id":"cs_other","client_reference_id":"pay_1","payment_status":"paid"}`,
		`{"object":"refund","payment_intent":"pi_other"}`, `{"object":"dispute","payment_intent":null}`, `{"object":"customer"}`, `null`,
	} {
		notice, err := tr.deliver(stripetest.Sign([]byte(`{"data":{"object":`+object+`}}`), time.Now()))
		require.NoError(t, err, object)
		require.Nil(t, notice, object)
	}
}

// FuzzReadCallback checks that no header vouches for another body, and that no signed body makes an unpaid session paid.
func FuzzReadCallback(f *testing.F) {
	paid := []byte(`{"data":{"object":{"object":"checkout.session","id":"cs_test_1","payment_status":"paid","metadata":{"niaga_reference":"pay_9"}}}}`)
	header := stripetest.Sign([]byte("another body"), time.Now()).Header.Get("Stripe-Signature")
	f.Add(paid, header)
	f.Add(bytes.Replace(paid, []byte("cs_test_1"), []byte("../../refunds?x=%"), 1), "t=,v1=")
	f.Add([]byte(`{"data":{"object":{"object":"refund","payment_intent":"pi_1","metadata":{"niaga_reference":"ref_1"}}}}`), header+",v1=00,v0=")
	server := stripetest.New(f)
	client, account := stripe.New(server.URL(), publicURL), gateway.Account{TestMode: true, Credentials: server.Credentials()}
	charge := gateway.Charge{Reference: "pay_1", Amount: 5000, Currency: "USD", CreatedAt: time.Now(), ExpiresAt: time.Now().Add(time.Hour)}
	open, err := client.Create(f.Context(), account, charge)
	require.NoError(f, err)

	f.Fuzz(func(t *testing.T, body []byte, header string) {
		if _, err := client.ReadCallback(t.Context(), account, http.Header{"Stripe-Signature": {header}}, body); string(body) != "another body" {
			require.ErrorIs(t, err, gateway.ErrNotAuthentic)
		}
		notice, err := client.ReadCallback(t.Context(), account, stripetest.Sign(body, time.Now()).Header, body)
		require.NotErrorIs(t, err, gateway.ErrNotAuthentic)
		if notice != nil {
			require.Equal(t, "pay_1", notice.Reference)
			require.Equal(t, open, notice.State)
		}
	})
}
