package payments

import (
	"context"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

var byStatus = store.Category{Column: "status"}

func requestID(request *models.PaymentRequest) string { return request.ID }
func refundID(refund *models.Refund) string           { return refund.ID }

// RequestByID returns nil for an unknown id.
func RequestByID(ctx context.Context, id string) (*models.PaymentRequest, error) {
	return store.ByID[models.PaymentRequest](ctx, id)
}

// RequestByExternalID returns nil when no request holds the caller's own id.
func RequestByExternalID(ctx context.Context, externalID string) (*models.PaymentRequest, error) {
	return byExternalID[models.PaymentRequest](ctx, externalID)
}

// Requests lists payment requests, newest first.
func Requests(ctx context.Context, status *models.PaymentStatus, page models.PageRequest) (*models.Page[models.PaymentRequest], error) {
	return store.ByCreation("payment requests", requestID).Reversed().PageAmong(ctx, store.Scoped(ctx), byStatus, store.Choice(status), page)
}

// RefundByID returns nil for an unknown id.
func RefundByID(ctx context.Context, id string) (*models.Refund, error) {
	return store.ByID[models.Refund](ctx, id)
}

// RefundByExternalID returns nil when no refund holds the caller's own id.
func RefundByExternalID(ctx context.Context, externalID string) (*models.Refund, error) {
	return byExternalID[models.Refund](ctx, externalID)
}

// Refunds lists refunds, newest first.
func Refunds(ctx context.Context, status *models.RefundStatus, page models.PageRequest) (*models.Page[models.Refund], error) {
	return store.ByCreation("refunds", refundID).Reversed().PageAmong(ctx, store.Scoped(ctx), byStatus, store.Choice(status), page)
}

var latestPaymentsFirst = store.Keyset[models.Payment]{
	Name: "payments", NumberColumn: "received_at", IDColumn: "id", Descending: true,
	Position: func(payment *models.Payment) store.Position {
		return store.Position{Number: int64(payment.ReceivedAt), ID: payment.ID}
	},
}

// Payments lists the money that arrived in a period, latest first.
func Payments(ctx context.Context, period models.Period, request models.PageRequest) (*models.Page[models.Payment], error) {
	if err := period.Check(); err != nil {
		return nil, err
	}
	page, err := latestPaymentsFirst.Page(ctx, store.During(store.Scoped(ctx), "received_at", period), request)
	if err != nil {
		return nil, err
	}
	return page, attachReversals(ctx, page.Nodes)
}

func requirePayment(ctx context.Context, field, id string) (*models.Payment, error) {
	payment, err := store.Require[models.Payment](ctx, field, "payment", id)
	if err != nil {
		return nil, err
	}
	return payment, attachReversals(ctx, []*models.Payment{payment})
}

func attachReversals(ctx context.Context, payments []*models.Payment) error {
	ids := make([]string, len(payments))
	for i, payment := range payments {
		ids[i] = payment.ID
	}
	reversals, err := store.In[paymentReversal](store.Scoped(ctx), "payment_id", ids)
	reversedAt := map[string]*models.Time{}
	for _, reversal := range reversals {
		reversedAt[reversal.PaymentID] = &reversal.ReversedAt
	}
	for _, payment := range payments {
		payment.ReversedAt = reversedAt[payment.ID]
	}
	return err
}

// AttachPaymentsToOrders loads the orders' payments.
func AttachPaymentsToOrders(ctx context.Context, orders []*models.Order) error {
	loaded, err := store.AttachMany(ctx, orders, "order_id",
		func(order *models.Order) (string, *[]*models.Payment) { return order.ID, &order.Payments },
		func(payment *models.Payment) string { return *payment.OrderID })
	if err != nil {
		return err
	}
	return attachReversals(ctx, loaded)
}

// AttachPaymentsToRequests loads the requests' payments.
func AttachPaymentsToRequests(ctx context.Context, requests []*models.PaymentRequest) error {
	loaded, err := store.AttachMany(ctx, requests, "payment_request_id",
		func(request *models.PaymentRequest) (string, *[]*models.Payment) {
			return request.ID, &request.Payments
		},
		func(payment *models.Payment) string { return *payment.PaymentRequestID })
	if err != nil {
		return err
	}
	return attachReversals(ctx, loaded)
}

// AttachRequests loads the orders' payment requests, and returns them.
func AttachRequests(ctx context.Context, orders []*models.Order) ([]*models.PaymentRequest, error) {
	return store.AttachMany(ctx, orders, "order_id",
		func(order *models.Order) (string, *[]*models.PaymentRequest) { return order.ID, &order.PaymentRequests },
		func(request *models.PaymentRequest) string { return *request.OrderID })
}

// AttachRefunds loads the orders' refunds, and returns them.
func AttachRefunds(ctx context.Context, orders []*models.Order) ([]*models.Refund, error) {
	return store.AttachMany(ctx, orders, "order_id",
		func(order *models.Order) (string, *[]*models.Refund) { return order.ID, &order.Refunds },
		func(refund *models.Refund) string { return *refund.OrderID })
}
