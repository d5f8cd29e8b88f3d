package client

import (
	"context"
	"crypto/tls"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

const (
	firstBackoff = 200 * time.Millisecond
	maxDoublings = 5
	// maxWait keeps a long Retry-After from holding a caller that set no deadline.
	maxWait = time.Minute
)

// isTransient reports whether sending the same request again could end better.
func isTransient(resp *http.Response, err error) bool {
	if err != nil {
		var untrusted *tls.CertificateVerificationError
		return !errors.As(err, &untrusted)
	}
	switch resp.StatusCode {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	case http.StatusConflict:
		return isKeyInUse(resp)
	default:
		return false
	}
}

// isKeyInUse tells a first call that is still running from a key used for
// another request, which is also a 409 but never clears.
func isKeyInUse(resp *http.Response) bool {
	body, ok := resp.Body.(*memoryBody)
	if !ok {
		return false
	}
	_, errs := parseGraphQL(body.content)
	return len(errs) > 0 && errs[0].Code == "IDEMPOTENCY_KEY_IN_USE"
}

// backoff doubles with each attempt. Half of it is random, so that callers who
// failed together do not come back together.
func backoff(attempt int) time.Duration {
	half := firstBackoff << min(attempt-1, maxDoublings) / 2
	return half + rand.N(half)
}

// retryAfter returns the wait that an answer asks for, in seconds or as a date.
func retryAfter(resp *http.Response, now time.Time) time.Duration {
	if resp == nil {
		return 0
	}
	value := resp.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		// The upper bound only keeps a far date from overflowing a sum.
		return min(max(date.Sub(now), 0), 2*maxWait)
	}
	return 0
}

// canWait is false when the wait would only replace an informative answer with a timeout.
func canWait(ctx context.Context, wait time.Duration) bool {
	deadline, limited := ctx.Deadline()
	return wait <= maxWait && (!limited || wait < time.Until(deadline))
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
