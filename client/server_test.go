package client_test

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/access/signature"
)

const (
	testKey    = "pk_test_key"
	testSecret = "sk_test_0123456789abcdef"
	okBody     = `{"data":{"tenant":{"slug":"melati"}}}`
)

// received is a request as the server saw it.
type received struct {
	target, body, timestamp, signature, idempotencyKey string
}

// server checks every request's signature, and plays its answers in order,
// repeating the last.
type server struct {
	*httptest.Server
	mu       sync.Mutex
	received []received
}

func newServer(t *testing.T, answers ...http.HandlerFunc) *server {
	t.Helper()
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := verify(t, r)
		s.mu.Lock()
		next := answers[min(len(s.received), len(answers)-1)]
		s.received = append(s.received, request)
		s.mu.Unlock()
		next(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) requests() []received {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.received)
}

func verify(t *testing.T, r *http.Request) received {
	body, err := io.ReadAll(r.Body)
	assert.NoError(t, err)
	key, err := signature.IdempotencyKey(r.Header)
	assert.NoError(t, err)
	message := signature.Message{
		Method:         r.Method,
		Target:         r.RequestURI,
		Timestamp:      r.Header.Get(signature.TimestampHeader),
		BodyDigest:     sha256.Sum256(body),
		IdempotencyKey: key,
	}
	signed := r.Header.Get(signature.SignatureHeader)
	assert.Equal(t, testKey, r.Header.Get(signature.KeyHeader))
	assert.Equal(t, hex.EncodeToString(message.Sign(testSecret)), signed)
	return received{r.RequestURI, string(body), message.Timestamp, signed, key}
}

var answerOK = answer(http.StatusOK, okBody)

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func errorBody(code string) string {
	return `{"errors":[{"message":"no","extensions":{"code":"` + code + `"}}]}`
}
