// Package audit keeps each tenant's hash-chained log of changes.
package audit

import (
	"context"
	"encoding/hex"
	"errors"
	"strings"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Entry is an entry as it is stored. It holds the digests of its snapshots, and Before and After are read through those.
type Entry struct {
	models.AuditEntry
	BeforeDigest, AfterDigest []byte
	// Status repeats an order's, so that its history needs no snapshot.
	Status *string
}

// TableName is for GORM.
func (Entry) TableName() string { return "audit_entries" }

// Create inserts a row, and records it.
func Create[T any](ctx context.Context, action, entityID string, row *T) error {
	store.Insert(ctx, row)
	return Record(ctx, action, entityID, nil, row)
}

// Update writes the difference between a row and its changed copy, and records it.
func Update[T any](ctx context.Context, action, entityID string, before, after *T) error {
	store.Update(ctx, before, after)
	return Record(ctx, action, entityID, before, after)
}

// Delete removes a row, and records that.
func Delete[T any](ctx context.Context, action, entityID string, row *T) error {
	store.Delete(ctx, row)
	return Record(ctx, action, entityID, row, nil)
}

// Record appends an entry in the transaction of the change itself. The action is
// "entity_type.verb". before is nil for a new entity, and after for a removed one.
func Record[T any](ctx context.Context, action, entityID string, before, after *T) error {
	_, err := Append(ctx, action, entityID, before, after)
	return err
}

// Append is Record for a change that has an event too. It returns the snapshot that it saved
// of the new state, or nil if that shows no change.
func Append[T any](ctx context.Context, action, entityID string, before, after *T) (*store.Snapshot, error) {
	was, is, err := takeSnapshots(entityID, before, after)
	if err != nil || (was != nil && is != nil && was.Text == is.Text) {
		return nil, err
	}
	return is, appendEntry(ctx, action, entityID, was, is)
}

// Insist is Record for a change that must have an entry even if its snapshots do not show it.
func Insist[T any](ctx context.Context, action, entityID string, before, after *T) error {
	was, is, err := takeSnapshots(entityID, before, after)
	if err != nil {
		return err
	}
	return appendEntry(ctx, action, entityID, was, is)
}

func takeSnapshots[T any](entityID string, before, after *T) (was, is *store.Snapshot, _ error) {
	was, beforeErr := store.TakeSnapshot(entityID, before)
	is, afterErr := store.TakeSnapshot(entityID, after)
	return was, is, errors.Join(beforeErr, afterErr)
}

func appendEntry(ctx context.Context, action, entityID string, before, after *store.Snapshot) error {
	caller := models.CallerFrom(ctx)
	if caller == nil {
		return errors.New("audit: a change needs a caller")
	}
	heads, err := store.TenantHeads(ctx)
	if err != nil {
		return err
	}
	entityType, _, _ := strings.Cut(action, ".")
	entry := &Entry{AuditEntry: models.AuditEntry{
		TenantID: store.TenantID(ctx), Sequence: heads.AuditSequence + 1, ID: models.NewID("aud"),
		Action: action, EntityType: entityType, EntityID: entityID, Actor: caller.Actor, OccurredAt: store.Now(ctx),
	}}
	if id := models.RequestIDFrom(ctx); id != "" {
		entry.RequestID = &id
	}
	if before != nil {
		before.Save(ctx)
		entry.BeforeDigest = before.Digest
	}
	if after != nil {
		after.Save(ctx)
		entry.AfterDigest, entry.Status = after.Digest, orderStatusIn(entityType, string(after.Text))
	}
	entry.Hash = hash(heads.AuditHash, &entry.AuditEntry, hex.EncodeToString(entry.BeforeDigest), hex.EncodeToString(entry.AfterDigest))
	heads.AuditSequence, heads.AuditHash = entry.Sequence, entry.Hash
	store.Insert(ctx, entry)
	return nil
}
