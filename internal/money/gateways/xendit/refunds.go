package xendit

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

const maxRefundPages = 50

func (x xendit) Refund(ctx context.Context, account gateway.Account, refund gateway.Refund) (gateway.RefundStatus, error) {
	rupiah, err := wire.WholeRupiah(refund.Amount, refund.Charge.Currency)
	if err != nil {
		return "", err
	}
	return wire.Once(
		func() (gateway.RefundStatus, error) { return x.findRefund(ctx, account, refund) },
		func() (gateway.RefundStatus, error) {
			// Xendit's reason is one of five fixed words, so the tenant's own text cannot go there.
			payload := map[string]any{
				"payment_request_id": refund.PaymentID, "reference_id": refund.Reference,
				"amount": rupiah, "currency": refund.Charge.Currency, "reason": "OTHERS",
			}
			var created record
			if err := x.call(ctx, account, http.MethodPost, "/refunds", refund.Reference, payload, &created); err != nil {
				return "", err
			}
			return created.refundStatus()
		})
}

func (x xendit) LookupRefund(ctx context.Context, account gateway.Account, refund gateway.Refund) (gateway.RefundStatus, error) {
	status, err := x.findRefund(ctx, account, refund)
	return status, wire.Inconclusive(err)
}

// findRefund reads all of a payment's refunds, since the list has no filter by reference.
func (x xendit) findRefund(ctx context.Context, account gateway.Account, refund gateway.Refund) (gateway.RefundStatus, error) {
	query := url.Values{"payment_request_id": {refund.PaymentID}}
	for pages := 1; ; pages++ {
		var list page[record]
		if err := x.call(ctx, account, http.MethodGet, "/refunds?"+query.Encode(), "", nil, &list); err != nil {
			return "", err
		}
		for _, listed := range list.Data {
			if listed.Reference == refund.Reference {
				return listed.refundStatus()
			}
			query.Set("after_id", listed.ID)
		}
		if !list.HasMore || pages == maxRefundPages {
			return "", list.absence()
		}
	}
}

func (r record) refundStatus() (gateway.RefundStatus, error) {
	switch r.Status {
	case "PENDING":
		return gateway.RefundPending, nil
	case "SUCCEEDED":
		return gateway.RefundSucceeded, nil
	case "FAILED", "CANCELLED":
		return gateway.RefundFailed, nil
	}
	return "", errors.New("xendit did not say what state the refund is in")
}
