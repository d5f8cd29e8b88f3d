// Package stripe takes payments on Stripe Checkout's hosted page, so that no card number reaches Niaga.
package stripe

import (
	"errors"
	"net/http"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/tracing"
)

// DefaultURL serves live and test mode alike: the key decides.
const DefaultURL = sdk.APIURL

const (
	// referenceKey names Niaga's id in the metadata of a session, a payment or a refund. A session's
	// client_reference_id would not do, because a payer can set that on the account's payment links.
	referenceKey = "niaga_reference"

	shortestLife = 30 * time.Minute
	longestLife  = 24 * time.Hour
	// clockSkew is how far Niaga's clock may be from Stripe's.
	clockSkew = 5 * time.Minute

	// A full page of sessions is about 300 kB.
	maxAnswerBytes = 8 << 20
)

type stripe struct {
	publicURL string
	backend   sdk.Backend
}

// New returns the gateway for the API at baseURL, on a server that payers reach at publicURL.
func New(baseURL, publicURL string) gateway.Gateway {
	// An option that is left out would come from the library's global variables.
	// Niaga does the retrying, and the library's log could hold a key.
	return stripe{publicURL, sdk.GetBackendWithConfig(sdk.APIBackend, &sdk.BackendConfig{
		URL:               &baseURL,
		EnableTelemetry:   new(false),
		MaxNetworkRetries: new(int64(0)),
		LeveledLogger:     &sdk.LeveledLogger{Level: sdk.LevelNull},
		HTTPClient: &http.Client{
			Timeout:   time.Minute,
			Transport: boundedTransport{},
			// A redirect would carry the key to an address that the operator did not choose.
			CheckRedirect: func(*http.Request, []*http.Request) error { return errors.New("redirects are not followed") },
		},
	})}
}

func (stripe) Describe() gateway.Description {
	return gateway.Description{Name: "stripe", Credentials: []string{"secretKey", "webhookSecret"}}
}

// Channels leaves the minimum to Stripe, where it depends on the account's settlement currency and on the day's rate.
func (stripe) Channels(currency string) []gateway.Channel {
	scale, taken := scaleOf(currency)
	if !taken {
		return nil
	}
	return []gateway.Channel{{Method: "checkout", Min: scale.step, Max: scale.largest(), Step: scale.step, MaxLife: longestLife, Refunds: true}}
}

// boundedTransport limits an answer, which the library reads whole.
type boundedTransport struct{}

func (boundedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := tracing.GatewayTransport{}.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxAnswerBytes)
	}
	return response, err
}
