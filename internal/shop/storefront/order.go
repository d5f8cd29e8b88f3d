package storefront

import (
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Order leaves out the staff's note and metadata, and all that is known of the customer from elsewhere.
type Order struct {
	Totals
	// ID is not in the API. The order's papers need it.
	ID, Token, URL, Status                string
	Number                                int
	PlacedAt                              models.Time
	ExpiresAt                             *models.Time
	Lines                                 []*OrderLine
	AmountPaid, AmountRefunded, AmountDue models.Money
	AmountWaived, RefundDue               models.Money
	CashOnDelivery                        bool
	Contact                               *models.Contact
	ShippingAddress                       *models.Address
	Channels                              []*Channel
	PaymentNote                           *string
	Payment                               *PaymentInstructions
	Shipments                             []*Shipment
	// Lapsed is not in the API. It is set if the order was cancelled because its time was up.
	Lapsed bool
	// Emptied is not in the API. It is set if every unit has come back or will not be sent.
	Emptied bool
}

// OrderLine is some of one product, as it was named and priced then.
type OrderLine struct {
	Name             string
	Quantity         int
	UnitPrice, Total models.Money
}

// Shipment is a parcel that has left.
type Shipment struct {
	Carrier, TrackingNumber *string
	CreatedAt               models.Time
}

// Order returns nil for an unknown token. It works while the storefront is off.
func (s *Service) Order(ctx context.Context, token string) (*Order, error) {
	order, err := orders.ByToken(ctx, token, "items", "paymentRequests", "shipments")
	if order == nil || err != nil {
		return nil, err
	}
	return s.view(ctx, order)
}

// view needs the order's items and payment requests.
func (s *Service) view(ctx context.Context, order *models.Order) (*Order, error) {
	shop := models.CallerFrom(ctx).Tenant
	view := &Order{
		Totals: totalsOf(order), ID: order.ID, Token: orders.Token(shop, order), URL: orders.URL(s.payments.PublicURL, shop, order),
		Status: string(order.Status), Number: order.Number, PlacedAt: order.PlacedAt, CashOnDelivery: order.CashOnDelivery,
		AmountPaid: order.AmountPaid, AmountRefunded: order.AmountRefunded, AmountDue: order.AmountDue,
		AmountWaived: min(order.AmountWaived, order.Total), RefundDue: order.RefundDue, Emptied: fulfilment.IsEmptied(order),
		Contact: order.Contact, ShippingAddress: order.ShippingAddress, Lapsed: input.OrZero(order.CancelReason) == payments.ExpiryReason,
	}
	if order.Status == models.OrderPending {
		view.ExpiresAt = order.ExpiresAt
	}
	for _, item := range order.Items {
		view.Lines = append(view.Lines, &OrderLine{item.Name, item.Quantity, item.UnitPrice, item.Total})
	}
	if orders.HasShipped(order) {
		shipments, err := fulfilment.Shipments(ctx, order)
		if err != nil {
			return nil, err
		}
		for _, shipment := range shipments {
			view.Shipments = append(view.Shipments, &Shipment{shipment.Carrier, shipment.TrackingNumber, shipment.CreatedAt})
		}
	}
	if view.Shipments == nil && order.TrackingNumber != nil { // it was sent before there were shipments
		view.Shipments = []*Shipment{{TrackingNumber: order.TrackingNumber, CreatedAt: order.PlacedAt}}
	}
	return view, s.offerPayment(ctx, order, view)
}

func (s *Service) offerPayment(ctx context.Context, order *models.Order, view *Order) error {
	if order.AmountDue == 0 {
		return nil
	}
	if request := openRequest(ctx, order); request != nil {
		view.Payment = instructionsOf(ctx, request)
	}
	if order.CashOnDelivery {
		return nil
	}
	view.PaymentNote = models.CallerFrom(ctx).Tenant.PaymentNote
	offers, err := s.payments.Offers(ctx, order.AmountDue)
	for _, offer := range offers {
		view.Channels = append(view.Channels, &Channel{offer.Code, channelName(ctx, offer.Code), offer.Fee})
	}
	return err
}

// openRequest returns the newest that the gateway has made, or nil.
func openRequest(ctx context.Context, order *models.Order) (newest *models.PaymentRequest) {
	for _, request := range order.PaymentRequests {
		if payments.IsPayable(request, order, store.Now(ctx)) && !request.Unsettled {
			newest = request
		}
	}
	return newest
}
