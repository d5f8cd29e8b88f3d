package input

import "github.com/niaga-api/niaga/models"

// WholeInBasisPoints is 100%.
const WholeInBasisPoints = 10_000

// Between checks a number that may be left out.
func Between(field string, number *int, least, most int) error {
	if number != nil && (*number < least || *number > most) {
		return models.Invalid(field, "must be between %d and %d", least, most).Because("OUT_OF_RANGE", models.Details{"least": least, "most": most})
	}
	return nil
}

// Amount checks money that may be left out.
func Amount(field string, amount *models.Money) error {
	if amount == nil {
		return nil
	}
	return models.CheckAmount(field, *amount)
}
