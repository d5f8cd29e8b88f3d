package idempotency

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/store"
)

var deleteExpired = store.MustSQL(`
	DELETE FROM idempotency_records WHERE tenant_id = $1 AND idempotency_key IN (
		SELECT idempotency_key FROM idempotency_records WHERE tenant_id = $1 AND expires_at <= $2 LIMIT $3)`)

// Clean deletes expired records and signature bindings, and returns the number of records.
func (s *Service) Clean(ctx context.Context) (total int64, err error) {
	if total, err = s.store.DeleteOlderThan(ctx, deleteExpired, 0); err != nil {
		return total, err
	}
	err = s.store.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		ofOperators := store.CrossTenant(ctx).Table(operatorRecords).Where("expires_at <= ?", store.Now(ctx)).Delete(&record{})
		total += ofOperators.RowsAffected
		return cmp.Or(ofOperators.Error, store.CrossTenant(ctx).Where("expires_at <= ?", store.Now(ctx)).Delete(&signatureBinding{}).Error)
	})
	return total, err
}
