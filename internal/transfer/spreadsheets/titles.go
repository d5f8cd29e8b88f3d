package spreadsheets

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxTitleBytes spares the search for the header a cell that is plainly no title.
const maxTitleBytes = 300

// pluralEnding is the bracket of "Valor(es) del atributo 1", after which a title goes on.
var pluralEnding = regexp.MustCompile(`(\pL)\((?:s|es|e|i|n)\)`)

// KeyOfTitle makes "price", "email" and "preco" of "Price (Rp)", "E-mail" and "Preço".
// It keeps ? and %, because "In stock?" is not a count, and "Discount %" is not an amount.
func KeyOfTitle(title string) string {
	if len(title) > maxTitleBytes {
		return ""
	}
	title = pluralEnding.ReplaceAllString(strings.ReplaceAll(title, "(%)", "%"), "$1")
	if bracket := strings.IndexAny(title, "(["); bracket >= 0 && IsFilled(title[:bracket]) {
		title = title[:bracket]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '?' || r == '%' {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(strings.ReplaceAll(title, "#", "no")))
}

// KnownTitle is one of a field's titles. The lowest rank is preferred.
type KnownTitle struct {
	Field *FieldSpec
	Rank  int
}

// titlePattern is a title with # or * between its start and its end.
type titlePattern struct {
	KnownTitle
	start, end string
	digitsOnly bool
}

// TitleIndex finds the field of a title.
type TitleIndex struct {
	exact    map[string]KnownTitle
	patterns []titlePattern
	// mapped are the titles that the person named, which also show where the header is.
	mapped map[string]bool
}

func NewTitleIndex(fields []FieldSpec, choices []Choice) *TitleIndex {
	index := &TitleIndex{exact: map[string]KnownTitle{}, mapped: map[string]bool{}}
	for i := range fields {
		for rank, title := range strings.Fields(KeyOfTitle(fields[i].Name) + " " + fields[i].Titles) {
			known := KnownTitle{&fields[i], rank}
			if wild := strings.IndexAny(title, "#*"); wild >= 0 {
				index.patterns = append(index.patterns, titlePattern{known, title[:wild], title[wild+1:], title[wild] == '#'})
			} else if _, taken := index.exact[title]; !taken || rank == 0 {
				index.exact[title] = known
			}
		}
	}
	for _, chosen := range choices {
		if chosen.place == 0 {
			index.mapped[KeyOfTitle(chosen.title)] = true
		}
	}
	return index
}

// Find returns a nil field for an unknown title.
func (x *TitleIndex) Find(key string) KnownTitle {
	if known, ok := x.exact[key]; ok {
		return known
	}
	for _, pattern := range x.patterns {
		if rest, ok := strings.CutPrefix(key, pattern.start); ok {
			middle, ok := strings.CutSuffix(rest, pattern.end)
			if ok && (!pattern.digitsOnly || isDigits(middle)) {
				return pattern.KnownTitle
			}
		}
	}
	return KnownTitle{}
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// score counts the fields that a row names. "Name:" counts for less, since it is more often a label above the table.
func (x *TitleIndex) score(cells []string) (score int) {
	var seen map[*FieldSpec]bool
	for _, cell := range cells {
		key := KeyOfTitle(cell)
		switch named := x.Find(key).Field; {
		case key != "" && x.mapped[key]:
			score += 2
		case named != nil && !seen[named]:
			if seen == nil {
				seen = map[*FieldSpec]bool{}
			}
			if seen[named], score = true, score+1; !strings.HasSuffix(strings.TrimSpace(cell), ":") {
				score++
			}
		}
	}
	return score
}
