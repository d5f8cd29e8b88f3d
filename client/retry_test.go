package client_test

import (
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/client"
)

func TestRetryKeepsTheKeyAndSignsAgain(t *testing.T) {
	failures := map[string]http.HandlerFunc{
		"429":        answer(http.StatusTooManyRequests, errorBody("RATE_LIMITED")),
		"502":        answer(http.StatusBadGateway, "<html>"),
		"503":        answer(http.StatusServiceUnavailable, errorBody("UNAVAILABLE")),
		"504":        answer(http.StatusGatewayTimeout, ""),
		"key in use": answer(http.StatusConflict, errorBody("IDEMPOTENCY_KEY_IN_USE")),
		"no answer":  func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"half an answer": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			_, _ = io.WriteString(w, `{"data":`)
		},
	}
	for name, failure := range failures {
		t.Run(name, func(t *testing.T) {
			s := newServer(t, failure, answerOK)

			_, body := mustSend(t, newTransport(), newPost(t.Context(), t, s.URL))

			assert.Equal(t, okBody, body)
			require.Len(t, s.requests(), 2)
			first, second := s.requests()[0], s.requests()[1]
			assert.NotEmpty(t, first.idempotencyKey)
			assert.Equal(t, first.idempotencyKey, second.idempotencyKey)
			assert.NotEqual(t, first.timestamp, second.timestamp)
			assert.Equal(t, mutation, second.body)
		})
	}
}

func TestLastingFailureIsNotRetried(t *testing.T) {
	for code, wantStatus := range map[string]int{
		"IDEMPOTENCY_KEY_CONFLICT": http.StatusConflict,
		"INVALID_SIGNATURE":        http.StatusUnauthorized,
		"INTERNAL":                 http.StatusInternalServerError,
		"INSUFFICIENT_STOCK":       http.StatusOK,
	} {
		t.Run(code, func(t *testing.T) {
			s := newServer(t, answer(wantStatus, errorBody(code)))

			status, body := mustSend(t, newTransport(), newPost(t.Context(), t, s.URL))

			assert.Equal(t, wantStatus, status)
			assert.Equal(t, errorBody(code), body)
			assert.Len(t, s.requests(), 1)
		})
	}
}

func TestLastAnswerIsReturnedWhenAttemptsRunOut(t *testing.T) {
	s := newServer(t, answer(http.StatusBadGateway, "first"), answer(http.StatusServiceUnavailable, "second"), answerOK)
	transport := newTransport()
	transport.MaxAttempts = 2

	status, body := mustSend(t, transport, newPost(t.Context(), t, s.URL))

	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Equal(t, "second", body)
}

// failingBase fails every attempt without a network, so that tests of waiting
// can run on synctest's virtual clock.
type failingBase struct {
	retryAfter string
	err        error
	attempts   []time.Time
}

func (b *failingBase) RoundTrip(*http.Request) (*http.Response, error) {
	b.attempts = append(b.attempts, time.Now())
	if b.err != nil {
		return nil, b.err
	}
	w := httptest.NewRecorder()
	w.Header().Set("Retry-After", b.retryAfter)
	w.WriteHeader(http.StatusServiceUnavailable)
	return w.Result(), nil
}

func (b *failingBase) post(ctx context.Context, t *testing.T) (int, error) {
	t.Helper()
	status, _, err := send(&client.Transport{Base: b}, newPost(ctx, t, "http://niaga.test"))
	return status, err
}

func TestBackoffGrowsUntilTheFifthAttempt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		base := &failingBase{err: io.ErrUnexpectedEOF}

		_, err := base.post(t.Context(), t)

		require.ErrorIs(t, err, io.ErrUnexpectedEOF)
		require.Len(t, base.attempts, 5)
		var waits []time.Duration
		for i, at := range base.attempts[1:] {
			waits = append(waits, at.Sub(base.attempts[i]))
		}
		assert.IsIncreasing(t, waits)
	})
}

func TestUntrustedCertificateIsNotRetried(t *testing.T) {
	base := &failingBase{err: &tls.CertificateVerificationError{}}

	_, err := base.post(t.Context(), t)

	require.ErrorIs(t, err, base.err)
	assert.Len(t, base.attempts, 1)
}

func TestRetryAfterIsHonoured(t *testing.T) {
	// The virtual clock starts at midnight on 1 January 2000.
	for _, retryAfter := range []string{"30", "Sat, 01 Jan 2000 00:00:30 GMT"} {
		synctest.Test(t, func(t *testing.T) {
			base := &failingBase{retryAfter: retryAfter}

			_, err := base.post(t.Context(), t)

			require.NoError(t, err)
			assert.WithinRange(t, base.attempts[1], base.attempts[0].Add(30*time.Second), base.attempts[0].Add(31*time.Second))
		})
	}
}

func TestAnswerIsReturnedWhenTheWaitIsTooLong(t *testing.T) {
	tests := map[string]struct {
		retryAfter string
		timeout    time.Duration
	}{
		"past the deadline": {"30", 10 * time.Second},
		"over a minute":     {"120", time.Hour},
		"centuries away":    {"Fri, 31 Dec 9999 23:59:59 GMT", time.Hour},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), tt.timeout)
			defer cancel()
			base := &failingBase{retryAfter: tt.retryAfter}

			status, err := base.post(ctx, t)

			require.NoError(t, err)
			assert.Equal(t, http.StatusServiceUnavailable, status)
			assert.Len(t, base.attempts, 1)
		})
	}
}

func TestCancellingEndsTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		base := &failingBase{retryAfter: "30"}

		_, err := base.post(ctx, t)

		require.ErrorIs(t, err, context.Canceled)
		assert.Len(t, base.attempts, 1)
	})
}
