package pastorders

import (
	"context"

	"github.com/niaga-api/niaga/internal/books/closing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// checkDates refuses a record that would count in the future, or in closed books.
func checkDates(ctx context.Context, record *Record) error {
	check := func(field string, at models.Time) error {
		if err := refuseFuture(ctx, field, at); err != nil {
			return err
		}
		return closing.RefuseIfClosed(ctx, field, at)
	}
	err := check("placed_at", record.PlacedAt)
	if err == nil && record.Paid > 0 && record.PaidAt != 0 {
		err = check("paid_at", record.PaidAt)
	}
	for _, refund := range record.Refunds {
		if err == nil {
			err = check("refunded_at", record.refundedAt(refund))
		}
	}
	return err
}

func refuseFuture(ctx context.Context, field string, at models.Time) error {
	if at > store.Now(ctx) {
		return models.Invalid(field, "is in the future; check the order of day and month, and the shop's time zone").Because("DATE_IN_FUTURE", nil)
	}
	return nil
}
