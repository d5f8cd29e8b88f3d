package exports

import (
	"context"
	"net/url"

	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

type voucher = pricing.Voucher

var vouchersCSV = asCSV("vouchers", []string{"search", "archived"}, listVouchers,
	text("code", func(v *voucher) *string { return &v.Code }),
	money("amount", func(v *voucher) *models.Money { return v.Amount }),
	percent("percent", func(v *voucher) *int { return v.BasisPoints }),
	money("max_discount", func(v *voucher) *models.Money { return v.MaxDiscount }),
	flag("free_shipping", func(v *voucher) bool { return v.FreeShipping }),
	money("min_subtotal", func(v *voucher) *models.Money { return v.MinSubtotal }),
	instant("starts_at", func(v *voucher) *models.Time { return v.StartsAt }),
	instant("ends_at", func(v *voucher) *models.Time { return v.EndsAt }),
	number("max_uses", func(v *voucher) *int { return v.MaxUses }),
	number("max_uses_per_customer", func(v *voucher) *int { return v.MaxUsesPerCustomer }),
	number("uses", func(v *voucher) *int { return &v.Uses }),
	flag("archived", func(v *voucher) bool { return v.Archived }),
	text("id", func(v *voucher) *string { return &v.ID }),
)

func listVouchers(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[voucher], error) {
	archived, err := optionalFlag(parameters, "archived")
	if err != nil {
		return nil, err
	}
	return pricing.Vouchers(ctx, optional(parameters, "search"), archived, request)
}
