package locale

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/niaga-api/niaga/models"
)

// Country names an ISO 3166 code, and returns one that it does not know as it is.
func (l *Locale) Country(code string) string {
	if region, err := language.ParseRegion(code); err == nil {
		if name := Choose(l, display.English, display.Indonesian).Regions().Name(region); name != "" {
			return name
		}
	}
	return code
}

// Party is the lines that say who and where someone is. The first is a name.
func (l *Locale) Party(contact *models.Contact, address *models.Address) []string {
	at := cmp.Or(address, &models.Address{})
	return slices.Compact(filled(
		&contact.Name, &at.Name, &at.Line1, at.Line2,
		new(strings.Join(filled(at.District, &at.City), ", ")), new(strings.Join(filled(at.Province, at.PostalCode), " ")),
		new(l.Country(at.Country)), cmp.Or(at.Phone, contact.Phone), contact.Email,
	))
}

func filled(parts ...*string) (texts []string) {
	for _, part := range parts {
		if part != nil && *part != "" {
			texts = append(texts, *part)
		}
	}
	return texts
}
