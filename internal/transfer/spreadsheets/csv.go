package spreadsheets

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/niaga-api/niaga/models"
)

var (
	errQuote = models.Invalid("", `a cell that starts with " must end with one, and a " inside it must be doubled`).
			Because("QUOTE_NOT_CLOSED", nil)
	errRowTooLong = models.Invalid("", "this row is longer than 1 MB; look for a quote that is never closed").Because("ROW_TOO_LONG", nil)
)

// MaxRowBytes bounds the memory for one row, whose every cell costs some 40 bytes even if it is empty.
const MaxRowBytes = 1 << 20

// ScanRows yields the cells of each row of CSV, with the line on which the row starts.
// A row that cannot be split goes to refuse, which says whether to go on.
func ScanRows(text string, separator byte, firstLine int, refuse func(line int, err error) (goOn bool)) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		rows := scanner{source: bufio.NewReader(strings.NewReader(text)), separator: separator, line: firstLine}
		for more := true; more && rows.err == nil; {
			if read, err := rows.next(); err != nil {
				more = refuse(read.line, err)
			} else {
				more = yield(read.line, read.cells)
			}
		}
	}
}

// rawRow is a row as the file has it.
type rawRow struct {
	line  int
	cells []string
}

// scanner splits CSV into rows. Unlike encoding/csv, it takes spaces after a closing quote and a lone \r as a
// line end, and lets 24" pass while it refuses a quote that is never closed, which would swallow the rows after it.
type scanner struct {
	source    *bufio.Reader
	separator byte
	// line is that of the next byte, and left how many more the row may have.
	line, left int
	cell       []byte
	// err is io.EOF at the end of the text.
	err error
}

// read returns 0 once there is an error, and \n for every kind of line end.
func (s *scanner) read() (c byte) {
	if s.left--; s.left < 0 {
		s.err = errRowTooLong
	}
	if s.err != nil {
		return 0
	}
	if c, s.err = s.source.ReadByte(); c == '\r' {
		if next, _ := s.source.Peek(1); len(next) > 0 && next[0] == '\n' { // an error comes again at the next read
			_, s.err = s.source.ReadByte()
		}
		c = '\n'
	}
	if c == '\n' {
		s.line++
	}
	return c
}

func (s *scanner) endsCell(c byte) bool { return c == s.separator || c == '\n' || s.err != nil }

// next returns io.EOF after the last row. After errQuote it goes on with the next line.
func (s *scanner) next() (read rawRow, err error) {
	if s.err != nil {
		return read, s.err
	}
	read.line, s.left = s.line, MaxRowBytes
	for end := s.separator; end == s.separator; {
		if end, err = s.readCell(); s.err != nil && !errors.Is(s.err, io.EOF) {
			return read, s.err
		}
		if err != nil {
			return read, err
		}
		read.cells = append(read.cells, string(s.cell))
	}
	return read, nil
}

// readCell returns the byte after the cell.
func (s *scanner) readCell() (end byte, err error) {
	s.cell = s.cell[:0]
	for quotable := true; ; {
		c := s.read()
		switch {
		case s.endsCell(c):
			return c, nil
		case c == '"' && quotable && len(bytes.TrimSpace(s.cell)) == 0:
			return s.readQuoted()
		case c == '"':
			quotable = false
		}
		s.cell = append(s.cell, c)
	}
}

func (s *scanner) readQuoted() (end byte, err error) {
	for s.cell = s.cell[:0]; ; s.cell = append(s.cell, end) {
		if end = s.read(); s.err != nil {
			return end, errQuote
		}
		if end == '"' {
			if end = s.read(); end != '"' {
				break
			}
		}
	}
	for !s.endsCell(end) && (end == ' ' || end == '\t') {
		end = s.read()
	}
	if s.endsCell(end) {
		return end, nil
	}
	for end != '\n' && s.err == nil {
		end = s.read()
	}
	return end, errQuote
}
