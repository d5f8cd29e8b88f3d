package statements

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/internal/transfer/statementfiles"
	"github.com/niaga-api/niaga/models"
)

// keptFile is all that the job needs to read a file again with the same result.
type keptFile struct {
	UploadIDs   []string
	Zone        string
	DecimalMark *spreadsheets.DecimalMark
	DateOrder   *spreadsheets.DateOrder
	Year        *int
}

// fileRow is a line of a file, with its day and the number of lines before it that would have its fingerprint.
type fileRow struct {
	*statementfiles.Row
	day    models.Date
	repeat int
}

// read returns the rows in the order of time.
func (f *keptFile) read(ctx context.Context, text string, ofBank bool) ([]fileRow, error) {
	zone, err := time.LoadLocation(f.Zone)
	if err != nil {
		return nil, err
	}
	read, err := statementfiles.Read(text, statementfiles.Format{
		Currency: models.CallerFrom(ctx).Tenant.Currency, Zone: zone, DecimalMark: f.DecimalMark, DateOrder: f.DateOrder, Year: f.Year,
	})
	read = withFeesJoined(read)
	rows := make([]fileRow, len(read))
	for i := range read {
		rows[i].Row, rows[i].day = &read[i], dayOf(models.TimeOf(read[i].At), zone)
	}
	slices.SortFunc(rows, func(a, b fileRow) int {
		return cmp.Or(compareLines(&a.Movement, &b.Movement), cmp.Compare(a.Line, b.Line))
	})
	onDay := map[models.Money]int{}
	for i := range rows {
		if i > 0 && rows[i].day != rows[i-1].day {
			clear(onDay)
		}
		if ofBank {
			rows[i].repeat = onDay[rows[i].Amount]
			onDay[rows[i].Amount]++
		} else if i > 0 && compareLines(&rows[i-1].Movement, &rows[i].Movement) == 0 {
			rows[i].repeat = rows[i-1].repeat + 1
		}
	}
	return rows, err
}

// withFeesJoined moves a fee that has a line of its own into the line with the same references.
// Another report of the same gateway may have the two in one, and the fee must be booked once.
func withFeesJoined(rows []statementfiles.Row) []statementfiles.Row {
	subject := func(row *statementfiles.Row) string { return row.Currency + strings.Join(row.References, "\n") }
	isFee := func(row statementfiles.Row) bool { return row.Amount == 0 && len(row.References) > 0 }
	if !slices.ContainsFunc(rows, isFee) {
		return rows
	}
	moved := map[string]*statementfiles.Row{}
	for i := range rows {
		if row := &rows[i]; row.Amount != 0 && (moved[subject(row)] == nil || row.Amount > 0) {
			moved[subject(row)] = row
		}
	}
	for i := range rows {
		if owner := moved[subject(&rows[i])]; isFee(rows[i]) && owner != nil && owner.Fee.InRange() {
			owner.Fee, rows[i].Fee = owner.Fee+rows[i].Fee, 0
		}
	}
	return slices.DeleteFunc(rows, func(row statementfiles.Row) bool { return row.Amount == 0 && row.Fee == 0 })
}

func compareLines(a, b *gateway.Movement) int {
	return cmp.Or(a.At.Compare(b.At), slices.Compare(a.References, b.References), cmp.Compare(a.Description, b.Description), cmp.Compare(a.Amount, b.Amount))
}

func (f *keptFile) drop(ctx context.Context) {
	store.DeleteAll[StatementUpload](store.OneOf(store.Scoped(ctx), "id", f.UploadIDs))
}
