package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/models"
)

func (query) Refund(ctx context.Context, id, externalID *string) (*models.Refund, error) {
	if err := exactlyOne(id, "externalId", externalID); err != nil {
		return nil, err
	}
	if id != nil {
		return payments.RefundByID(ctx, *id)
	}
	return payments.RefundByExternalID(ctx, *externalID)
}

func (query) Refunds(ctx context.Context, first *int, after *string, last *int, before *string, status *models.RefundStatus) (*graph.RefundConnection, error) {
	return payments.Refunds(ctx, status, pageRequest(ctx, first, after, last, before))
}

func (query) RefundQuote(ctx context.Context, in payments.RefundInput) (*payments.RefundQuote, error) {
	return payments.QuoteRefund(ctx, in)
}

func (m mutation) RefundCreate(ctx context.Context, in payments.RefundInput) (*models.Refund, error) {
	return m.payments.CreateRefund(ctx, in)
}

func (mutation) RefundResolve(ctx context.Context, id string, succeeded bool) (*models.Refund, error) {
	return payments.ResolveRefund(ctx, id, succeeded)
}
