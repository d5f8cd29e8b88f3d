package midtrans

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

// paidBy prefers the transaction's id, since one order id can have several attempts.
func paidBy(refund gateway.Refund) string { return cmp.Or(refund.PaymentID, refund.Charge.Reference) }

func (m midtrans) Refund(ctx context.Context, account gateway.Account, refund gateway.Refund) (gateway.RefundStatus, error) {
	rupiah, err := wire.WholeRupiah(refund.Amount, refund.Charge.Currency)
	if err != nil {
		return "", err
	}
	return wire.Once(
		func() (gateway.RefundStatus, error) { return m.findRefund(ctx, account, refund) },
		func() (gateway.RefundStatus, error) {
			payload := map[string]any{"refund_key": refund.Reference, "amount": rupiah}
			// One acquirer of cards, BNI, needs a reason. Midtrans supplies one if the field is left out.
			if refund.Reason != "" {
				payload["reason"] = wire.Clip(refund.Reason, 255)
			}
			answer, err := m.call(ctx, account, http.MethodPost, transactionPath(paidBy(refund), "refund"), payload)
			switch {
			case answer.Code == "412" && refund.Charge.Channel.Method == snapMethod:
				return "", &gateway.Refusal{Reason: err.Error() + " (a card can be refunded once it has settled, and a bank transfer never)"}
			case err != nil:
				return "", err
			case answer.Code == "200":
				return gateway.RefundPending, nil
			case answer.Code == "202" && answer.Status == "deny", answer.Code == "407":
				return "", &gateway.Refusal{Reason: "midtrans denied the refund: " + answer.Message}
			}
			return "", errors.New("midtrans did not say whether it took the refund: " + answer.Message)
		})
}

func (m midtrans) LookupRefund(ctx context.Context, account gateway.Account, refund gateway.Refund) (gateway.RefundStatus, error) {
	status, err := m.findRefund(ctx, account, refund)
	return status, wire.Inconclusive(err)
}

// findRefund counts a refund as pending until the bank has confirmed it.
func (m midtrans) findRefund(ctx context.Context, account gateway.Account, refund gateway.Refund) (gateway.RefundStatus, error) {
	found, err := m.find(ctx, account, paidBy(refund))
	if err != nil {
		return "", err
	}
	for _, listed := range found.Refunds {
		if listed.Key != refund.Reference {
			continue
		}
		if listed.ConfirmedAt == "" {
			return gateway.RefundPending, nil
		}
		return gateway.RefundSucceeded, nil
	}
	return "", gateway.ErrNotFound
}
