package idempotency

import (
	"context"
	"time"

	"gorm.io/gorm/clause"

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
	return s.store.Write(ctx, models.CallerFrom(ctx).TenantID(), func(ctx context.Context) error {
		binding := &signatureBinding{signature, key, models.TimeOf(validUntil.Add(bindingMargin))}
		inserted := store.CrossTenant(ctx).Clauses(clause.OnConflict{DoNothing: true}).Create(binding)
		if inserted.Error != nil || inserted.RowsAffected == 1 {
			return inserted.Error
		}
		if err := store.CrossTenant(ctx).Where("signature = ?", signature).Take(binding).Error; err != nil {
			return err
		}
		if binding.IdempotencyKey != key {
			return models.Errorf(models.CodeSignatureReused,
				"this signature was already used with another idempotency key; sign the idempotency key as a fifth line")
		}
		return nil
	})
}
