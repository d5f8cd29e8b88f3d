package stripe_test

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

// startMock runs the stripe-mock that the Makefile installs, and returns its URL.
func startMock(t *testing.T) string {
	installed, _ := filepath.Glob("../../../../bin/tools/stripe-mock-*/stripe-mock") // fails only on a bad pattern
	if len(installed) == 0 && os.Getenv("CI") == "" {
		t.Skip("stripe-mock is not installed: run `make tools`")
	}
	require.NotEmpty(t, installed, "CI needs stripe-mock: run `make tools`")

	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	// Without an HTTPS address it would listen on every interface.
	mock := exec.CommandContext(ctx, installed[len(installed)-1], "-http-addr", "127.0.0.1:0", "-https-addr", "127.0.0.1:0")
	output, err := mock.StdoutPipe()
	t.Cleanup(func() {
		stop()
		_ = mock.Wait() // It was killed.
	})
	require.NoError(t, err)
	require.NoError(t, mock.Start())
	listening := regexp.MustCompile(`HTTP at address: (127\.0\.0\.1:\d+)`)
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		if found := listening.FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return "http://" + found[1]
		}
	}
	t.Fatal("stripe-mock ended without listening", lines.Err())
	return ""
}

// stripe-mock checks requests against Stripe's OpenAPI file, but keeps no state. So it gets a copy
// of each request, and the stand-in's answers lead the gateway on to the next.
func TestStripeMockAcceptsEveryRequest(t *testing.T) {
	mock, tr := startMock(t), newTrial(t)
	check := func(r *http.Request, body []byte) (status int, answer string) {
		copied, _ := http.NewRequestWithContext(r.Context(), r.Method, mock+r.URL.RequestURI(), bytes.NewReader(body)) // it was valid when it came
		copied.Header = r.Header.Clone()
		response, err := http.DefaultClient.Do(copied)
		if err != nil {
			return 0, err.Error()
		}
		defer response.Body.Close()
		read, _ := io.ReadAll(response.Body) // only for a failure's message
		return response.StatusCode, string(read)
	}
	standIn, err := url.Parse(tr.URL())
	require.NoError(t, err)
	var seen sync.Map
	tee := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		status, answer := check(r, body)
		assert.Equal(t, http.StatusOK, status, "%s %s %s: %s", r.Method, r.URL, body, answer)
		assert.Empty(t, r.Header.Get("X-Stripe-Client-Telemetry"))
		seen.Store(r.Method+" "+r.URL.Path, true)
		r.Body = io.NopCloser(bytes.NewReader(body))
		w.Header().Set("Request-Id", "req_1") // The library reports only on requests that have one.
		httputil.NewSingleHostReverseProxy(standIn).ServeHTTP(w, r)
	}))
	t.Cleanup(tee.Close)
	tr.gateway = stripe.New(tee.URL, publicURL)

	tr.open()
	payment := tr.read(tr.Pay("pay_1")).Payments[0].ID
	require.NoError(t, tr.gateway.Cancel(t.Context(), tr.account, tr.charge))
	_, err = tr.gateway.Refund(t.Context(), tr.account, gateway.Refund{Reference: "ref_1", Charge: tr.charge, PaymentID: payment, Amount: 100, Reason: "Damaged"})
	require.NoError(t, err)
	for range 100 { // so that a list has a second page
		tr.RefundInDashboard("pay_1", 1)
	}
	require.Len(t, tr.read(tr.SettleRefund("ref_1")).Payouts, 101)
	_, pages := fake.ListMovements(t, tr.gateway, tr.account, tr.charge.CreatedAt.Add(-time.Hour), tr.charge.ExpiresAt)
	require.Equal(t, 2, pages)
	tr.charge.Reference, tr.charge.ReturnURL, tr.charge.ExpiresAt = "pay_2", "", tr.charge.CreatedAt.Add(24*time.Hour)
	tr.open()

	for _, request := range []string{
		"POST /v1/checkout/sessions", "GET /v1/checkout/sessions", "GET /v1/checkout/sessions/cs_test_1",
		"POST /v1/checkout/sessions/cs_test_1/expire", "POST /v1/refunds", "GET /v1/refunds", "GET /v1/disputes", "GET /v1/balance_transactions",
	} {
		_, sent := seen.Load(request)
		require.True(t, sent, request)
	}
	status, _ := check(httptest.NewRequest(http.MethodGet, "/v1/refunds", nil), nil)
	require.Equal(t, http.StatusUnauthorized, status, "stripe-mock does not accept everything")
}
