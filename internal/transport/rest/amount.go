package rest

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/bojanz/currency"

	"github.com/niaga-api/niaga/models"
)

// minorUnits moves the decimal point in the number's text, so nothing is ever rounded.
func minorUnits(value any, currencyCode string) (models.Money, error) {
	number, isNumber := value.(json.Number)
	if !isNumber {
		return 0, models.Invalid("amount", "is required, as a JSON number of major units, without quotes")
	}
	if strings.ContainsAny(string(number), "eE") {
		return 0, models.Invalid("amount", "must be written out in full, without an exponent")
	}
	digits, _ := currency.GetDigits(currencyCode) // a tenant's currency is known
	whole, fraction, _ := strings.Cut(string(number), ".")
	// Zeros count too: whoever writes 10.000 in rupiah means ten thousand, not ten.
	if len(fraction) > int(digits) {
		return 0, models.Invalid("amount", "has too many decimals: %s has %d", currencyCode, digits)
	}
	minor, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", int(digits)-len(fraction)), 10, 64)
	if err != nil || !models.Money(minor).InRange() {
		return 0, models.Invalid("amount", "is out of range: the most is %s", majorUnits(models.MaxMoney, currencyCode))
	}
	return models.Money(minor), nil
}

// majorUnits drops a fraction's last zeros, so that a whole amount can be decoded as an integer.
func majorUnits(amount models.Money, currencyCode string) json.Number {
	whole, fraction, _ := strings.Cut(amount.Major(currencyCode), ".")
	return json.Number(strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), "."))
}
