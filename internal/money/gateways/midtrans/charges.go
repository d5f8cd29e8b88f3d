package midtrans

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

const shortestLife = 20 * time.Second

func (m midtrans) Create(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	rupiah, err := wire.WholeRupiah(charge.Amount, charge.Currency)
	if err != nil {
		return nil, err
	}
	// An order id can be used again after expiry, so 406 alone would not stop a late retry.
	answer, err := wire.Once(
		func() (transaction, error) { return m.find(ctx, account, charge.Reference) },
		func() (transaction, error) {
			created, err := m.call(ctx, account, http.MethodPost, "/v2/charge", chargePayload(charge, rupiah))
			if err == nil && created.Status == "deny" {
				err = &gateway.Refusal{Reason: "midtrans denied the charge: " + created.Message}
			}
			return created, err
		})
	if err != nil {
		return nil, err
	}
	return answer.state()
}

func chargePayload(charge gateway.Charge, rupiah int64) map[string]any {
	life := max(time.Until(charge.ExpiresAt).Round(time.Second), shortestLife)
	if charge.Channel.MaxLife > 0 {
		life = min(life, charge.Channel.MaxLife)
	}
	payload := map[string]any{
		"transaction_details": map[string]any{"order_id": charge.Reference, "gross_amount": rupiah},
		"custom_expiry":       map[string]any{"expiry_duration": int64(life / time.Second), "unit": "second"},
	}
	switch {
	case charge.Channel.Method == "qris":
		payload["payment_type"] = "qris"
	case charge.Channel.Bank == "mandiri":
		payload["payment_type"] = "echannel"
		payload["echannel"] = map[string]any{"bill_info1": "Payment:", "bill_info2": wire.Clip(cmp.Or(charge.Payee, "Purchase"), 30)}
	default:
		payload["payment_type"] = "bank_transfer"
		payload["bank_transfer"] = map[string]any{"bank": charge.Channel.Bank}
	}
	return payload
}

func (m midtrans) Lookup(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	found, err := m.find(ctx, account, charge.Reference)
	if err != nil {
		return nil, wire.Inconclusive(err)
	}
	return found.state()
}

// Cancel uses expire, which acts only on a pending transaction and so can never void a payment.
func (m midtrans) Cancel(ctx context.Context, account gateway.Account, charge gateway.Charge) error {
	answer, err := m.call(ctx, account, http.MethodPost, orderPath(charge.Reference, "expire"), nil)
	if answer.Code == "412" || answer.Code == "404" {
		return nil
	}
	return err
}
