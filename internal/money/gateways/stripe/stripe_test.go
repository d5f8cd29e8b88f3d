package stripe_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe/stripetest"
	"github.com/niaga-api/niaga/models"
)

const publicURL = "https://niaga.example"

func TestConforms(t *testing.T) {
	for _, currency := range []string{"IDR", "JPY", "ISK", "MGA", "KWD"} {
		t.Run(currency, func(t *testing.T) {
			gatewaytest.Run(t, currency, func(t *testing.T) (gateway.Gateway, gatewaytest.Provider) {
				provider := stripetest.New(t)
				return stripe.New(provider.URL(), publicURL), provider
			})
		})
	}
}

// trial is a gateway, its stand-in and a charge of $50 that has not been created.
type trial struct {
	*stripetest.Server
	t       *testing.T
	gateway gateway.Gateway
	account gateway.Account
	charge  gateway.Charge
}

func newTrial(t *testing.T) *trial {
	server, now := stripetest.New(t), time.Now()
	return &trial{server, t, stripe.New(server.URL(), publicURL), gateway.Account{TestMode: true, Credentials: server.Credentials()}, gateway.Charge{
		Reference: "pay_1", Amount: 5000, Currency: "USD", Payee: "Tea House", ReturnURL: "https://shop.example/thanks?order=1&a=b",
		CreatedAt: now, ExpiresAt: now.Add(time.Hour),
	}}
}

func (tr *trial) create() (*gateway.State, error) {
	return tr.gateway.Create(tr.t.Context(), tr.account, tr.charge)
}

func (tr *trial) open() *gateway.State {
	tr.t.Helper()
	state, err := tr.create()
	require.NoError(tr.t, err)
	return state
}

func TestAmountsAreInStripesUnits(t *testing.T) {
	for currency, want := range map[string]struct {
		step models.Money
		sent string
	}{
		"USD": {1, "12300"}, "IDR": {1, "12300"}, "HUF": {1, "12300"}, "JPY": {1, "12300"},
		"ISK": {1, "1230000"}, "UGX": {1, "1230000"}, "MGA": {100, "123"}, "KWD": {10, "12300"},
	} {
		tr := newTrial(t)
		require.Equal(t, want.step, tr.gateway.Channels(currency)[0].Step, currency)
		tr.charge.Currency, tr.charge.Amount = currency, 12300+want.step/2
		if want.step > 1 {
			_, err := tr.create()
			require.ErrorAs(t, err, new(*gateway.Refusal), currency)
		}
		tr.charge.Amount = 12300
		tr.open()
		require.Equal(t, want.sent, tr.Sent("pay_1").Get("line_items[0][price_data][unit_amount]"), currency)
		require.EqualValues(t, 12300, tr.read(tr.Pay("pay_1")).Payments[0].Amount, currency)
	}
	require.Empty(t, newTrial(t).gateway.Channels("IQD"))
}

func TestSessionOutlastsItsChargeWithinStripesBounds(t *testing.T) {
	for _, life := range []time.Duration{time.Second, 30 * time.Minute, 23 * time.Hour, 23*time.Hour + 30*time.Minute, 24 * time.Hour} {
		for _, age := range []time.Duration{0, life - time.Second} {
			tr := newTrial(t)
			tr.charge.CreatedAt = time.Now().Add(-age)
			tr.charge.ExpiresAt = tr.charge.CreatedAt.Add(life)
			tr.open()
			sent, want := tr.Sent("pay_1"), ""
			if life <= 23*time.Hour {
				want = strconv.FormatInt(tr.charge.ExpiresAt.Add(35*time.Minute).Unix(), 10)
			}
			require.Equal(t, want, sent.Get("expires_at"), life)
			require.Equal(t, []string{tr.charge.ReturnURL, tr.charge.ReturnURL}, []string{sent.Get("success_url"), sent.Get("cancel_url")})
		}
	}
}

func TestReturnURLIsSentInASCII(t *testing.T) {
	tr := newTrial(t)
	tr.charge.ReturnURL = "https://bücher.example:8443/café au%20lait?name=José&session={CHECKOUT_SESSION_ID}#fin"
	tr.open()
	const want = "https://xn--bcher-kva.example:8443/caf%C3%A9%20au%20lait?name=Jos%C3%A9&session={CHECKOUT_SESSION_ID}#fin"
	require.Equal(t, []string{want, want}, []string{tr.Sent("pay_1").Get("success_url"), tr.Sent("pay_1").Get("cancel_url")})
}

func TestLostSessionIsFoundBehindNewerOnes(t *testing.T) {
	tr := newTrial(t)
	tr.LoseNextAnswer()
	for i := range 120 {
		tr.charge.Reference = fmt.Sprint("pay_", i)
		_, err := tr.create()
		require.Equal(t, i == 0, err != nil)
	}
	tr.charge.Reference, tr.charge.Payee = "pay_0", "Renamed meanwhile"
	require.Equal(t, "cs_test_1", tr.open().GatewayID)
	require.NoError(t, tr.gateway.Cancel(t.Context(), tr.account, tr.charge))
	require.Equal(t, gateway.Expired, tr.open().Status)
	require.Equal(t, 120, tr.Charges())
}

func TestKeyOfTheOtherModeIsRefused(t *testing.T) {
	tr := newTrial(t)
	tr.account.TestMode = false
	_, err := tr.create()
	require.ErrorAs(t, err, new(*gateway.Refusal))
	require.ErrorContains(t, err, "a live tenant needs a Stripe live key")

	tr.account.TestMode, tr.account.Credentials["secretKey"] = true, "sk_live_real"
	_, err = tr.create()
	require.ErrorContains(t, err, "a test-mode tenant needs a Stripe test key")
	require.Zero(t, tr.Charges())

	tr.account.Credentials["secretKey"] = "rk_test_revoked"
	_, err = tr.create()
	require.EqualError(t, err, "stripe answered 401: unknown key in Bearer [key]")
}

func TestUnclearAnswersAreUnknownOutcomesAndNotRetried(t *testing.T) {
	const fault = `{"error":{"type":"invalid_request_error"}}`
	for _, answer := range []struct {
		status int
		body   string
	}{
		{200, "{}"}, {200, "<html>"}, {200, `{"data":[],"id":"cs_1"}` + strings.Repeat(" ", 9<<20)}, {307, "{}"},
		{403, "<html>"}, {404, `{"error":{}}`}, {409, fault}, {429, fault}, {503, fault},
	} {
		var calls atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			calls.Add(1)
			w.Header().Set("Location", "/v1/elsewhere")
			w.WriteHeader(answer.status)
			fmt.Fprint(w, answer.body)
		}))
		t.Cleanup(server.Close)
		tr := newTrial(t)
		tr.gateway = stripe.New(server.URL, publicURL)
		_, createErr := tr.create()
		_, lookupErr := tr.gateway.Lookup(t.Context(), tr.account, tr.charge)
		for _, err := range []error{createErr, lookupErr} {
			require.Error(t, err, answer.status)
			require.NotErrorAs(t, err, new(*gateway.Refusal), answer.status)
			require.NotErrorIs(t, err, gateway.ErrNotFound, answer.status)
		}
		require.EqualValues(t, 2, calls.Load(), answer.status)
	}
}
