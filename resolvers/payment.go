package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/models"
)

func (q query) PaymentChannels(ctx context.Context) ([]*payments.Channel, error) {
	return q.payments.Channels(ctx)
}

func (query) PaymentRequest(ctx context.Context, id, externalID *string) (*models.PaymentRequest, error) {
	if err := exactlyOne(id, "externalId", externalID); err != nil {
		return nil, err
	}
	if id != nil {
		return payments.RequestByID(ctx, *id)
	}
	return payments.RequestByExternalID(ctx, *externalID)
}

func (query) PaymentRequests(ctx context.Context, first *int, after *string, last *int, before *string, status *models.PaymentStatus) (*graph.PaymentRequestConnection, error) {
	return payments.Requests(ctx, status, pageRequest(ctx, first, after, last, before))
}

func (query) Payments(ctx context.Context, first *int, after *string, last *int, before *string, from, to *models.Time) (*graph.PaymentConnection, error) {
	return payments.Payments(ctx, models.Period{From: from, To: to}, pageRequest(ctx, first, after, last, before))
}

func (m mutation) PaymentChannelConfigure(ctx context.Context, in payments.ChannelInput) (*payments.Channel, error) {
	return m.payments.Configure(ctx, in)
}

func (m mutation) PaymentRequestCreate(ctx context.Context, in payments.RequestInput) (*models.PaymentRequest, error) {
	return m.payments.CreateRequest(ctx, in)
}

func (mutation) PaymentRequestCancel(ctx context.Context, id string) (*models.PaymentRequest, error) {
	return payments.CancelRequest(ctx, id)
}

func (mutation) SandboxPay(ctx context.Context, paymentRequestID string, amount *models.Money) (*models.PaymentRequest, error) {
	return payments.SandboxPay(ctx, paymentRequestID, amount)
}

func (mutation) SandboxChargeback(ctx context.Context, paymentID string, amount *models.Money) (*models.Payment, error) {
	return payments.SandboxChargeback(ctx, paymentID, amount)
}

func (mutation) PaymentReverse(ctx context.Context, id string) (*models.Payment, error) {
	return payments.Reverse(ctx, id)
}
