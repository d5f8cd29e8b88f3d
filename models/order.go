package models

import "slices"

// OrderStatus is where an order is in its life.
type OrderStatus string

// The statuses that the schema's OrderStatus describes.
const (
	OrderPending   OrderStatus = "PENDING"
	OrderPaid      OrderStatus = "PAID"
	OrderShipped   OrderStatus = "SHIPPED"
	OrderCompleted OrderStatus = "COMPLETED"
	OrderCancelled OrderStatus = "CANCELLED"
)

var orderTransitions = map[OrderStatus][]OrderStatus{
	OrderPending: {OrderPaid, OrderCancelled},
	OrderPaid:    {OrderShipped, OrderCancelled},
	OrderShipped: {OrderCompleted},
}

// CanBecome reports whether a caller may move an order from s to next.
func (s OrderStatus) CanBecome(next OrderStatus) bool {
	return slices.Contains(orderTransitions[s], next)
}

// SaleStatuses returns the statuses in which reports count an order as a sale.
func SaleStatuses() []OrderStatus { return []OrderStatus{OrderPaid, OrderShipped, OrderCompleted} }

// Order is one sale. Total is Subtotal - Discount + Shipping + Tax.
type Order struct {
	TenantID       string      `json:"-"`
	ID             string      `json:"id"`
	Number         int         `json:"number"`
	ExternalID     *string     `json:"externalId"`
	Status         OrderStatus `json:"status"`
	CustomerID     *string     `json:"customerId"`
	ProjectID      *string     `json:"projectId"`
	Currency       string      `json:"currency"`
	Subtotal       Money       `json:"subtotal"`
	Discount       Money       `json:"discount"`
	Shipping       Money       `json:"shipping"`
	Tax            Money       `json:"tax"`
	Total          Money       `json:"total"`
	Note           *string     `json:"note"`
	TrackingNumber *string     `json:"trackingNumber"`
	CancelReason   *string     `json:"cancelReason"`
	Metadata       *JSON       `json:"metadata"`
	PlacedAt       Time        `json:"placedAt"`
	UpdatedAt      Time        `json:"updatedAt" gorm:"autoUpdateTime:false"`
	ExpiresAt      *Time       `json:"expiresAt"`
	SearchText     string      `json:"-" search:"1"`

	FromStorefront bool `json:"fromStorefront,omitzero"`
	// LinkSalt is the random part of the order's link.
	LinkSalt       int64 `json:"-"`
	LinkReplacedAt *Time `json:"linkReplacedAt,omitzero"`
	// Backdated marks history that was brought in, of which no buyer gets mail.
	Backdated bool `json:"-"`
	// PaidMailed keeps an order that is reopened and paid again from a second mail.
	PaidMailed bool `json:"-"`

	// ImportedStatuses are those that it had before a file brought it in. ImportKey keeps it from coming in twice.
	ImportedStatuses []OrderStatusChange `json:"importedStatuses,omitempty" gorm:"serializer:json;empty:null"`
	ImportedNumber   *string             `json:"importedNumber,omitzero"`
	ImportKey        *string             `json:"-"`

	Contact         *Contact `json:"contact,omitzero" gorm:"serializer:json"`
	ShippingAddress *Address `json:"shippingAddress,omitzero" gorm:"serializer:json"`
	BillingAddress  *Address `json:"billingAddress,omitzero" gorm:"serializer:json"`
	CashOnDelivery  bool     `json:"cashOnDelivery,omitzero"`

	VoucherID          *string `json:"voucherId,omitzero"`
	VoucherCode        *string `json:"voucherCode,omitzero"`
	ShippingMethodID   *string `json:"shippingMethodId,omitzero"`
	ShippingMethodName *string `json:"shippingMethodName,omitzero"`
	// Terms are those that the voucher and the method had, by which an edit is priced.
	Terms *JSON `json:"-"`
	// OwnShipping and OwnTax are what the caller gave in place of the method's charge and of the rates.
	OwnShipping            *Money `json:"ownShipping,omitzero"`
	OwnTax                 *Money `json:"ownTax,omitzero"`
	PricesIncludeTax       bool   `json:"pricesIncludeTax,omitzero"`
	VoucherDiscount        Money  `json:"voucherDiscount,omitzero"`
	TaxIncluded            Money  `json:"taxIncluded,omitzero"`
	ShippingTax            Money  `json:"shippingTax,omitzero"`
	ShippingTaxBasisPoints *int   `json:"shippingTaxBasisPoints,omitzero"`

	// ExtensionDiscounts are part of Discount.
	ExtensionDiscounts []ExtensionDiscount `json:"extensionDiscounts,omitempty" gorm:"serializer:json;empty:null"`

	AmountPaid          Money `json:"amountPaid"`
	AmountRefunded      Money `json:"amountRefunded"`
	AmountRefundPending Money `json:"amountRefundPending"`
	AmountCredited      Money `json:"amountCredited"`
	AmountWaived        Money `json:"amountWaived,omitzero"`
	// AmountChargedBack is what AmountPaid lacks because of chargebacks.
	AmountChargedBack Money `json:"amountChargedBack,omitzero"`
	OpenDiscrepancies int   `json:"openDiscrepancies,omitzero"`
	// OtherTaxCredited is the part of ShippingTax or OwnTax that has been refunded or waived.
	OtherTaxCredited Money `json:"-"`
	ReadyToShip      bool  `json:"readyToShip,omitzero"`
	// Rebalance derives these three.
	AmountDue      Money `json:"amountDue"`
	RefundDue      Money `json:"refundDue"`
	NeedsAttention bool  `json:"needsAttention"`

	Items           []*OrderItem      `json:"items" gorm:"-" join:"ID=OrderID"`
	Customer        *Customer         `json:"-" gorm:"-" join:"CustomerID=ID"`
	Project         *Project          `json:"-" gorm:"-" join:"ProjectID=ID"`
	PaymentRequests []*PaymentRequest `json:"-" gorm:"-" join:"ID=OrderID"`
	Payments        []*Payment        `json:"-" gorm:"-" join:"ID=OrderID"`
	Refunds         []*Refund         `json:"-" gorm:"-" join:"ID=OrderID"`
}

// OrderStatusChange is a status that an order reached.
type OrderStatusChange struct {
	Status     OrderStatus `json:"reached"`
	OccurredAt Time        `json:"occurredAt"`
}

// Imported reports whether the order is history that a file brought in.
func (o *Order) Imported() bool { return len(o.ImportedStatuses) > 0 }

// ExtensionDiscount is what an extension's rule took off an order.
type ExtensionDiscount struct {
	Extension string `json:"extension"`
	Label     string `json:"label"`
	Amount    Money  `json:"amount"`
	// Reference is the extension's own, such as the id of a gift card.
	Reference string `json:"reference,omitzero"`
}

// OrderItem is one line of an order, with the product's details as they were when it was placed.
type OrderItem struct {
	TenantID  string `json:"-"`
	OrderID   string `json:"-" gorm:"primaryKey"`
	ID        string `json:"id" gorm:"primaryKey"`
	ProductID string `json:"productId"`
	SKU       string `json:"sku"`
	Name      string `json:"name"`
	Quantity  int    `json:"quantity"`
	UnitPrice Money  `json:"unitPrice"`
	Total     Money  `json:"total"`
	// StockTaken counts the units that this line has taken from stock and not given back.
	StockTaken       int `json:"stockTaken"`
	QuantityRefunded int `json:"quantityRefunded"`

	// ListPrice is the product's own price, if UnitPrice differs from it.
	ListPrice        *Money `json:"listPrice,omitzero"`
	TaxBasisPoints   *int   `json:"taxBasisPoints,omitzero"`
	WeightGrams      int    `json:"weightGrams,omitzero"`
	RequiresShipping bool   `json:"requiresShipping"`
	Discount         Money  `json:"discount,omitzero"`
	Tax              Money  `json:"tax,omitzero"`

	QuantityShipped int `json:"quantityShipped,omitzero"`
	// QuantityDropped counts the units that were refunded or given up before they left.
	QuantityDropped  int `json:"quantityDropped,omitzero"`
	QuantityReturned int `json:"quantityReturned,omitzero"`
	// QuantityWaived counts the units that were returned unpaid, or given up. AmountWaived may also hold part of a unit.
	QuantityWaived int   `json:"quantityWaived,omitzero"`
	AmountWaived   Money `json:"amountWaived,omitzero"`
	// AmountUndone is the line's part of all that the order has had credited or waived, and TaxCredited is the tax in that.
	AmountUndone Money `json:"-"`
	TaxCredited  Money `json:"-"`

	Product *Product `json:"-" gorm:"-" join:"ProductID=ID"`
}

// Rebalance derives what is due from what has moved, and moves the order between PENDING and PAID to match.
func (o *Order) Rebalance() {
	owed, held := max(0, o.Total-o.AmountCredited-o.AmountWaived), o.AmountPaid-o.AmountRefunded
	if o.Status == OrderCancelled {
		owed = 0
	}
	o.AmountDue, o.RefundDue = max(0, owed-held), max(0, held-owed)
	switch {
	case o.Status == OrderPending && o.AmountDue == 0:
		o.Status = OrderPaid
	case o.Status == OrderPaid && o.AmountDue > 0:
		o.Status = OrderPending
	}
	short := o.AmountDue > 0 && (o.Status != OrderPending || o.AmountPaid > 0 || slices.ContainsFunc(o.Items, func(item *OrderItem) bool { return item.QuantityShipped > 0 }))
	awaitsCash := o.CashOnDelivery && o.Status != OrderCompleted
	// A refund that is on its way has been attended to, and flagging it would invite a second one.
	o.NeedsAttention = o.RefundDue > o.AmountRefundPending || (short && !awaitsCash) || o.OpenDiscrepancies > 0
}

// Refundable is the money held that no refund has reserved.
func (o *Order) Refundable() Money {
	return max(0, o.AmountPaid-o.AmountRefunded-o.AmountRefundPending)
}
