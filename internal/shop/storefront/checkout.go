package storefront

import (
	"cmp"
	"context"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// cashOnDeliveryLife is how long a shop has to send such an order. Nothing else would ever free its stock.
const cashOnDeliveryLife = 72 * time.Hour

// Staff may keep any number or address, but a stranger's is the shop's only way to reach them.
var (
	wholePhone  = regexp.MustCompile(`(\d\D*){7}`)
	wholeDomain = regexp.MustCompile(`@[^@]+\.[^@.]+$`)
)

// CheckoutInput is a cart with its buyer.
type CheckoutInput struct {
	Cart           Cart
	Contact        models.Contact
	ExpectedTotal  models.Money
	CashOnDelivery bool
	Note           *string
}

// Checkout places an order that expires.
func (s *Service) Checkout(ctx context.Context, from netip.Addr, in CheckoutInput) (*Order, error) {
	shop, err := open(ctx)
	if err != nil {
		return nil, err
	}
	b, err := newBasket(ctx, in.Cart)
	if err != nil {
		return nil, models.Within("cart", err)
	}
	// Most checkouts of a flash sale end here, before they have cost much.
	if err := cmp.Or(b.checkIsWhole(in), b.soldOut); err != nil {
		return nil, err
	}
	life := time.Duration(shop.CheckoutMinutes) * time.Minute
	if in.CashOnDelivery {
		life = cashOnDeliveryLife
	}
	b.order.Customer = &catalog.CustomerInput{Name: in.Contact.Name, Email: in.Contact.Email, Phone: in.Contact.Phone}
	b.order.Note, b.order.CashOnDelivery, b.order.ExpiresAt = in.Note, &in.CashOnDelivery, new(store.Now(ctx).Add(life).WholeSeconds())
	b.order.Accept = func(order *models.Order) error {
		if order.Total != in.ExpectedTotal {
			return models.Errorf(models.CodePriceChanged, "the total is now %d minor units", order.Total).
				Because("PRICE_CHANGED", models.Details{"amount": order.Total}).At("expectedTotal")
		}
		return checkHolds(ctx, from, order)
	}
	order, err := s.price(ctx, from, "cart", b, orders.Place)
	if err != nil {
		return nil, err
	}
	noteCheckout(ctx, from, order)
	order.PaymentRequests = []*models.PaymentRequest{}
	return s.view(ctx, order)
}

// checkIsWhole asks for what a quote can do without.
func (b *basket) checkIsWhole(in CheckoutInput) error {
	email, phone := strings.TrimSpace(input.OrZero(in.Contact.Email)), strings.TrimSpace(input.OrZero(in.Contact.Phone))
	switch {
	case email == "" && phone == "":
		return models.Invalid("contact.phone", "give a phone number or an e-mail address, so that the shop can reach you").Because("CONTACT_NEEDED", nil)
	case phone != "" && !wholePhone.MatchString(phone):
		return models.Invalid("contact.phone", "needs at least 7 digits").Because("PHONE_TOO_SHORT", nil)
	case email != "" && !wholeDomain.MatchString(email):
		return models.Invalid("contact.email", "is not an e-mail address such as name@example.com").Because("NOT_AN_EMAIL", nil)
	case b.ships && b.order.ShippingAddress == nil:
		return models.Invalid("cart.shippingAddress", "is needed, because something in the cart is sent").Because("SHIPPING_ADDRESS_NEEDED", nil)
	case len(b.methods) > 0 && b.order.ShippingMethodID == nil:
		return models.Invalid("cart.shippingMethodId", "choose one of the quote's shippingOptions").Because("SHIPPING_METHOD_NEEDED", nil)
	case in.CashOnDelivery && b.order.ShippingMethodID == nil:
		return models.Invalid("cashOnDelivery", "needs a shipping method that takes it").Because("SHIPPING_METHOD_NEEDED", nil)
	}
	return nil
}
