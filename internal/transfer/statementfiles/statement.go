// Package statementfiles reads gateways' and banks' statements.
package statementfiles

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// maxRows is the most rows of one statement.
const maxRows = 200_000

// Format is what a statement's file may leave unsaid.
type Format struct {
	// Currency is for rows that name none, and Zone for times that have no offset.
	Currency    string
	Zone        *time.Location
	DecimalMark *spreadsheets.DecimalMark
	// DateOrder and Year count only where the file does not settle them.
	DateOrder *spreadsheets.DateOrder
	Year      *int
}

// Row is a movement, with the line of the file on which it starts.
type Row struct {
	Line int
	gateway.Movement
}

// statement is a file that is being read. Its table holds only the problems.
type statement struct {
	spreadsheets.Table
	layout  *layout
	body    string
	dates   *dates
	amounts *amounts
}

// Read reads a gateway's or a bank's statement. Any problem refuses the whole file.
func Read(text string, format Format) ([]Row, error) {
	text = strings.TrimPrefix(text, spreadsheets.ByteOrderMark)
	if strings.Count(text, "\r") != strings.Count(text, "\r\n") { // the header is sought by \n, so most files need no copy
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	head := findHeader(text, knownColumns, spreadsheets.MaxLinesAboveHeader)
	s := &statement{body: text[head.offset:]}
	var err error
	if s.layout, err = newLayout(head); err != nil {
		s.Problem(max(head.line, 1), err)
		return nil, s.Refusal()
	}
	preamble := text[:strings.LastIndexByte(text[:head.offset-1], '\n')+1]
	s.dates, s.amounts = newDates(s.layout, preamble, format), newAmounts(s.layout, preamble, format)

	count := s.survey()
	if s.Faults > 0 {
		return nil, s.Refusal()
	}
	rows := make([]Row, 0, count)
	for line, cells := range s.entries() {
		if movement := s.movement(line, cells); movement.Amount != 0 || movement.Fee != 0 {
			rows = append(rows, Row{line, movement})
		}
		if s.Faults >= spreadsheets.MaxProblems {
			break
		}
	}
	if s.Faults > 0 {
		return nil, s.Refusal()
	}
	return rows, nil
}

// entries yields the rows that may be movements, by line.
func (s *statement) entries() iter.Seq2[int, record] {
	refuse := func(line int, err error) bool {
		s.Problem(line, err)
		return s.Faults < spreadsheets.MaxProblems
	}
	return func(yield func(int, record) bool) {
		for line, cells := range spreadsheets.ScanRows(s.body, s.layout.separator, s.layout.line+1, refuse) {
			if slices.ContainsFunc(cells, spreadsheets.IsFilled) && !s.layout.isRemark(cells) && !yield(line, cells) {
				return
			}
		}
	}
}

// survey counts the rows, and notes how the file writes dates and numbers, since a late row may settle an early one.
func (s *statement) survey() (count int) {
	for line, cells := range s.entries() {
		if count++; count > maxRows {
			s.Problem(line, models.Invalid("", "a statement may have at most 200,000 rows; download a shorter period").
				Because("STATEMENT_TOO_LONG", models.Details{"most": maxRows}))
			break
		}
		s.dates.note(cells)
		s.amounts.note(cells)
	}
	return count
}

// movement has no amount and no fee if the row moved no money.
func (s *statement) movement(line int, cells record) (movement gateway.Movement) {
	if err := spreadsheets.CheckWidth(cells, s.layout.width, s.layout.separator); err != nil {
		s.Problem(line, err)
		return movement // its cells may be in the wrong columns
	}
	if s.layout.movedNothing(cells) {
		return movement
	}
	movement, amountErr := s.amounts.read(cells)
	var dateErr, referenceErr error
	movement.At, dateErr = s.dates.read(cells)
	movement.References, referenceErr = s.layout.referencesIn(cells)
	movement.Description = s.layout.descriptionIn(cells)
	for _, err := range []error{dateErr, amountErr, referenceErr} {
		s.Problem(line, err)
	}
	return movement
}
