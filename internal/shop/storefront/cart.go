package storefront

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	maxCartLines = 100
	maxQuantity  = 1000
)

// Cart is what a buyer wants.
type Cart struct {
	Lines                         []*CartLine
	VoucherCode, ShippingMethodID *string
	ShippingAddress               *models.Address
}

// CartLine is some of one variant.
type CartLine struct {
	VariantID string
	Quantity  int
}

// basket is a cart whose lines are all on sale.
type basket struct {
	order orders.Input
	// listings has that of each line.
	listings []*listings.Listing
	ships    bool
	// soldOut refuses a checkout, and not a quote. It is for the first line of which there is none.
	soldOut error
	// methods are the shop's, and nil if nothing ships.
	methods []*pricing.ShippingMethod
}

func newBasket(ctx context.Context, cart Cart) (*basket, error) {
	if len(cart.Lines) == 0 || len(cart.Lines) > maxCartLines {
		return nil, models.Invalid("lines", "a cart has 1 to %d lines, and this one has %d", maxCartLines, len(cart.Lines)).
			Because("LINE_COUNT", models.Details{"most": maxCartLines})
	}
	ids := make([]string, len(cart.Lines))
	for i, line := range cart.Lines {
		ids[i] = line.VariantID
	}
	products, err := store.Fetch[models.Product](ctx, "id", ids, store.With("listing"))()
	if err != nil {
		return nil, err
	}
	b, wanted := &basket{order: orders.Input{FromStorefront: true, VoucherCode: cart.VoucherCode}}, map[string]int{}
	for i, line := range cart.Lines {
		wanted[line.VariantID] += line.Quantity
		if err := b.add(ctx, products, line, wanted[line.VariantID]); err != nil {
			return nil, models.Within(input.Element("lines", i), err)
		}
	}
	if !b.ships {
		return b, nil
	}
	b.order.ShippingAddress, b.order.ShippingMethodID = cart.ShippingAddress, cart.ShippingMethodID
	if b.methods, err = shippingMethods(ctx); err != nil {
		return nil, err
	}
	if id := cart.ShippingMethodID; id != nil && !slices.ContainsFunc(b.methods, func(method *pricing.ShippingMethod) bool { return method.ID == *id }) {
		return nil, models.NotFound("shippingMethodId", "shipping method")
	}
	return b, nil
}

// add gives what is unpublished or archived the answer of an unknown id.
func (b *basket) add(ctx context.Context, products []*models.Product, line *CartLine, inAllLines int) error {
	unknown := models.NotFound("variantId", "variant")
	i := slices.IndexFunc(products, func(product *models.Product) bool { return product.ID == line.VariantID })
	if i < 0 || products[i].Archived {
		return unknown
	}
	listing, err := listings.Of(ctx, products[i])
	switch {
	case err != nil:
		return err
	case listing == nil || !listing.Published:
		return unknown
	case line.Quantity < 1 || inAllLines > maxQuantity:
		return models.Invalid("quantity", "a cart has 1 to %d of each variant", maxQuantity).Because("UNIT_COUNT", models.Details{"most": maxQuantity})
	}
	if b.soldOut == nil && !variantOf(products[i]).Available {
		b.soldOut = notEnough(products[i].Name).At(input.Element("cart.lines", len(b.order.Items)) + ".quantity")
	}
	b.order.Items = append(b.order.Items, &orders.ItemInput{ProductID: &line.VariantID, Quantity: line.Quantity})
	b.listings, b.ships = append(b.listings, listing), b.ships || products[i].RequiresShipping
	return nil
}

// price runs orders.Quote or orders.Place, and words its errors for a buyer who sent a cart at that field.
func (s *Service) price(
	ctx context.Context, from netip.Addr, field string, b *basket, run func(context.Context, orders.Input) (*models.Order, error),
) (*models.Order, error) {
	if strings.TrimSpace(input.OrZero(b.order.VoucherCode)) != "" {
		if err := s.guesses.check(ctx, from); err != nil {
			return nil, models.Within(field, err)
		}
	}
	order, err := run(ctx, b.order)
	refusal, refused := errors.AsType[*models.Error](err)
	if !refused {
		return order, err
	}
	switch refusal.Reason {
	case "STOCK_SHORT":
		refusal = notEnough(refusal.Details["name"]).At(refusal.Field)
	case "VOUCHER_UNKNOWN", "VOUCHER_WITHDRAWN", "VOUCHER_NOT_STARTED":
		s.guesses.count(ctx, from)
		refusal = pricing.UnknownVoucher()
	case "VOUCHER_USED_BY_CUSTOMER":
		s.guesses.count(ctx, from) // it tells that someone has ordered before
	}
	return nil, refusal.At(buyersField(field, refusal.Field))
}

// notEnough leaves out how many there are.
func notEnough(name any) *models.Error {
	return models.Errorf(models.CodeInsufficientStock, "there is not enough of %q", name).Because("SOLD_OUT", models.Details{"name": name})
}

// buyersField names the part of a buyer's input from which a field of an order came.
func buyersField(cart, field string) string {
	first, rest, _ := strings.Cut(field, ".")
	switch first {
	case "items":
		return strings.TrimSuffix(cart+".lines."+rest, ".")
	case "customer":
		return "contact." + rest
	case "voucherCode", "shippingMethodId", "shippingAddress":
		return cart + "." + field
	}
	return field
}
