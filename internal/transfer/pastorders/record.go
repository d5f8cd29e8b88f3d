// Package pastorders stores orders that were placed in another system, as docs/order-history.md describes.
// They count in the books on their own dates, and move no stock, send no event or mail, and reach no extension.
package pastorders

import (
	"github.com/niaga-api/niaga/models"
)

// Record is an order as a file tells of it.
type Record struct {
	// Key is the same each time that the order is in a file.
	Key string
	// ID and ExternalID are those of a Niaga shop that exported it.
	ID, ExternalID, Number string

	// Status is CANCELLED, COMPLETED or SHIPPED. Any other is PENDING or PAID, as the money has it.
	Status models.OrderStatus
	// A time that the file does not give is 0, and is taken to be the one before it. EndedAt is that of completing or cancelling.
	PlacedAt, PaidAt, ShippedAt, EndedAt models.Time

	Lines                   []Line
	Discount, Shipping, Tax models.Money
	TaxIsIncluded           bool
	// Total must be the lines, less Discount, with Shipping, and with Tax unless that is included.
	Total models.Money
	// Waived is the part of the total that was neither paid nor is due.
	Paid, Waived   models.Money
	Refunds        []Refund
	CashOnDelivery bool

	// Buyer is nil for a walk-in sale.
	Buyer                           *models.Contact
	ShippingAddress, BillingAddress *models.Address

	PaymentReference, VoucherCode, ShippingMethod, TrackingNumber, Note string
	// Details become the order's metadata.
	Details map[string]string
}

// Line has a SKU, a name or both.
type Line struct {
	SKU, Name string
	Quantity  int
	UnitPrice models.Money
	// Shipped counts only in an order that is still open.
	Shipped         int
	NeedsNoShipping bool
}

// Refund is money that went back. At is 0 if the file does not say when.
type Refund struct {
	Amount models.Money
	At     models.Time
}
