// Package closing fixes the figures of days that are over.
package closing

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/books/reports"
	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// clockMargin keeps a replica whose clock is behind from dating a write in a closed day.
const clockMargin = time.Minute

// closing keeps what the reports added up to before an instant, for Check.
type closing struct {
	TenantID    string
	ClosedUntil models.Time      `gorm:"primaryKey"`
	Figures     map[string]int64 `gorm:"serializer:json"`
}

// Close closes every day up to and including one.
func Close(ctx context.Context, through models.Date) (*models.Tenant, error) {
	before, err := store.Require[models.Tenant](ctx, "", "tenant", store.TenantID(ctx))
	if err != nil {
		return nil, err
	}
	models.CallerFrom(ctx).Tenant = before // its zone may have changed while this write waited
	_, day, err := reports.Days(ctx, through, through)
	if err != nil {
		return nil, err
	}
	until := *day.To + 1
	heads, err := store.TenantHeads(ctx)
	switch {
	case err != nil:
		return nil, err
	case until <= 0:
		return nil, models.Invalid("through", "is before 1970")
	case until.Add(clockMargin) > store.Now(ctx):
		return nil, models.Invalid("through", "must be a day that ended at least a minute ago").Because("DAY_NOT_OVER", nil)
	case until < heads.ClosedUntil:
		return nil, closedError("through", before)
	case until == heads.ClosedUntil:
		return before, nil
	}
	figures, err := totals.Figures(ctx, until)
	if err != nil {
		return nil, err
	}
	store.Insert(ctx, &closing{ClosedUntil: until, Figures: figures})
	tenant := new(*before)
	heads.ClosedUntil, tenant.BooksClosedThrough, models.CallerFrom(ctx).Tenant = until, new(through.String()), tenant
	return tenant, audit.Update(ctx, "tenant.books_closed", tenant.ID, before, tenant)
}

// RefuseIfClosed checks a time that a caller gave.
func RefuseIfClosed(ctx context.Context, field string, at models.Time) error {
	heads, err := store.TenantHeads(ctx)
	if err != nil || at >= heads.ClosedUntil {
		return err
	}
	tenant, err := store.Require[models.Tenant](ctx, "", "tenant", store.TenantID(ctx))
	if err != nil {
		return err
	}
	return closedError(field, tenant)
}

func closedError(field string, tenant *models.Tenant) error {
	return models.Invalid(field, "is in the books that are closed through %s", *tenant.BooksClosedThrough).
		Because("BOOKS_CLOSED", models.Details{"through": *tenant.BooksClosedThrough})
}

// Check reports each figure that is no longer what it was when its days were closed.
func Check(ctx context.Context, report func(difference string)) error {
	closings, err := store.All[closing](store.Scoped(ctx).Order("closed_until"))
	for _, closed := range closings {
		figures, err := totals.Figures(ctx, closed.ClosedUntil)
		if err != nil {
			return err
		}
		names := maps.Clone(figures)
		maps.Copy(names, closed.Figures)
		for _, name := range slices.Sorted(maps.Keys(names)) {
			if figures[name] != closed.Figures[name] {
				report(fmt.Sprintf("closings: %s before %s is %d, and was %d when the books were closed", name, closed.ClosedUntil, figures[name], closed.Figures[name]))
			}
		}
	}
	return err
}
