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
	return store.ByCreation[models.PaymentRequest]("payment requests").Reversed().PageAmong(ctx, store.Scoped(ctx), byStatus, store.Choice(status), page)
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
	return store.ByCreation[models.Refund]("refunds").Reversed().PageAmong(ctx, store.Scoped(ctx), byStatus, store.Choice(status), page)
}

var latestPaymentsFirst = store.Keyset[models.Payment]{Name: "payments", NumberColumn: "received_at", IDColumn: "id", Descending: true}

// Payments lists the money that arrived in a period, latest first.
func Payments(ctx context.Context, period models.Period, page models.PageRequest) (*models.Page[models.Payment], error) {
	if err := period.Check(); err != nil {
		return nil, err
	}
	return latestPaymentsFirst.Page(ctx, store.During(store.Scoped(ctx), "received_at", period), page)
}

func requirePayment(ctx context.Context, field, id string) (*models.Payment, error) {
	return store.Require[models.Payment](ctx, field, "payment", id)
}
