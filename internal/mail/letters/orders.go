package letters

import (
	"context"
	"fmt"
	"strings"

	"github.com/niaga-api/niaga/internal/mail/smtp"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

func (s stationery) received(ctx context.Context, orderID string) (*smtp.Letter, error) {
	order, err := orders.ByID(ctx, orderID, nil)
	if order == nil || order.Status == models.OrderCancelled {
		return nil, err
	}
	facts := []string{s.say.Total + ": " + s.Money(order.Total)}
	switch {
	case order.AmountDue == 0:
	case order.CashOnDelivery:
		facts = append(facts, s.say.CashOnDelivery)
	case order.ExpiresAt != nil:
		facts = append(facts, s.say.PayBy+": "+s.DateTime(*order.ExpiresAt))
	}
	return s.aboutOrder(order, s.say.Received, facts...), nil
}

func (s stationery) paid(ctx context.Context, orderID string) (*smtp.Letter, error) {
	order, err := orders.ByID(ctx, orderID, nil)
	if order == nil || !orders.IsPaid(order) {
		return nil, err
	}
	return s.aboutOrder(order, s.say.Paid, s.say.AmountPaid+": "+s.Money(order.AmountPaid)), nil
}

func (s stationery) shipped(ctx context.Context, shipmentID string) (*smtp.Letter, error) {
	parcel, err := fulfilment.ShipmentByID(ctx, shipmentID)
	if parcel == nil {
		return nil, err
	}
	order, err := orders.ByID(ctx, parcel.OrderID, nil)
	if order == nil {
		return nil, err
	}
	var facts []string
	if parcel.Carrier != nil {
		facts = append(facts, s.say.Carrier+": "+*parcel.Carrier)
	}
	if parcel.TrackingNumber != nil {
		facts = append(facts, s.say.TrackingNumber+": "+*parcel.TrackingNumber)
	}
	return s.aboutOrder(order, s.say.Shipped, facts...), nil
}

func (s stationery) aboutOrder(order *models.Order, what news, facts ...string) *smtp.Letter {
	to := orders.MailAddress(order)
	if to == "" { // an edit has taken it away
		return nil
	}
	return s.letter(to, fmt.Sprintf(what.Subject, order.Number), fmt.Sprintf(what.Opening, s.shop.Name, order.Number),
		strings.Join(facts, "\n"), what.Link+"\n"+orders.URL(s.PublicURL, s.shop, order), s.say.NotYourOrder)
}
