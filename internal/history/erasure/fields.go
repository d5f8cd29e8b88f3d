package erasure

import (
	"slices"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/models"
)

// These say which fields of each entity are personal. They serve live rows and old snapshots alike.

func (p *person) blankCustomer(customer *models.Customer) {
	if customer.Name == "" { // a snapshot about the customer, such as that of an order that they lost
		return
	}
	p.learnContact(models.Contact{Name: customer.Name, Email: customer.Email, Phone: customer.Phone})
	p.blankAddress(&customer.Address)
	p.blankMetadata(&customer.Metadata)
	p.blankText(&customer.ExternalID)
	*customer = models.Customer{
		TenantID: customer.TenantID, ID: customer.ID, Name: placeholder, Merged: customer.Merged,
		CreatedAt: customer.CreatedAt, UpdatedAt: customer.UpdatedAt, ErasedAt: customer.ErasedAt,
	}
}

// owns is also true of a walk-in sale from before an edit gave it to them.
func (p *person) owns(order *models.Order) bool {
	if order.CustomerID == nil {
		return p.orders[order.ID]
	}
	return slices.Contains(p.ids, *order.CustomerID)
}

func (p *person) blankOrder(order *models.Order) {
	if !p.owns(order) {
		p.blankOthersOrder(order)
		return
	}
	if order.Contact != nil {
		p.learnContact(*order.Contact)
	}
	order.Contact = nil
	p.blankAddress(&order.ShippingAddress)
	p.blankAddress(&order.BillingAddress)
	p.blankText(&order.Note)
	p.blankText(&order.CancelReason)
	p.blankMetadata(&order.Metadata)
	p.blankReference(&order.ExternalID, nil)
	p.blankReference(&order.TrackingNumber, new(placeholder))
}

// blankOthersOrder is for an order that an edit has given to someone else, or that was someone else's before.
func (p *person) blankOthersOrder(order *models.Order) {
	isAbout := p.isNamedIn
	if p.orders[order.ID] {
		isAbout = p.isMentionedIn
	}
	for _, address := range []**models.Address{&order.ShippingAddress, &order.BillingAddress} {
		if *address != nil && p.isAt(*address) {
			p.blankAddress(address)
		}
	}
	for _, text := range []**string{&order.Note, &order.CancelReason} {
		if *text != nil && isAbout(**text) {
			p.blankText(text)
		}
	}
	if order.Metadata != nil && (isAbout(string(*order.Metadata)) || hasText([]byte(*order.Metadata), isAbout)) {
		p.blankMetadata(&order.Metadata)
	}
}

// isAt does not go by the street alone, which a housemate has too.
func (p *person) isAt(address *models.Address) bool {
	return p.places[placeOf(address)] || p.isNamedIn(address.Name) || p.isNamedIn(input.OrZero(address.Phone))
}

func (p *person) blankShipment(shipment *fulfilment.Shipment) {
	p.blankReference(&shipment.TrackingNumber, new(placeholder))
	p.blankReference(&shipment.Carrier, nil)
}

func (p *person) blankReturn(back *fulfilment.Return) { p.blankText(&back.Reason) }

func (p *person) blankRequest(request *models.PaymentRequest) {
	p.blankExternalID(&request.ExternalID, &request.Intent)
	p.blankReference(&request.ReturnURL, nil)
	p.blankReference(&request.FailureReason, new(placeholder))
}

// blankPayment leaves a gateway's reference, which is its id for the payment.
func (p *person) blankPayment(payment *models.Payment) {
	if payment.PaymentRequestID == nil {
		p.blankReference(&payment.Reference, new(placeholder))
	}
}

func (p *person) blankRefund(refund *models.Refund) {
	p.blankExternalID(&refund.ExternalID, &refund.Intent)
	p.blankText(&refund.Reason)
	p.blankReference(&refund.ManualReference, new(placeholder))
	p.blankReference(&refund.FailureReason, new(placeholder))
}

func (p *person) blankExternalID(id **string, intent *models.Intent) {
	p.blankReference(id, nil)
	if *id == nil {
		intent.ExternalKey = nil
	}
}

func (p *person) blankDiscrepancy(d *discrepancies.Discrepancy) { p.blankText(&d.Resolution) }
