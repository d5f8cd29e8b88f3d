package spreadsheets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/niaga-api/niaga/models"
)

const (
	// A group is held in memory, and must fit in one request.
	maxGroupRows  = 5000
	maxGroupBytes = 4 << 20
	sampleRunes   = 60
)

// Format is what a file may leave unsaid. Only Currency is required.
type Format struct {
	// Currency and Zone are the tenant's.
	Currency    string
	Zone        *time.Location
	DecimalMark *DecimalMark
	// Now says whether a sale has begun or ended.
	Now time.Time
	// DateOrder counts only where the file does not settle it.
	DateOrder *DateOrder
	// Encoding is for CSV, and Sheet for a workbook.
	Encoding, Sheet string
	// Map has entries such as "Sisa=stock", "#4=price" for the fourth column, and "Modal=" to ignore one.
	Map []string
}

// sizeLimit is how much one file or request may hold.
type sizeLimit struct {
	rows, cells int
	advice      string
}

func (l sizeLimit) refusal() error {
	return models.Invalid("", "%s", l.advice).Because("FILE_TOO_LARGE", nil)
}

// reading is one file on its way to clean rows.
type reading struct {
	table
	kind    Kind
	format  Format
	limit   sizeLimit
	choices []choice
	known   *titleIndex

	headerLine int
	columns    columns
	// feeds are the columns that are read, in the file's order.
	feeds []feed
	// records counts the rows that were read, good or not.
	records int
	marks   markSurvey
	numbers *numbers
	dates   *calendar
	// claimed holds the line of the first row that has each unique value.
	claimed map[uint64]int32
	// part is only for a preview.
	part *ImportPart
}

type feed struct {
	column *Column
	field  *field
}

func (k Kind) newReading(format Format, limit sizeLimit) (*reading, error) {
	choices, err := k.parseMap(format.Map)
	return &reading{
		kind: k, format: format, limit: limit, choices: choices, known: newTitleIndex(k.fields, choices),
		numbers: newNumbers(format.Currency, format.DecimalMark), dates: newCalendar(format), claimed: map[uint64]int32{},
	}, err
}

// run passes each group that has no problem to keep. Its error is not about a row: those are in r.problems.
func (r *reading) run(ctx context.Context, source *sheet, space scratch, keep func([]row) error) error {
	r.headerLine = max(source.header.line, 1)
	if err := r.assign(source.header.cells); err != nil {
		return err
	}
	for _, column := range r.columns {
		if column.Field != "" {
			r.feeds = append(r.feeds, feed{column, r.kind.fieldNamed(column.Field)})
		}
	}
	rows := newShelf(space)
	whole, err := r.shelve(ctx, source, rows)
	if len(r.feeds) == 0 {
		r.problems = nil
		r.problem(r.headerLine, noHeader(r.kind.basicNames()...))
		return err
	}
	if r.pointOutUnread(); err != nil || !whole || slices.ContainsFunc(r.problems, func(p *models.ImportProblem) bool { return p.Line == r.headerLine }) {
		return err
	}
	r.marks.settle(r.numbers)
	return rows.eachGroup(func(group []shelved) error {
		clean, err := r.cleanGroup(rows, group)
		if err = cmp.Or(err, ctx.Err()); err != nil || len(clean) == 0 {
			return err
		}
		return keep(clean)
	})
}

// shelve is the first pass. It reports whether every row could be told from the next.
func (r *reading) shelve(ctx context.Context, source *sheet, rows *shelf) (whole bool, err error) {
	cells, table := 0, newTableRows(r, source)
	for whole = true; ctx.Err() == nil; {
		read, err := table.next()
		switch {
		case errors.Is(err, io.EOF):
			return whole, nil
		case errors.Is(err, errRowTooLong):
			if len(read.cells) > r.limit.cells {
				err = r.limit.refusal()
			}
			r.problem(read.line, err)
			return false, nil
		case errors.Is(err, errQuote):
			r.problem(read.line, err)
			whole = false
			continue
		case err != nil:
			return false, err
		}
		r.records, cells = r.records+1, cells+max(len(read.cells), len(r.feeds))
		if r.records > r.limit.rows || cells > r.limit.cells || rows.size > maxUnpackedBytes {
			r.problems = nil
			r.problem(read.line, r.limit.refusal())
			return false, nil
		}
		if err := table.checkWidth(read); err != nil {
			r.problem(read.line, err) // its cells may be in the wrong columns
		} else if err := r.shelveRow(read, rows); err != nil {
			return false, err
		}
	}
	return false, ctx.Err()
}

func (r *reading) shelveRow(read rawRow, rows *shelf) error {
	for i, cell := range read.cells[:min(len(read.cells), len(r.columns))] {
		if r.columns[i].Sample == "" {
			r.columns[i].Sample = sampleOf(r.columns[i], cell)
		}
	}
	kept := rawRow{read.line, make([]string, len(r.feeds))}
	for i, feed := range r.feeds {
		cell := plainCell(read.at(feed.column))
		if feed.field.form != asParagraphs {
			cell = joinLines(cell)
		}
		switch kept.cells[i] = cell; feed.field.form {
		case asMoney, asCount:
			r.marks.note(r.numbers, cell, feed.field.form)
		case asDate:
			r.dates.note(cell)
		}
	}
	if r.kind.group == nil {
		return rows.add(kept, nil, false)
	}
	fields := r.rowOf(kept)
	keys, continues := r.kind.group(fields)
	err := rows.add(kept, keys, continues)
	if r.kind.rank != nil {
		rows.rankLast(r.kind.rank(fields))
	}
	return err
}

func (read rawRow) at(column *Column) string {
	if column.Number > len(read.cells) {
		return ""
	}
	return read.cells[column.Number-1]
}

// rowOf takes the cells of r.feeds.
func (r *reading) rowOf(kept rawRow) row {
	read, ranks := newRow(kept.line), map[string]int{}
	for i, feed := range r.feeds {
		name, cell := feed.field.name, kept.cells[i]
		if !feed.field.several {
			read.cells[name] = cell
			continue
		}
		if read.all == nil {
			read.all = map[string][]string{}
		}
		read.all[name] = append(read.all[name], cell)
		if read.cells[name] == "" || (cell != "" && feed.column.rank < ranks[name]) {
			read.cells[name], ranks[name] = cell, feed.column.rank
		}
	}
	return read
}

// cleanGroup returns no rows for a group that has a problem.
func (r *reading) cleanGroup(from *shelf, group []shelved) ([]row, error) {
	rows, size := make([]row, 0, min(len(group), maxGroupRows)), 0
	for _, kept := range group {
		if size += int(kept.size); size > maxGroupBytes || len(rows) == maxGroupRows {
			r.problem(int(group[0].line), errGroupTooLarge)
			return nil, nil
		}
		read, err := from.fetch(kept)
		if err != nil {
			return nil, fmt.Errorf("reading the rows again: %w", err)
		}
		rows = append(rows, r.rowOf(read))
	}
	earlier := r.faults
	rows = r.kind.clean(r, rows)
	if size, _ := r.kind.measure(rows); len(rows) > r.kind.batchRows() || size > maxBatchBytesOfOneGroup {
		r.problem(int(group[0].line), errGroupTooLarge)
	}
	if r.faults > earlier {
		return nil, nil
	}
	return rows, nil
}

var errGroupTooLarge = models.Invalid("", "this row and those that belong with it are more than one batch can hold").Because("GROUP_TOO_LARGE", nil)
