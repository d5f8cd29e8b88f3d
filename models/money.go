package models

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

// CheckAmount refuses a negative amount.
func CheckAmount(field string, amount Money) error {
	if amount < 0 || amount > MaxMoney {
		return Invalid(field, "must be between 0 and %d minor units", MaxMoney)
	}
	return nil
}
