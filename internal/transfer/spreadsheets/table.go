// Package spreadsheets reads products, customers and statements from CSV as people save it, and writes CSV that is safe to open.
package spreadsheets

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

const (
	// maxLinesAboveHeader bounds the search for the header.
	maxLinesAboveHeader = 50
	maxProblems         = 100
	// maxColumns is the most that a spreadsheet has. A line with more is no header.
	maxColumns = 16_384
	maxCells   = 500_000
)

// sizeLimit is how many rows a request may hold. A file that the command line reads has none.
type sizeLimit struct {
	rows   int
	advice string
}

func (l *sizeLimit) refusal() error {
	return models.Invalid("", "%s", l.advice).Because("FILE_TOO_LARGE", nil)
}

// column is one that an import reads, with the other names that it goes by.
type column struct {
	name    string
	aliases []string
}

// basicColumns is how many of a kind's first columns a file with no header is told of.
const basicColumns = 4

// row is a record's cells by column name. A column that the file lacks is absent.
type row struct {
	line  int
	cells map[string]string
	// numbers holds the values of the cells that are numbers and are not empty.
	numbers map[string]int64
}

// table is a file's rows, and what was wrong with it so far.
type table struct {
	part             ImportPart
	columns, ignored []string
	rows             []row
	problems         []*models.ImportProblem
	// records counts the rows that were read, good or not.
	records int
}

// problem reports an error about a field, a service's too, as a problem with that column.
func (t *table) problem(line int, err error) {
	known, ok := errors.AsType[*models.Error](err)
	if !ok {
		return
	}
	problem := &models.ImportProblem{Line: line, Message: known.Message}
	if known.Field != "" {
		problem.Column = &known.Field
	}
	if known.Reason != "" {
		problem.Reason = &known.Reason
	}
	if known.Details != nil {
		details, _ := models.EncodeJSON(known.Details) // they are texts and numbers
		problem.Details = &details
	}
	t.problems = append(t.problems, problem)
}

func newReader(text string, separator rune, lenient bool) *csv.Reader {
	return readerOf(strings.NewReader(text), separator, lenient)
}

func readerOf(source io.Reader, separator rune, lenient bool) *csv.Reader {
	reader := csv.NewReader(source)
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lenient
	reader.ReuseRecord = true
	reader.TrimLeadingSpace = separator != '\t' // a tab is a space, and empty cells would vanish
	return reader
}

// header is the line that names the columns. names has "" where a column is not read.
type header struct {
	line, offset  int
	separator     rune
	titles, names []string
	known         int
	// width ends with the last title, after which a header may still have separators.
	width int
}

var titlePunctuation = strings.NewReplacer(" ", "", "\u00a0", "", "_", "", "-", "", ".", "", "*", "", ":", "")

// titleKey makes "price" and "email" of "Price (Rp)" and "E-mail".
func titleKey(title string) string {
	title, _, _ = strings.Cut(input.Fold(title), "(")
	return titlePunctuation.Replace(title)
}

func readHeader(line string, separator rune, columns []column) header {
	found := header{separator: separator}
	if strings.Count(line, string(separator)) >= maxColumns {
		return found
	}
	found.titles, _ = newReader(line, separator, true).Read() // an empty line has no titles
	for i, title := range found.titles {
		if isFilled(title) {
			found.width = i + 1
		}
		title = titleKey(title)
		name := ""
		for _, candidate := range columns {
			if titlePunctuation.Replace(candidate.name) == title || slices.Contains(candidate.aliases, title) {
				name = candidate.name
				found.known++
			}
		}
		found.names = append(found.names, name)
	}
	return found
}

// findHeader takes the first line that names the most columns, under any separator.
func findHeader(text string, columns []column, maxLines int) (best header) {
	number, offset := 0, 0
	for line := range strings.Lines(text) {
		if number++; number > maxLines || best.known >= len(columns) {
			break
		}
		offset += len(line)
		for _, separator := range ",;\t|" {
			if candidate := readHeader(line, separator, columns); candidate.known > best.known {
				best, best.line, best.offset = candidate, number, offset
			}
		}
	}
	return best
}

func noHeader(columns []column) error {
	var names []string
	for _, column := range columns[:min(len(columns), basicColumns)] {
		names = append(names, column.name)
	}
	return models.Invalid("", "found no header; the first row must name the columns: %s", strings.Join(names, ", ")).
		Because("NO_HEADER", models.Details{"columns": names})
}

func columnTwice(name string) error {
	return models.Invalid(name, "two columns give the %s; keep one", name).Because("COLUMN_TWICE", nil)
}

func readTable(text string, columns []column, part *ImportPartInput, limit *sizeLimit) *table {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, byteOrderMark))
	t := &table{part: ImportPart{keys: map[string]*ImportKey{}}}
	var head header
	if part == nil {
		head = findHeader(text, columns, maxLinesAboveHeader)
	} else {
		head = findHeader(text, columns, 1)
		head.line = part.FirstLine - 1
		t.part.DecimalMarks = slices.Compact(slices.Sorted(slices.Values(part.DecimalMarks)))
	}
	if head.known == 0 {
		t.problem(1, noHeader(columns))
		return t
	}
	t.part.HeaderLine = head.line
	for i, name := range head.names {
		switch title := strings.TrimSpace(head.titles[i]); {
		case slices.Contains(t.columns, name):
			t.problem(head.line, columnTwice(name))
		case name != "":
			t.columns = append(t.columns, name)
		case title != "":
			t.ignored = append(t.ignored, title)
		}
	}
	body := text[head.offset:]
	if limit != nil && strings.Count(body, string(head.separator)) > maxCells {
		t.problem(head.line+1, limit.refusal())
	} else if t.checkQuotes(body, head); len(t.problems) == 0 {
		t.readRows(body, head, limit)
	}
	return t
}

// checkQuotes lets 24" pass, but not a quote that is never closed, which would swallow the rows after it.
func (t *table) checkQuotes(body string, head header) {
	for reader := newReader(body, head.separator, false); ; {
		_, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		if failure, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(err, csv.ErrQuote) {
			if len(t.problems) < maxProblems {
				t.problem(head.line+failure.StartLine, models.Invalid("", `a cell that starts with " must end with one, and a " inside it must be doubled`).
					Because("QUOTE_NOT_CLOSED", nil))
			}
			if reader.InputOffset() == int64(len(body)) {
				t.part.UnfinishedLine = new(head.line + failure.StartLine)
			}
		}
	}
}

func (t *table) readRows(body string, head header, limit *sizeLimit) {
	for reader := newReader(body, head.separator, true); ; {
		record, err := reader.Read()
		if err != nil { // a lenient reader fails only at the end
			return
		}
		if !slices.ContainsFunc(record, isFilled) {
			continue
		}
		line, _ := reader.FieldPos(0)
		if t.records++; limit != nil && t.records > limit.rows {
			t.rows, t.problems = nil, nil
			t.problem(head.line+line, limit.refusal())
			return
		}
		t.readRow(head.line+line, record, head)
	}
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func (h *header) checkWidth(record []string) error {
	if len(record) > h.width && slices.ContainsFunc(record[h.width:], isFilled) {
		return models.Invalid("", "has more cells than the header; put quotes around a cell that holds %q", h.separator).
			Because("TOO_MANY_CELLS", models.Details{"text": string(h.separator)})
	}
	return nil
}

func (t *table) readRow(line int, record []string, head header) {
	if err := head.checkWidth(record); err != nil {
		t.problem(line, err)
		return // its cells may be in the wrong columns
	}
	read := row{line: line, cells: map[string]string{}, numbers: map[string]int64{}}
	for _, name := range t.columns {
		read.cells[name] = ""
	}
	for i, cell := range record[:min(len(record), head.width)] {
		if head.names[i] != "" {
			read.cells[head.names[i]] = strings.TrimSpace(unguard(strings.TrimSpace(cell)))
		}
	}
	t.rows = append(t.rows, read)
}
