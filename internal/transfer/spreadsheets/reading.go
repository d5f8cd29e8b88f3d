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

// Reading is one file on its way to clean rows.
type Reading struct {
	Table
	Kind    Kind
	Format  Format
	limit   sizeLimit
	choices []Choice
	known   *TitleIndex

	HeaderLine int
	Columns    Columns
	// feeds are the columns that are read, in the file's order.
	feeds []feed
	// records counts the rows that were read, good or not.
	records int
	marks   markSurvey
	Numbers *Numbers
	Dates   *Calendar
	// Claimed holds the line of the first row that has each unique value.
	Claimed map[uint64]int32
	// part is only for a preview.
	part *ImportPart
}

type feed struct {
	column *Column
	field  *FieldSpec
}

func (k Kind) newReading(format Format, limit sizeLimit) (*Reading, error) {
	choices, err := k.parseMap(format.Map)
	return &Reading{
		Kind: k, Format: format, limit: limit, choices: choices, known: NewTitleIndex(k.Fields, choices),
		Numbers: NewNumbers(format.Currency, format.DecimalMark), Dates: NewCalendar(format), Claimed: map[uint64]int32{},
	}, err
}

// run passes each group that has no problem to keep. Its error is not about a row: those are in r.problems.
func (r *Reading) run(ctx context.Context, source *sheet, space scratch, keep func([]Row) error) error {
	r.HeaderLine = max(source.header.line, 1)
	if err := r.assign(source.header.cells); err != nil {
		return err
	}
	for _, column := range r.Columns {
		if column.Field != "" {
			r.feeds = append(r.feeds, feed{column, r.Kind.fieldNamed(column.Field)})
		}
	}
	rows := newShelf(space)
	whole, err := r.shelve(ctx, source, rows)
	if len(r.feeds) == 0 {
		r.problems = nil
		r.Problem(r.HeaderLine, NoHeader(r.Kind.basicNames()...))
		return err
	}
	if r.pointOutUnread(); err != nil || !whole || slices.ContainsFunc(r.problems, func(p *models.ImportProblem) bool { return p.Line == r.HeaderLine }) {
		return err
	}
	r.marks.settle(r.Numbers)
	return rows.eachGroup(func(group []shelved) error {
		clean, err := r.cleanGroup(rows, group)
		if err = cmp.Or(err, ctx.Err()); err != nil || len(clean) == 0 {
			return err
		}
		return keep(clean)
	})
}

// shelve is the first pass. It reports whether every row could be told from the next.
func (r *Reading) shelve(ctx context.Context, source *sheet, rows *shelf) (whole bool, err error) {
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
			r.Problem(read.line, err)
			return false, nil
		case errors.Is(err, errQuote):
			r.Problem(read.line, err)
			whole = false
			continue
		case err != nil:
			return false, err
		}
		r.records, cells = r.records+1, cells+max(len(read.cells), len(r.feeds))
		if r.records > r.limit.rows || cells > r.limit.cells || rows.size > maxUnpackedBytes {
			r.problems = nil
			r.Problem(read.line, r.limit.refusal())
			return false, nil
		}
		if err := table.checkWidth(read); err != nil {
			r.Problem(read.line, err) // its cells may be in the wrong columns
		} else if err := r.shelveRow(read, rows); err != nil {
			return false, err
		}
	}
	return false, ctx.Err()
}

func (r *Reading) shelveRow(read rawRow, rows *shelf) error {
	for i, cell := range read.cells[:min(len(read.cells), len(r.Columns))] {
		if r.Columns[i].Sample == "" {
			r.Columns[i].Sample = sampleOf(r.Columns[i], cell)
		}
	}
	kept := rawRow{read.line, make([]string, len(r.feeds))}
	for i, feed := range r.feeds {
		cell := plainCell(read.at(feed.column))
		if feed.field.Form != AsParagraphs {
			cell = joinLines(cell)
		}
		switch kept.cells[i] = cell; feed.field.Form {
		case AsMoney, AsCount:
			r.marks.note(r.Numbers, cell, feed.field.Form)
		case AsDate:
			r.Dates.Note(cell)
		}
	}
	if r.Kind.Group == nil {
		return rows.add(kept, nil, false)
	}
	fields := r.rowOf(kept)
	keys, continues := r.Kind.Group(fields)
	err := rows.add(kept, keys, continues)
	if r.Kind.Rank != nil {
		rows.rankLast(r.Kind.Rank(fields))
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
func (r *Reading) rowOf(kept rawRow) Row {
	read, ranks := NewRow(kept.line), map[string]int{}
	for i, feed := range r.feeds {
		name, cell := feed.field.Name, kept.cells[i]
		if !feed.field.Several {
			read.Cells[name] = cell
			continue
		}
		if read.All == nil {
			read.All = map[string][]string{}
		}
		read.All[name] = append(read.All[name], cell)
		if read.Cells[name] == "" || (cell != "" && feed.column.Rank < ranks[name]) {
			read.Cells[name], ranks[name] = cell, feed.column.Rank
		}
	}
	return read
}

// cleanGroup returns no rows for a group that has a problem.
func (r *Reading) cleanGroup(from *shelf, group []shelved) ([]Row, error) {
	rows, size := make([]Row, 0, min(len(group), maxGroupRows)), 0
	for _, kept := range group {
		if size += int(kept.size); size > maxGroupBytes || len(rows) == maxGroupRows {
			r.Problem(int(group[0].line), errGroupTooLarge)
			return nil, nil
		}
		read, err := from.fetch(kept)
		if err != nil {
			return nil, fmt.Errorf("reading the rows again: %w", err)
		}
		rows = append(rows, r.rowOf(read))
	}
	earlier := r.Faults
	rows = r.Kind.Clean(r, rows)
	if size, _ := r.Kind.measure(rows); len(rows) > batchRows || size > maxBatchBytesOfOneGroup {
		r.Problem(int(group[0].line), errGroupTooLarge)
	}
	if r.Faults > earlier {
		return nil, nil
	}
	return rows, nil
}

var errGroupTooLarge = models.Invalid("", "this row and those that belong with it are more than one batch can hold").Because("GROUP_TOO_LARGE", nil)
