package statementfiles

import (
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

// header is the line that names the columns. names has "" where a column is not read.
type header struct {
	line, offset  int
	separator     byte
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

func readHeader(line string, separator byte, columns []column) header {
	found := header{separator: separator}
	if strings.Count(line, string(separator)) >= spreadsheets.MaxColumns {
		return found
	}
	for _, found.titles = range spreadsheets.ScanRows(line, separator, 1, func(int, error) bool { return false }) {
		break
	}
	for i, title := range found.titles {
		found.titles[i] = strings.TrimSpace(title)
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
		for _, separator := range []byte(",;\t|") {
			if candidate := readHeader(line, separator, columns); candidate.known > best.known {
				best, best.line, best.offset = candidate, number, offset
			}
		}
	}
	return best
}
