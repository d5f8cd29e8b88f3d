package xendit

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

type callback struct {
	Event string `json:"event"`
	Data  struct {
		record
		RequestID string `json:"payment_request_id"`
	} `json:"data"`
}

func (x xendit) ReadCallback(ctx context.Context, account gateway.Account, header http.Header, body []byte) (*gateway.Notice, error) {
	token := account.Credentials["callbackToken"]
	if token == "" || subtle.ConstantTimeCompare([]byte(header.Get("X-Callback-Token")), []byte(token)) != 1 {
		return nil, gateway.ErrNotAuthentic
	}
	var sent callback
	if json.Unmarshal(body, &sent) != nil {
		return nil, fmt.Errorf("%w: its body is not a Xendit event", gateway.ErrNotAuthentic)
	}
	if sent.Data.Reference == "" && sent.Data.RequestID == "" {
		return nil, nil
	}
	switch sent.Event {
	case "refund.succeeded", "refund.failed":
		return &gateway.Notice{RefundReferences: []string{sent.Data.Reference}}, nil
	case "payment.succeeded", "payment.failed", "payment_method.failed", "payment_method.expired":
		return x.confirm(ctx, account, sent)
	}
	return nil, nil
}

// confirm takes the status from Xendit, not from the event: the token does not sign the body, and
// payment_method.expired also follows a payment.
func (x xendit) confirm(ctx context.Context, account gateway.Account, sent callback) (*gateway.Notice, error) {
	request, err := x.find(ctx, account, gateway.Charge{GatewayID: sent.Data.RequestID, Reference: sent.Data.Reference})
	if errors.Is(err, gateway.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, wire.Inconclusive(err)
	}
	state, err := request.state()
	if err != nil {
		return nil, err
	}
	if sent.Event == "payment.succeeded" && sent.Data.Status == "SUCCEEDED" {
		// A late payment leaves its request expired or cancelled, so there the callback is the only evidence.
		if state.Status == gateway.Open || state.Status == gateway.Failed {
			return nil, errors.New("xendit does not confirm the payment that its callback reports")
		}
		if state, err = sent.Data.addPayment(state); err != nil {
			return nil, err
		}
	}
	return &gateway.Notice{Reference: request.Reference, State: state}, nil
}
