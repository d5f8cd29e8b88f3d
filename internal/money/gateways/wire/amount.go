package wire

import (
	"fmt"
	"math/big"
	"regexp"

	"github.com/bojanz/currency"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/models"
)

// Rupiah is one rupiah, in sen.
const Rupiah models.Money = 100

// WholeRupiah converts an amount for sending. It refuses what it would have to round.
func WholeRupiah(amount models.Money, currencyCode string) (int64, error) {
	if currencyCode != "IDR" {
		return 0, &gateway.Refusal{Reason: "this gateway takes only IDR"}
	}
	if amount <= 0 || amount%Rupiah != 0 {
		return 0, &gateway.Refusal{Reason: "this gateway takes only a positive amount of whole rupiah"}
	}
	return int64(amount / Rupiah), nil
}

// The lengths are bounded so that a huge exponent cannot cost memory.
var decimal = regexp.MustCompile(`^-?\d{1,20}(\.\d{1,20})?([eE][+-]?\d{1,2})?$`)

// MinorUnits reads a positive decimal number of major units, exactly or not at all.
func MinorUnits(major, currencyCode string) (models.Money, error) {
	minor, err := SignedMinorUnits(major, currencyCode)
	if err == nil && minor <= 0 {
		return 0, notAnAmount(major, currencyCode)
	}
	return minor, err
}

// SignedMinorUnits also reads zero and negative numbers, as a statement has them.
func SignedMinorUnits(major, currencyCode string) (models.Money, error) {
	digits, known := currency.GetDigits(currencyCode)
	if !known || currencyCode == "" {
		return 0, fmt.Errorf("the gateway reported the unknown currency %.10q", currencyCode)
	}
	if decimal.MatchString(major) {
		amount, _ := new(big.Rat).SetString(major)
		scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(digits)), nil)
		amount.Mul(amount, new(big.Rat).SetInt(scale))
		if minor := models.Money(amount.Num().Int64()); amount.IsInt() && amount.Num().IsInt64() && minor.InRange() {
			return minor, nil
		}
	}
	return 0, notAnAmount(major, currencyCode)
}

func notAnAmount(major, currencyCode string) error {
	return fmt.Errorf("the gateway reported %.40q, which is not an amount of %s", major, currencyCode)
}
