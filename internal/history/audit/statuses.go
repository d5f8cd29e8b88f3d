package audit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// StatusChange is a status that an order reached.
type StatusChange struct {
	Status     models.OrderStatus
	OccurredAt models.Time
}

// OrderStatuses returns an order's history, oldest first.
func OrderStatuses(ctx context.Context, orderID string) (changes []*StatusChange, err error) {
	// An entry of the first release has no status beside it, but near the start of its own text.
	query := store.Scoped(ctx).Model(&Entry{}).Select("occurred_at, status, substr(after_json, 1, 2000)").
		Where("entity_id = ? AND action IN ('order.created', 'order.status_changed', 'order.edited')", orderID).Order("sequence")
	err = store.Each(query, func(row store.Row) error {
		var change StatusChange
		var status *string
		var start string
		err := row.Scan(&change.OccurredAt, &status, &start)
		change.Status = models.OrderStatus(input.OrZero(cmp.Or(status, orderStatusIn("order", start))))
		changes = append(changes, &change)
		return err
	})
	return slices.CompactFunc(changes, func(a, b *StatusChange) bool { return a.Status == b.Status }), err
}

// orderStatusIn needs only the start of a snapshot. No text before the status can look like it, since JSON escapes quotes.
func orderStatusIn(entityType, snapshot string) *string {
	_, rest, found := strings.Cut(snapshot, `"status":"`)
	if entityType != "order" || !found {
		return nil
	}
	status, _, _ := strings.Cut(rest, `"`)
	return &status
}

// agreesWithSnapshot extends the hash's cover to the status. An entry that holds its own text may have none.
func (e *Entry) agreesWithSnapshot() bool {
	if e.ErasedAfter() != nil {
		return true
	}
	if e.After == nil || (e.AfterDigest == nil && e.Status == nil) {
		return e.Status == nil
	}
	return input.OrZero(e.Status) == input.OrZero(orderStatusIn(e.EntityType, string(*e.After)))
}
