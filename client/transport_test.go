package client_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/client"
	"github.com/niaga-api/niaga/internal/access/signature"
)

const mutation = `{"query":"mutation{customerCreate(input:{name:\"Ayu\",email:\"ayu@example.com\"}){id}}"}`

func newTransport() *client.Transport {
	return &client.Transport{Key: testKey, Secret: testSecret}
}

func newPost(ctx context.Context, t *testing.T, url string) *http.Request {
	t.Helper()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url+"/graphql", strings.NewReader(mutation))
	require.NoError(t, err)
	return req
}

// send returns the final status and body, after any redirects.
func send(transport http.RoundTripper, req *http.Request) (int, string, error) {
	resp, err := (&http.Client{Transport: transport}).Do(req)
	if err != nil {
		return 0, "", err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return resp.StatusCode, string(body), err
}

func mustSend(t *testing.T, transport http.RoundTripper, req *http.Request) (int, string) {
	t.Helper()
	status, body, err := send(transport, req)
	require.NoError(t, err)
	return status, body
}

func TestSignaturesMatchKnownVectors(t *testing.T) {
	s := newServer(t, answerOK)
	transport := newTransport()
	transport.Now = func() time.Time { return time.Date(2026, 7, 24, 15, 30, 0, 0, time.FixedZone("WIB", 7*3600)) }
	get, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+"/graphql?query=%7Btenant%7Bslug%7D%7D", nil)
	require.NoError(t, err)

	mustSend(t, transport, newPost(client.WithIdempotencyKey(t.Context(), "order-1001"), t, s.URL))
	mustSend(t, transport, get)

	assert.Equal(t, "47c972427d8a6931afe0969c190ee0541e11c3c72c1de514d3d67af032239298", s.requests()[0].signature)
	assert.Equal(t, "c39fcb4ed4a71eb42dddbaa0db4c5a9f34399bced044e5ca6e0ad64afb519ca1", s.requests()[1].signature)
}

func TestHeaderKeyWinsOverContextKey(t *testing.T) {
	for header, value := range map[string]string{
		signature.IdempotencyHeader:         "from-header",
		signature.StandardIdempotencyHeader: `"from-header"`,
	} {
		t.Run(header, func(t *testing.T) {
			s := newServer(t, answerOK)
			req := newPost(client.WithIdempotencyKey(t.Context(), "from-context"), t, s.URL)
			req.Header.Set(header, value)

			mustSend(t, newTransport(), req)

			assert.Equal(t, "from-header", s.requests()[0].idempotencyKey)
		})
	}
}

func TestEachPostGetsItsOwnKey(t *testing.T) {
	s := newServer(t, answerOK)
	transport := newTransport()

	mustSend(t, transport, newPost(t.Context(), t, s.URL))
	mustSend(t, transport, newPost(t.Context(), t, s.URL))

	assert.NotEqual(t, s.requests()[0].idempotencyKey, s.requests()[1].idempotencyKey)
}

func TestUnusableKeyIsNotSent(t *testing.T) {
	s := newServer(t, answerOK)
	for _, key := range []string{"", "kunci-é"} {
		_, _, err := send(newTransport(), newPost(client.WithIdempotencyKey(t.Context(), key), t, s.URL))
		require.ErrorContains(t, err, "printable ASCII")
	}
	assert.Empty(t, s.requests())
}

type closeSpy struct {
	io.Reader
	closed bool
}

func (c *closeSpy) Close() error {
	c.closed = true
	return nil
}

func TestRequestIsClosedAndOtherwiseUntouched(t *testing.T) {
	s := newServer(t, answerOK)
	for key, wantFailure := range map[string]bool{"usable": false, "": true} {
		body := &closeSpy{Reader: strings.NewReader(mutation)}
		req, err := http.NewRequestWithContext(client.WithIdempotencyKey(t.Context(), key), http.MethodPost, s.URL, body)
		require.NoError(t, err)

		_, _, err = send(newTransport(), req)

		assert.Equal(t, wantFailure, err != nil)
		assert.True(t, body.closed)
		assert.Same(t, body, req.Body)
		assert.Empty(t, req.Header)
	}
}

func redirectTo(url string) http.HandlerFunc {
	return http.RedirectHandler(url, http.StatusTemporaryRedirect).ServeHTTP
}

func TestRedirectOnTheSameHostKeepsTheKey(t *testing.T) {
	s := newServer(t, redirectTo("/moved"), answerOK)

	mustSend(t, newTransport(), newPost(t.Context(), t, s.URL))

	requests := s.requests()
	require.Len(t, requests, 2)
	assert.Equal(t, "/moved", requests[1].target)
	assert.Equal(t, requests[0].idempotencyKey, requests[1].idempotencyKey)
}

func TestRedirectToAnotherHostIsRefused(t *testing.T) {
	other := newServer(t, answerOK)
	s := newServer(t, redirectTo(other.URL+"/graphql"))

	_, _, err := send(newTransport(), newPost(t.Context(), t, s.URL))

	require.ErrorContains(t, err, "refusing to sign a redirect")
	assert.Empty(t, other.requests())
}
