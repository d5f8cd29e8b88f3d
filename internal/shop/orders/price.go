package orders

import (
	"context"
	"math/big"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

const (
	// maxAmount is for one order's subtotal, shipping and tax together: a trillion rupiah.
	maxAmount models.Money = 100_000_000_000_000
	// maxUnits keeps the units of every order that can have a number within 64 bits.
	maxUnits = 1_000_000_000
)

// price keeps the order within the limits. The discount makes no order smaller for those, since reports add up what comes before it.
func (d *draft) price() error {
	units, subtotal := 0, models.Money(0)
	for _, item := range d.Items {
		if units += item.Quantity; units > maxUnits {
			return models.Invalid("items", "an order has at most %d units in all", maxUnits).Because("UNIT_COUNT", models.Details{"most": maxUnits})
		}
		if subtotal += item.Total; subtotal > maxAmount {
			return tooMuch("items")
		}
	}
	if pricing.OwnDiscount(d.Order) > subtotal {
		return models.Invalid("discount", "is more than the subtotal of %d minor units", subtotal).
			Because("OVER_SUBTOTAL", models.Details{"mostAmount": subtotal})
	}
	if err := d.terms.Voucher.CheckSubtotal(subtotal); err != nil {
		return err
	}
	pricing.Price(d.Order, d.terms)
	switch {
	case subtotal+d.Shipping > maxAmount:
		return tooMuch("shipping")
	case subtotal+d.Shipping+d.Tax > maxAmount:
		return tooMuch("tax")
	}
	return d.terms.Keep(d.Order)
}

func tooMuch(field string) error {
	return models.Invalid(field, "takes the order past the limit of %d minor units", maxAmount).
		Because("AMOUNT_LIMIT", models.Details{"mostAmount": maxAmount})
}

// checkMayReprice is for a unit price that is not the product's.
func checkMayReprice(ctx context.Context) error {
	caller := models.CallerFrom(ctx)
	if caller.Tenant.MemberDiscountBasisPoints != nil {
		return nil
	}
	return requireAdmin(ctx, models.Errorf(models.CodeForbidden, "this needs the role %s, and you are %s", models.RoleAdmin, caller.Role).
		Because("ROLE_TOO_LOW", models.Details{"role": models.RoleAdmin}).At("unitPrice"))
}

// requireAdmin goes through Require, so that a replay demands the role too.
func requireAdmin(ctx context.Context, otherwise error) error {
	if models.CallerFrom(ctx).Require(models.RoleAdmin) != nil {
		return otherwise
	}
	return nil
}

// checkAllowance holds a MEMBER to the tenant's cap. An edit may keep a larger part off that an ADMIN gave.
func checkAllowance(ctx context.Context, before *models.Order, d *draft) error {
	most := models.CallerFrom(ctx).Tenant.MemberDiscountBasisPoints
	if most == nil {
		return nil
	}
	given, of := givenAway(d.Order, d.terms)
	allowed := of.Share(int64(*most), input.WholeInBasisPoints)
	if given <= allowed {
		return nil
	}
	if before != nil {
		terms, err := pricing.TermsOf(before)
		givenBefore, ofBefore := givenAway(before, terms)
		if err != nil || (given <= givenBefore && product(given, ofBefore).Cmp(product(givenBefore, of)) <= 0) {
			return err
		}
	}
	return requireAdmin(ctx, models.Errorf(models.CodeForbidden, "this takes %d minor units off the order, and a MEMBER may take %d minor units", given, allowed).
		Because("DISCOUNT_CAP", models.Details{"amount": given, "mostAmount": allowed}).At("discount"))
}

func product(a, b models.Money) *big.Int {
	return new(big.Int).Mul(big.NewInt(int64(a)), big.NewInt(int64(b)))
}

// givenAway is all that the caller took off what the shop's own settings ask, and the subtotal at the products' own prices.
func givenAway(order *models.Order, terms pricing.Terms) (given, of models.Money) {
	for _, item := range order.Items {
		listed, fits := listPrice(item).Times(item.Quantity)
		if !fits {
			listed = models.MaxMoney
		}
		given, of = min(given+max(0, listed-item.Total), models.MaxMoney), min(of+listed, models.MaxMoney)
	}
	usual := Clone(order)
	usual.OwnTax = nil
	pricing.Price(usual, terms)
	given += pricing.OwnDiscount(order) + max(0, usual.Tax+usual.TaxIncluded-order.Tax-order.TaxIncluded)
	usual.OwnShipping = nil
	pricing.Price(usual, terms)
	return given + max(0, usual.Shipping-order.Shipping), of
}
