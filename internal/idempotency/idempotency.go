// Package idempotency makes a mutation take effect once: its answer is stored in the transaction
// of its change, so neither exists without the other.
package idempotency

import (
	"bytes"
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const recordLife = 24 * time.Hour

// Service runs mutations and remembers their answers.
type Service struct{ store *store.Store }

// New returns a service on the store.
func New(database *store.Store) *Service { return &Service{store: database} }

type record struct {
	TenantID       string
	IdempotencyKey string
	ID             string
	CallerID       string
	BodyDigest     []byte
	RequiredRole   models.Role
	// SealedResponse is always sealed, so nothing has to know which answers hold a secret.
	SealedResponse []byte
	ExpiresAt      models.Time
}

func (record) TableName() string { return "idempotency_records" }

const operatorRecords = "operator_idempotency_records"

// records are the tenant's or, for an operator, those of its key.
func records(ctx context.Context) *gorm.DB {
	if actor := models.CallerFrom(ctx).Actor; actor.Kind == models.ActorOperator {
		return store.CrossTenant(ctx).Table(operatorRecords).Omit("tenant_id").Where("caller_id = ?", *actor.ID)
	}
	return store.Scoped(ctx)
}

// Once runs execute in a write and stores its answer, or returns the answer stored under the key.
// A twin waits its turn like any write of the tenant, and then finds the record.
func (s *Service) Once(
	ctx context.Context, key string, bodyDigest []byte, execute func(context.Context) ([]byte, error),
) (answer []byte, replayed bool, err error) {
	caller := models.CallerFrom(ctx)
	if caller.Tenant == nil && caller.Actor.Kind != models.ActorOperator {
		return nil, false, caller.Require(models.RoleMember)
	}
	err = s.store.Write(ctx, caller.TenantID(), func(ctx context.Context) error {
		earlier, err := liveRecord(ctx, key)
		if err != nil {
			return err
		}
		if replayed = earlier != nil; replayed {
			answer, err = earlier.replay(ctx, caller, bodyDigest)
			return err
		}
		if answer, err = execute(ctx); err != nil {
			return err
		}
		id := models.NewID("idm")
		return records(ctx).Create(&record{
			IdempotencyKey: key, ID: id, CallerID: *caller.Actor.ID, BodyDigest: bodyDigest, RequiredRole: caller.HighestRequired(),
			SealedResponse: store.MasterKey(ctx).Seal(id, answer), ExpiresAt: store.Now(ctx).Add(recordLife),
		}).Error
	})
	return answer, replayed, err
}

// liveRecord deletes an expired record, so that its key counts as new.
func liveRecord(ctx context.Context, key string) (*record, error) {
	found, err := store.Find[record](records(ctx).Where("idempotency_key = ?", key))
	if found == nil || found.ExpiresAt > store.Now(ctx) {
		return found, err
	}
	return nil, records(ctx).Where("idempotency_key = ?", key).Delete(&record{}).Error
}

func (r *record) replay(ctx context.Context, caller *models.Caller, bodyDigest []byte) ([]byte, error) {
	if r.CallerID != *caller.Actor.ID || !bytes.Equal(r.BodyDigest, bodyDigest) {
		return nil, models.Errorf(models.CodeIdempotencyKeyConflict,
			"this idempotency key was used with another body or by another caller; a new request needs a new key")
	}
	if r.RequiredRole != "" {
		if err := caller.Require(r.RequiredRole); err != nil {
			return nil, err
		}
	}
	return store.MasterKey(ctx).Open(r.ID, r.SealedResponse)
}
