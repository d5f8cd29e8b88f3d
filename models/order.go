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
	SearchText     string      `json:"-"`

	Items    []*OrderItem `json:"items" gorm:"-"`
	Customer *Customer    `json:"-" gorm:"-"`
	Project  *Project     `json:"-" gorm:"-"`
}

// OrderItem is one line of an order, with the product's details as they were when it was placed.
type OrderItem struct {
	TenantID  string `json:"-"`
	OrderID   string `json:"-"`
	ID        string `json:"id"`
	ProductID string `json:"productId"`
	SKU       string `json:"sku"`
	Name      string `json:"name"`
	Quantity  int    `json:"quantity"`
	UnitPrice Money  `json:"unitPrice"`
	Total     Money  `json:"total"`
	// StockTaken counts the units that this line has taken from stock and not given back.
	StockTaken int `json:"stockTaken"`

	Product *Product `json:"-" gorm:"-"`
}

// Payment is money that arrived.
type Payment struct {
	TenantID   string  `json:"-"`
	ID         string  `json:"id"`
	OrderID    *string `json:"orderId"`
	Amount     Money   `json:"amount"`
	Reference  *string `json:"reference"`
	ReceivedAt Time    `json:"receivedAt"`
}
