// Package journal shows the ledger as double entries, under the owner's account codes. It stores no entries.
package journal

import (
	"context"
	"fmt"
	"time"

	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/books/reports"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	rowsPerPage = 500
	daysPerPage = 7
	// maxDays is ten years.
	maxDays = 3660
)

// Line is one side of an entry. A whole day's entry has no time, kind, order or reference.
type Line struct {
	Date, Entry                 string
	Account                     *Account
	Debit, Credit               models.Money
	At                          *models.Time
	Kind                        ledger.Kind
	OrderNumber                 *int
	OrderID, Channel, Reference string
}

func (c chart) lines(entry Line, postings []posting) (lines []*Line) {
	for _, posted := range postings {
		line := entry
		line.Account, line.Debit, line.Credit = c.account(posted.account), max(posted.debit, 0), max(-posted.debit, 0)
		lines = append(lines, &line)
	}
	return lines
}

// ByEntry returns a page of the entries of some days, and where the next starts. The first starts at nil.
func ByEntry(ctx context.Context, from, to models.Date, start *ledger.Position) (lines []*Line, next *ledger.Position, _ error) {
	zone, period, err := reports.Days(ctx, from, to)
	if err != nil {
		return nil, nil, err
	}
	if start == nil {
		start = &ledger.Position{At: *period.From}
	}
	rows, next, err := ledger.After(ctx, *start, *period.To+1, rowsPerPage)
	if err != nil {
		return nil, nil, err
	}
	orders, err := ordersOf(ctx, rows)
	if err != nil {
		return nil, nil, err
	}
	chart, err := loadChart(ctx)
	for _, row := range rows {
		entry := Line{
			Date: row.At.UTC().In(zone).Format(time.DateOnly), Entry: row.ID, At: &row.At, Kind: row.Kind,
			OrderID: row.OrderID, Channel: row.Channel, Reference: row.Reference,
		}
		if row.Kind == ledger.Chargeback && row.ByHand {
			entry.Kind = "CORRECTION"
		}
		if row.Kind == ledger.Transfer { // its line's fee has the same id
			entry.Entry += "-sent"
		}
		if order := orders[row.OrderID]; order != nil {
			entry.OrderNumber = &order.number
			if row.Kind == ledger.Sale && row.At != order.placedAt {
				entry.Entry, entry.Kind = fmt.Sprintf("%s-%d", row.ID, row.At), "LATE_CHANGE"
			}
		}
		lines = append(lines, chart.lines(entry, postingsOf(row))...)
	}
	return lines, next, err
}

type placing struct {
	number   int
	placedAt models.Time
}

func ordersOf(ctx context.Context, rows []*ledger.Row) (map[string]*placing, error) {
	ids, orders := make([]string, len(rows)), map[string]*placing{}
	for i, row := range rows {
		ids[i] = row.OrderID
	}
	return orders, store.Each(store.OneOf(store.Scoped(ctx).Model(&models.Order{}).Select("id, number, placed_at"), "id", ids), func(row store.Row) error {
		id, order := "", &placing{}
		err := row.Scan(&id, &order.number, &order.placedAt)
		orders[id] = order
		return err
	})
}

// ByDay is ByEntry with one entry for each day on which anything happened.
func ByDay(ctx context.Context, from, to models.Date, start *ledger.Position) (lines []*Line, next *ledger.Position, _ error) {
	zone, _, err := reports.Days(ctx, from, to)
	if err != nil {
		return nil, nil, err
	}
	if to.After(from.Plus(0, maxDays).Time) {
		return nil, nil, models.Invalid("to", "a journal by day has at most ten years").Because("PERIOD_TOO_LONG", nil)
	}
	if start != nil {
		from = models.Date{Time: start.At.UTC()}
	}
	chart, err := loadChart(ctx)
	for day := from; !day.After(to.Time) && err == nil; day = day.Plus(0, 1) {
		if day == from.Plus(0, daysPerPage) {
			return lines, &ledger.Position{At: models.TimeOf(day.Time)}, nil
		}
		var postings []posting
		postings, err = postingsBetween(ctx, day.StartIn(zone), day.Plus(0, 1).StartIn(zone))
		lines = append(lines, chart.lines(Line{Date: day.String(), Entry: day.String()}, postings)...)
	}
	return lines, nil, err
}

func postingsBetween(ctx context.Context, from, until models.Time) (postings []posting, _ error) {
	rows, err := ledger.Sums(ctx, from, until)
	for _, row := range rows {
		postings = append(postings, postingsOf(row)...)
	}
	return tidy(postings), err
}
