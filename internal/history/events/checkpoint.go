package events

import (
	"context"
	"errors"
	"time"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const checkpointInterval = 24 * time.Hour

// PublishCheckpoints hands each tenant the head of its audit log, if a day has passed since the last time.
func PublishCheckpoints(ctx context.Context, database *store.Store) error {
	tenants, err := database.Tenants(ctx)
	for _, tenant := range tenants {
		err = errors.Join(err, database.Write(ctx, tenant.ID, func(ctx context.Context) error {
			last, err := lastCheckpointAt(ctx, tenant)
			if err != nil || store.Now(ctx).Since(last) < checkpointInterval {
				return err
			}
			head, err := audit.Head(ctx)
			if err != nil {
				return err
			}
			return Publish(ctx, models.EventAuditCheckpoint, tenant.ID, head)
		}))
	}
	return err
}

// lastCheckpointAt is the tenant's creation, if there has been no checkpoint.
func lastCheckpointAt(ctx context.Context, tenant *models.Tenant) (models.Time, error) {
	last, err := store.Find[models.Event](byType.Indexed(store.Scoped(ctx)).Where("type = ?", models.EventAuditCheckpoint).Order("sequence DESC"))
	if last == nil {
		return tenant.CreatedAt, err
	}
	return last.Timestamp, nil
}
