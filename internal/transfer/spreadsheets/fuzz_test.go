package spreadsheets

import (
	"bufio"
	"encoding/csv"
	"errors"
	"html"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// CheckBatches is for FuzzRead, which stands outside the package because the kinds import it.
func CheckBatches(t *testing.T, kind Kind, text string) {
	read := func(text string) *File {
		file, err := kind.read(t.Context(), text, Format{Currency: "IDR"}, nil, previewLimit)
		require.NoError(t, err)
		return file
	}
	file := read(text)
	for _, problem := range file.Problems() {
		require.Positive(t, problem.Line)
		require.LessOrEqual(t, problem.Line, 1+strings.Count(text, "\n")+strings.Count(text, "\r"))
	}
	rest := file.Groups
	for _, batch := range file.split() {
		again := read(batch.CSV)
		require.Empty(t, again.Problems(), batch.CSV)
		for i, group := range again.Groups {
			require.Len(t, group, len(rest[i]), batch.CSV)
			for j, clean := range group {
				require.Equal(t, rest[i][j].Line, batch.LineInFile(clean.Line))
				for _, f := range kind.Fields {
					if !f.Foreign {
						require.Equal(t, rest[i][j].Cells[f.Name], clean.Cells[f.Name], "%s in %s", f.Name, batch.CSV)
					}
				}
			}
		}
		rest = rest[len(again.Groups):]
	}
	require.Empty(t, rest)
}

// FuzzScanner checks that CSV which encoding/csv reads strictly gives the same cells here.
func FuzzScanner(f *testing.F) {
	f.Add("a, \"b\"\"c\",\n\n\"d\ne\",f")
	f.Fuzz(func(t *testing.T, text string) {
		want, strictErr := encodingCSV(text)
		rows, got := &scanner{source: bufio.NewReader(strings.NewReader(text)), separator: ',', line: 1}, [][]string{}
		for read, err := rows.next(); err == nil || errors.Is(err, errQuote); read, err = rows.next() {
			got = appendTrimmed(got, read.cells)
		}
		if strictErr == nil && !strings.Contains(text, "\r") {
			require.Equal(t, want, got)
		}
	})
}

func encodingCSV(text string) ([][]string, error) {
	reader, rows := csv.NewReader(strings.NewReader(text)), [][]string{}
	reader.FieldsPerRecord, reader.TrimLeadingSpace = -1, true
	records, err := reader.ReadAll()
	for _, cells := range records {
		rows = appendTrimmed(rows, cells)
	}
	return rows, err
}

func appendTrimmed(rows [][]string, cells []string) [][]string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	if countFilled(cells) == 0 {
		return rows
	}
	return append(rows, cells)
}

// FuzzPlainText checks that a description's own words outlast its tags.
func FuzzPlainText(f *testing.F) {
	f.Add("a < b & <Merah> c")
	f.Fuzz(func(t *testing.T, text string) {
		PlainText(text)
		if text = WithoutControls(text, ""); utf8.ValidString(text) {
			require.Equal(t, strings.Fields(text), strings.Fields(PlainText("<p><b>"+html.EscapeString(text)+"</b></p>")))
		}
	})
}
