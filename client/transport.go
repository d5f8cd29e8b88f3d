package client

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/access/signature"
)

const defaultMaxAttempts = 5

// Transport is an [http.RoundTripper] that signs requests and retries them.
//
// Every POST carries an idempotency key, covered by the signature: the one in
// its X-Idempotency-Key or Idempotency-Key header, else the one from
// [WithIdempotencyKey], else a random one. All attempts share that key, so a
// mutation takes effect once however often it is sent.
//
// It retries after network errors, the statuses 429, 502, 503 and 504, and 409
// IDEMPOTENCY_KEY_IN_USE, with jittered back-off on top of any Retry-After. It
// returns the last outcome when the attempts run out, or when the next wait
// would be over a minute or pass the context's deadline.
//
// A redirect to another scheme, host or port is an error: whoever receives a
// signed request can send it on to the server.
//
// A Transport is safe for concurrent use while its fields stay unchanged.
type Transport struct {
	// Key and Secret are an API key's or a session's.
	Key, Secret string
	// Base sends each attempt. Nil means [http.DefaultTransport].
	Base http.RoundTripper
	// MaxAttempts counts the first attempt too. Zero means 5; 1 never retries.
	MaxAttempts int
	// Now is the clock for timestamps. Nil means [time.Now].
	Now func() time.Time
}

// call is what all attempts of one request have in common.
type call struct {
	template       *http.Request
	body           []byte
	idempotencyKey string
}

// RoundTrip implements [http.RoundTripper].
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	c, err := newCall(req)
	if err != nil {
		return nil, err
	}
	ctx := req.Context()
	for attempt := 1; ; attempt++ {
		resp, err := t.send(t.sign(c))
		if attempt >= cmp.Or(t.MaxAttempts, defaultMaxAttempts) || !isTransient(resp, err) {
			return resp, err
		}
		wait := retryAfter(resp, t.now()) + backoff(attempt)
		if !canWait(ctx, wait) {
			return resp, err
		}
		if resp != nil {
			_ = resp.Body.Close()
		}
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

// newCall consumes and closes the request's body, and changes nothing else in it.
func newCall(req *http.Request) (call, error) {
	body, err := readAndClose(req.Body)
	if err != nil {
		return call{}, fmt.Errorf("read the request's body: %w", err)
	}
	if leavesOrigin(req) {
		return call{}, fmt.Errorf("refusing to sign a redirect to %s://%s", req.URL.Scheme, req.URL.Host)
	}
	template := req.Clone(req.Context())
	template.Method = cmp.Or(req.Method, http.MethodGet)
	if template.Header == nil {
		template.Header = http.Header{}
	}
	key, err := ensureIdempotencyKey(template)
	return call{template: template, body: body, idempotencyKey: key}, err
}

// sign makes one attempt's request. Its timestamp is fresh, so that a late
// retry is still inside the server's window.
func (t *Transport) sign(c call) *http.Request {
	req := c.template.Clone(c.template.Context())
	req.Body, req.GetBody, req.ContentLength = http.NoBody, nil, int64(len(c.body))
	if len(c.body) > 0 {
		req.Body = newMemoryBody(c.body)
		req.GetBody = func() (io.ReadCloser, error) { return newMemoryBody(c.body), nil }
	}
	message := signature.Message{
		Method:         req.Method,
		Target:         req.URL.RequestURI(),
		Timestamp:      t.now().UTC().Format(time.RFC3339Nano),
		BodyDigest:     sha256.Sum256(c.body),
		IdempotencyKey: c.idempotencyKey,
	}
	req.Header.Set(signature.KeyHeader, t.Key)
	req.Header.Set(signature.TimestampHeader, message.Timestamp)
	req.Header.Set(signature.SignatureHeader, hex.EncodeToString(message.Sign(t.Secret)))
	return req
}

// send makes one attempt. It reads the answer to a POST in full, so that a
// connection lost halfway through is retried too. Downloads stay streams.
func (t *Transport) send(req *http.Request) (*http.Response, error) {
	base := t.Base
	if base == nil {
		base = http.DefaultTransport
	}
	resp, err := base.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	resp.Request = req // Redirects are judged by it, and not every Base sets it.
	if req.Method == http.MethodPost {
		body, err := readAndClose(resp.Body)
		if err != nil {
			return nil, fmt.Errorf("read the answer: %w", err)
		}
		resp.Body = newMemoryBody(body)
	}
	return resp, nil
}

func (t *Transport) now() time.Time {
	if t.Now == nil {
		return time.Now()
	}
	return t.Now()
}

// redirectedFrom returns the request whose answer redirected to req, or nil.
func redirectedFrom(req *http.Request) *http.Request {
	if req.Response == nil {
		return nil
	}
	return req.Response.Request
}

func leavesOrigin(req *http.Request) bool {
	previous := redirectedFrom(req)
	return previous != nil &&
		(previous.URL.Scheme != req.URL.Scheme || !strings.EqualFold(previous.URL.Host, req.URL.Host))
}
