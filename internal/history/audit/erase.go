package audit

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// erasedAction is that of the entry which names the entries that have lost a snapshot.
const erasedAction = "audit.erased"

// Erasure is that entry's snapshot. Call Record in the write that has called Drop, or the chain is broken.
type Erasure struct {
	Entries []int64 `json:"entries"`
}

// Holds reports whether a snapshot's text is to be dropped.
type Holds func(text models.JSON) (bool, error)

// Drop erases some snapshots of entities of one type, in a write that has unlocked the history. Their digests stay, and so does each hash.
func (e *Erasure) Drop(ctx context.Context, entityType string, entityIDs []string, holds Holds) error {
	entries, err := store.In[Entry](store.Scoped(ctx), "entity_id", entityIDs)
	if err != nil {
		return err
	}
	// An erasure's own entry has its customer's id, and so may an extension's row.
	ofOtherType := map[string]bool{}
	for _, entry := range entries {
		if entry.EntityType != entityType {
			ofOtherType[string(entry.BeforeDigest)], ofOtherType[string(entry.AfterDigest)] = true, true
		} else if err := e.dropFrom(ctx, entry, holds); err != nil {
			return err
		}
	}
	// These include the states that only an event shows.
	snapshots, err := store.Snapshots(ctx, entityIDs)
	for _, snapshot := range snapshots {
		if ofOtherType[string(snapshot.Digest)] {
			continue
		}
		if held, err := holdsIfThere(holds, &snapshot.Text); err != nil {
			return err
		} else if held {
			snapshot.Erase(ctx)
		}
	}
	return err
}

// An entry of the first release has its own text, in place of a digest.
var (
	eraseOwnBefore = store.MustSQL(`UPDATE audit_entries SET before_json = NULL, before_digest = $3 WHERE tenant_id = $1 AND sequence = $2`)
	eraseOwnAfter  = store.MustSQL(`UPDATE audit_entries SET after_json = NULL, after_digest = $3, status = $4 WHERE tenant_id = $1 AND sequence = $2`)
)

func (e *Erasure) dropFrom(ctx context.Context, entry *Entry, holds Holds) error {
	before, err := holdsIfThere(holds, entry.Before)
	if err != nil {
		return err
	}
	after, err := holdsIfThere(holds, entry.After)
	if before && entry.BeforeDigest == nil {
		eraseOwnBefore.Queue(ctx, entry.Sequence, digestOf(*entry.Before))
	}
	if after && entry.AfterDigest == nil {
		eraseOwnAfter.Queue(ctx, entry.Sequence, digestOf(*entry.After), orderStatusIn(entry.EntityType, string(*entry.After)))
	}
	if before || after {
		e.Entries = append(e.Entries, entry.Sequence)
	}
	return err
}

func holdsIfThere(holds Holds, text *models.JSON) (bool, error) {
	if text == nil || *text == "" {
		return false, nil
	}
	return holds(*text)
}

func digestOf(text models.JSON) []byte {
	digest := sha256.Sum256([]byte(text))
	return digest[:]
}

// Record appends the entry, under the id of whoever was erased. It does nothing if no entry has lost a snapshot.
func (e *Erasure) Record(ctx context.Context, entityID string) error {
	if len(e.Entries) == 0 {
		return nil
	}
	slices.Sort(e.Entries)
	return Record(ctx, erasedAction, entityID, nil, &Erasure{slices.Compact(e.Entries)})
}

// Erased reports whether the entry has lost a snapshot.
func (e *Entry) Erased() bool { return e.ErasedBefore() != nil || e.ErasedAfter() != nil }

// ErasedBefore is the digest of Before, if that is gone.
func (e *Entry) ErasedBefore() *string { return digestIfGone(e.Before, e.BeforeDigest) }

// ErasedAfter is the same for After.
func (e *Entry) ErasedAfter() *string { return digestIfGone(e.After, e.AfterDigest) }

func digestIfGone(text *models.JSON, digest []byte) *string {
	if text != nil || digest == nil {
		return nil
	}
	return new(hex.EncodeToString(digest))
}

// namedBy returns the earlier entries that an entry says have lost a snapshot.
func namedBy(entry *models.AuditEntry) []int64 {
	var erasure Erasure
	if entry.Action != erasedAction || entry.After == nil || json.Unmarshal([]byte(*entry.After), &erasure) != nil {
		return nil
	}
	return slices.DeleteFunc(erasure.Entries, func(sequence int64) bool { return sequence >= entry.Sequence })
}

// erasedSince returns the stored entries after a sequence that a later one names.
func erasedSince(ctx context.Context, sequence int64) (map[int64]bool, error) {
	erasures, err := store.All[models.AuditEntry](byAction.Indexed(store.Scoped(ctx)).Where("action = ? AND sequence > ?", erasedAction, sequence))
	named := map[int64]bool{}
	for _, erasure := range erasures {
		for _, sequence := range namedBy(erasure) {
			named[sequence] = true
		}
	}
	return named, err
}
