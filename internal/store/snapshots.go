package store

import (
	"context"
	"crypto/sha256"
	"database/sql/driver"
	_ "embed"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/niaga-api/niaga/models"
)

// Snapshot is one state of an entity, as audit entries and events show it. Its text is stored once, under
// its digest. A field tagged `snapshot:"digest_column"` is read from there, by the row's entity_id.
// If it is not there, the field has its own column, or the SQL in its tag `otherwise`.
type Snapshot struct {
	EntityID string
	Text     models.JSON
	Digest   []byte
	saved    bool
}

// TakeSnapshot writes down the fields of an entity that have a JSON name.
func TakeSnapshot[T any](entityID string, entity *T) (*Snapshot, error) {
	if entity == nil {
		return nil, nil
	}
	text, err := models.EncodeJSON(entity)
	digest := sha256.Sum256([]byte(text))
	return &Snapshot{EntityID: entityID, Text: text, Digest: digest[:]}, err
}

type snapshotRow struct {
	TenantID string
	EntityID string `gorm:"primaryKey"`
	Digest   []byte `gorm:"primaryKey"`
	Body     []byte
}

func (snapshotRow) TableName() string { return "snapshots" }

// Save stores the text unless it is there already.
func (s *Snapshot) Save(ctx context.Context) {
	if s.saved {
		return
	}
	s.saved = true
	InsertIfNew(ctx, &snapshotRow{EntityID: s.EntityID, Digest: s.Digest, Body: compressor().EncodeAll([]byte(s.Text), nil)})
}

// Snapshots returns all that are stored of some entities. A damaged one has no text.
func Snapshots(ctx context.Context, entityIDs []string) ([]*Snapshot, error) {
	rows, err := In[snapshotRow](Scoped(ctx), "entity_id", entityIDs)
	found := make([]*Snapshot, len(rows))
	for i, row := range rows {
		text, _ := expandSnapshot(row.Body).(string)
		found[i] = &Snapshot{EntityID: row.EntityID, Text: models.JSON(text), Digest: row.Digest, saved: true}
	}
	return found, err
}

// Erase drops the text, in a write that has unlocked the history.
func (s *Snapshot) Erase(ctx context.Context) {
	Delete(ctx, &snapshotRow{EntityID: s.EntityID, Digest: s.Digest})
}

func selectSnapshot(table, digestColumn string) string {
	return fmt.Sprintf("(SELECT body FROM snapshots WHERE snapshots.tenant_id = %[1]s.tenant_id "+
		"AND snapshots.entity_id = %[1]s.entity_id AND snapshots.digest = %[1]s.%[2]s)", table, digestColumn)
}

// expandSnapshot takes a damaged body for a missing one. Either breaks the audit chain at its entry, where a check finds it.
func expandSnapshot(body driver.Value) driver.Value {
	compressed, stored := body.([]byte)
	if !stored {
		return nil
	}
	text, err := expander().DecodeAll(compressed, nil)
	if err != nil {
		return nil
	}
	return string(text)
}

// A body is a Zstandard frame that refers to this text for the names of fields. Stored bodies
// depend on it: a change needs a new id, with this one kept for reading.
//
//go:embed snapshot_dictionary_1.txt
var dictionary []byte

const (
	dictionaryID = 1
	// maxSnapshotBytes is far above an order of 2,000 lines.
	maxSnapshotBytes = 64 << 20
)

var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		// The digest does the work of a checksum, and a small window keeps each encoder's memory small.
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderDictRaw(dictionaryID, dictionary), zstd.WithEncoderCRC(false),
			zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<16), zstd.WithEncoderConcurrency(2)) // fails only on a bad option
		return encoder
	})
	expander = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderDictRaw(dictionaryID, dictionary), zstd.WithDecoderMaxMemory(maxSnapshotBytes)) // likewise
		return decoder
	})
)
