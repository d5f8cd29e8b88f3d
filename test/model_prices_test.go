package test

import (
	"math/big"
	"slices"
)

// This file is the model's arithmetic, written from docs/pricing.md in exact fractions. It shares no code with the server.

// none stands for a rate, limit or amount that is not set.
const none = -1

type (
	modelVoucher struct {
		id                             string
		amount, rate, cap, least, most int
		freeShipping                   bool
	}
	modelMethod struct{ price, perKg, freeFrom, rate int }
)

// stepSize is the smallest amount that is worked out, in minor units.
type stepSize int

func fraction(amount, part, whole int) *big.Rat {
	return new(big.Rat).Mul(big.NewRat(int64(amount), 1), big.NewRat(int64(part), int64(max(1, whole))))
}

func (s stepSize) floor(exact *big.Rat) int {
	return int(new(big.Int).Div(exact.Num(), exact.Denom()).Int64()) / int(s) * int(s)
}

func (s stepSize) round(exact *big.Rat) int {
	return s.floor(new(big.Rat).Add(exact, big.NewRat(int64(s), 2)))
}

func sumOf(amounts []int) (sum int) {
	for _, amount := range amounts {
		sum += amount
	}
	return sum
}

func (s stepSize) share(amount int, weights []int) []int {
	shares, remainders, turns := make([]int, len(weights)), make([]*big.Rat, len(weights)), make([]int, len(weights))
	for i, weight := range weights {
		exact := fraction(amount, weight, sumOf(weights))
		shares[i], turns[i] = s.floor(exact), i
		remainders[i] = exact.Sub(exact, big.NewRat(int64(shares[i]), 1))
	}
	slices.SortStableFunc(turns, func(a, b int) int { return remainders[b].Cmp(remainders[a]) })
	for _, i := range turns {
		if amount-sumOf(shares) >= int(s) && shares[i]+int(s) <= weights[i] {
			shares[i] += int(s)
		}
	}
	for i, weight := range weights {
		shares[i] += min(amount-sumOf(shares), weight-shares[i])
	}
	return shares
}

// price reports whether the order's own discount and its voucher allow its subtotal.
func (o *modelOrder) price() bool {
	var totals []int
	grams := 0
	for _, line := range o.lines {
		totals = append(totals, line.price*len(line.units))
		if line.product.ships {
			grams += line.product.grams * len(line.units)
		}
	}
	subtotal, off := sumOf(totals), o.voucher.amount
	if o.voucher.rate > 0 {
		off = min(o.step.round(fraction(subtotal, o.voucher.rate, 10_000)), o.voucher.cap)
	}
	o.discount = min(subtotal, o.ownDiscount+off)
	for i, discount := range o.step.share(o.discount, totals) {
		o.lines[i].discount, o.lines[i].tax = discount, 0
	}

	if o.shipping = o.method.price + o.method.perKg*((grams+999)/1000); o.ownShipping != none {
		o.shipping = o.ownShipping
	}
	if o.voucher.freeShipping || (o.method.freeFrom != none && subtotal-o.discount >= o.method.freeFrom) {
		o.shipping = 0
	}
	o.workOutTax()
	o.total = subtotal - o.discount + o.shipping + o.tax
	return o.ownDiscount <= subtotal && subtotal >= o.voucher.least
}

func (o *modelOrder) workOutTax() {
	o.tax, o.taxIncluded, o.shippingTax = max(0, o.ownTax), 0, 0
	if o.ownTax != none {
		return
	}
	for _, rate := range modelRates {
		bases := make([]int, len(o.lines)+1)
		for i, line := range o.lines {
			if line.rate == rate {
				bases[i] = line.price*len(line.units) - line.discount
			}
		}
		if o.method.rate == rate {
			bases[len(o.lines)] = o.shipping
		}
		tax := o.step.round(fraction(sumOf(bases), rate, 10_000))
		if o.inclusive {
			tax = o.step.round(fraction(sumOf(bases), rate, 10_000+rate))
			o.taxIncluded += tax
		} else {
			o.tax += tax
		}
		shares := o.step.share(tax, bases)
		for i, line := range o.lines {
			line.tax += shares[i]
		}
		o.shippingTax += shares[len(o.lines)]
	}
}

func (o *modelOrder) charged(line *modelLine) int {
	if o.inclusive {
		return line.price*len(line.units) - line.discount
	}
	return line.price*len(line.units) - line.discount + line.tax
}

// worth is the running total for a line's refunded and waived units, with so many more.
func (o *modelOrder) worth(line *modelLine, more int) int {
	step := o.step
	if o.charged(line)%int(step) != 0 {
		step = 1
	}
	gone := line.count(func(u *modelUnit) bool { return u.refunded || u.waived })
	return max(line.waived, step.floor(fraction(o.charged(line), gone+more, len(line.units))))
}

// undone returns what has gone back for each line and then for the rest of the order, and the tax in that.
func (o *modelOrder) undone() (amounts, taxes []int) {
	var named, charges, chargedTax []int
	for _, line := range o.lines {
		named, charges, chargedTax = append(named, o.worth(line, 0)), append(charges, o.charged(line)), append(chargedTax, line.tax)
	}
	named, charges, chargedTax = append(named, 0), append(charges, o.total-sumOf(charges)), append(chargedTax, o.shippingTax+max(0, o.ownTax))
	others := slices.Clone(charges)
	for i := range others {
		others[i] -= named[i]
	}
	all := o.total - o.remaining()
	amounts = o.step.share(min(all, sumOf(named)), named)
	for i, more := range o.step.share(all-sumOf(amounts), others) {
		amounts[i] += more
		tax := o.step.round(fraction(chargedTax[i], amounts[i], charges[i]))
		taxes = append(taxes, min(max(tax, amounts[i]+chargedTax[i]-charges[i]), amounts[i], chargedTax[i]))
	}
	return amounts, taxes
}
