package papers

import (
	"context"
	"io"
	"slices"

	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

type packingSlip struct {
	*paper
	Parcels []*fulfilment.Shipment
	Lines   []packed
	Units   int
}

type packed struct {
	Item  *models.OrderItem
	Units int
}

// PackingSlip writes what is in one shipment of an order. With no shipmentID it
// writes what is left to send, or all that was sent once nothing is left.
func PackingSlip(ctx context.Context, to io.Writer, shop *models.Tenant, orderID string, shipmentID *string) error {
	p, err := newPaper(ctx, shop, orderID)
	if err != nil {
		return err
	}
	shipments, err := fulfilment.Shipments(ctx, p.Order)
	if err != nil {
		return err
	}
	slip := &packingSlip{paper: p}
	switch {
	case shipmentID != nil:
		i := slices.IndexFunc(shipments, func(shipment *fulfilment.Shipment) bool { return shipment.ID == *shipmentID })
		if i < 0 {
			return models.NotFound("shipmentId", "shipment of this order")
		}
		slip.pack(unitsIn(shipments[i]), shipments[i])
	case orders.UnitsToSend(p.Order) > 0 && !p.Cancelled() && !orders.IsRefunded(p.Order):
		slip.pack(orders.ToSend)
	default:
		slip.pack(func(item *models.OrderItem) int { return item.QuantityShipped }, shipments...)
	}
	p.Title = p.Say.PackingSlip
	return pages.ExecuteTemplate(to, "packing_slip.html", slip)
}

func unitsIn(shipment *fulfilment.Shipment) func(*models.OrderItem) int {
	units := map[string]int{}
	for _, line := range shipment.Lines {
		units[line.ItemID] = line.Quantity
	}
	return func(item *models.OrderItem) int { return units[item.ID] }
}

func (s *packingSlip) pack(unitsOf func(*models.OrderItem) int, parcels ...*fulfilment.Shipment) {
	s.Parcels = parcels
	for _, item := range s.Order.Items {
		if units := unitsOf(item); units > 0 && item.RequiresShipping {
			s.Lines, s.Units = append(s.Lines, packed{item, units}), s.Units+units
		}
	}
}

// Recipient has no e-mail address, and names the buyer only if the address names nobody, as a parcel may be a gift.
func (s *packingSlip) Recipient() []string {
	contact := &models.Contact{Phone: s.buyer().Phone}
	if s.Order.ShippingAddress == nil {
		contact.Name = s.buyer().Name
	}
	return s.Party(contact, s.Order.ShippingAddress)
}
