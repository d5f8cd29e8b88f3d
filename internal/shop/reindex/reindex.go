// Package reindex derives the keys, the search text and the search index of rows that a migration or a benchmark left without them.
package reindex

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// A write is large, because each one rewrites pages all over the index.
const (
	rowsPerWrite  = 10_000
	bytesPerWrite = 8 << 20
)

// pendingIndex is a tenant's table, of which the rows after LastID have no terms in the index.
type pendingIndex struct {
	TenantID          string
	Kind              store.SearchKind `gorm:"primaryKey"`
	LastID            string
	RowsDone, RowsAll int
}

func (pendingIndex) TableName() string { return "pending_indexes" }

// Run works off what is pending. Each write notes how far it came, so Run can be stopped, and replicas can share the work.
// It changes nothing that a caller can read, so it stamps no row and makes no audit entry.
func Run(ctx context.Context, database *store.Store, log *slog.Logger) error {
	for {
		var next *pendingIndex
		err := database.Read(ctx, store.NoTenant, func(ctx context.Context) (err error) {
			next, err = store.Find[pendingIndex](store.CrossTenant(ctx).Order("tenant_id"))
			return err
		})
		if next == nil {
			return err
		}
		inTenant, err := database.AsSystem(ctx, next.TenantID, "reindex")
		if err != nil {
			return err
		}
		var reached *pendingIndex
		err = database.WriteAsCaller(inTenant, func(ctx context.Context) (err error) {
			reached, err = advance(ctx)
			return err
		})
		if err != nil {
			return err
		}
		if reached != nil {
			log.Info("building the search index", "tenant", models.CallerFrom(inTenant).Tenant.Slug,
				"table", tables[reached.Kind].name, "done", reached.RowsDone, "of", reached.RowsAll)
		}
	}
}

// advance returns nil if another replica has just finished the tenant.
func advance(ctx context.Context) (*pendingIndex, error) {
	before, err := store.Find[pendingIndex](store.Scoped(ctx).Order("kind"))
	if before == nil {
		return nil, err
	}
	pending, table := new(*before), tables[before.Kind]
	more, err := table.indexSome(ctx, pending)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", table.name, err)
	case more:
		store.Update(ctx, before, pending)
	default:
		store.Delete(ctx, before)
	}
	return pending, nil
}

// indexWith makes a table's step. derive sets a row's search text, queues the update, and returns the row's id.
func indexWith[T any](derive func(context.Context, *T) (id string, _ error)) func(context.Context, *pendingIndex) (more bool, _ error) {
	return func(ctx context.Context, pending *pendingIndex) (bool, error) {
		rows, cut, err := store.UpTo[T](store.Scoped(ctx).Where("id > ?", pending.LastID).Order("id").Limit(rowsPerWrite), bytesPerWrite)
		if err != nil {
			return false, err
		}
		for _, row := range rows {
			if pending.LastID, err = derive(ctx, row); err != nil {
				return false, err
			}
		}
		store.Index(ctx, rows)
		pending.RowsDone += len(rows)
		return cut || len(rows) == rowsPerWrite, nil
	}
}
