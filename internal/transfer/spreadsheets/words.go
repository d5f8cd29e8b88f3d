package spreadsheets

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/niaga-api/niaga/internal/input"
)

var (
	yesWords = strings.Fields(`true yes y 1 ya benar active aktif published publish visible enabled tampil terbit`)
	// WooCommerce has -1 for a draft, and Magento 2 for a product that is disabled.
	noWords = strings.Fields(`false no n 0 -1 2 none tidak salah inactive nonaktif tidakaktif draft draf archived arsip unlisted private hidden disabled`)
	// NoOption is what Shopify and Square call the one variant of a product that has none.
	NoOption = regexp.MustCompile(`(?i)^(default title|default|regular|-)$`)
)

func YesOrNo(cell string) (yes, known bool) {
	word := strings.ToLower(cell)
	if word != "-1" {
		word = KeyOfTitle(word)
	}
	yes = slices.Contains(yesWords, word)
	return yes, yes || slices.Contains(noWords, word)
}

// IsBlankWord reports whether a cell says that there is nothing to say.
func IsBlankWord(cell string) bool {
	return slices.Contains([]string{"", "-", "--", "–", "n/a", "#n/a", "null", "none", "tidak ada"}, strings.ToLower(cell))
}

// IsNiagaID reports whether a row's id is one of Niaga's own, such as prd_…, and not another system's.
func IsNiagaID(read Row, prefix string) bool {
	return strings.HasPrefix(read.Cells["id"], prefix+"_") && input.IsID(read.Cells["id"])
}

func WithoutControls(text, allowed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !strings.ContainsRune(allowed, r) {
			return ' '
		}
		return r
	}, text)
}

// Fitted makes any text a line of at most so many characters.
func Fitted(text string, most int) string {
	return strings.TrimSpace(fmt.Sprintf("%.*s", most, strings.TrimSpace(WithoutControls(text, "\t"))))
}

func IsNo(cell string) bool {
	yes, known := YesOrNo(cell)
	return known && !yes
}
