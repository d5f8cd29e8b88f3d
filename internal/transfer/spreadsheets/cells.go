package spreadsheets

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const byteOrderMark = "\ufeff"

// formula matches text that a spreadsheet would run, and such text behind apostrophes, so that unguard can undo Guard.
var formula = regexp.MustCompile(`^'*[=+\-@\t\r＝＋－＠]`)

// Guard puts an apostrophe before text that a spreadsheet would take for a formula.
func Guard(text string) string {
	if formula.MatchString(text) {
		return "'" + text
	}
	return text
}

func unguard(cell string) string {
	if formula.MatchString(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}

// appearance is the same for texts that differ only in how a program saved their accents and spaces.
func appearance(text string) string {
	return norm.NFC.String(strings.ReplaceAll(text, "\u00a0", " "))
}

// WriteHeader starts with the mark that tells Excel that the text is UTF-8.
func WriteHeader(to io.Writer, titles []string) error {
	_, err := io.WriteString(to, byteOrderMark+strings.Join(titles, ",")+"\r\n")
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

// Decode turns a file into text. A byte-order mark outranks the encoding, which may be empty for UTF-8.
func Decode(content []byte, encodingName string) (string, error) {
	fallback := encoding.Nop
	if encodingName != "" {
		var err error
		if fallback, err = htmlindex.Get(encodingName); err != nil {
			return "", fmt.Errorf("--encoding: %q is not an encoding such as windows-1252", encodingName)
		}
	}
	text, _, err := transform.String(unicode.BOMOverride(fallback.NewDecoder()), string(content))
	if err != nil || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return "", errors.New("the file is not UTF-8 text; save it as CSV UTF-8, or name its encoding, as in --encoding windows-1252")
	}
	return text, nil
}
