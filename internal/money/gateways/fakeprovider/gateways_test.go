package fakeprovider_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	fake "github.com/niaga-api/niaga/internal/money/gateways/fakeprovider"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans"
	"github.com/niaga-api/niaga/internal/money/gateways/midtrans/midtranstest"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit/xendittest"
)

func onBothGateways(t *testing.T, test func(*testing.T, *fake.Trial)) {
	t.Parallel()
	x, m := xendittest.New(t), midtranstest.New(t)
	t.Run("xendit", func(t *testing.T) { test(t, fake.NewTrial(x, xendit.New(x.URL()), "")) })
	t.Run("midtrans", func(t *testing.T) { test(t, fake.NewTrial(m, midtrans.New(m.URL(), ""), "")) })
}

func TestADuplicateIsResolvedByLookingItUp(t *testing.T) {
	onBothGateways(t, func(t *testing.T, trial *fake.Trial) {
		first := trial.Open(t)
		trial.MissNextLookup()
		require.Equal(t, first, trial.Open(t))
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
