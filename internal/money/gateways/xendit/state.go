package xendit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

// record holds the fields that payment requests, payments and refunds have in common.
type record struct {
	ID        string      `json:"id"`
	RequestID string      `json:"payment_request_id"`
	Reference string      `json:"reference_id"`
	Status    string      `json:"status"`
	Amount    json.Number `json:"amount"`
	Currency  string      `json:"currency"`
	Created   string      `json:"created"`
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
		Type           string       `json:"type"`
		Status         string       `json:"status"`
		VirtualAccount instructions `json:"virtual_account"`
		QRCode         instructions `json:"qr_code"`
	} `json:"payment_method"`
}

var statuses = map[string]gateway.Status{
	"PENDING": gateway.Open, "REQUIRES_ACTION": gateway.Open, "AWAITING_CAPTURE": gateway.Open,
	"SUCCEEDED": gateway.Closed, "EXPIRED": gateway.Expired, "FAILED": gateway.Failed,
	"CANCELED": gateway.Cancelled, "VOIDED": gateway.Cancelled,
}

// status is empty if it is not known. In v2 it is the payment method that expires, while its request stays PENDING or FAILED.
func (r paymentRequest) status() gateway.Status {
	status := statuses[r.Status]
	if r.Method.Status == "EXPIRED" && (status == gateway.Open || status == gateway.Failed) {
		return gateway.Expired
	}
	return status
}

func (r paymentRequest) ended() bool { return r.status() != "" && r.status() != gateway.Open }

// state makes no further call for an open request, which is the one that is polled most.
// The disputes of a callback count only if Xendit will not list its own.
func (x xendit) state(ctx context.Context, account gateway.Account, request paymentRequest, told ...dispute) (*gateway.State, error) {
	state := &gateway.State{
		GatewayID: request.ID, Status: request.status(),
		VANumber: request.Method.VirtualAccount.Properties.VANumber, QRString: request.Method.QRCode.Properties.QRString,
	}
	if state.Status == "" || request.ID == "" {
		return nil, errors.New("xendit did not say what state the payment request is in")
	}
	if state.Status == gateway.Open {
		return state, nil
	}
	var err error
	if state.Payments, err = x.payments(ctx, account, request); err != nil {
		return nil, err
	}
	// A bank transfer can be neither refunded nor disputed.
	if len(state.Payments) == 0 || request.Method.Type == "VIRTUAL_ACCOUNT" {
		return state, nil
	}
	if state.Payouts, err = x.payouts(ctx, account, request); err != nil {
		return nil, err
	}
	if state.Chargebacks, err = x.chargebacks(ctx, account, request, told); err != nil {
		return nil, err
	}
	return state, nil
}

// withheld is whether Xendit will not give a list to this key. That must not keep a payment from being recorded.
func withheld(err error) bool {
	return errors.Is(err, gateway.ErrNotFound) || errors.As(err, new(*gateway.Refusal))
}

// payments reads the payment method's list, since the request shows neither a late payment nor the amount that arrived.
func (x xendit) payments(ctx context.Context, account gateway.Account, request paymentRequest) (payments []gateway.Payment, err error) {
	var list page[record]
	if request.Method.ID != "" {
		err = x.call(ctx, account, http.MethodGet, "/v2/payment_methods/"+url.PathEscape(request.Method.ID)+"/payments", "", nil, &list)
	}
	if err != nil && !withheld(err) {
		return nil, err
	}
	paid := slices.DeleteFunc(list.Data, func(listed record) bool { return listed.Status != "SUCCEEDED" })
	if len(paid) == 0 && request.Status == "SUCCEEDED" {
		paid = []record{request.record}
	}
	slices.SortFunc(paid, func(a, b record) int { return cmp.Or(cmp.Compare(a.Created, b.Created), cmp.Compare(a.ID, b.ID)) })
	for i, listed := range paid {
		// The first payment is named after its request, so that it has one id with or without the list.
		if i == 0 {
			listed.ID = request.ID
		}
		amount, err := wire.MinorUnits(listed.Amount.String(), listed.Currency)
		if err != nil {
			return nil, err
		}
		receivedAt, _ := time.Parse(time.RFC3339, listed.Updated) // An odd time must not lose the money: zero means now.
		payments = append(payments, gateway.Payment{ID: listed.ID, Amount: amount, Currency: listed.Currency, ReceivedAt: receivedAt})
	}
	return payments, nil
}
