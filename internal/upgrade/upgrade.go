// Package upgrade finishes the migration from format 1, by deriving what its products, customers and orders lack.
package upgrade

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// A write is large, because each one rewrites pages all over the search index.
const (
	rowsPerWrite  = 10_000
	bytesPerWrite = 8 << 20
)

// pendingUpgrade is a tenant's table, of which the rows after LastID are as format 1 left them.
type pendingUpgrade struct {
	TenantID          string
	Kind              store.SearchKind `gorm:"primaryKey"`
	LastID            string
	RowsDone, RowsAll int
}

// Run works off what is pending. Each write notes how far it came, so Run can be stopped, and replicas can share the work.
// It changes nothing that format 1 showed, so it makes no audit entry.
func Run(ctx context.Context, database *store.Store, log *slog.Logger) error {
	for {
		var next *pendingUpgrade
		err := database.Read(ctx, store.NoTenant, func(ctx context.Context) (err error) {
			next, err = store.Find[pendingUpgrade](store.CrossTenant(ctx).Order("tenant_id"))
			return err
		})
		if next == nil {
			return err
		}
		inTenant, err := database.AsSystem(ctx, next.TenantID, "upgrade")
		if err != nil {
			return err
		}
		var reached *pendingUpgrade
		err = database.WriteAsCaller(inTenant, func(ctx context.Context) (err error) {
			reached, err = advance(ctx)
			return err
		})
		if err != nil {
			return err
		}
		if reached != nil {
			log.Info("upgrading rows", "tenant", models.CallerFrom(inTenant).Tenant.Slug,
				"table", tables[reached.Kind].name, "done", reached.RowsDone, "of", reached.RowsAll)
		}
	}
}

// advance returns nil if another replica has just finished the tenant.
func advance(ctx context.Context) (*pendingUpgrade, error) {
	before, err := store.Find[pendingUpgrade](store.Scoped(ctx).Order("kind"))
	if before == nil {
		return nil, err
	}
	pending, table := new(*before), tables[before.Kind]
	more, err := table.upgradeSome(ctx, pending)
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

// stepWith makes a table's step. derive sets the search text of rows, queues their updates, and returns the id of the last.
func stepWith[T any](derive func(context.Context, []*T) (lastID string, _ error)) func(context.Context, *pendingUpgrade) (more bool, _ error) {
	return func(ctx context.Context, pending *pendingUpgrade) (bool, error) {
		rows, cut, err := store.UpTo[T](store.Scoped(ctx).Where("id > ?", pending.LastID).Order("id").Limit(rowsPerWrite), bytesPerWrite)
		if err != nil || len(rows) == 0 {
			return false, err
		}
		if pending.LastID, err = derive(ctx, rows); err != nil {
			return false, err
		}
		store.Index(ctx, rows)
		pending.RowsDone += len(rows)
		return cut || len(rows) == rowsPerWrite, nil
	}
}
