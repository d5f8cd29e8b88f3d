package spreadsheets

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/niaga-api/niaga/models"
)

const (
	// MaxLinesAboveHeader and maxBytesAboveHeader bound the search for the header.
	MaxLinesAboveHeader = 50
	maxBytesAboveHeader = 128 << 10
	// MaxColumns is the most that a spreadsheet has. A line with more is no header.
	MaxColumns = 16_384
)

// sheet is a header, and the rows below it.
type sheet struct {
	header rawRow
	// score is how well the header fits the kind, and 0 if no title is known.
	score int
	// separator is 0 in a workbook.
	separator byte
	// next returns io.EOF after the last row.
	next func() (rawRow, error)
}

// consider takes a row for the header if it names more fields than any before it. Until one names
// any, it holds the first row with several cells, whose columns the person can then map.
func (s *sheet) consider(candidate rawRow, known *TitleIndex) bool {
	if len(candidate.cells) > MaxColumns {
		return false
	}
	score, filled, held := known.score(candidate.cells), countFilled(candidate.cells), countFilled(s.header.cells)
	if score > s.score || (s.score == 0 && filled > held && (held < 2 || candidate.line == s.header.line)) {
		s.header, s.score = candidate, score
		return true
	}
	return false
}

func countFilled(cells []string) (filled int) {
	for _, cell := range cells {
		if IsFilled(cell) {
			filled++
		}
	}
	return filled
}

// openText finds the header of CSV within so many lines, under any separator.
func openText(text io.Reader, known *TitleIndex, maxLines int) (*sheet, error) {
	source := bufio.NewReaderSize(text, maxBytesAboveHeader)
	start, err := source.Peek(maxBytesAboveHeader)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	found, headerOffset, buffer := &sheet{separator: ','}, 0, bufio.NewReader(nil)
	for line, offset := 1, 0; line <= maxLines && offset < len(start); line++ {
		for _, separator := range []byte(",;\t|") {
			buffer.Reset(bytes.NewReader(start[offset:]))
			trial := scanner{source: buffer, separator: separator, line: line}
			candidate, err := trial.next()
			isCutOff := trial.err != nil && len(start) == maxBytesAboveHeader
			if err == nil && !isCutOff && found.consider(candidate, known) {
				found.separator, headerOffset = separator, offset
			}
		}
		offset += lineLength(start[offset:])
	}
	_, _ = source.Discard(headerOffset) // these bytes are in the buffer
	rows := &scanner{source: source, separator: found.separator, line: found.header.line}
	if found.next = rows.next; found.header.line > 0 {
		found.header, err = rows.next()
		return found, err
	}
	return found, nil
}

// lineLength counts the line's end in.
func lineLength(text []byte) int {
	switch end := bytes.IndexAny(text, "\r\n"); {
	case end < 0:
		return len(text)
	case bytes.HasPrefix(text[end:], []byte("\r\n")):
		return end + 2
	default:
		return end + 1
	}
}

func NoHeader(names ...string) error {
	return models.Invalid("", "found no header; the first row must name the columns: %s", strings.Join(names, ", ")).
		Because("NO_HEADER", models.Details{"columns": names})
}
