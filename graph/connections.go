package graph

import (
	"github.com/niaga-api/niaga/internal/books/statements"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/shop/listings"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

// The schema's connections. gqlgen binds a type by name, so each use of the generic ones needs an alias.
type (
	ProductConnection         = models.Page[models.Product]
	ProductEdge               = models.Edge[models.Product]
	StockMovementConnection   = models.Page[models.StockMovement]
	StockMovementEdge         = models.Edge[models.StockMovement]
	CustomerConnection        = models.Page[models.Customer]
	CustomerEdge              = models.Edge[models.Customer]
	ListingConnection         = models.Page[listings.Listing]
	ListingEdge               = models.Edge[listings.Listing]
	VoucherConnection         = models.Page[pricing.Voucher]
	VoucherEdge               = models.Edge[pricing.Voucher]
	OrderConnection           = models.Page[models.Order]
	OrderEdge                 = models.Edge[models.Order]
	AuditEntryConnection      = models.Page[audit.Entry]
	AuditEntryEdge            = models.Edge[audit.Entry]
	TenantConnection          = models.Page[models.Tenant]
	TenantEdge                = models.Edge[models.Tenant]
	MembershipConnection      = models.Page[models.Membership]
	MembershipEdge            = models.Edge[models.Membership]
	InvitationConnection      = models.Page[models.Invitation]
	InvitationEdge            = models.Edge[models.Invitation]
	ProjectConnection         = models.Page[models.Project]
	ProjectEdge               = models.Edge[models.Project]
	PaymentRequestConnection  = models.Page[models.PaymentRequest]
	PaymentRequestEdge        = models.Edge[models.PaymentRequest]
	PaymentConnection         = models.Page[models.Payment]
	PaymentEdge               = models.Edge[models.Payment]
	RefundConnection          = models.Page[models.Refund]
	RefundEdge                = models.Edge[models.Refund]
	DiscrepancyConnection     = models.Page[discrepancies.Discrepancy]
	DiscrepancyEdge           = models.Edge[discrepancies.Discrepancy]
	StatementConnection       = models.Page[statements.Statement]
	StatementEdge             = models.Edge[statements.Statement]
	StatementLineConnection   = models.Page[statements.StatementLine]
	StatementLineEdge         = models.Edge[statements.StatementLine]
	EventConnection           = models.Page[models.Event]
	EventEdge                 = models.Edge[models.Event]
	WebhookDeliveryConnection = models.Page[models.WebhookDelivery]
	WebhookDeliveryEdge       = models.Edge[models.WebhookDelivery]
)
