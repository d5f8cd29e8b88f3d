// Package audit keeps each tenant's hash-chained log of changes.
package audit

import (
	"context"
	"errors"
	"strings"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

var selectHead = store.MustSQL(`SELECT sequence, hash FROM audit_entries WHERE tenant_id = $1 ORDER BY sequence DESC LIMIT 1`)

// Record appends an entry in the transaction of the change itself. The action is
// "entity_type.verb". before is nil for a new entity, and after for a removed one.
func Record[T any](ctx context.Context, action, entityID string, before, after *T) error {
	caller := models.CallerFrom(ctx)
	if caller == nil {
		return errors.New("audit: a change needs a caller")
	}
	entityType, _, _ := strings.Cut(action, ".")
	entry := &models.AuditEntry{
		TenantID: store.TenantID(ctx), ID: models.NewID("aud"), Action: action, EntityType: entityType, EntityID: entityID,
		Actor: caller.Actor, OccurredAt: store.Now(ctx),
	}
	if id := models.RequestIDFrom(ctx); id != "" {
		entry.RequestID = &id
	}
	var err error
	if entry.Before, err = snapshot(before); err != nil {
		return err
	}
	if entry.After, err = snapshot(after); err != nil {
		return err
	}
	if entry.Before != nil && entry.After != nil && *entry.Before == *entry.After {
		return nil
	}
	return appendEntry(ctx, entry)
}

// Update writes the named columns of a row, and records the change.
func Update[T any](ctx context.Context, action, entityID string, before, after *T, columns ...string) error {
	if err := store.Update(ctx, after, columns...); err != nil {
		return err
	}
	return Record(ctx, action, entityID, before, after)
}

// Create inserts a row, and records it.
func Create[T any](ctx context.Context, action, entityID string, row *T) error {
	if err := store.Scoped(ctx).Create(row).Error; err != nil {
		return err
	}
	return Record(ctx, action, entityID, nil, row)
}

func snapshot[T any](entity *T) (*models.JSON, error) {
	if entity == nil {
		return nil, nil
	}
	text, err := models.EncodeJSON(entity)
	return &text, err
}

// appendEntry can trust the head that it reads, because a tenant's writes are serial.
func appendEntry(ctx context.Context, entry *models.AuditEntry) error {
	var previousHash string
	if err := selectHead.Scan(ctx, []any{&entry.Sequence, &previousHash}); err != nil {
		return err
	}
	entry.Sequence++
	entry.Hash = hash(previousHash, entry)
	return store.Scoped(ctx).Create(entry).Error
}
