package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

func (query) TaxRates(ctx context.Context) ([]*pricing.TaxRate, error) {
	return pricing.AllTaxRates(ctx)
}

func (query) TaxRate(ctx context.Context, id string) (*pricing.TaxRate, error) {
	rates, err := pricing.AllTaxRates(ctx)
	return rates.ByID(&id), err
}

func (product) TaxRate(ctx context.Context, of *models.Product) (*pricing.TaxRate, error) {
	rates, err := pricing.AllTaxRates(ctx)
	return rates.Of(of), err
}

func (mutation) TaxRateCreate(ctx context.Context, in pricing.TaxRate) (*pricing.TaxRate, error) {
	return pricing.CreateTaxRate(ctx, in)
}

func (mutation) TaxRateUpdate(ctx context.Context, id string, in graph.TaxRateUpdateInput) (*pricing.TaxRate, error) {
	return pricing.UpdateTaxRate(ctx, id, pricing.TaxRateChanges{
		Name: change(in.Name), BasisPoints: change(in.BasisPoints), IsDefault: change(in.IsDefault), Archived: change(in.Archived),
	})
}

func (query) Voucher(ctx context.Context, id, code *string) (*pricing.Voucher, error) {
	if err := exactlyOne(id, "code", code); err != nil {
		return nil, err
	}
	if id != nil {
		return pricing.VoucherByID(ctx, *id)
	}
	return pricing.VoucherByCode(ctx, *code)()
}

func (query) Vouchers(ctx context.Context, first *int, after *string, last *int, before, search *string, archived *bool) (*graph.VoucherConnection, error) {
	return pricing.Vouchers(ctx, search, archived, pageRequest(ctx, first, after, last, before))
}

func (mutation) VoucherCreate(ctx context.Context, in pricing.Voucher) (*pricing.Voucher, error) {
	return pricing.CreateVoucher(ctx, in)
}

func (mutation) VoucherUpdate(ctx context.Context, id string, in graph.VoucherUpdateInput) (*pricing.Voucher, error) {
	return pricing.UpdateVoucher(ctx, id, pricing.VoucherChanges{
		Code: change(in.Code), Amount: change(in.Amount), BasisPoints: change(in.BasisPoints), MaxDiscount: change(in.MaxDiscount),
		FreeShipping: change(in.FreeShipping), MinSubtotal: change(in.MinSubtotal), StartsAt: change(in.StartsAt), EndsAt: change(in.EndsAt),
		MaxUses: change(in.MaxUses), MaxUsesPerCustomer: change(in.MaxUsesPerCustomer), Archived: change(in.Archived),
	})
}

func (query) ShippingMethods(ctx context.Context) ([]*pricing.ShippingMethod, error) {
	return pricing.ShippingMethods(ctx)
}

func (query) ShippingMethod(ctx context.Context, id string) (*pricing.ShippingMethod, error) {
	return pricing.ShippingMethodByID(ctx, id)
}

func (mutation) ShippingMethodCreate(ctx context.Context, in pricing.ShippingMethod) (*pricing.ShippingMethod, error) {
	return pricing.CreateShippingMethod(ctx, in)
}

func (mutation) ShippingMethodUpdate(ctx context.Context, id string, in graph.ShippingMethodUpdateInput) (*pricing.ShippingMethod, error) {
	return pricing.UpdateShippingMethod(ctx, id, pricing.ShippingMethodChanges{
		Name: change(in.Name), Price: change(in.Price), PricePerKg: change(in.PricePerKg), FreeFrom: change(in.FreeFrom),
		Countries: changeList(in.Countries), Provinces: changeList(in.Provinces), TaxRateID: change(in.TaxRateID),
		CashOnDelivery: change(in.CashOnDelivery), Archived: change(in.Archived),
	})
}
