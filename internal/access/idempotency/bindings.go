package idempotency

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// bindingMargin keeps a binding for a replica whose clock is behind the one that cleans up.
const bindingMargin = 5 * time.Minute

// signatureBinding belongs to no tenant: a signature is unique by itself.
type signatureBinding struct {
	Signature      []byte
	IdempotencyKey string
	ExpiresAt      models.Time
}

// Bind ties a signature that does not cover the idempotency key to the first key that it comes
// with. It commits by itself, so that the binding holds whatever becomes of the mutation.
func (s *Service) Bind(ctx context.Context, signature []byte, key string, validUntil time.Time) error {
	// The binding is looked at after the commit, so that all of this is one round trip.
	var stored store.Later[*signatureBinding]
	err := s.store.WriteAsCaller(ctx, func(ctx context.Context) error {
		store.InsertIfNew(ctx, &signatureBinding{signature, key, models.TimeOf(validUntil.Add(bindingMargin))})
		stored = store.FindLater[signatureBinding](store.CrossTenant(ctx).Where("signature = ?", signature))
		return nil
	})
	if err != nil {
		return err
	}
	binding, err := stored()
	if err == nil && binding.IdempotencyKey != key {
		return models.Errorf(models.CodeSignatureReused,
			"this signature was already used with another idempotency key; sign the idempotency key as a fifth line")
	}
	return err
}
