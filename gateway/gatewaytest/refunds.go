package gatewaytest

import (
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
)

// fullRefund has the charge paid, and describes a refund of all of it.
func (t *trial) fullRefund() gateway.Refund {
	t.open()
	t.provider.Pay(t.charge.Reference)
	payments := t.must(t.lookup()).Payments
	require.Len(t, payments, 1)
	return gateway.Refund{Reference: "ref_conformance", Charge: t.charge, PaymentID: payments[0].ID, Amount: t.charge.Amount, Reason: "Damaged"}
}

func repeatedRefundIsOne(t *trial) {
	refund := t.fullRefund()
	_, err := t.gateway.LookupRefund(t.Context(), t.account, refund)
	require.ErrorIs(t, err, gateway.ErrNotFound)

	var status gateway.RefundStatus
	for range 2 {
		status, err = t.gateway.Refund(t.Context(), t.account, refund)
		require.NoError(t, err)
	}
	require.Equal(t, 1, t.provider.Refunds())
	if status == gateway.RefundPending {
		require.Contains(t, t.read(t.provider.SettleRefund(refund.Reference)).RefundReferences, refund.Reference)
	}
	status, err = t.gateway.LookupRefund(t.Context(), t.account, refund)
	require.NoError(t, err)
	require.Equal(t, gateway.RefundSucceeded, status)

	state := t.must(t.lookup())
	require.Len(t, state.Payments, 1)
	require.False(t, state.Payments[0].Reversed, "a refund is not a reversal")
	require.Empty(t, state.Chargebacks, "a refund is not a chargeback")
	// A gateway need not report payouts. One that it reports without the reference would be counted twice.
	for _, payout := range state.Payouts {
		require.NotEmpty(t, payout.ID)
		require.Equal(t, gateway.Payout{ID: payout.ID, PaymentID: refund.PaymentID, Reference: refund.Reference, Amount: refund.Amount}, payout)
	}
}

func refundSurvivesFaults(t *trial) {
	refund := t.fullRefund()
	send := func() error {
		_, err := t.gateway.Refund(t.Context(), t.account, refund)
		return err
	}
	t.provider.RefuseNext()
	t.requireRefusal(send())
	t.provider.FailNext()
	t.requireUnknownOutcome(send())
	require.Zero(t, t.provider.Refunds())

	t.provider.LoseNextAnswer()
	t.requireUnknownOutcome(send())
	_, err := t.gateway.LookupRefund(t.Context(), t.account, refund)
	require.NoError(t, err)
	require.NoError(t, send())
	require.Equal(t, 1, t.provider.Refunds())
}
