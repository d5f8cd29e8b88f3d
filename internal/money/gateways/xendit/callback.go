package xendit

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

var errNotAnEvent = fmt.Errorf("%w: its body is not a Xendit event", gateway.ErrNotAuthentic)

// ReadCallback takes from an event only which request it is about, and asks Xendit for the rest:
// the token does not sign the body, and payment_method.expired also follows a payment.
func (x xendit) ReadCallback(ctx context.Context, account gateway.Account, header http.Header, body []byte) (*gateway.Notice, error) {
	token := account.Credentials["callbackToken"]
	if token == "" || subtle.ConstantTimeCompare([]byte(header.Get("X-Callback-Token")), []byte(token)) != 1 {
		return nil, gateway.ErrNotAuthentic
	}
	notice, err := x.readEvent(ctx, account, body)
	if errors.Is(err, gateway.ErrNotFound) {
		return nil, nil
	}
	return notice, wire.Inconclusive(err)
}

func (x xendit) readEvent(ctx context.Context, account gateway.Account, body []byte) (*gateway.Notice, error) {
	var sent struct {
		Event string `json:"event"`
		Data  record `json:"data"`
	}
	if json.Unmarshal(body, &sent) != nil {
		return nil, errNotAnEvent
	}
	switch sent.Event {
	case "refund.succeeded", "refund.failed":
		return x.readRefund(ctx, account, sent.Data)
	case "dispute.lost":
		return x.readDispute(ctx, account, body)
	case "payment.succeeded", "payment.capture": // The second is the name in v3's webhooks.
		notice, err := x.notice(ctx, account, sent.Data)
		if err == nil && len(notice.State.Payments) == 0 {
			return nil, errors.New("xendit does not confirm the payment that its callback reports")
		}
		return notice, err
	case "payment.failed", "payment.failure", "payment_method.failed", "payment_method.expired", "payment_request.expiry":
		return x.notice(ctx, account, sent.Data)
	}
	return nil, nil
}

func (x xendit) notice(ctx context.Context, account gateway.Account, about record, told ...dispute) (*gateway.Notice, error) {
	if about.RequestID == "" && about.Reference == "" {
		return nil, gateway.ErrNotFound
	}
	request, err := x.find(ctx, account, gateway.Charge{GatewayID: about.RequestID, Reference: about.Reference})
	if err != nil {
		return nil, err
	}
	state, err := x.state(ctx, account, request, told...)
	if err != nil {
		return nil, err
	}
	return &gateway.Notice{Reference: request.Reference, State: state}, nil
}

// readRefund also reports the refund's charge, since Niaga knows nothing of a refund that was made in the dashboard.
func (x xendit) readRefund(ctx context.Context, account gateway.Account, refund record) (*gateway.Notice, error) {
	if refund.RequestID == "" && refund.ID != "" {
		if err := x.call(ctx, account, http.MethodGet, "/refunds/"+url.PathEscape(refund.ID), "", nil, &refund); err != nil {
			return nil, err
		}
	}
	notice, err := x.notice(ctx, account, record{RequestID: refund.RequestID})
	if errors.Is(err, gateway.ErrNotFound) {
		notice = &gateway.Notice{}
	} else if err != nil {
		return nil, err
	}
	notice.RefundReferences = []string{refund.Reference}
	return notice, nil
}

// readDispute reads the one event whose fields are not under "data".
func (x xendit) readDispute(ctx context.Context, account gateway.Account, body []byte) (*gateway.Notice, error) {
	var lost dispute
	if json.Unmarshal(body, &lost) != nil {
		return nil, errNotAnEvent
	}
	notice, err := x.notice(ctx, account, record{Reference: lost.Reference}, lost)
	if err == nil && !slices.ContainsFunc(notice.State.Chargebacks, func(listed gateway.Chargeback) bool { return listed.ID == lost.ID }) {
		return nil, errors.New("xendit does not confirm the lost dispute that its callback reports")
	}
	return notice, err
}
