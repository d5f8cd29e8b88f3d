package spreadsheets

import (
	"errors"
	"io"
	"slices"

	"github.com/niaga-api/niaga/models"
)

// maxFirstLine keeps every line number of a part within GraphQL's Int.
const maxFirstLine = 1_000_000_000

// ImportPartInput places a text in a file that is too long for one request.
type ImportPartInput struct {
	// FirstLine is the line in the file of the text's second line. The first is then the header.
	FirstLine int
	// DecimalMarks are those that the other parts show.
	DecimalMarks []DecimalMark
}

// open numbers a part's lines as in its file, and notes where the text ends inside quotes. A nil part starts its file.
func (p *ImportPartInput) open(text io.Reader, r *Reading) (*sheet, error) {
	maxLines, shift := MaxLinesAboveHeader, 0
	if p != nil {
		if p.FirstLine < 2 || p.FirstLine > maxFirstLine {
			return nil, models.Invalid("part.firstLine", "must be from 2 to 1,000,000,000")
		}
		maxLines, shift = 1, p.FirstLine-2
		r.marks.clear = slices.Compact(slices.Sorted(slices.Values(p.DecimalMarks)))
	}
	source, err := openText(text, r.known, maxLines)
	if err != nil {
		return nil, err
	}
	source.header.line += shift
	next := source.next
	source.next = func() (rawRow, error) {
		read, err := next()
		read.line += shift
		if errors.Is(err, errQuote) {
			r.part.UnfinishedLine = new(read.line)
		} else if err == nil {
			r.part.UnfinishedLine = nil
		}
		return read, err
	}
	return source, nil
}

// ImportPart is what the reading of one part leaves for the others.
type ImportPart struct {
	HeaderLine int
	// UnfinishedLine starts the row in which the text ends inside quotes.
	UnfinishedLine *int
	DecimalMarks   []DecimalMark
	Keys           []*ImportKey
}

// ImportKey is a value that only one row of a file may have.
type ImportKey struct {
	Line          int
	Column, Value string
}
