package models

// The types of event, which docs/webhooks.md describes.
const (
	EventOrderCreated   = "order.created"
	EventOrderPaid      = "order.paid"
	EventOrderReopened  = "order.reopened"
	EventOrderShipped   = "order.shipped"
	EventOrderCompleted = "order.completed"
	EventOrderCancelled = "order.cancelled"
	EventOrderEdited    = "order.edited"

	EventShipmentCreated = "shipment.created"
	EventShipmentUpdated = "shipment.updated"
	EventReturnCreated   = "return.created"

	EventProductCreated  = "product.created"
	EventProductUpdated  = "product.updated"
	EventStockAdjusted   = "stock.adjusted"
	EventStockMoved      = "stock.moved"
	EventCustomerCreated = "customer.created"
	EventCustomerUpdated = "customer.updated"
	EventCustomerMerged  = "customer.merged"
	EventCustomerErased  = "customer.erased"

	EventListingCreated        = "listing.created"
	EventListingUpdated        = "listing.updated"
	EventListingDeleted        = "listing.deleted"
	EventTaxRateCreated        = "tax_rate.created"
	EventTaxRateUpdated        = "tax_rate.updated"
	EventVoucherCreated        = "voucher.created"
	EventVoucherUpdated        = "voucher.updated"
	EventShippingMethodCreated = "shipping_method.created"
	EventShippingMethodUpdated = "shipping_method.updated"

	EventDiscrepancyOpened   = "discrepancy.opened"
	EventDiscrepancyResolved = "discrepancy.resolved"

	EventRequestCreated   = "payment_request.created"
	EventRequestUnderpaid = "payment_request.underpaid"
	EventRequestPaid      = "payment_request.paid"
	EventRequestExpired   = "payment_request.expired"
	EventRequestCancelled = "payment_request.cancelled"
	EventRequestFailed    = "payment_request.failed"
	EventRequestReversed  = "payment_request.reversed"

	EventRefundSucceeded = "refund.succeeded"
	EventRefundFailed    = "refund.failed"

	EventAuditCheckpoint = "audit.checkpoint"
	EventWebhookTest     = "webhook.test"
)

// EventTypes lists them all.
func EventTypes() []string {
	return []string{
		EventOrderCreated, EventOrderPaid, EventOrderReopened, EventOrderShipped, EventOrderCompleted, EventOrderCancelled,
		EventRequestCreated, EventRequestUnderpaid, EventRequestPaid, EventRequestExpired, EventRequestCancelled,
		EventRequestFailed, EventRequestReversed, EventRefundSucceeded, EventRefundFailed, EventAuditCheckpoint, EventWebhookTest,
		EventOrderEdited, EventShipmentCreated, EventShipmentUpdated, EventReturnCreated,
		EventListingCreated, EventListingUpdated, EventListingDeleted, EventTaxRateCreated, EventTaxRateUpdated,
		EventVoucherCreated, EventVoucherUpdated, EventShippingMethodCreated, EventShippingMethodUpdated,
		EventDiscrepancyOpened, EventDiscrepancyResolved,
		EventProductCreated, EventProductUpdated, EventStockAdjusted, EventStockMoved, EventCustomerCreated, EventCustomerUpdated,
		EventCustomerMerged, EventCustomerErased,
	}
}

// Event is something that happened. Its JSON is a webhook's body.
type Event struct {
	ID        string `json:"id"`
	Type      string `json:"type"`
	Timestamp Time   `json:"timestamp" gorm:"column:occurred_at"`
	Sequence  int64  `json:"sequence" gorm:"column:shown_sequence" select:"CASE WHEN catalog THEN catalog_count ELSE sequence - catalog_count END"`
	TenantID  string `json:"tenantId"`
	Data      JSON   `json:"data" snapshot:"digest" otherwise:"CASE WHEN events.digest IS NULL THEN events.data ELSE '{\"id\":\"' || events.entity_id || '\",\"erased\":true}' END"`
	// Position is its place among all of the tenant's events. Sequence counts catalog events and the others apart.
	Position int64 `json:"-" gorm:"column:sequence"`
}

// WebhookEndpoint is a URL that is sent events: those of EventTypes, or all but the catalog events if that is empty.
type WebhookEndpoint struct {
	TenantID   string   `json:"-"`
	ID         string   `json:"id"`
	URL        string   `json:"url"`
	EventTypes []string `json:"eventTypes" gorm:"serializer:json"`
	Active     bool     `json:"active"`
	APIKeyID   *string  `json:"apiKeyId"`
	CreatedBy  Actor    `json:"createdBy" gorm:"embedded;embeddedPrefix:created_by_"`
	CreatedAt  Time     `json:"createdAt" gorm:"autoCreateTime:false"`
	// DeletedAt hides an endpoint, whose row stays for the sake of its deliveries.
	DeletedAt *Time `json:"-"`

	SealedSecret       []byte `json:"-"`
	SealedOldSecret    []byte `json:"-"`
	OldSecretExpiresAt *Time  `json:"-"`
	RotatedAt          *Time  `json:"rotatedAt"`
}

// DeliveryStatus is where a delivery stands.
type DeliveryStatus string

// The statuses that the schema's DeliveryStatus describes.
const (
	DeliveryPending   DeliveryStatus = "PENDING"
	DeliverySucceeded DeliveryStatus = "SUCCEEDED"
	DeliveryFailed    DeliveryStatus = "FAILED"
)

// WebhookDelivery is one event on its way to one endpoint.
type WebhookDelivery struct {
	TenantID      string         `json:"-"`
	ID            string         `json:"id"`
	EndpointID    string         `json:"endpointId"`
	EventSequence int64          `json:"eventSequence"`
	Status        DeliveryStatus `json:"status"`
	Attempts      int            `json:"attempts"`
	// Failures counts the attempts since the last replay, and sets the back-off.
	Failures      int     `json:"-"`
	LastAttemptAt *Time   `json:"lastAttemptAt"`
	LastStatus    *int    `json:"lastStatus"`
	LastError     *string `json:"lastError"`
	NextAttemptAt *Time   `json:"nextAttemptAt"`
	CreatedAt     Time    `json:"createdAt" gorm:"autoCreateTime:false"`

	Event *Event `json:"-" gorm:"-" join:"EventSequence=Position"`
}
