package spreadsheets

import (
	"cmp"
	"maps"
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

func (p *ImportPartInput) check() error {
	if p != nil && (p.FirstLine < 2 || p.FirstLine > maxFirstLine) {
		return models.Invalid("part.firstLine", "must be from 2 to 1,000,000,000")
	}
	return nil
}

// ImportPart is what the reading of one part leaves for the others.
type ImportPart struct {
	HeaderLine int
	// UnfinishedLine starts the row in which the text ends inside quotes.
	UnfinishedLine *int
	DecimalMarks   []DecimalMark
	// keys holds, by value, the first row that has each.
	keys map[string]*ImportKey
}

// Keys lists them by line.
func (p *ImportPart) Keys() []*ImportKey {
	return slices.SortedFunc(maps.Values(p.keys), func(a, b *ImportKey) int { return cmp.Compare(a.Line, b.Line) })
}

// ImportKey is a value that only one row of a file may have.
type ImportKey struct {
	Line          int
	Column, Value string
}
