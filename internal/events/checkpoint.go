package events

import (
	"context"
	"errors"
	"time"

	"github.com/niaga-api/niaga/internal/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const checkpointInterval = 24 * time.Hour

// The type is spelled out, as in the index that serves this.
var selectLastCheckpoint = store.MustSQL(`
	SELECT occurred_at FROM events WHERE tenant_id = $1 AND type = '` + models.EventAuditCheckpoint + `' ORDER BY sequence DESC LIMIT 1`)

// PublishCheckpoints hands each tenant the head of its audit log, if a day has passed since the last time.
func PublishCheckpoints(ctx context.Context, database *store.Store) error {
	tenants, err := database.Tenants(ctx)
	for _, tenant := range tenants {
		err = errors.Join(err, database.Write(ctx, tenant.ID, func(ctx context.Context) error {
			last := tenant.CreatedAt
			if err := selectLastCheckpoint.Scan(ctx, []any{&last}); err != nil || store.Now(ctx).Since(last) < checkpointInterval {
				return err
			}
			head, err := audit.Head(ctx)
			if err != nil {
				return err
			}
			return Publish(ctx, models.EventAuditCheckpoint, head)
		}))
	}
	return err
}
