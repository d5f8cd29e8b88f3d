// Package storefront is all that a buyer can see and do. It answers with types of its own, so that nothing
// which is added to an order or a product reaches a stranger unless it is added here.
package storefront

import (
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

// Service's methods run in the transaction of a caller who is a buyer.
type Service struct {
	payments *payments.Service
	guesses  *guesses
}

// New returns one for a process.
func New(gateways *payments.Service) *Service { return &Service{gateways, newGuesses()} }

// open returns the caller's shop, unless its storefront is off.
func open(ctx context.Context) (*models.Tenant, error) {
	if shop := models.CallerFrom(ctx).Tenant; shop.Storefront {
		return shop, nil
	}
	return nil, identity.ErrNoSuchShop
}

// Brand is what even the link of a shop with no storefront shows of it.
type Brand struct {
	Name, Currency, Locale            string
	About, LogoURL, BrandColor, Phone *string
	PricesIncludeTax, TestMode        bool
	// URL is the address of its page, and is empty while the storefront is off.
	URL string
}

// Brand needs no transaction.
func (s *Service) Brand(ctx context.Context) Brand {
	shop := models.CallerFrom(ctx).Tenant
	brand := Brand{
		Name: shop.Name, Currency: shop.Currency, Locale: shop.Locale, About: shop.About, BrandColor: shop.BrandColor,
		PricesIncludeTax: shop.PricesIncludeTax, TestMode: shop.TestMode,
	}
	if shop.LogoURL != nil {
		brand.LogoURL = new(s.absolute(*shop.LogoURL))
	}
	if shop.Address != nil {
		brand.Phone = shop.Address.Phone
	}
	if shop.Storefront {
		brand.URL = orders.ShopURL(s.payments.PublicURL, shop)
	}
	return brand
}

// absolute lets a page on another site show an uploaded picture.
func (s *Service) absolute(pictureURL string) string {
	if strings.HasPrefix(pictureURL, "/") {
		return s.payments.PublicURL + pictureURL
	}
	return pictureURL
}

// Shop is a brand with the places that it sends to.
type Shop struct {
	Brand
	Countries, Provinces []string
	// SendsAnywhere is not in the API. It is set unless every shipping method names its countries.
	SendsAnywhere bool
}

// Shop returns the caller's.
func (s *Service) Shop(ctx context.Context) (*Shop, error) {
	if _, err := open(ctx); err != nil {
		return nil, err
	}
	shop := &Shop{Brand: s.Brand(ctx)}
	methods, err := shippingMethods(ctx)
	shop.SendsAnywhere = len(methods) == 0
	for _, method := range methods {
		shop.SendsAnywhere = shop.SendsAnywhere || len(method.Countries) == 0
		shop.Countries, shop.Provinces = append(shop.Countries, method.Countries...), append(shop.Provinces, method.Provinces...)
	}
	slices.Sort(shop.Countries)
	slices.Sort(shop.Provinces)
	shop.Countries, shop.Provinces = slices.Compact(shop.Countries), slices.Compact(shop.Provinces)
	return shop, err
}

func shippingMethods(ctx context.Context) ([]*pricing.ShippingMethod, error) {
	methods, err := pricing.ShippingMethods(ctx)
	return slices.DeleteFunc(methods, func(method *pricing.ShippingMethod) bool { return method.Archived }), err
}
