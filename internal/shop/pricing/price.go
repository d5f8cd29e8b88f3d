// Package pricing works out what an order comes to and what goes back for its units, as docs/pricing.md
// describes. It also keeps what prices depend on: tax rates, vouchers and shipping methods.
package pricing

import (
	"encoding/json"
	"slices"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

const gramsPerKg = 1000

// Terms are what an order keeps of its voucher and its shipping method.
type Terms struct {
	Voucher  VoucherTerms  `json:"voucher,omitzero"`
	Shipping ShippingTerms `json:"shipping,omitzero"`
}

// TermsOf reads an order's terms.
func TermsOf(order *models.Order) (terms Terms, err error) {
	if order.Terms != nil {
		err = json.Unmarshal([]byte(*order.Terms), &terms)
	}
	return terms, err
}

// Keep writes the terms on an order.
func (t Terms) Keep(order *models.Order) error {
	order.Terms = nil
	if order.VoucherID == nil && order.ShippingMethodID == nil {
		return nil
	}
	text, err := models.EncodeJSON(t)
	order.Terms = &text
	return err
}

// Price sets every amount of an order and of its lines. It reads the lines' totals, rates and weights,
// what extensions would take off, and what the caller gave: OwnShipping, OwnTax and OwnDiscount.
func Price(order *models.Order, terms Terms) {
	s := stepOf(order.Currency)
	totals := make([]models.Money, len(order.Items))
	for i, item := range order.Items {
		totals[i] = item.Total
	}
	order.Subtotal = sum(totals)

	own := OwnDiscount(order)
	order.VoucherDiscount = min(terms.Voucher.off(order.Subtotal, s), max(0, order.Subtotal-own))
	order.Discount = own + order.VoucherDiscount
	order.ExtensionDiscounts = slices.Clone(order.ExtensionDiscounts) // a copy of an order shares them
	for i := range order.ExtensionDiscounts {
		given := &order.ExtensionDiscounts[i].Amount
		*given = min(*given, max(0, order.Subtotal-order.Discount))
		order.Discount += *given
	}
	for i, discount := range s.share(order.Discount, totals) {
		order.Items[i].Discount = discount
	}
	order.Shipping = Shipping(order, terms)
	addTax(order, s)
	order.Total = order.Subtotal - order.Discount + order.Shipping + order.Tax
}

// OwnDiscount is the discount that the caller gave.
func OwnDiscount(order *models.Order) models.Money {
	return order.Discount - order.VoucherDiscount - ExtensionDiscount(order)
}

// SetOwnDiscount leaves the other parts of the discount as they are.
func SetOwnDiscount(order *models.Order, own models.Money) {
	order.Discount = own + order.VoucherDiscount + ExtensionDiscount(order)
}

// ExtensionDiscount is all that extensions took off.
func ExtensionDiscount(order *models.Order) (total models.Money) {
	for _, given := range order.ExtensionDiscounts {
		total += given.Amount
	}
	return total
}

func (v VoucherTerms) off(subtotal models.Money, s step) models.Money {
	if v.BasisPoints == nil {
		return input.OrZero(v.Amount)
	}
	off := s.halfUp(subtotal, int64(*v.BasisPoints), input.WholeInBasisPoints)
	if v.MaxDiscount != nil {
		return min(off, *v.MaxDiscount)
	}
	return off
}

// Shipping is the charge for an order whose subtotal and discount are set.
func Shipping(order *models.Order, terms Terms) models.Money {
	method := terms.Shipping
	switch {
	case terms.Voucher.FreeShipping, method.FreeFrom != nil && order.Subtotal-order.Discount >= *method.FreeFrom:
		return 0
	case order.OwnShipping != nil:
		return *order.OwnShipping
	}
	grams := 0
	for _, item := range order.Items {
		if item.RequiresShipping {
			grams += item.WeightGrams * item.Quantity
		}
	}
	byWeight, fits := input.OrZero(method.PricePerKg).Times((grams + gramsPerKg - 1) / gramsPerKg)
	if !fits {
		return models.MaxMoney // which no order may come to
	}
	return method.Price + byWeight
}

// taxed is the parts of an order that have one rate.
type taxed struct {
	bases []models.Money
	taxes []*models.Money
}

// ownTaxIsIncluded holds only for history. A caller's own tax is added even in a shop whose prices include theirs.
func ownTaxIsIncluded(order *models.Order) bool { return order.Imported() && order.PricesIncludeTax }

func addTax(order *models.Order, s step) {
	order.Tax, order.TaxIncluded = input.OrZero(order.OwnTax), 0
	if ownTaxIsIncluded(order) {
		order.Tax, order.TaxIncluded = 0, order.Tax
	}
	byRate := map[int]taxed{}
	add := func(basisPoints *int, base models.Money, tax *models.Money) {
		*tax = 0
		if basisPoints != nil && order.OwnTax == nil {
			parts := byRate[*basisPoints]
			byRate[*basisPoints] = taxed{append(parts.bases, base), append(parts.taxes, tax)}
		}
	}
	for _, item := range order.Items {
		add(item.TaxBasisPoints, item.Total-item.Discount, &item.Tax)
	}
	add(order.ShippingTaxBasisPoints, order.Shipping, &order.ShippingTax)

	for rate, parts := range byRate {
		whole, total := input.WholeInBasisPoints, &order.Tax
		if order.PricesIncludeTax {
			whole, total = whole+rate, &order.TaxIncluded
		}
		tax := s.halfUp(sum(parts.bases), int64(rate), int64(whole))
		*total += tax
		for i, share := range s.share(tax, parts.bases) {
			*parts.taxes[i] = share
		}
	}
}
