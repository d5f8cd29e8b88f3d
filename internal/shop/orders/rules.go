package orders

import (
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

func rulesOf(ctx context.Context) []store.Rule {
	if hooks := store.HooksOf(ctx); hooks != nil {
		return hooks.Rules()
	}
	return nil
}

// priceWithRules prices the draft, and again after each extension that takes something off.
// An order keeps the discount of an extension that is no longer there.
func (d *draft) priceWithRules(ctx context.Context, before *models.Order) error {
	rules := rulesOf(ctx)
	own := pricing.OwnDiscount(d.Order)
	d.ExtensionDiscounts = slices.DeleteFunc(slices.Clone(d.ExtensionDiscounts), func(given models.ExtensionDiscount) bool {
		return slices.ContainsFunc(rules, func(rule store.Rule) bool { return rule.Extension == given.Extension })
	})
	pricing.SetOwnDiscount(d.Order, own)
	if err := d.price(); err != nil {
		return err
	}
	return d.applyRules(ctx, before, func(discount models.ExtensionDiscount) error {
		d.ExtensionDiscounts = append(d.ExtensionDiscounts, discount)
		pricing.SetOwnDiscount(d.Order, own)
		return d.price()
	})
}

// applyRules refuses a code that no rule takes. Without give, the rules can only refuse.
func (d *draft) applyRules(ctx context.Context, before *models.Order, give func(models.ExtensionDiscount) error) error {
	for _, rule := range rulesOf(ctx) {
		discount, tookCode, err := rule.Apply(ctx, d.shownToRules(before), before, d.strayCode)
		if err == nil && discount != nil && give != nil {
			err = give(*discount)
		}
		if err != nil {
			return err
		}
		if tookCode {
			d.strayCode = ""
		}
	}
	if d.strayCode != "" {
		return pricing.UnknownVoucher()
	}
	return nil
}

// shownToRules hides the customer whom a stranger's e-mail address or phone number happens to match.
func (d *draft) shownToRules(before *models.Order) *models.Order {
	shown := *d.Order
	if d.FromStorefront && before == nil {
		shown.Customer, shown.CustomerID = nil, nil
	}
	return &shown
}
