package idempotency

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/store"
)

// cleanBatch keeps each write short, since the tenant's orders wait behind it.
const cleanBatch = 1000

var deleteExpired = store.MustSQL(`
	DELETE FROM idempotency_records WHERE tenant_id = $1 AND idempotency_key IN (
		SELECT idempotency_key FROM idempotency_records WHERE tenant_id = $1 AND expires_at <= $2 LIMIT $3)`)

// Clean deletes expired records and signature bindings, and returns the number of records.
func (s *Service) Clean(ctx context.Context) (total int64, err error) {
	tenants, err := s.store.Tenants(ctx)
	if err != nil {
		return 0, err
	}
	for _, tenant := range tenants {
		for deleted := int64(cleanBatch); deleted == cleanBatch; total += deleted {
			err := s.store.Write(ctx, tenant.ID, func(ctx context.Context) (err error) {
				deleted, err = deleteExpired.Exec(ctx, store.Now(ctx), cleanBatch)
				return err
			})
			if err != nil {
				return total, err
			}
		}
	}
	err = s.store.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		ofOperators := store.CrossTenant(ctx).Table(operatorRecords).Where("expires_at <= ?", store.Now(ctx)).Delete(&record{})
		total += ofOperators.RowsAffected
		return cmp.Or(ofOperators.Error, store.CrossTenant(ctx).Where("expires_at <= ?", store.Now(ctx)).Delete(&signatureBinding{}).Error)
	})
	return total, err
}
