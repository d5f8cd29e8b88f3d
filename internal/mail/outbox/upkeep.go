package outbox

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/jobs"
)

// The lower bound keeps PostgreSQL on the index of what is due.
const isDue = "next_attempt_at BETWEEN 0 AND ?"

// Sweep makes a job for what is due: a retry, or mail whose job was lost.
func Sweep(ctx context.Context, database *store.Store) error {
	return database.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		reset, resetErr := store.Find[ResetRequest](store.CrossTenant(ctx).Where(isDue, store.Now(ctx)))
		// The empty text keeps the database from the index by tenant, in which it would also read what is not yet due.
		tenants, err := store.Values[string](store.CrossTenant(ctx).Model(&Message{}).Select("DISTINCT tenant_id || ''").Where(isDue, store.Now(ctx)))
		if reset != nil {
			tenants = append(tenants, store.NoTenant)
		}
		for _, tenantID := range tenants {
			database.Jobs.Wake(jobs.Job{Kind: SendJob, TenantID: tenantID})
		}
		return cmp.Or(resetErr, err)
	})
}

// Backlog counts the mail, of all tenants, that has not gone yet. It includes what waits for a retry, so a dead server shows.
func Backlog(ctx context.Context, database *store.Store) (count int, err error) {
	err = database.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		latest := store.Now(ctx).Add(messageLife)
		messages, messagesErr := store.Count[Message](store.CrossTenant(ctx).Where(isDue, latest))
		resets, err := store.Count[ResetRequest](store.CrossTenant(ctx).Where(isDue, latest))
		count = messages + resets
		return cmp.Or(messagesErr, err)
	})
	return count, err
}

var deleteMessages = store.MustSQL(`DELETE FROM mail_messages WHERE tenant_id = $1 AND created_at <= (
	SELECT MAX(created_at) FROM (SELECT created_at FROM mail_messages WHERE tenant_id = $1 AND created_at < $2 ORDER BY created_at LIMIT $3) AS oldest)`)

// Prune deletes the rows that can neither be sent nor count towards a cap.
func Prune(ctx context.Context, database *store.Store) error {
	if _, err := database.DeleteOlderThan(ctx, deleteMessages, messageLife+capPeriod); err != nil {
		return err
	}
	return database.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		store.DeleteAll[ResetRequest](store.CrossTenant(ctx).Where("created_at < ?", store.Now(ctx).Add(-capPeriod)))
		return nil
	})
}
