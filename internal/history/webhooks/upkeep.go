package webhooks

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/jobs"
	"github.com/niaga-api/niaga/models"
)

const deliveryLife = 30 * 24 * time.Hour

// Sweep makes a job for each endpoint with something due: a retry, or a delivery whose job was lost.
func (w *Worker) Sweep(ctx context.Context) error {
	return w.store.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		// With EXISTS, PostgreSQL may read every waiting delivery. This reads one for each endpoint.
		earliest := store.CrossTenant(ctx).Table("webhook_deliveries AS d").Select("MIN(d.next_attempt_at)").
			Where("d.tenant_id = e.tenant_id AND d.endpoint_id = e.id AND d.next_attempt_at IS NOT NULL")
		due := store.CrossTenant(ctx).Table("webhook_endpoints AS e").Select("e.tenant_id, e.id").Where("(?) <= ?", earliest, store.Now(ctx))
		return store.Each(due, func(row store.Row) error {
			job := jobs.Job{Kind: DrainJob}
			err := row.Scan(&job.TenantID, &job.Key)
			if err == nil {
				w.store.Jobs.Wake(job)
			}
			return err
		})
	})
}

var deleteOld = store.MustSQL(`
	DELETE FROM webhook_deliveries WHERE tenant_id = $1 AND status IN ('SUCCEEDED', 'FAILED') AND created_at <= (SELECT MAX(created_at) FROM (
		SELECT created_at FROM webhook_deliveries WHERE tenant_id = $1 AND status IN ('SUCCEEDED', 'FAILED') AND created_at <= $2
		ORDER BY created_at LIMIT $3) AS batch)`)

// Prune deletes finished deliveries that are old.
func (w *Worker) Prune(ctx context.Context) error {
	_, err := w.store.DeleteOlderThan(ctx, deleteOld, deliveryLife)
	return err
}

// Backlog counts the deliveries, of all tenants, that are due and not being sent.
func (w *Worker) Backlog(ctx context.Context) (count int, err error) {
	err = w.store.Read(ctx, store.NoTenant, func(ctx context.Context) (err error) {
		count, err = store.Count[models.WebhookDelivery](store.CrossTenant(ctx).Where("next_attempt_at BETWEEN 0 AND ?", store.Now(ctx)))
		return err
	})
	return count, err
}
