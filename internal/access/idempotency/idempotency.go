// Package idempotency makes a mutation take effect once: its answer is stored in the transaction
// of its change, so neither exists without the other.
package idempotency

import (
	"context"
	"math"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const recordLife = 24 * time.Hour

// Service runs mutations and remembers their answers.
type Service struct {
	store  *store.Store
	settle Settler
}

// New returns a service on the store. The settler may be nil if it will only clean.
func New(database *store.Store, settle Settler) *Service {
	return &Service{store: database, settle: settle}
}

// Once runs execute in a write and stores its answer, or returns the answer stored under the key.
// A twin waits its turn like any write of the tenant, and then finds the record.
func (s *Service) Once(
	ctx context.Context, key string, bodyDigest []byte, oneField bool, execute func(context.Context) ([]byte, error),
) (answer []byte, replayed bool, err error) {
	caller := models.CallerFrom(ctx)
	if caller.Tenant == nil && caller.Actor.Kind != models.ActorOperator {
		return nil, false, caller.Require(models.RoleMember)
	}
	if caller.Buyer {
		key = *caller.Actor.ID + "\t" + key // so a stranger can neither take nor probe another's key
	}
	sent := &request{key: key, bodyDigest: bodyDigest, oneField: oneField, execute: execute}
	for {
		if err := s.store.Write(ctx, caller.TenantID(), sent.attempt); err != nil {
			return nil, false, err
		}
		if sent.answer != nil {
			return sent.answer, sent.replayed, nil
		}
		// A caller who hangs up must not turn the gateway's answer into an unknown outcome.
		ctx = context.WithoutCancel(ctx)
		if err := s.settle(ctx, sent.intentID); err != nil {
			return nil, false, err
		}
		sent.settledID = sent.intentID
	}
}

// request is one mutation on its way to an answer.
type request struct {
	key        string
	bodyDigest []byte
	oneField   bool
	execute    func(context.Context) ([]byte, error)

	intentID, settledID string
	answer              []byte
	replayed            bool
}

// attempt is one transaction. It leaves either an answer or an intent to settle.
func (r *request) attempt(ctx context.Context) error {
	store.ExpectHeads(ctx) // every change moves them
	earlier, err := liveRecord(ctx, r.key)
	if err != nil {
		return err
	}
	if earlier == nil {
		r.intentID, r.settledID = "", ""
		return r.run(ctx)
	}
	if err := earlier.admit(models.CallerFrom(ctx), r.bodyDigest); err != nil {
		return err
	}
	if earlier.IntentID == nil {
		r.replayed = true
		r.answer, err = store.MasterKey(ctx).Open(earlier.ID, earlier.SealedResponse)
		return err
	}
	r.intentID = *earlier.IntentID
	if r.intentID != r.settledID {
		return nil
	}
	earlier.delete(ctx)
	return r.run(ctx)
}

func (r *request) run(ctx context.Context) error {
	answer, err := r.execute(context.WithValue(ctx, requestKey{}, r))
	if err != nil {
		return err
	}
	caller := models.CallerFrom(ctx)
	made := &record{IdempotencyKey: r.key, ID: models.NewID("idm"), CallerID: *caller.Actor.ID, BodyDigest: r.bodyDigest, RequiredRole: caller.HighestRequired()}
	if r.intentID != r.settledID {
		made.IntentID, made.ExpiresAt = &r.intentID, math.MaxInt64
	} else {
		r.answer, made.SealedResponse, made.ExpiresAt = answer, store.MasterKey(ctx).Seal(made.ID, answer), store.Now(ctx).Add(recordLife)
	}
	made.insert(ctx)
	return nil
}
