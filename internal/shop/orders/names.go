package orders

import (
	"slices"
	"strings"
	"unicode"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// lineName adds the option values that a product's name lacks, so that an order tells its variants apart.
func lineName(product *models.Product) string {
	lacking := slices.DeleteFunc(slices.Clone(product.OptionValues()), func(value string) bool {
		return strings.Contains(spaced(product.Name), spaced(value))
	})
	if len(lacking) == 0 {
		return product.Name
	}
	return product.Name + " (" + strings.Join(lacking, " / ") + ")"
}

// spaced puts one space around each word, so that the size S is not found in "Shirt".
func spaced(text string) string {
	return " " + strings.Join(strings.FieldsFunc(input.Fold(text), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",/()-–—·", r)
	}), " ") + " "
}
