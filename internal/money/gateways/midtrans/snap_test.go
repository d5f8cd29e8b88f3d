package midtrans_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans/midtranstest"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

// openPage opens a page for an hour, and keeps its token as Niaga does.
func openPage(t *testing.T) *fake.Trial {
	t.Parallel()
	trial := newTrial(t, "")
	trial.Charge.Channel, trial.Charge.ReturnURL = gateway.Channel{Method: "snap"}, "https://shop.example/thanks"
	trial.Charge.GatewayID = trial.Open(t).GatewayID
	return trial
}

func TestAPageHasItsReturnURLAndExpiry(t *testing.T) {
	trial := openPage(t)
	require.JSONEq(t, `["https://shop.example/thanks",60,60]`, trial.Sent("pay_1").Get("[callbacks.finish,expiry.duration,page_expiry.duration]").Raw)

	trial.Charge = gateway.Charge{Reference: "pay_2", Channel: trial.Charge.Channel, Amount: 100, Currency: "IDR", ExpiresAt: time.Now().Add(time.Second)}
	trial.Open(t)
	require.EqualValues(t, 5, trial.Sent("pay_2").Get("page_expiry.duration").Int())
	require.False(t, trial.Sent("pay_2").Get("callbacks").Exists())
}

func TestAPageAddsNoFeeWhateverTheDashboardSays(t *testing.T) {
	trial := openPage(t)
	require.Equal(t, trial.Charge.Amount, trial.Read(t, trial.Pay("pay_1")).Payments[0].Amount)
}

func TestAPageIsOpenedAtSnapsOwnHost(t *testing.T) {
	t.Parallel()
	api, snap := midtranstest.New(t), midtranstest.New(t)
	trial := fake.NewTrial(snap, midtrans.New(midtrans.Hosts{API: api.URL(), Snap: snap.URL()}, midtrans.Hosts{}), "")
	trial.Charge.Channel.Method = "snap"
	trial.Open(t)
	require.Equal(t, []int{0, 1}, []int{api.OpenPages(), snap.OpenPages()})
}

func TestAnUnusedPageIsOpenUntilItHasSurelyRunOut(t *testing.T) {
	trial := openPage(t)
	for overdue, want := range map[time.Duration]gateway.Status{-time.Hour: gateway.Open, time.Minute: gateway.Open, time.Hour: gateway.Expired} {
		trial.Charge.ExpiresAt = time.Now().Add(-overdue)
		require.Equal(t, want, trial.Lookup(t).Status, overdue)
	}
}

func TestAFailedAttemptDoesNotEndAPage(t *testing.T) {
	trial := openPage(t)
	for _, status := range []string{"deny", "expire", "cancel", "failure", "PENDING"} {
		require.Equal(t, &gateway.State{Status: gateway.Open}, trial.Read(t, trial.Attempt("pay_1", status)), status)
		require.Equal(t, &gateway.State{GatewayID: trial.Charge.GatewayID, Status: gateway.Open}, trial.Lookup(t), status)
	}
	paid := trial.Read(t, trial.Pay("pay_1"))
	require.Equal(t, gateway.Closed, paid.Status)
	require.Len(t, paid.Payments, 1)
}

func TestCancellingEndsAPendingAttemptAndItsPage(t *testing.T) {
	trial := openPage(t)
	trial.Attempt("pay_1", "pending")
	require.NoError(t, trial.Gateway.Cancel(t.Context(), trial.Account, trial.Charge))
	require.Zero(t, trial.OpenPages())
}

func TestACapturedCardIsPaidUntilItIsVoided(t *testing.T) {
	trial := openPage(t)
	payment := trial.Read(t, trial.Capture("pay_1")).Payments[0]
	require.False(t, payment.Reversed)

	_, err := trial.Gateway.Refund(t.Context(), trial.Account, gateway.Refund{Reference: "ref_1", Charge: trial.Charge, PaymentID: payment.ID, Amount: 100})
	require.ErrorAs(t, err, new(*gateway.Refusal))
	require.ErrorContains(t, err, "once it has settled")

	payment.Reversed = true
	require.Equal(t, []gateway.Payment{payment}, trial.Read(t, trial.Reverse("pay_1")).Payments)
}

func TestAPagesPaymentCanBeRefundedInPartAndChargedBack(t *testing.T) {
	trial := openPage(t)
	trial.Attempt("pay_1", "deny")
	id := trial.Read(t, trial.Pay("pay_1")).Payments[0].ID
	_, err := trial.Gateway.Refund(t.Context(), trial.Account, gateway.Refund{Reference: "ref_1", Charge: trial.Charge, PaymentID: id, Amount: 5_000_000})
	require.NoError(t, err)
	trial.SettleRefund("ref_1")
	state := trial.Read(t, trial.ChargeBack("pay_1", 100_000))
	require.Equal(t, []gateway.Payout{{ID: "1", PaymentID: id, Reference: "ref_1", Amount: 5_000_000}}, state.Payouts)
	require.Equal(t, []gateway.Chargeback{{ID: id, PaymentID: id, Amount: 10_000_000}}, state.Chargebacks)
}

func TestANotificationCannotBorrowAnotherOrdersPayment(t *testing.T) {
	trial := openPage(t)
	denied := trial.Attempt("pay_1", "deny")
	trial.Charge.Reference, trial.Charge.GatewayID = "pay_2", ""
	trial.Open(t)
	paid := trial.Read(t, trial.Pay("pay_2")).Payments[0].ID
	edited := bytes.Replace(denied.Body, []byte("trx-00000001-try0"), []byte(paid), 1)
	_, err := trial.Gateway.ReadCallback(t.Context(), trial.Account, nil, edited)
	require.ErrorIs(t, err, gateway.ErrNotAuthentic)
}
