// Package input cleans and checks what callers type, so that every service applies the same rules.
package input

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/niaga-api/niaga/models"
)

// Limits on text, in characters.
const (
	MaxName = 255
	MaxNote = 5000
)

// Line returns one line of required text without its surrounding spaces.
func Line(field, text string, limit int) (string, error) {
	text, err := clean(field, text, limit, "")
	if err == nil && text == "" {
		return "", models.Invalid(field, "must not be empty").Because("EMPTY", nil)
	}
	return text, err
}

// OptionalLine is Line for text that may be left out. Blank text counts as left out.
func OptionalLine(field string, text *string, limit int) (*string, error) {
	return optional(field, text, limit, "")
}

// Note is optional text that may span lines.
func Note(field string, text *string) (*string, error) {
	return Paragraphs(field, text, MaxNote)
}

// Paragraphs is Note with another limit.
func Paragraphs(field string, text *string, limit int) (*string, error) {
	return optional(field, text, limit, "\r\n")
}

// Set cleans each text of a list, and leaves out one that repeats another in any case. It never returns nil.
func Set(field string, texts []string, most int, clean func(field, text string) (string, error)) ([]string, error) {
	if len(texts) > most {
		return nil, TooMany(field, len(texts), most)
	}
	kept, seen := []string{}, map[string]bool{}
	for i, text := range texts {
		text, err := clean(Element(field, i), text)
		if err != nil {
			return nil, err
		}
		if key := Fold(text); !seen[key] {
			kept, seen[key] = append(kept, text), true
		}
	}
	return kept, nil
}

// Element names one element of a list, as in "items.2".
func Element(field string, index int) string { return field + "." + strconv.Itoa(index) }

// TooMany refuses a list that would have so many elements.
func TooMany(field string, count, most int) error {
	return models.Invalid(field, "would make %d, and the limit is %d", count, most).Because("TOO_MANY", models.Details{"most": most})
}

func optional(field string, text *string, limit int, allowedControls string) (*string, error) {
	if text == nil {
		return nil, nil
	}
	cleaned, err := clean(field, *text, limit, allowedControls)
	if err != nil || cleaned == "" {
		return nil, err
	}
	return &cleaned, nil
}

func clean(field, text string, limit int, allowedControls string) (string, error) {
	text = strings.TrimSpace(text)
	if !utf8.ValidString(text) {
		return "", models.Invalid(field, "is not valid UTF-8")
	}
	if length := utf8.RuneCountInString(text); length > limit {
		return "", models.Invalid(field, "has %d characters, and the limit is %d", length, limit).
			Because("TOO_LONG", models.Details{"length": length, "most": limit})
	}
	for _, r := range text {
		if unicode.IsControl(r) && r != '\t' && !strings.ContainsRune(allowedControls, r) {
			return "", models.Invalid(field, "must not contain the control character %U", r).Because("CONTROL_CHARACTER", nil)
		}
	}
	return text, nil
}

var idForm = regexp.MustCompile(`^[a-z]+_[0-9a-z]{26}$`)

// IsID reports whether text from a stranger has the form of an id.
func IsID(text string) bool { return idForm.MatchString(text) }

// Fold returns the form in which text is matched: whatever its case, surrounding spaces or Unicode composition.
func Fold(text string) string {
	return norm.NFC.String(cases.Fold().String(strings.TrimSpace(text)))
}

// foldFully mends two faults of Fold: it swaps the cases of Cherokee, and it can move an accent past a Greek iota subscript.
// Fold itself must stay as it is, because stored keys were made with it.
func foldFully(text string) string { return strings.ToLower(Fold(norm.NFD.String(text))) }
