package pricing

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/niaga-api/niaga/models"
)

// step is what computed amounts are rounded to.
type step models.Money

// stepOf is one minor unit, except for the rupiah: ISO 4217 gives it two decimals that nobody can pay.
func stepOf(currency string) step {
	if currency == "IDR" {
		return 100
	}
	return 1
}

func (s step) down(amount models.Money) models.Money { return amount - amount%models.Money(s) }

// halfUp returns amount × part ÷ whole, rounded half up. It needs part ≤ whole.
func (s step) halfUp(amount models.Money, part, whole int64) models.Money {
	return s.down(((2*amount).Share(part, whole) + models.Money(s)) / 2)
}

// share splits an amount by weights. Each gets its proportion rounded down, then the largest remainders
// get a step each, and what is left goes to the first with room. A weight is also the room.
func (s step) share(amount models.Money, weights []models.Money) []models.Money {
	shares, whole := make([]models.Money, len(weights)), sum(weights)
	if amount == 0 || whole == 0 {
		return shares
	}
	type remainder struct {
		index           int
		units, fraction uint64
	}
	remainders := make([]remainder, len(weights))
	for i, weight := range weights {
		high, low := bits.Mul64(uint64(amount), uint64(weight))
		exact, fraction := bits.Div64(high, low, uint64(whole))
		shares[i], remainders[i] = s.down(models.Money(exact)), remainder{i, exact % uint64(s), fraction}
	}
	slices.SortStableFunc(remainders, func(a, b remainder) int {
		return cmp.Or(cmp.Compare(b.units, a.units), cmp.Compare(b.fraction, a.fraction))
	})
	left, one := amount-sum(shares), models.Money(s)
	for _, next := range remainders {
		if i := next.index; left >= one && shares[i]+one <= weights[i] {
			shares[i], left = shares[i]+one, left-one
		}
	}
	for i, weight := range weights {
		rest := min(left, max(0, weight-shares[i]))
		shares[i], left = shares[i]+rest, left-rest
	}
	// Only tax that was rounded up past its own base finds no room.
	shares[slices.IndexFunc(weights, func(weight models.Money) bool { return weight > 0 })] += left
	return shares
}

func sum(amounts []models.Money) (total models.Money) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}
