package audit

import (
	"context"
	"errors"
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
	// Erased counts the entries that have lost a snapshot.
	Erased int64

	keptHead string
}

// Valid is true when no broken entry was found.
func (v *Verification) Valid() bool { return v.FirstBrokenSequence == nil }

var errBroken = errors.New("the chain is broken")

// follow takes the next entry, which is nil if it could not be read.
func (v *Verification) follow(entry *Line) error {
	if entry == nil || entry.Sequence != v.Entries+1 || entry.Hash != entry.hashAfter(input.OrZero(v.Head)) {
		v.FirstBrokenSequence = new(v.Entries + 1)
		return errBroken
	}
	v.Entries, v.Head = entry.Sequence, new(entry.Hash)
	if strings.EqualFold(entry.Hash, v.keptHead) {
		v.KeptHeadAt = entry.Sequence
	}
	if entry.isErased() {
		v.Erased++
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
	selectChain = store.MustSQL(`SELECT ` + store.Columns[Entry]() + ` FROM audit_entries WHERE tenant_id = $1 AND sequence > $2 ORDER BY sequence LIMIT $3`)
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
	erased, err := erasedSince(ctx, options.After)
	if err != nil {
		return nil, err
	}
	var entry Entry
	err = selectChain.Each(ctx, func(row store.Row) error {
		if err := row.Scan(&entry); err != nil {
			return err
		}
		if !entry.agreesWithSnapshot() || (entry.Erased() && !erased[entry.Sequence]) {
			return v.follow(nil)
		}
		return v.follow(entry.Line())
	}, options.After, limit)
	if v.Head == nil && err == nil {
		err = v.follow(nil) // a tenant's log starts with its creation, so it is never empty
	}
	if v.Complete = !v.Valid() || v.Entries-options.After < limit; errors.Is(err, errBroken) {
		err = nil
	}
	return v, err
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
