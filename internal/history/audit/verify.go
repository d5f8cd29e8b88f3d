package audit

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Verification is how far a chain was found whole.
type Verification struct {
	// Entries is the sequence of the last good entry, and Head its hash.
	Entries int64
	Head    *string
	// FirstBrokenSequence is the first entry that is wrong or missing, if any.
	FirstBrokenSequence *int64
	// Complete is false when a limit stopped the check before the end.
	Complete bool
	// KeptHeadAt is the sequence of the hash that the caller kept, and 0 if it was not met.
	KeptHeadAt int64

	keptHead string
}

// Valid is true when no broken entry was found.
func (v *Verification) Valid() bool { return v.FirstBrokenSequence == nil }

var errBroken = errors.New("the chain is broken")

// follow takes the next entry, which is nil if it could not be read.
func (v *Verification) follow(entry *models.AuditEntry) error {
	if entry == nil || entry.Sequence != v.Entries+1 || entry.Hash != hash(input.OrZero(v.Head), entry, snapshotDigest(entry.Before), snapshotDigest(entry.After)) {
		v.FirstBrokenSequence = new(v.Entries + 1)
		return errBroken
	}
	v.Entries, v.Head = entry.Sequence, new(entry.Hash)
	if strings.EqualFold(entry.Hash, v.keptHead) {
		v.KeptHeadAt = entry.Sequence
	}
	return nil
}

// VerifyOptions narrow a check of the stored log. The zero value checks all of it.
type VerifyOptions struct {
	// After is a sequence whose stored hash is taken on trust.
	After    int64
	Limit    *int
	KeptHead string
}

var (
	selectHash  = store.MustSQL(`SELECT hash FROM audit_entries WHERE tenant_id = $1 AND sequence = $2`)
	selectChain = store.MustSQL(`SELECT ` + store.Columns[storedEntry]() + ` FROM audit_entries WHERE tenant_id = $1 AND sequence > $2 ORDER BY sequence LIMIT $3`)
)

// Verify holds one entry at a time.
func Verify(ctx context.Context, options VerifyOptions) (*Verification, error) {
	v, limit := &Verification{Entries: options.After, keptHead: options.KeptHead}, int64(math.MaxInt64)
	if options.Limit != nil {
		if limit = int64(*options.Limit); limit < 1 {
			return nil, models.Invalid("limit", "must be at least 1")
		}
	}
	if err := selectHash.Scan(ctx, []any{&v.Head}, options.After); err != nil {
		return nil, err
	}
	if options.After != 0 && v.Head == nil {
		return nil, models.Invalid("after", "is not the sequence of an entry")
	}
	var entry storedEntry
	err := selectChain.Each(ctx, func(row store.Row) error {
		if err := row.Scan(&entry); err != nil {
			return err
		}
		if !entry.agreesWithSnapshot() {
			return v.follow(nil)
		}
		return v.follow(&entry.AuditEntry)
	}, options.After, limit)
	if v.Head == nil && err == nil {
		err = v.follow(nil) // a tenant's log starts with its creation, so it is never empty
	}
	if v.Complete = !v.Valid() || v.Entries-options.After < limit; errors.Is(err, errBroken) {
		err = nil
	}
	return v, err
}

// maxLine is far above the largest entry: two snapshots of an order of 2,000 lines.
const maxLine = 32 << 20

// VerifyExport checks JSON Lines, with no database.
func VerifyExport(file io.Reader, keptHead string) (*Verification, error) {
	v, lines := &Verification{keptHead: keptHead, Complete: true}, bufio.NewScanner(file)
	lines.Buffer(nil, maxLine)
	for v.Valid() && lines.Scan() {
		if line := strings.TrimSpace(lines.Text()); line != "" {
			_ = v.follow(readLine(line)) // Valid tells
		}
	}
	if v.Head == nil {
		v.FirstBrokenSequence = new(int64(1))
	}
	return v, lines.Err()
}

// readLine takes only the very text that an export writes. Otherwise an added or repeated
// member could show a reader something that the hash does not cover.
func readLine(line string) *models.AuditEntry {
	entry := &models.AuditEntry{}
	if json.Unmarshal([]byte(line), entry) != nil {
		return nil
	}
	if written, err := models.EncodeJSON(entry); err != nil || string(written) != line {
		return nil
	}
	return entry
}

// Checkpoint is the head of a tenant's chain, for the tenant to keep elsewhere.
type Checkpoint struct {
	Sequence int64  `json:"sequence"`
	Hash     string `json:"hash"`
}

var selectHead = store.MustSQL(`SELECT sequence, hash FROM audit_entries WHERE tenant_id = $1 ORDER BY sequence DESC LIMIT 1`)

// Head returns the last entry's place and hash.
func Head(ctx context.Context) (*Checkpoint, error) {
	head := &Checkpoint{}
	return head, selectHead.Scan(ctx, []any{&head.Sequence, &head.Hash})
}
