package idempotency

import (
	"context"

	"github.com/niaga-api/niaga/internal/store"
)

// A batch is a stretch of time. Given a list of keys, PostgreSQL may read all the tenant's records to find them.
var deleteExpired = store.MustSQL(`
	DELETE FROM idempotency_records WHERE tenant_id = $1 AND expires_at <= (SELECT MAX(expires_at) FROM (
		SELECT expires_at FROM idempotency_records WHERE tenant_id = $1 AND expires_at <= $2 ORDER BY expires_at LIMIT $3) AS batch)`)

// Clean deletes expired records and signature bindings, and returns the number of records.
func (s *Service) Clean(ctx context.Context) (total int64, err error) {
	if total, err = s.store.DeleteOlderThan(ctx, deleteExpired, 0); err != nil {
		return total, err
	}
	err = s.store.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		store.DeleteAll[signatureBinding](store.CrossTenant(ctx).Where("expires_at <= ?", store.Now(ctx)))
		ofOperators, err := store.DeleteAll[operatorRecord](store.CrossTenant(ctx).Where("expires_at <= ?", store.Now(ctx)))()
		total += ofOperators
		return err
	})
	return total, err
}
