package pricing

import (
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// charged is what the buyer pays for a line.
func charged(order *models.Order, item *models.OrderItem) models.Money {
	if order.PricesIncludeTax {
		return item.Total - item.Discount
	}
	return item.Total - item.Discount + item.Tax
}

// claim is what a line's refunded and waived units are worth, with so many more. It is a running total,
// so however a line goes back piece by piece, the pieces add up to what it was charged.
func claim(order *models.Order, item *models.OrderItem, more int) models.Money {
	whole, s := charged(order, item), stepOf(order.Currency)
	if s.down(whole) != whole {
		s = 1
	}
	units := min(item.Quantity, item.QuantityRefunded+item.QuantityWaived+more)
	return max(item.AmountWaived, s.down(whole.Share(int64(units), int64(item.Quantity))))
}

// ValueOfUnits is what goes back for the next units of a line.
func ValueOfUnits(order *models.Order, item *models.OrderItem, units int) models.Money {
	return claim(order, item, units) - claim(order, item, 0)
}

// Remaining is the part of an order's total that has been neither credited nor waived.
func Remaining(order *models.Order) models.Money {
	return max(0, order.Total-order.AmountCredited-order.AmountWaived)
}

// SpreadCredit says which lines, and how much of their tax, an order's credits and waivers have undone. The units that
// were named come first, and any rest is shared by all that remains, shipping too. It reads only the order as it is now.
func SpreadCredit(order *models.Order) {
	s, undone := stepOf(order.Currency), order.Total-Remaining(order)
	other := len(order.Items) // the place of shipping and of the caller's own tax
	named, unnamed := make([]models.Money, other+1), make([]models.Money, other+1)
	for i, item := range order.Items {
		named[i] = claim(order, item, 0)
		unnamed[i] = charged(order, item) - named[i]
	}
	unnamed[other] = order.Total - sum(named) - sum(unnamed)

	byName := min(undone, sum(named))
	first, rest := s.share(byName, named), s.share(undone-byName, unnamed)
	for i, item := range order.Items {
		item.AmountUndone = first[i] + rest[i]
		item.TaxCredited = s.taxIn(item.AmountUndone, charged(order, item), item.Tax)
	}
	if ownTaxIsIncluded(order) {
		order.OtherTaxCredited = s.taxIn(undone, order.Total, order.TaxIncluded)
		return
	}
	order.OtherTaxCredited = s.taxIn(rest[other], unnamed[other], order.ShippingTax+input.OrZero(order.OwnTax))
}

// taxIn is the tax in a part of a charge. Rounding never gives back more tax, or more of the rest, than there was.
func (s step) taxIn(part, whole, tax models.Money) models.Money {
	return min(max(s.halfUp(tax, int64(min(part, whole)), int64(whole)), part-(whole-tax)), part, tax)
}

// TaxCredited is all the tax that an order has given back.
func TaxCredited(order *models.Order) models.Money {
	total := order.OtherTaxCredited
	for _, item := range order.Items {
		total += item.TaxCredited
	}
	return total
}
