package xendit

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

func (x xendit) Create(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	rupiah, err := wire.WholeRupiah(charge.Amount, charge.Currency)
	if err != nil {
		return nil, err
	}
	request, err := wire.Once(
		func() (paymentRequest, error) { return x.find(ctx, account, charge) },
		func() (created paymentRequest, err error) {
			payload := map[string]any{"reference_id": charge.Reference, "amount": rupiah, "currency": charge.Currency, "payment_method": paymentMethod(charge)}
			err = x.call(ctx, account, http.MethodPost, "/payment_requests", charge.Reference, payload, &created)
			return created, err
		})
	if err != nil {
		return nil, err
	}
	state, err := x.state(ctx, account, request)
	if err == nil && request.Status == "FAILED" && len(state.Payments) == 0 {
		return nil, &gateway.Refusal{Reason: "xendit could not open the payment request: " + wire.Clip(request.FailureCode, 100)}
	}
	return state, err
}

func paymentMethod(charge gateway.Charge) map[string]any {
	// QRIS refuses an expiry and always lasts 48 hours. Niaga cancels it on time.
	kind, channel := "QR_CODE", map[string]any{"channel_code": "QRIS"}
	if charge.Channel.Method == "va" {
		// Without an expiry, a virtual account stays open for 31 years.
		properties := map[string]any{"customer_name": accountName(charge.Payee), "expires_at": charge.ExpiresAt.UTC().Format(time.RFC3339)}
		kind, channel = "VIRTUAL_ACCOUNT", map[string]any{"channel_code": strings.ToUpper(charge.Channel.Bank), "channel_properties": properties}
	}
	return map[string]any{"type": kind, "reusability": "ONE_TIME_USE", "reference_id": charge.Reference, strings.ToLower(kind): channel}
}

func (x xendit) Lookup(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	request, err := x.find(ctx, account, charge)
	if err != nil {
		return nil, wire.Inconclusive(err)
	}
	return x.state(ctx, account, request)
}

func (x xendit) find(ctx context.Context, account gateway.Account, charge gateway.Charge) (request paymentRequest, err error) {
	if charge.GatewayID != "" {
		err = x.call(ctx, account, http.MethodGet, "/payment_requests/"+url.PathEscape(charge.GatewayID), "", nil, &request)
		return request, err
	}
	var list page[paymentRequest]
	if err = x.call(ctx, account, http.MethodGet, "/payment_requests?reference_id="+url.QueryEscape(charge.Reference), "", nil, &list); err != nil {
		return request, err
	}
	for _, listed := range list.Data {
		if listed.Reference == charge.Reference {
			return listed, nil
		}
	}
	return request, list.absence()
}

type page[T any] struct {
	Data    []T  `json:"data"`
	HasMore bool `json:"has_more"`
}

var errIncompleteList = errors.New("xendit's list is incomplete")

// absence is the error for a record that is not on the page. Only a complete list proves that there is none.
func (p page[T]) absence() error {
	if p.Data == nil || p.HasMore {
		return errIncompleteList
	}
	return gateway.ErrNotFound
}

// Cancel expires the payment method, since v2 cannot cancel a request.
func (x xendit) Cancel(ctx context.Context, account gateway.Account, charge gateway.Charge) error {
	request, err := x.find(ctx, account, charge)
	if errors.Is(err, gateway.ErrNotFound) || err == nil && request.ended() {
		return nil
	}
	if err != nil {
		return err
	}
	err = x.call(ctx, account, http.MethodPost, "/v2/payment_methods/"+url.PathEscape(request.Method.ID)+"/expire", "", nil, &struct{}{})
	if err != nil {
		// The payer may have been quicker.
		if latest, findErr := x.find(ctx, account, charge); findErr == nil && latest.ended() {
			return nil
		}
	}
	return err
}
