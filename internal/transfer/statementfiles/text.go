package statementfiles

import (
	"slices"
	"strings"
	"unicode"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
)

const (
	maxReferences     = 6
	maxTextCharacters = 200
	idPrefixLength    = len("prq_")
	idLength          = idPrefixLength + 26
)

// idPrefixes are those of payment requests, refunds and payments.
var idPrefixes = []string{"prq_", "rfd_", "pay_"}

// oneLine returns a copy, so that what is kept does not hold on to its whole row.
func oneLine(text string) string {
	if _, rest := spreadsheets.CutWhile(text, isPrintable); rest == "" && len(text) <= maxTextCharacters && !strings.Contains(text, "  ") {
		return strings.Clone(strings.TrimSpace(text))
	}
	var line strings.Builder
	line.Grow(min(len(text), maxTextCharacters))
	length, spaced := 0, false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r) || unicode.IsControl(r):
			spaced = length > 0
		case unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r): // invisible, and no part of a word or an emoji
		case length >= maxTextCharacters || (spaced && length == maxTextCharacters-1):
			return line.String()
		case spaced:
			line.WriteByte(' ')
			length, spaced = length+1, false
			fallthrough
		default:
			line.WriteRune(r)
			length++
		}
	}
	return line.String()
}

func (l *layout) descriptionIn(cells record) string {
	var parts []string
	for _, place := range l.description {
		if part := cells.at(place); part != "" && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return oneLine(strings.Join(parts, " "))
}

// referencesIn drops a number that a spreadsheet has rounded, and refuses a row that has no other reference.
func (l *layout) referencesIn(cells record) (references []string, err error) {
	references = make([]string, 0, min(len(l.reference), maxReferences)+1)
	for _, place := range l.reference {
		switch reference := oneLine(cells.at(place)); {
		case reference == "" || reference == "-" || strings.EqualFold(reference, "n/a") || strings.EqualFold(reference, "null"):
		case strings.Contains(reference, "E+") && spreadsheets.Shortened.MatchString(reference):
			err = spreadsheets.RoundedBySpreadsheet("reference", reference)
		case len(references) < maxReferences && !slices.Contains(references, reference):
			references = append(references, reference)
		}
	}
	most := len(references) + maxReferences
	for _, cell := range cells {
		references = appendIDs(references, cell, most)
	}
	if len(references) > 0 {
		return references, nil
	}
	return nil, err
}

// appendIDs finds Niaga's ids in any case, because banks write descriptions in capitals.
func appendIDs(references []string, cell string, most int) []string {
	for start := 0; start+idLength <= len(cell) && len(references) < most; start++ {
		skipped := strings.IndexByte(cell[start+idPrefixLength-1:], '_')
		if start += skipped; skipped < 0 || start+idLength > len(cell) {
			break
		}
		candidate, rest := cell[start:start+idLength], cell[start+idLength:]
		isKnown := slices.ContainsFunc(idPrefixes, func(prefix string) bool { return strings.EqualFold(prefix, candidate[:idPrefixLength]) })
		if !isKnown || (rest != "" && (spreadsheets.IsDigit(rest[0]) || spreadsheets.IsLetter(rest[0]))) {
			continue
		}
		if id := strings.ToLower(candidate); !slices.Contains(references, id) && input.IsID(id) {
			references = append(references, strings.Clone(id))
		}
	}
	return references
}

func isPrintable(c byte) bool { return ' ' <= c && c <= '~' }
