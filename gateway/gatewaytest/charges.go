package gatewaytest

import (
	"context"
	"net/http"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/models"
)

func limitsArePayable(t *trial) {
	channel := t.charge.Channel
	require.NotEmpty(t, channel.Method)
	require.Positive(t, channel.Step)
	require.Positive(t, channel.Min)
	require.Positive(t, channel.MaxLife)
	require.LessOrEqual(t, channel.Min, channel.Max)
	require.LessOrEqual(t, channel.Max, models.MaxMoney)
	for reference, amount := range map[string]models.Money{"pay_least": channel.Min, "pay_most": channel.Max} {
		require.Zero(t, amount%channel.Step, "a limit must be a multiple of the step")
		t.charge.Reference, t.charge.Amount = reference, amount
		t.must(t.create())
	}
}

func repeatedChargeIsOne(t *trial) {
	first := t.must(t.create())
	require.NotEmpty(t, first.GatewayID)
	require.Equal(t, gateway.Open, first.Status)
	require.NotEmpty(t, first.VANumber+first.QRString+first.PaymentURL, "a way to pay")
	require.Empty(t, first.Payments)
	require.Equal(t, first.GatewayID, t.must(t.create()).GatewayID)

	t.charge.GatewayID = first.GatewayID
	require.Equal(t, gateway.Open, t.must(t.lookup()).Status)
	if t.provider != nil {
		require.Equal(t, 1, t.provider.Charges())
	}
}

func unknownChargeIsNotFound(t *trial) {
	_, err := t.lookup()
	require.ErrorIs(t, err, gateway.ErrNotFound)
}

func forgedCallbackIsNotAuthentic(t *trial) {
	for _, body := range []string{"", "not JSON", "null", `{"status":"paid"}`} {
		_, err := t.gateway.ReadCallback(t.Context(), t.account, http.Header{}, []byte(body))
		require.ErrorIs(t, err, gateway.ErrNotAuthentic, "body %q", body)
	}
}

func cancellingTwiceIsNoError(t *trial) {
	t.open()
	for range 2 {
		require.NoError(t, t.gateway.Cancel(t.Context(), t.account, t.charge))
	}
	if t.provider != nil {
		require.Contains(t, []gateway.Status{gateway.Cancelled, gateway.Expired}, t.must(t.lookup()).Status)
	}
}

func callbackAndLookupAgree(t *trial) {
	t.open()
	notice := t.read(t.provider.Pay(t.charge.Reference))
	require.Equal(t, t.charge.Reference, notice.Reference)
	require.NotNil(t, notice.State)
	require.NoError(t, t.gateway.Cancel(t.Context(), t.account, t.charge), "it is no error to cancel too late")

	found := t.must(t.lookup())
	for _, state := range []*gateway.State{notice.State, found} {
		require.Equal(t, gateway.Closed, state.Status)
		require.Len(t, state.Payments, 1)
		payment := state.Payments[0]
		require.NotEmpty(t, payment.ID)
		require.Equal(t, t.charge.Amount, payment.Amount)
		require.Equal(t, t.charge.Currency, payment.Currency)
		require.False(t, payment.Reversed)
	}
	require.Equal(t, found.Payments[0].ID, notice.State.Payments[0].ID)
}

func expiredChargeStaysExpired(t *trial) {
	t.must(t.create())
	notice := t.read(t.provider.Expire(t.charge.Reference))
	require.NotNil(t, notice.State)
	for _, state := range []*gateway.State{notice.State, t.must(t.lookup()), t.must(t.create())} {
		require.Equal(t, gateway.Expired, state.Status)
		require.Empty(t, state.Payments)
	}
	require.Equal(t, 1, t.provider.Charges())
}

func lostAnswerIsFound(t *trial) {
	t.provider.LoseNextAnswer()
	_, err := t.create()
	t.requireUnknownOutcome(err)
	found := t.must(t.lookup())
	require.NotEmpty(t, found.VANumber+found.QRString+found.PaymentURL, "a way to pay")
	require.Equal(t, found.GatewayID, t.must(t.create()).GatewayID)
	require.Equal(t, 1, t.provider.Charges())
}

func refusalDiffersFromOutage(t *trial) {
	t.provider.RefuseNext()
	_, err := t.create()
	t.requireRefusal(err)
	t.provider.FailNext()
	_, err = t.create()
	t.requireUnknownOutcome(err)
	t.provider.FailNext()
	_, err = t.lookup()
	t.requireUnknownOutcome(err)
	require.Zero(t, t.provider.Charges())
}

func anotherAccountGetsNothing(t *trial) {
	t.open()
	callback := t.provider.Pay(t.charge.Reference)
	t.account.Credentials = map[string]string{}
	_, err := t.gateway.ReadCallback(t.Context(), t.account, callback.Header, callback.Body)
	require.ErrorIs(t, err, gateway.ErrNotAuthentic)

	for _, name := range t.gateway.Describe().Credentials {
		t.account.Credentials[name] = "wrong-" + name
	}
	_, err = t.gateway.ReadCallback(t.Context(), t.account, callback.Header, callback.Body)
	require.ErrorIs(t, err, gateway.ErrNotAuthentic)
	_, err = t.lookup()
	require.Error(t, err)
	require.NotErrorIs(t, err, gateway.ErrNotFound, "a bad key does not disprove a charge")
	t.requireNoCredential(err)
}

func endedContextStopsTheCall(t *trial) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := t.gateway.Create(ctx, t.account, t.charge)
	t.requireUnknownOutcome(err)
	require.Zero(t, t.provider.Charges())
}
