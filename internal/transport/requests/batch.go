package requests

import (
	"bytes"
	"context"
	"time"
)

// Batch is what the limits know of queries that came together, and that pass the operation stage one by one.
type Batch struct {
	// Cost is the sum of theirs.
	Cost    int
	Started time.Time
}

type batchKey struct{}

// WithBatch marks the operations under the context as the batch's.
func WithBatch(ctx context.Context, batch *Batch) context.Context {
	return context.WithValue(ctx, batchKey{}, batch)
}

// BatchFrom returns nil for an operation that came alone.
func BatchFrom(ctx context.Context) *Batch {
	batch, _ := ctx.Value(batchKey{}).(*Batch)
	return batch
}

// IsBatch reports whether the body, if it has been read, is a JSON array.
func (s *State) IsBatch() bool { return bytes.HasPrefix(bytes.TrimSpace(s.body), []byte("[")) }
