package stripe

import (
	"context"
	"errors"
	"net/http"

	sdk "github.com/stripe/stripe-go/v85"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

// ReadCallback takes only ids from an event, and the facts from a look-up. Those ids are the same
// in every API version, whereas the library's event parser accepts only its own.
func (s stripe) ReadCallback(ctx context.Context, account gateway.Account, header http.Header, body []byte) (*gateway.Notice, error) {
	secret := account.Credentials["webhookSecret"]
	if secret == "" || sdk.ValidatePayload(body, header.Get("Stripe-Signature"), secret) != nil {
		return nil, gateway.ErrNotAuthentic
	}
	notice, err := s.as(account).confirm(ctx, gjson.GetBytes(body, "data.object"))
	if errors.Is(err, gateway.ErrNotFound) {
		return nil, nil
	}
	return notice, wire.Inconclusive(err)
}

// confirm returns ErrNotFound unless the object belongs to a session that Niaga made.
func (a api) confirm(ctx context.Context, object gjson.Result) (*gateway.Notice, error) {
	id, err := a.sessionBehind(ctx, object)
	if err != nil {
		return nil, err
	}
	session, err := a.find(ctx, gateway.Charge{GatewayID: id})
	if err != nil {
		return nil, err
	}
	notice := &gateway.Notice{Reference: session.Metadata[referenceKey]}
	if notice.State, err = a.state(ctx, session); err != nil {
		return nil, err
	}
	if reference := referenceIn(object); reference != "" && object.Get("object").Str == "refund" {
		notice.RefundReferences = []string{reference}
	}
	return notice, nil
}

func (a api) sessionBehind(ctx context.Context, object gjson.Result) (id string, err error) {
	switch object.Get("object").Str {
	case "checkout.session":
		if id := object.Get("id").Str; id != "" && referenceIn(object) != "" {
			return id, nil
		}
	case "refund", "dispute", "charge":
		if intent := object.Get("payment_intent").Str; intent != "" {
			return a.search(ctx, &sdk.CheckoutSessionListParams{PaymentIntent: &intent}, func(reference string) bool { return reference != "" })
		}
	}
	return "", gateway.ErrNotFound
}

func referenceIn(object gjson.Result) string { return object.Get("metadata." + referenceKey).Str }
