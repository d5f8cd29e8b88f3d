package demo

import (
	"cmp"
	"context"
	"time"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

// fillSmallShop makes few enough orders that its reports can be checked by hand.
func fillSmallShop(ctx context.Context) error {
	at := func(month time.Month, day, hour, minute int) time.Time {
		return time.Date(2026, month, day, hour, minute, 0, 0, time.UTC)
	}
	_, err := identity.UpdateTenant(ctx, identity.TenantChanges{
		Address: input.To(*towns[1].address(models.CallerFrom(ctx).Tenant.Name, 100)), TaxNumber: input.To("00.000.000.0-000.001"),
	})
	if err != nil {
		return err
	}
	for _, product := range []catalog.ProductInput{
		{SKU: "KB-100", Name: "Keyboard Mekanik RGB", Price: 750_000 * rupiah, Stock: new(50)},
		{SKU: "MS-200", Name: "Mouse Wireless Ergonomis", Price: 250_000 * rupiah, Stock: new(50)},
		{SKU: "HD-300", Name: "Headset Stereo Bluetooth", Price: 499_500 * rupiah, Stock: new(50)},
		{SKU: "MN-400", Name: "Monitor", Price: 1_850_000 * rupiah, Stock: new(50)},
		{SKU: "HB-500", Name: "USB-C Hub", Price: 320_000 * rupiah, Stock: new(50)},
		{SKU: "WC-600", Name: "Webcam", Price: 425_000 * rupiah, Stock: new(50)},
	} {
		listing := listings.Input{Title: product.Name, Published: true, Variants: []*listings.Variant{{Product: &product}}}
		if err := addListing(ctx, listing); err != nil {
			return err
		}
	}
	err = replay(ctx, []sale{
		{customer: person("Budi"), items: items{item("KB-100", 1), item("MS-200", 1)}, placed: at(1, 5, 9, 30), status: models.OrderPaid},
		{customer: person("Siti"), items: items{item("MS-200", 3)}, placed: at(1, 8, 14, 10), status: models.OrderCompleted},
		{customer: person("Andi"), items: items{item("HD-300", 2)}, placed: at(1, 12, 11, 0), status: models.OrderShipped},
		{customer: person("Dewi"), items: items{item("MN-400", 1)}, placed: at(1, 15, 16, 45), status: models.OrderPending},
		{customer: person("Budi"), items: items{item("HB-500", 1), item("WC-600", 2)}, placed: at(1, 20, 10, 20), status: models.OrderCancelled},
		{customer: person("Siti"), items: items{item("KB-100", 1)}, placed: at(1, 25, 13, 5), status: models.OrderPaid},
		{customer: person("Rudi"), items: items{item("MS-200", 2), item("WC-600", 1)}, placed: at(2, 2, 9, 0), status: models.OrderPaid},
	})
	if err != nil {
		return err
	}
	return setSmallShopTerms(ctx)
}

// setSmallShopTerms comes after the orders, so that they hold no tax. Prices include it, so a new order still costs what its products do.
func setSmallShopTerms(ctx context.Context) error {
	_, err := identity.UpdateTenant(ctx, identity.TenantChanges{PricesIncludeTax: input.To(true)})
	_, rateErr := pricing.CreateTaxRate(ctx, pricing.TaxRate{Name: "PPN", BasisPoints: 1100, IsDefault: true})
	_, voucherErr := pricing.CreateVoucher(ctx, pricing.Voucher{Code: "MELATI10", VoucherTerms: pricing.VoucherTerms{BasisPoints: new(1000)}})
	_, regularErr := pricing.CreateShippingMethod(ctx, pricing.ShippingMethod{
		Name: "Reguler", Countries: []string{"ID"}, ShippingTerms: pricing.ShippingTerms{Price: 20_000 * rupiah},
	})
	_, courierErr := pricing.CreateShippingMethod(ctx, pricing.ShippingMethod{
		Name: "Kurir Toko", Countries: []string{"ID"}, Provinces: []string{towns[1].province}, CashOnDelivery: true,
		ShippingTerms: pricing.ShippingTerms{Price: 10_000 * rupiah},
	})
	return cmp.Or(err, rateErr, voucherErr, regularErr, courierErr)
}
