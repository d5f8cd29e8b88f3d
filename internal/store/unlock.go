package store

import "context"

type unlockedHistory struct {
	TenantID string `gorm:"primaryKey"`
}

// UnlockHistory lets an erasure past the triggers on the tenant's audit entries, events, snapshots and payments.
// Call lock in the same write, so that no other transaction ever finds them open.
func UnlockHistory(ctx context.Context) (lock func()) {
	Insert(ctx, &unlockedHistory{})
	return func() { Delete(ctx, &unlockedHistory{}) }
}
