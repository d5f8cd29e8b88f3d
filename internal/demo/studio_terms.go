package demo

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// studioTerms are the ids that the studio's products and orders refer to.
type studioTerms struct{ exempt, regular, sameDay *string }

// setStudioTerms sets all that the studio's prices depend on.
func setStudioTerms(ctx context.Context) (*studioTerms, error) {
	_, err := identity.UpdateTenant(ctx, identity.TenantChanges{
		Address: input.To(*towns[0].address(models.CallerFrom(ctx).Tenant.Name, 200)), TaxNumber: input.To("00.000.000.0-000.002"),
		PricesIncludeTax: input.To(true), MemberDiscountBasisPoints: input.To(1000),
	})
	usual, usualErr := pricing.CreateTaxRate(ctx, pricing.TaxRate{Name: "PPN", BasisPoints: 1100, IsDefault: true})
	exempt, exemptErr := pricing.CreateTaxRate(ctx, pricing.TaxRate{Name: "Bebas PPN"})
	if err := cmp.Or(err, usualErr, exemptErr); err != nil {
		return nil, err
	}
	regular, err := pricing.CreateShippingMethod(ctx, pricing.ShippingMethod{
		Name: "Reguler", Countries: []string{"ID"}, CashOnDelivery: true,
		ShippingTerms: pricing.ShippingTerms{Price: 10_000 * rupiah, PricePerKg: new(8_000 * rupiah), FreeFrom: new(1_500_000 * rupiah)},
	})
	sameDay, sameDayErr := pricing.CreateShippingMethod(ctx, pricing.ShippingMethod{
		Name: "Antar Hari Ini", Countries: []string{"ID"}, Provinces: []string{towns[0].province}, TaxRateID: &usual.ID,
		ShippingTerms: pricing.ShippingTerms{Price: 35_000 * rupiah},
	})
	if err := cmp.Or(err, sameDayErr); err != nil {
		return nil, err
	}
	return &studioTerms{&exempt.ID, &regular.ID, &sameDay.ID}, addVouchers(ctx)
}

func addVouchers(ctx context.Context) error {
	now := store.Now(ctx).WholeSeconds()
	for _, voucher := range []pricing.Voucher{
		{Code: "LIBURAN", VoucherTerms: pricing.VoucherTerms{BasisPoints: new(2000)}, EndsAt: new(now.Add(-30 * day))},
		{Code: "HEMAT10", VoucherTerms: pricing.VoucherTerms{BasisPoints: new(1000), MaxDiscount: new(100_000 * rupiah)}},
		{Code: "KENALAN", VoucherTerms: pricing.VoucherTerms{Amount: new(25_000 * rupiah), MinSubtotal: new(150_000 * rupiah)}, MaxUsesPerCustomer: new(1)},
		{Code: "GRATISONGKIR", VoucherTerms: pricing.VoucherTerms{FreeShipping: true}, MaxUses: new(50), EndsAt: new(now.Add(60 * day))},
	} {
		if _, err := pricing.CreateVoucher(ctx, voucher); err != nil {
			return err
		}
	}
	return nil
}
