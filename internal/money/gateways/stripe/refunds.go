package stripe

import (
	"context"
	"net/http"
	"slices"

	sdk "github.com/stripe/stripe-go/v85"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

const refundsPath = "/v1/refunds"

func (s stripe) Refund(ctx context.Context, account gateway.Account, refund gateway.Refund) (gateway.RefundStatus, error) {
	amount, err := toStripe(refund.Amount, refund.Charge.Currency)
	if err != nil {
		return "", err
	}
	// Stripe's own reason is one of three fixed words, so the shop's goes in the metadata.
	params := &sdk.RefundCreateParams{PaymentIntent: &refund.PaymentID, Amount: &amount, Metadata: map[string]string{referenceKey: refund.Reference}}
	if refund.Reason != "" {
		params.Metadata["reason"] = wire.Clip(refund.Reason, 500)
	}
	api := s.as(account)
	return wire.Once(
		func() (gateway.RefundStatus, error) { return api.findRefund(ctx, refund) },
		func() (gateway.RefundStatus, error) {
			var made sdk.Refund
			if err := api.call(ctx, http.MethodPost, refundsPath, refund.Reference, params, &made); err != nil {
				return "", err
			}
			return refundStatus(&made), nil
		})
}

func (s stripe) LookupRefund(ctx context.Context, account gateway.Account, refund gateway.Refund) (gateway.RefundStatus, error) {
	status, err := s.as(account).findRefund(ctx, refund)
	return status, wire.Inconclusive(err)
}

func (a api) findRefund(ctx context.Context, wanted gateway.Refund) (gateway.RefundStatus, error) {
	found, err := a.refunds(ctx, wanted.PaymentID, func(refund *sdk.Refund) bool { return refund.Metadata[referenceKey] == wanted.Reference })
	if err != nil {
		return "", err
	}
	if len(found) == 0 {
		return "", gateway.ErrNotFound
	}
	return refundStatus(found[0]), nil
}

// payouts reports every failed refund as returned, since Stripe does not say whether it had succeeded first.
func (a api) payouts(ctx context.Context, payment gateway.Payment) (payouts []gateway.Payout, err error) {
	ended, err := a.refunds(ctx, payment.ID, func(refund *sdk.Refund) bool { return refundStatus(refund) != gateway.RefundPending })
	for _, refund := range slices.Backward(ended) {
		amount, err := fromStripe(refund.Amount, refund.Currency, payment.Currency)
		if err != nil {
			return nil, err
		}
		payouts = append(payouts, gateway.Payout{
			ID: refund.ID, PaymentID: payment.ID, Reference: refund.Metadata[referenceKey], Amount: amount,
			Returned: refundStatus(refund) == gateway.RefundFailed,
		})
	}
	return payouts, err
}

func (a api) refunds(ctx context.Context, paymentID string, keep func(*sdk.Refund) bool) ([]*sdk.Refund, error) {
	return list(ctx, a, refundsPath, &sdk.RefundListParams{PaymentIntent: &paymentID}, func(refund *sdk.Refund) string { return refund.ID }, keep)
}

func refundStatus(refund *sdk.Refund) gateway.RefundStatus {
	switch refund.Status {
	case sdk.RefundStatusSucceeded:
		return gateway.RefundSucceeded
	case sdk.RefundStatusFailed, sdk.RefundStatusCanceled:
		return gateway.RefundFailed
	}
	return gateway.RefundPending
}
