package input

import (
	"cmp"
	"strings"

	"golang.org/x/text/language"

	"github.com/niaga-api/niaga/models"
)

// Address returns a cleaned copy, or nil for nil.
func Address(field string, given *models.Address) (*models.Address, error) {
	if given == nil {
		return nil, nil
	}
	address := *given
	required := func(field string, text *string) (err error) {
		*text, err = Line(field, *text, MaxName)
		return err
	}
	optional := func(field string, text **string) (err error) {
		*text, err = OptionalLine(field, *text, MaxName)
		return err
	}
	err := cmp.Or(
		required("name", &address.Name), optional("phone", &address.Phone),
		required("line1", &address.Line1), optional("line2", &address.Line2),
		optional("district", &address.District), required("city", &address.City),
		optional("province", &address.Province), optional("postalCode", &address.PostalCode),
	)
	if err == nil {
		address.Country, err = Country("country", address.Country)
	}
	return &address, models.Within(field, err)
}

// Country returns an ISO 3166 code in capitals. A code that was replaced, such as UK, gives the current one.
func Country(field, code string) (string, error) {
	code = strings.TrimSpace(code)
	region, err := language.ParseRegion(code)
	// IsCountry also holds for such codes as EZ and UN, which have none of three letters.
	if region = region.Canonicalize(); err == nil && len(code) == 2 && region.IsCountry() && region.ISO3() != "ZZZ" {
		return region.String(), nil
	}
	return "", models.Invalid(field, "is not an ISO 3166 code of two letters, such as ID").Because("NOT_A_COUNTRY", nil)
}
