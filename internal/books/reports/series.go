package reports

import (
	"context"
	"slices"
	"sort"
	"time"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/models"
)

const maxPoints = 1100

// Interval is the length of a series' points.
type Interval string

// A week starts on Monday.
const (
	Day   Interval = "DAY"
	Week  Interval = "WEEK"
	Month Interval = "MONTH"
)

// around returns the first day of the interval that holds a date, and the first day of the next.
func (i Interval) around(date models.Date) (first, next models.Date) {
	switch i {
	case Week:
		first = date.Plus(0, -(int(date.Weekday())+6)%7)
		return first, first.Plus(0, 7)
	case Month:
		first = date.Plus(0, 1-date.Day())
		return first, first.Plus(1, 0)
	}
	return date, date.Plus(0, 1)
}

// SalesPoint is the sales of one day, week or month.
type SalesPoint struct {
	Date       models.Date
	Revenue    models.Money
	OrderCount int
}

// Days returns the caller's zone, and the instants of a run of its days.
func Days(ctx context.Context, from, to models.Date) (*time.Location, models.Period, error) {
	if to.Before(from.Time) {
		return nil, models.Period{}, models.Invalid("to", "the period ends (%s) before it starts (%s)", to, from).Because("PERIOD_REVERSED", nil)
	}
	zone, err := time.LoadLocation(models.CallerFrom(ctx).Tenant.TimeZone)
	if err != nil {
		return nil, models.Period{}, err
	}
	return zone, models.Period{From: new(from.StartIn(zone)), To: new(to.Plus(0, 1).StartIn(zone) - 1)}, nil
}

// Series has a point for every interval. The first and the last are cut to the period, so the points add up to its summary.
func Series(ctx context.Context, from, to models.Date, interval Interval, projectID *string) (points []*SalesPoint, err error) {
	zone, period, err := Days(ctx, from, to)
	if err != nil {
		return nil, err
	}
	var starts []models.Time
	for date := from; !date.After(to.Time); {
		if len(points) == maxPoints {
			return nil, models.Invalid("to", "a series has at most %d points; ask for a shorter period or a longer interval", maxPoints).
				Because("PERIOD_TOO_LONG", nil)
		}
		first, next := interval.around(date)
		points, starts, date = append(points, &SalesPoint{Date: first}), append(starts, date.StartIn(zone)), next
	}
	bounds := slices.Concat(starts, []models.Time{*period.To + 1})

	if slices.ContainsFunc(bounds, func(bound models.Time) bool { return bound.Since(0)%totals.Grain != 0 }) {
		return points, sumOneByOne(ctx, points, bounds, projectID)
	}
	return points, totals.EachGrain(ctx, Scope{Period: period, ProjectID: projectID}, func(start models.Time, orders int, revenue models.Money) {
		point := points[sort.Search(len(starts), func(i int) bool { return starts[i] > start })-1]
		point.OrderCount, point.Revenue = point.OrderCount+orders, point.Revenue+revenue
	})
}

// sumOneByOne is for the odd offsets that some zones had until the 1970s.
func sumOneByOne(ctx context.Context, points []*SalesPoint, bounds []models.Time, projectID *string) error {
	for i, point := range points {
		if bounds[i] == bounds[i+1] {
			continue
		}
		summary, err := Summary(ctx, Scope{Period: models.Period{From: &bounds[i], To: new(bounds[i+1] - 1)}, ProjectID: projectID})
		if err != nil {
			return err
		}
		point.OrderCount, point.Revenue = summary.OrderCount, summary.Revenue
	}
	return nil
}
