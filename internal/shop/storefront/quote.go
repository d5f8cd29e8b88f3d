package storefront

import (
	"context"
	"net/netip"

	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

// Totals are those of a quote or an order.
type Totals struct {
	Subtotal, Discount, Shipping, Tax, TaxIncluded, Total models.Money
}

func totalsOf(order *models.Order) Totals {
	return Totals{order.Subtotal, order.Discount, order.Shipping, order.Tax, order.TaxIncluded, order.Total}
}

// Quote is a cart with its prices.
type Quote struct {
	Totals
	Lines                                    []*QuoteLine
	RequiresShipping, RequiresShippingMethod bool
	ShippingOptions                          []*ShippingOption
}

// QuoteLine has what a cart's page shows.
type QuoteLine struct {
	Variant      *Variant
	Handle, Name string
	Image        *Image
	Quantity     int
	Total        models.Money
}

// ShippingOption is a method with its price for one cart.
type ShippingOption struct {
	ID, Name       string
	Price          models.Money
	CashOnDelivery bool
}

// Quote does not compare quantities with the stock, which would let anyone count it.
func (s *Service) Quote(ctx context.Context, from netip.Addr, cart Cart) (*Quote, error) {
	if _, err := open(ctx); err != nil {
		return nil, err
	}
	b, err := newBasket(ctx, cart)
	if err != nil {
		return nil, models.Within("cart", err)
	}
	order, err := s.price(ctx, from, "cart", b, orders.Quote)
	if err != nil {
		return nil, err
	}
	quote := &Quote{Totals: totalsOf(order), RequiresShipping: b.ships, RequiresShippingMethod: len(b.methods) > 0}
	for i, item := range order.Items {
		line := &QuoteLine{Variant: variantOf(item.Product), Handle: b.listings[i].Handle, Name: item.Name, Quantity: item.Quantity, Total: item.Total}
		if images := s.imagesOf(b.listings[i]); len(images) > 0 {
			line.Image = images[0]
		}
		quote.Lines = append(quote.Lines, line)
	}
	terms, err := pricing.TermsOf(order)
	for _, method := range b.methods {
		if method.CheckServes(order) == nil {
			terms.Shipping = method.ShippingTerms
			quote.ShippingOptions = append(quote.ShippingOptions, &ShippingOption{method.ID, method.Name, pricing.Shipping(order, terms), method.CashOnDelivery})
		}
	}
	return quote, err
}
