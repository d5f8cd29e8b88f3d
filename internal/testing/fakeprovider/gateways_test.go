package fakeprovider_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans/midtranstest"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit/xendittest"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

func onBothGateways(t *testing.T, test func(*testing.T, *fake.Trial)) {
	t.Parallel()
	x, m := xendittest.New(t), midtranstest.New(t)
	t.Run("xendit", func(t *testing.T) { test(t, fake.NewTrial(x, xendit.New(x.URL()), "")) })
	t.Run("midtrans", func(t *testing.T) {
		test(t, fake.NewTrial(m, midtrans.New(midtrans.Hosts{API: m.URL()}, midtrans.Hosts{}), ""))
	})
}

func TestADuplicateIsResolvedByLookingItUp(t *testing.T) {
	onBothGateways(t, func(t *testing.T, trial *fake.Trial) {
		first := trial.Open(t)
		trial.MissNextLookup()
		require.Equal(t, first.GatewayID, trial.Open(t).GatewayID)
		require.Equal(t, []int64{150_000}, trial.Amounts())

		trial.Pay("pay_1")
		refund := gateway.Refund{Reference: "ref_1", Charge: trial.Charge, PaymentID: first.GatewayID, Amount: 100_000}
		for range 2 {
			trial.MissNextLookup()
			status, err := trial.Gateway.Refund(t.Context(), trial.Account, refund)
			require.NoError(t, err)
			require.Equal(t, gateway.RefundPending, status)
		}
		require.Equal(t, []int64{1000}, trial.RefundAmounts())
	})
}

func TestACallGivenUpOnLeavesOneCharge(t *testing.T) {
	onBothGateways(t, func(t *testing.T, trial *fake.Trial) {
		reached, release := trial.HoldNext()
		defer release()
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			<-reached
			cancel()
		}()
		_, err := trial.Gateway.Create(ctx, trial.Account, trial.Charge)
		require.ErrorIs(t, err, context.Canceled)
		trial.Open(t)
		require.Equal(t, []string{"pay_1"}, trial.References())
	})
}

func TestAPaymentIsReportedAsItWasMade(t *testing.T) {
	onBothGateways(t, func(t *testing.T, trial *fake.Trial) {
		trial.Open(t)
		before := time.Now().Truncate(time.Second)
		payment := trial.Read(t, trial.PayOther("pay_1", 15, "USD")).Payments[0]
		require.EqualValues(t, 1500, payment.Amount)
		require.Equal(t, "USD", payment.Currency)
		require.WithinRange(t, payment.ReceivedAt, before, time.Now())
	})
}

func TestALatePaymentIsReported(t *testing.T) {
	onBothGateways(t, func(t *testing.T, trial *fake.Trial) {
		id := trial.Open(t).GatewayID
		payments := trial.Read(t, trial.PayLate("pay_1")).Payments
		require.Len(t, payments, 1)
		require.Equal(t, id, payments[0].ID)
	})
}

func TestAnExpiryCallbackDoesNotUndoAPayment(t *testing.T) {
	onBothGateways(t, func(t *testing.T, trial *fake.Trial) {
		trial.Open(t)
		paid := trial.Read(t, trial.Pay("pay_1"))
		require.Equal(t, paid, trial.Read(t, trial.Expire("pay_1")))
	})
}

func TestAnOpenChargeCostsOneCall(t *testing.T) {
	onBothGateways(t, func(t *testing.T, trial *fake.Trial) {
		trial.Charge.GatewayID = trial.Open(t).GatewayID
		before := trial.Calls()
		require.Equal(t, gateway.Open, trial.Lookup(t).Status)
		require.Equal(t, before+1, trial.Calls())
	})
}

func TestChargebacksAreReportedPartByPart(t *testing.T) {
	onBothGateways(t, func(t *testing.T, trial *fake.Trial) {
		id := trial.Open(t).GatewayID
		trial.Pay("pay_1")
		trial.RefundInDashboard("pay_1", 10_000)
		part := trial.Read(t, trial.ChargeBack("pay_1", 40_000)).Chargebacks
		require.Len(t, part, 1)
		require.Equal(t, gateway.Chargeback{ID: part[0].ID, PaymentID: id, Amount: 4_000_000}, part[0])

		whole := trial.Read(t, trial.ChargeBack("pay_1", 100_000))
		require.Len(t, whole.Chargebacks, 2)
		rest := whole.Chargebacks[1]
		require.Equal(t, []gateway.Chargeback{part[0], {ID: rest.ID, PaymentID: id, Amount: 10_000_000}}, whole.Chargebacks)
		require.NotEqual(t, part[0].ID, rest.ID)
		require.False(t, whole.Payments[0].Reversed, "the money must not be taken twice")
		require.Len(t, whole.Payouts, 1)
		require.Equal(t, whole, trial.Lookup(t))
	})
}

func TestARefundIsAPayoutOnceItIsPaid(t *testing.T) {
	onBothGateways(t, func(t *testing.T, trial *fake.Trial) {
		id := trial.Open(t).GatewayID
		trial.Pay("pay_1")
		_, err := trial.Gateway.Refund(t.Context(), trial.Account, gateway.Refund{Reference: "ref_1", Charge: trial.Charge, PaymentID: id, Amount: 100_000})
		require.NoError(t, err)
		elsewhere := trial.Read(t, trial.RefundInDashboard("pay_1", 2000)).Payouts
		require.Len(t, elsewhere, 1, "the pending refund is not among them")
		require.Equal(t, gateway.Payout{ID: elsewhere[0].ID, PaymentID: id, Reference: "dashboard-2", Amount: 200_000}, elsewhere[0])

		both := trial.Read(t, trial.SettleRefund("ref_1")).Payouts
		require.Equal(t, []gateway.Payout{{ID: both[0].ID, PaymentID: id, Reference: "ref_1", Amount: 100_000}, elsewhere[0]}, both)
		require.NotEqual(t, both[0].ID, both[1].ID)
	})
}
