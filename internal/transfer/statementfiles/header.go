package statementfiles

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

// column is one that a statement may have, with the other names that it goes by.
type column struct {
	name    string
	aliases []string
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
	if strings.Count(line, string(separator)) >= spreadsheets.MaxColumns {
		return found
	}
	found.titles, _ = newReader(line, separator, true).Read() // an empty line has no titles
	for i, title := range found.titles {
		if spreadsheets.IsFilled(title) {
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

// checkQuotes lets 24" pass, but not a quote that is never closed, which would swallow the rows after it.
func (s *statement) checkQuotes(body string, head header) {
	for reader := newReader(body, head.separator, false); s.Faults < spreadsheets.MaxProblems; {
		_, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		if failure, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(err, csv.ErrQuote) {
			s.Problem(head.line+failure.StartLine, spreadsheets.ErrQuote)
		}
	}
}
