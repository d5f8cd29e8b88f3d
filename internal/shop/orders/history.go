package orders

import (
	"context"
	"math"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// StatusChange is a status that an order reached.
type StatusChange struct {
	Status     models.OrderStatus
	OccurredAt models.Time
}

// StatusHistory reads an order's statuses from the audit log, oldest first.
func StatusHistory(ctx context.Context, id string) ([]*StatusChange, error) {
	query := store.Scoped(ctx).Omit("before_json").Where("entity_id = ? AND action IN ('order.created', 'order.status_changed')", id)
	entries, _, err := store.UpTo[models.AuditEntry](query.Order("sequence"), math.MaxInt)
	if err != nil {
		return nil, err
	}
	changes := make([]*StatusChange, len(entries))
	for i, entry := range entries {
		order, err := AfterChange(entry)
		if err != nil {
			return nil, err
		}
		changes[i] = &StatusChange{order.Status, entry.OccurredAt}
	}
	return changes, nil
}
