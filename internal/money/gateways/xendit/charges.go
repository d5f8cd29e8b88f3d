package xendit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

// record holds the fields that a payment request and a callback's data have in common.
type record struct {
	ID        string      `json:"id"`
	Reference string      `json:"reference_id"`
	Status    string      `json:"status"`
	Amount    json.Number `json:"amount"`
	Currency  string      `json:"currency"`
	Updated   string      `json:"updated"`
}

type instructions struct {
	Properties struct {
		VANumber string `json:"virtual_account_number"`
		QRString string `json:"qr_string"`
	} `json:"channel_properties"`
}

type paymentRequest struct {
	record
	FailureCode string `json:"failure_code"`
	Method      struct {
		ID             string       `json:"id"`
		VirtualAccount instructions `json:"virtual_account"`
		QRCode         instructions `json:"qr_code"`
	} `json:"payment_method"`
}

var statuses = map[string]gateway.Status{
	"PENDING": gateway.Open, "REQUIRES_ACTION": gateway.Open, "AWAITING_CAPTURE": gateway.Open,
	"SUCCEEDED": gateway.Closed, "EXPIRED": gateway.Expired, "FAILED": gateway.Failed,
	"CANCELED": gateway.Cancelled, "VOIDED": gateway.Cancelled,
}

func (r paymentRequest) state() (*gateway.State, error) {
	status, known := statuses[r.Status]
	if !known || r.ID == "" {
		return nil, errors.New("xendit did not say what state the payment request is in")
	}
	state := &gateway.State{
		GatewayID: r.ID, Status: status,
		VANumber: r.Method.VirtualAccount.Properties.VANumber, QRString: r.Method.QRCode.Properties.QRString,
	}
	if status != gateway.Closed {
		return state, nil
	}
	return r.addPayment(state)
}

// addPayment names the payment after its request, since a look-up never shows the payment's own id.
func (r record) addPayment(state *gateway.State) (*gateway.State, error) {
	amount, err := wire.MinorUnits(r.Amount.String(), r.Currency)
	if err != nil {
		return nil, err
	}
	receivedAt, _ := time.Parse(time.RFC3339, r.Updated) // An odd time must not lose the money: zero means now.
	state.Payments = []gateway.Payment{{ID: state.GatewayID, Amount: amount, Currency: r.Currency, ReceivedAt: receivedAt}}
	return state, nil
}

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
	if request.Status == "FAILED" {
		return nil, &gateway.Refusal{Reason: "xendit could not open the payment request: " + wire.Clip(request.FailureCode, 100)}
	}
	return request.state()
}

func paymentMethod(charge gateway.Charge) map[string]any {
	// Without an expiry, a virtual account stays open for 31 years.
	properties := map[string]any{"expires_at": charge.ExpiresAt.UTC().Format(time.RFC3339)}
	kind, code := "QR_CODE", "QRIS"
	if charge.Channel.Method == "va" {
		kind, code = "VIRTUAL_ACCOUNT", strings.ToUpper(charge.Channel.Bank)
		properties["customer_name"] = cmp.Or(charge.Payee, "Payment")
	}
	return map[string]any{
		"type": kind, "reusability": "ONE_TIME_USE", "reference_id": charge.Reference,
		strings.ToLower(kind): map[string]any{"channel_code": code, "channel_properties": properties},
	}
}

func (x xendit) Lookup(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	request, err := x.find(ctx, account, charge)
	if err != nil {
		return nil, wire.Inconclusive(err)
	}
	return request.state()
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

// absence is the error for a record that is not on the page. Only a complete list proves that there is none.
func (p page[T]) absence() error {
	if p.Data == nil || p.HasMore {
		return errors.New("xendit's list is incomplete")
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

func (r paymentRequest) ended() bool {
	status, known := statuses[r.Status]
	return known && status != gateway.Open
}
