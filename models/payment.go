package models

// PaymentStatus is where a payment request stands.
type PaymentStatus string

// The statuses that the schema's PaymentStatus describes.
const (
	PaymentPending   PaymentStatus = "PENDING"
	PaymentPaid      PaymentStatus = "PAID"
	PaymentExpired   PaymentStatus = "EXPIRED"
	PaymentCancelled PaymentStatus = "CANCELLED"
	PaymentFailed    PaymentStatus = "FAILED"
	PaymentReversed  PaymentStatus = "REVERSED"
)

// Intent is the bookkeeping of something that is committed here first and asked of a gateway second.
type Intent struct {
	// Unsettled is true until it is known whether the gateway took it.
	Unsettled bool
	// Calls counts attempts to settle. After the first, each starts with a look-up.
	Calls int
	// BusyUntil is the lease of the attempt in progress.
	BusyUntil Time
	// NextCheckAt is when a job should ask the gateway, and nil once there is no reason to.
	NextCheckAt *Time
	// ExternalKey is the ExternalID for as long as that is reserved.
	ExternalKey *string
}

// PaymentRequest asks a payer for money through a gateway.
type PaymentRequest struct {
	TenantID       string        `json:"-"`
	ID             string        `json:"id"`
	ExternalID     *string       `json:"externalId"`
	OrderID        *string       `json:"orderId"`
	Status         PaymentStatus `json:"status"`
	Channel        string        `json:"channel"`
	PaymentMethod  string        `json:"paymentMethod"`
	Currency       string        `json:"currency"`
	Amount         Money         `json:"amount"`
	Fee            Money         `json:"fee"`
	Total          Money         `json:"total"`
	AmountReceived Money         `json:"amountReceived"`
	GatewayID      string        `json:"-"`
	VANumber       *string       `json:"vaNumber" gorm:"column:va_number"`
	BillerCode     *string       `json:"billerCode"`
	QRString       *string       `json:"qrString" gorm:"column:qr_string"`
	PaymentURL     *string       `json:"paymentUrl"`
	ReturnURL      *string       `json:"returnUrl,omitzero"`
	FailureReason  *string       `json:"failureReason"`
	CreatedAt      Time          `json:"createdAt" gorm:"autoCreateTime:false"`
	ExpiresAt      Time          `json:"expiresAt"`
	PaidAt         *Time         `json:"paidAt"`
	// ClosedAt is when the status last changed, and nil while it is PENDING.
	ClosedAt *Time `json:"-"`
	Intent   `json:"-"`

	Order    *Order     `json:"-" gorm:"-" join:"OrderID=ID"`
	Payments []*Payment `json:"-" gorm:"-" join:"ID=PaymentRequestID"`
}

// Payment is money that arrived. Fee is the part of Amount that does not count toward the order.
type Payment struct {
	TenantID         string  `json:"-"`
	ID               string  `json:"id"`
	OrderID          *string `json:"orderId"`
	PaymentRequestID *string `json:"paymentRequestId"`
	Amount           Money   `json:"amount"`
	Fee              Money   `json:"fee"`
	Channel          *string `json:"channel"`
	Reference        *string `json:"reference"`
	ReceivedAt       Time    `json:"receivedAt"`
	// ReversedAt comes from a row of its own, since a payment's row never changes.
	ReversedAt *Time `json:"reversedAt" select:"(SELECT reversed_at FROM payment_reversals r WHERE r.tenant_id = payments.tenant_id AND r.payment_id = payments.id)"`
	// AmountChargedBack is what disputes have taken and not given back. It too comes from rows of its own.
	AmountChargedBack Money `json:"amountChargedBack,omitzero" select:"(SELECT CAST(COALESCE(SUM(CASE WHEN reinstated THEN -amount ELSE amount END), 0) AS BIGINT) FROM chargebacks c WHERE c.tenant_id = payments.tenant_id AND c.payment_id = payments.id)"`
}

// RefundStatus is where a refund stands.
type RefundStatus string

// The statuses that the schema's RefundStatus describes.
const (
	RefundPending   RefundStatus = "PENDING"
	RefundSucceeded RefundStatus = "SUCCEEDED"
	RefundFailed    RefundStatus = "FAILED"
)

// Refund is money given back, or on its way back.
type Refund struct {
	TenantID        string        `json:"-"`
	ID              string        `json:"id"`
	ExternalID      *string       `json:"externalId"`
	OrderID         *string       `json:"orderId"`
	PaymentID       *string       `json:"paymentId"`
	Amount          Money         `json:"amount"`
	Status          RefundStatus  `json:"status"`
	Reason          *string       `json:"reason"`
	ManualReference *string       `json:"manualReference"`
	Lines           []*RefundLine `json:"lines" gorm:"serializer:json"`
	Restock         bool          `json:"restock"`
	FailureReason   *string       `json:"failureReason"`
	CreatedAt       Time          `json:"createdAt" gorm:"autoCreateTime:false"`
	// GatewayID is set for one that was made at the gateway, and not through Niaga.
	GatewayID *string `json:"gatewayId,omitzero"`
	Intent    `json:"-"`

	Order *Order `json:"-" gorm:"-" join:"OrderID=ID"`
}

// RefundLine is some units of one order line.
type RefundLine struct {
	ItemID   string `json:"itemId"`
	Quantity int    `json:"quantity"`
	// Unsent counts those of them that had not left.
	Unsent int `json:"unsent,omitzero"`
}
