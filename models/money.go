package models

import (
	"math/bits"

	"github.com/bojanz/currency"
)

// Money counts a currency's ISO 4217 minor units: Rp 750,000 is 75000000.
type Money int64

// MaxMoney is the largest integer that every JSON reader keeps exact.
const MaxMoney Money = 1<<53 - 1

// InRange reports whether the amount can be sent to a caller unharmed.
func (m Money) InRange() bool { return -MaxMoney <= m && m <= MaxMoney }

// Plus adds two amounts. It reports false when either of them or the sum is out of range.
func (m Money) Plus(other Money) (Money, bool) {
	sum := m + other
	return sum, m.InRange() && other.InRange() && sum.InRange()
}

// Times multiplies by a count that is not negative. It reports false when the product is out of range.
func (m Money) Times(count int) (Money, bool) {
	if count < 0 || !m.InRange() || (count > 0 && max(m, -m) > MaxMoney/Money(count)) {
		return 0, false
	}
	return m * Money(count), true
}

// Share returns m × part ÷ whole, rounded down, without overflow. It needs 0 ≤ m and 0 ≤ part ≤ whole.
func (m Money) Share(part, whole int64) Money {
	if whole == 0 {
		return 0
	}
	high, low := bits.Mul64(uint64(m), uint64(part))
	share, _ := bits.Div64(high, low, uint64(whole))
	return Money(share)
}

// Major writes the amount in major units, such as "750000.00", for a currency that Niaga has accepted.
func (m Money) Major(currencyCode string) string {
	amount, _ := currency.NewAmountFromInt64(int64(m), currencyCode) // fails only on an unknown code
	return amount.Number()
}

// CheckAmount refuses a negative amount.
func CheckAmount(field string, amount Money) error {
	if amount < 0 || amount > MaxMoney {
		return Invalid(field, "must be between 0 and %d minor units", MaxMoney)
	}
	return nil
}
