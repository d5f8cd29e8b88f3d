package client

import (
	"context"
	"crypto/rand"
	"net/http"

	"github.com/niaga-api/niaga/internal/access/signature"
)

type idempotencyContextKey struct{}

// WithIdempotencyKey makes requests sent with the returned context carry key,
// unless they have an idempotency key header of their own.
//
// A random key protects only the retries within one call. Choose the key from
// your own data, such as an order's number, to be safe also when your program
// calls again after an error or a restart. Use each key for one mutation.
func WithIdempotencyKey(ctx context.Context, key string) context.Context {
	return context.WithValue(ctx, idempotencyContextKey{}, key)
}

// ensureIdempotencyKey gives req the header that all its attempts will carry,
// and returns the key as it is signed. Only a POST is certain to get one.
func ensureIdempotencyKey(req *http.Request) (string, error) {
	if key, err := signature.IdempotencyKey(req.Header); key != "" || err != nil {
		return key, err
	}
	if key, ok := req.Context().Value(idempotencyContextKey{}).(string); ok {
		req.Header.Set(signature.IdempotencyHeader, key)
	} else if req.Method == http.MethodPost {
		req.Header.Set(signature.IdempotencyHeader, generatedKey(req))
	}
	return signature.IdempotencyKey(req.Header)
}

// generatedKey keeps its choice across a redirect, because an attempt before
// the redirect may have taken effect.
func generatedKey(req *http.Request) string {
	if previous := redirectedFrom(req); previous != nil {
		if key := previous.Header.Get(signature.IdempotencyHeader); key != "" {
			return key
		}
	}
	return rand.Text()
}
