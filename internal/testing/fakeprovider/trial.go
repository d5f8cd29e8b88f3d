package fakeprovider

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/gateway/gatewaytest"
)

// Trial is a gateway, its fake provider and a charge of Rp 150,000, for a gateway's own tests.
type Trial struct {
	*Server
	Gateway gateway.Gateway
	Account gateway.Account
	Charge  gateway.Charge
}

// NewTrial describes a charge at a bank, or by QRIS if the bank is empty. It does not create it.
func NewTrial(server *Server, subject gateway.Gateway, bank string) *Trial {
	channel := gateway.Channel{Method: "va", Bank: bank}
	if bank == "" {
		channel.Method = "qris"
	}
	return &Trial{server, subject, gateway.Account{Credentials: server.Credentials()}, gateway.Charge{
		Reference: "pay_1", Channel: channel, Amount: 15_000_000, Currency: "IDR", ExpiresAt: time.Now().Add(time.Hour),
	}}
}

// Open creates the charge.
func (trial *Trial) Open(t testing.TB) *gateway.State {
	t.Helper()
	state, err := trial.Gateway.Create(t.Context(), trial.Account, trial.Charge)
	require.NoError(t, err)
	return state
}

// Read returns the state of the charge that a callback is about.
func (trial *Trial) Read(t testing.TB, callback gatewaytest.Callback) *gateway.State {
	t.Helper()
	notice, err := trial.Gateway.ReadCallback(t.Context(), trial.Account, callback.Header, callback.Body)
	require.NoError(t, err)
	require.NotNil(t, notice)
	require.Equal(t, trial.Charge.Reference, notice.Reference)
	return notice.State
}

// Lookup returns the state of the charge.
func (trial *Trial) Lookup(t testing.TB) *gateway.State {
	t.Helper()
	state, err := trial.Gateway.Lookup(t.Context(), trial.Account, trial.Charge)
	require.NoError(t, err)
	return state
}
