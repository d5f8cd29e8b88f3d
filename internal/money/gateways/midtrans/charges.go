package midtrans

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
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
	return wire.Once(
		func() (*gateway.State, error) { return m.findState(ctx, account, charge) },
		func() (*gateway.State, error) {
			if charge.Channel.Method == snapMethod {
				return m.openPage(ctx, account, charge, rupiah)
			}
			created, err := m.call(ctx, account, http.MethodPost, "/v2/charge", chargePayload(charge, rupiah))
			if err != nil {
				return nil, err
			}
			if created.Status == "deny" {
				return nil, &gateway.Refusal{Reason: "midtrans denied the charge: " + created.Message}
			}
			return m.state(account, charge, created)
		})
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
	state, err := m.findState(ctx, account, charge)
	return state, wire.Inconclusive(err)
}

// findState does not find a Snap page whose token was lost. Nobody has its link either, so it cannot be paid.
func (m midtrans) findState(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	found, err := m.find(ctx, account, charge.Reference)
	if errors.Is(err, gateway.ErrNotFound) && charge.Channel.Method == snapMethod && charge.GatewayID != "" {
		return pageState(charge, gateway.State{}), nil
	}
	if err != nil {
		return nil, err
	}
	return m.state(account, charge, found)
}

func (m midtrans) state(account gateway.Account, charge gateway.Charge, found transaction) (*gateway.State, error) {
	state, err := found.state()
	switch {
	case err != nil:
		return nil, err
	case charge.Channel.Method == snapMethod, found.Mark == snapMark:
		return pageState(charge, *state), nil
	case found.Type == "qris" && state.PaymentURL == "":
		// Only the answer to a charge holds the code, and that answer may have been lost.
		state.PaymentURL = strings.TrimRight(m.hosts(account).API, "/") + "/v2/qris/" + url.PathEscape(found.ID) + "/qr-code"
	}
	return state, nil
}

// Cancel uses expire, which acts only on a pending transaction and so can never void a payment.
// That comes first for Snap too, which does not close a page while an attempt is pending.
func (m midtrans) Cancel(ctx context.Context, account gateway.Account, charge gateway.Charge) error {
	answer, err := m.call(ctx, account, http.MethodPost, transactionPath(charge.Reference, "expire"), nil)
	if err != nil && answer.Code != "412" && answer.Code != "404" {
		return err
	}
	if charge.Channel.Method == snapMethod && charge.GatewayID != "" {
		return m.closePage(ctx, account, charge.GatewayID)
	}
	return nil
}
