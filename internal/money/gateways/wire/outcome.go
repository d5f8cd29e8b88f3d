package wire

import (
	"errors"

	"github.com/niaga-api/niaga/gateway"
)

// ErrDuplicate means that the provider has seen the reference before.
var ErrDuplicate = errors.New("the gateway has seen this reference before")

// Once creates a charge or a refund unless it exists. It looks first because providers forget
// idempotency keys, and again if the provider calls the request a duplicate.
func Once[T any](find, create func() (T, error)) (T, error) {
	found, err := find()
	if !errors.Is(err, gateway.ErrNotFound) {
		return found, err
	}
	created, err := create()
	if errors.Is(err, gateway.ErrNotFound) {
		return created, &gateway.Refusal{Reason: err.Error()}
	}
	if !errors.Is(err, ErrDuplicate) {
		return created, err
	}
	if found, err = find(); err != nil {
		// Something exists, so neither "refused" nor "not found" would be true.
		return found, errors.Join(ErrDuplicate, errors.New(err.Error()))
	}
	return found, nil
}

// Inconclusive turns a refusal into an unknown outcome. A refused look-up, as with a revoked key,
// says nothing about the thing that was looked for.
func Inconclusive(err error) error {
	if refusal, refused := errors.AsType[*gateway.Refusal](err); refused {
		return errors.New(refusal.Reason)
	}
	return err
}
