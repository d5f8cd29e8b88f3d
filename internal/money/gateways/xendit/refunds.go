package xendit

import (
	"cmp"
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
				"payment_request_id": requestID(refund), "reference_id": refund.Reference,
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

// requestID is what Xendit refunds by. Only a request's first payment has the same id.
func requestID(refund gateway.Refund) string {
	return cmp.Or(refund.Charge.GatewayID, refund.PaymentID)
}

// findRefund reads all of a request's refunds, since the list has no filter by reference.
func (x xendit) findRefund(ctx context.Context, account gateway.Account, refund gateway.Refund) (gateway.RefundStatus, error) {
	all, err := x.refunds(ctx, account, requestID(refund))
	if err != nil {
		return "", err
	}
	for _, listed := range all.Data {
		if listed.Reference == refund.Reference {
			return listed.refundStatus()
		}
	}
	return "", all.absence()
}

func (x xendit) refunds(ctx context.Context, account gateway.Account, requestID string) (all page[record], err error) {
	query := url.Values{"payment_request_id": {requestID}}
	for range maxRefundPages {
		var list page[record]
		if err := x.call(ctx, account, http.MethodGet, "/refunds?"+query.Encode(), "", nil, &list); err != nil {
			return all, err
		}
		all = page[record]{Data: append(list.Data, all.Data...), HasMore: list.HasMore}
		if !list.HasMore || len(list.Data) == 0 {
			break
		}
		query.Set("after_id", list.Data[len(list.Data)-1].ID)
	}
	return all, nil
}

// payouts reports a failed refund as returned, since Xendit does not say whether it had been paid first.
func (x xendit) payouts(ctx context.Context, account gateway.Account, request paymentRequest) (payouts []gateway.Payout, err error) {
	all, err := x.refunds(ctx, account, request.ID)
	if err != nil && !withheld(err) {
		return nil, err
	}
	for _, listed := range all.Data {
		if listed.Status != "SUCCEEDED" && listed.Status != "FAILED" {
			continue
		}
		amount, err := wire.MinorUnits(listed.Amount.String(), listed.Currency)
		if err != nil {
			return nil, err
		}
		payouts = append(payouts, gateway.Payout{ID: listed.ID, PaymentID: request.ID, Reference: listed.Reference, Amount: amount, Returned: listed.Status == "FAILED"})
	}
	return payouts, nil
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
