// Package gatewaytest checks that a gateway keeps the contract of package gateway.
package gatewaytest

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
)

// Callback is a request that a provider would send to Niaga.
type Callback struct {
	Header http.Header
	Body   []byte
}

// Provider is a local stand-in for the service behind a gateway. It returns callbacks and never sends them.
type Provider interface {
	// Credentials are those of the one account that it knows.
	Credentials() map[string]string
	// Charges and Refunds count what took effect.
	Charges() int
	Refunds() int

	// Pay pays a charge in full, and Expire lets it run out.
	Pay(reference string) Callback
	Expire(reference string) Callback
	// SettleRefund completes a pending refund.
	SettleRefund(reference string) Callback

	// RefuseNext says a definite no to the next new charge or refund.
	RefuseNext()
	// LoseNextAnswer lets the next new charge or refund take effect, then answers with a server error.
	LoseNextAnswer()
	// FailNext answers the next call of any kind with a server error, and does nothing.
	FailNext()
}

// Setup returns a gateway that is pointed at a fresh provider. If the provider is nil, only the
// checks that need none are run.
type Setup func(t *testing.T) (gateway.Gateway, Provider)

// Run checks each channel that the gateway offers in the currency, in parallel subtests.
func Run(t *testing.T, currency string, setup Setup) {
	t.Helper()
	subject, provider := setup(t)
	require.Regexp(t, `^[a-z0-9]+$`, subject.Describe().Name)
	channels := subject.Channels(currency)
	require.NotEmpty(t, channels, "channels in %s", currency)

	seen := map[string]bool{}
	for _, channel := range channels {
		name := channel.Method
		if channel.Bank != "" {
			name += "_" + channel.Bank
		}
		require.False(t, seen[name], "two channels are called %s", name)
		seen[name] = true
		for _, check := range checksFor(channel, provider) {
			t.Run(name+"/"+check.name, func(t *testing.T) {
				t.Parallel()
				check.run(newTrial(t, setup, channel, currency))
			})
		}
	}
}

type check struct {
	name string
	run  func(*trial)
}

func checksFor(channel gateway.Channel, provider Provider) []check {
	repeated, cancelled, expired, lost := repeatedChargeIsOne, cancellingTwiceIsNoError, expiredChargeStaysExpired, lostAnswerIsFound
	if pages, ok := provider.(PageProvider); ok && pages.Unseen(channel) {
		repeated, cancelled, expired, lost = repeatedPageIsOne, cancelledPageIsClosed, expiredPageStaysClosed, lostPageIsReplaced
	}
	checks := []check{
		{"limits are payable", limitsArePayable},
		{"a repeated charge is one charge", repeated},
		{"an unknown charge is not found", unknownChargeIsNotFound},
		{"a forged callback is not authentic", forgedCallbackIsNotAuthentic},
		{"cancelling twice is no error", cancelled},
	}
	if provider == nil {
		return checks
	}
	checks = append(checks, []check{
		{"callback and look-up agree on a payment", callbackAndLookupAgree},
		{"an expired charge is not opened again", expired},
		{"a lost answer is made up for", lost},
		{"a refusal differs from an outage", refusalDiffersFromOutage},
		{"another account gets nothing", anotherAccountGetsNothing},
		{"an ended context stops the call", endedContextStopsTheCall},
	}...)
	if channel.Refunds {
		checks = append(checks, check{"a repeated refund is one refund", repeatedRefundIsOne}, check{"a refund survives faults", refundSurvivesFaults})
	}
	return checks
}

// trial is one check's own gateway, provider and charge.
type trial struct {
	*testing.T
	gateway  gateway.Gateway
	provider Provider
	account  gateway.Account
	charge   gateway.Charge
}

func newTrial(t *testing.T, setup Setup, channel gateway.Channel, currency string) *trial {
	subject, provider := setup(t)
	account := gateway.Account{TenantID: "tenant", TestMode: true}
	if provider != nil {
		account.Credentials = provider.Credentials()
	}
	return &trial{T: t, gateway: subject, provider: provider, account: account, charge: gateway.Charge{
		Reference: "pay_conformance", Channel: channel, Currency: currency, Payee: "Toko Contoh",
		Amount:    min(channel.Min+1500*channel.Step, channel.Max),
		ExpiresAt: time.Now().Add(min(time.Hour, channel.MaxLife)),
		CreatedAt: time.Now(), ReturnURL: "https://shop.example/thanks",
	}}
}

func (t *trial) create() (*gateway.State, error) {
	return t.gateway.Create(t.Context(), t.account, t.charge)
}

func (t *trial) lookup() (*gateway.State, error) {
	return t.gateway.Lookup(t.Context(), t.account, t.charge)
}

// open creates the charge and keeps its id, as Niaga does.
func (t *trial) open() {
	t.Helper()
	t.charge.GatewayID = t.must(t.create()).GatewayID
}

func (t *trial) must(state *gateway.State, err error) *gateway.State {
	t.Helper()
	require.NoError(t, err)
	require.NotNil(t, state)
	return state
}

func (t *trial) read(callback Callback) *gateway.Notice {
	t.Helper()
	notice, err := t.gateway.ReadCallback(t.Context(), t.account, callback.Header, callback.Body)
	require.NoError(t, err)
	require.NotNil(t, notice)
	return notice
}

func (t *trial) requireRefusal(err error) {
	t.Helper()
	require.ErrorAs(t, err, new(*gateway.Refusal))
	t.requireNoCredential(err)
}

func (t *trial) requireUnknownOutcome(err error) {
	t.Helper()
	require.Error(t, err)
	require.NotErrorAs(t, err, new(*gateway.Refusal))
	require.NotErrorIs(t, err, gateway.ErrNotFound)
	t.requireNoCredential(err)
}

func (t *trial) requireNoCredential(err error) {
	t.Helper()
	for _, credential := range t.account.Credentials {
		require.NotContains(t, err.Error(), credential)
	}
}
