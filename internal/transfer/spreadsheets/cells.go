package spreadsheets

import (
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/niaga-api/niaga/internal/input"
)

const ByteOrderMark = "\ufeff"

// formula matches text that a spreadsheet would run, and such text behind apostrophes, so that unguard can undo Guard.
var formula = regexp.MustCompile(`^'*[=+\-@\t\r＝＋－＠]`)

// keptAsText is a number behind the apostrophe with which people keep its zeros, as in '0812.
var keptAsText = regexp.MustCompile(`^'+\d[\d ().-]*$`)

// Guard puts an apostrophe before text that a spreadsheet would take for a formula, or whose own apostrophe an import would drop.
func Guard(text string) string {
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

func needsGuard(text string) bool { return formula.MatchString(text) || keptAsText.MatchString(text) }

// textFormula is the other way to keep a number's zeros: ="0812".
var textFormula = regexp.MustCompile(`^="([^"]*)"$`)

// plainCell is a cell without its spaces, and without what kept a spreadsheet from changing it.
func plainCell(cell string) string {
	switch cell = strings.TrimSpace(cell); {
	case strings.HasPrefix(cell, "'") && needsGuard(cell):
		return strings.TrimSpace(cell[1:])
	case strings.HasPrefix(cell, "="):
		return strings.TrimSpace(textFormula.ReplaceAllString(cell, "$1"))
	}
	return cell
}

// joinLines puts a space where a cell had a line break.
func joinLines(cell string) string {
	if !strings.Contains(cell, "\n") {
		return cell
	}
	return strings.Join(strings.Fields(cell), " ")
}

func IsFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

// Appearance is the same for texts that differ only in how a program saved their accents and spaces.
func Appearance(text string) string {
	return norm.NFC.String(strings.ReplaceAll(text, "\u00a0", " "))
}

// WriteHeader starts with the mark that tells Excel that the text is UTF-8.
func WriteHeader(to io.Writer, titles []string) error {
	_, err := io.WriteString(to, ByteOrderMark+strings.Join(titles, ",")+"\r\n")
	return err
}

// WriteRow puts every cell in quotes. encoding/csv cannot, and without them a spreadsheet that splits on
// semicolons would find a formula in "a;=1+1". Text that users typed must have been through Guard.
func WriteRow(to io.Writer, cells []string) error {
	var line strings.Builder
	for i, cell := range cells {
		if i > 0 {
			line.WriteByte(',')
		}
		line.WriteString(`"` + strings.ReplaceAll(cell, `"`, `""`) + `"`)
	}
	_, err := io.WriteString(to, line.String()+"\r\n")
	return err
}

// NewText is no change if the cell is empty, or looks like the present text.
func NewText(cell string, present *string) (change input.Change[string]) {
	if cell != "" && (present == nil || Appearance(cell) != Appearance(*present)) {
		return input.To(cell)
	}
	return change
}
