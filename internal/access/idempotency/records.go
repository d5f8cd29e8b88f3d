package idempotency

import (
	"bytes"
	"context"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// record is what is kept of a mutation.
type record struct {
	TenantID       string
	IdempotencyKey string `gorm:"primaryKey"`
	ID             string
	CallerID       string
	BodyDigest     []byte
	RequiredRole   models.Role
	// SealedResponse is always sealed, so nothing has to know which answers hold a secret.
	SealedResponse []byte
	// IntentID is set, and SealedResponse is not, until a mutation that calls a gateway has been answered.
	IntentID  *string
	ExpiresAt models.Time
}

func (record) TableName() string { return "idempotency_records" }

// operatorRecord converts to and from a record. It belongs to an operator key, and to no tenant.
type operatorRecord struct {
	TenantID       string `gorm:"-"`
	IdempotencyKey string `gorm:"primaryKey"`
	ID             string
	CallerID       string `gorm:"primaryKey"`
	BodyDigest     []byte
	RequiredRole   models.Role
	SealedResponse []byte
	IntentID       *string `gorm:"-"`
	ExpiresAt      models.Time
}

func (operatorRecord) TableName() string { return "operator_idempotency_records" }

func isOperator(ctx context.Context) bool {
	return models.CallerFrom(ctx).Actor.Kind == models.ActorOperator
}

func findRecord(ctx context.Context, key string) (*record, error) {
	if !isOperator(ctx) {
		return store.By[record](ctx, "idempotency_key", key)
	}
	found, err := store.Find[operatorRecord](store.CrossTenant(ctx).Where("caller_id = ? AND idempotency_key = ?", models.CallerFrom(ctx).Actor.ID, key))
	return (*record)(found), err
}

// liveRecord deletes an expired record, so that its key counts as new.
func liveRecord(ctx context.Context, key string) (*record, error) {
	found, err := findRecord(ctx, key)
	if found == nil || found.ExpiresAt > store.Now(ctx) {
		return found, err
	}
	found.delete(ctx)
	return nil, nil
}

func (r *record) insert(ctx context.Context) {
	if isOperator(ctx) {
		store.Insert(ctx, (*operatorRecord)(r))
	} else {
		store.Insert(ctx, r)
	}
}

func (r *record) delete(ctx context.Context) {
	if isOperator(ctx) {
		store.Delete(ctx, (*operatorRecord)(r))
	} else {
		store.Delete(ctx, r)
	}
}

// admit lets only the same request, from a caller who could still make it, reach the record.
func (r *record) admit(caller *models.Caller, bodyDigest []byte) error {
	if r.CallerID != *caller.Actor.ID || !bytes.Equal(r.BodyDigest, bodyDigest) {
		return models.Errorf(models.CodeIdempotencyKeyConflict,
			"this idempotency key was used with another body or by another caller; a new request needs a new key")
	}
	if r.RequiredRole == "" {
		return nil
	}
	return caller.Require(r.RequiredRole)
}
