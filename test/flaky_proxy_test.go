package test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// mishap handles one request in the place of the server, which it may call.
type mishap func(w http.ResponseWriter, r *http.Request, server http.Handler)

// loseAnswer lets the server do the work, and then drops the connection.
func loseAnswer(_ http.ResponseWriter, r *http.Request, server http.Handler) {
	server.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

func turnAway(status int, retryAfter, body string) mishap {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Retry-After", retryAfter)
		http.Error(w, body, status)
	}
}

type proxiedAttempt struct {
	at     time.Time
	header http.Header
}

// flakyProxy meets the first requests with its mishaps, and passes the rest on.
type flakyProxy struct {
	url   string
	mutex sync.Mutex
	seen  []proxiedAttempt
}

func newFlakyProxy(t *testing.T, server *apitest.Server, mishaps ...mishap) *flakyProxy {
	target, err := url.Parse(server.URL)
	require.NoError(t, err)
	proxy, forward := &flakyProxy{}, httputil.NewSingleHostReverseProxy(target)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		proxy.mutex.Lock()
		n := len(proxy.seen)
		proxy.seen = append(proxy.seen, proxiedAttempt{time.Now(), r.Header.Clone()})
		proxy.mutex.Unlock()
		if n < len(mishaps) {
			mishaps[n](w, r, forward)
		} else {
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(listener.Close)
	proxy.url = listener.URL
	return proxy
}

// requireAttempts returns the n requests that came, which share a key and never a timestamp.
func (p *flakyProxy) requireAttempts(t *testing.T, n int) []proxiedAttempt {
	t.Helper()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	require.Len(t, p.seen, n)
	for i, retry := range p.seen[1:] {
		assert.Equal(t, p.seen[i].header.Get("X-Idempotency-Key"), retry.header.Get("X-Idempotency-Key"))
		assert.NotEqual(t, p.seen[i].header.Get("X-Timestamp"), retry.header.Get("X-Timestamp"))
	}
	return slices.Clone(p.seen)
}
