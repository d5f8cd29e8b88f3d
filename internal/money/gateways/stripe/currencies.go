package stripe

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bojanz/currency"
	sdk "github.com/stripe/stripe-go/v85"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/models"
)

// Stripe's currencies, by the decimals in its amounts. Those are not always ISO 4217's: see ISK, MGA and UGX.
var currenciesByDecimals = map[int][]string{
	0: strings.Fields("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"),
	2: strings.Fields(`AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BMD BND BOB BRL BSD BTN BWP BYN BZD
		CAD CDF CHF CNY COP CRC CVE CZK DKK DOP DZD EGP ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF
		IDR ILS INR ISK JMD KES KGS KHR KYD KZT LAK LBP LKR LRD LSL MAD MDL MKD MMK MNT MOP MUR MVR MWK MXN MYR MZN
		NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SEK SGD SHP SLE SOS SRD SVC SZL
		THB TJS TOP TRY TTD TWD TZS UAH UGX USD UYU UZS WST XCD XCG YER ZAR ZMW`),
	3: strings.Fields("BHD JOD KWD OMR TND"),
}

const largestAmount = 999_999_999_999

// scale says that a step of Niaga's minor units is worth so many of Stripe's units.
type scale struct {
	step  models.Money
	worth int64
}

func scaleOf(code string) (_ scale, taken bool) {
	digits, known := currency.GetDigits(code)
	for decimals, codes := range currenciesByDecimals {
		if known && slices.Contains(codes, code) {
			// A step is the smallest amount that both sides can write. Stripe wants a third decimal to be zero.
			shared := min(int(digits), decimals, 2)
			return scale{models.Money(math.Pow10(int(digits) - shared)), int64(math.Pow10(decimals - shared))}, true
		}
	}
	return scale{}, false
}

func (s scale) largest() models.Money { return models.Money(largestAmount/s.worth) * s.step }

// toStripe refuses what it would have to round.
func toStripe(amount models.Money, code string) (int64, error) {
	scale, taken := scaleOf(code)
	if !taken {
		return 0, &gateway.Refusal{Reason: "Stripe does not take " + code}
	}
	if amount <= 0 || amount > scale.largest() || amount%scale.step != 0 {
		return 0, &gateway.Refusal{Reason: fmt.Sprintf("Stripe takes %s in steps of %s, up to %s", code, scale.step.Major(code), scale.largest().Major(code))}
	}
	return int64(amount/scale.step) * scale.worth, nil
}

// fromStripe reads an amount that must be in the currency of its session. It rounds a fraction of a minor
// unit up, since a dispute that went through an exchange rate must still be recorded.
func fromStripe(amount int64, in sdk.Currency, code string) (models.Money, error) {
	scale, taken := scaleOf(code)
	if !taken || !strings.EqualFold(string(in), code) || amount <= 0 || amount > largestAmount {
		return 0, fmt.Errorf("stripe reported %d %.10q, which is not an amount of %.10s", amount, in, code)
	}
	return models.Money((amount*int64(scale.step) + scale.worth - 1) / scale.worth), nil
}

// signedFromStripe reads an amount of the balance, which may be zero or negative.
func signedFromStripe(amount int64, in sdk.Currency) (models.Money, error) {
	if amount == 0 {
		return 0, nil
	}
	size, err := fromStripe(max(amount, -amount), in, strings.ToUpper(string(in)))
	if amount < 0 {
		size = -size
	}
	return size, err
}
