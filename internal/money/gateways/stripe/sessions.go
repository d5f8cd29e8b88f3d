package stripe

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

const sessionsPath = "/v1/checkout/sessions"

// Create does not look first, as that means reading a list. Stripe keeps an idempotency key for as long as a charge can live.
func (s stripe) Create(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	params, err := s.sessionParams(charge)
	if err != nil {
		return nil, err
	}
	api := s.as(account)
	var session sdk.CheckoutSession
	err = api.call(ctx, http.MethodPost, sessionsPath, charge.Reference, params, &session)
	switch {
	case errors.Is(err, wire.ErrDuplicate):
		state, lookupErr := s.Lookup(ctx, account, charge)
		if lookupErr != nil {
			return nil, err // The first attempt may still take effect, so "not found" would not be true.
		}
		return state, nil
	case err != nil:
		return nil, err
	case replayed(session.LastResponse):
		charge.GatewayID = session.ID
		return s.Lookup(ctx, account, charge)
	}
	return api.state(ctx, &session)
}

// sessionParams depends on the charge alone, because Stripe rejects a repeat that differs.
func (s stripe) sessionParams(charge gateway.Charge) (*sdk.CheckoutSessionCreateParams, error) {
	amount, err := toStripe(charge.Amount, charge.Currency)
	if err != nil {
		return nil, err
	}
	metadata := map[string]string{referenceKey: charge.Reference}
	params := &sdk.CheckoutSessionCreateParams{
		Mode:              new("payment"),
		ClientReferenceID: &charge.Reference,
		SuccessURL:        new(asciiURL(cmp.Or(charge.ReturnURL, s.publicURL+ReturnPath))),
		Metadata:          metadata,
		PaymentIntentData: &sdk.CheckoutSessionCreatePaymentIntentDataParams{Metadata: metadata},
		// The dashboard could otherwise let the payer choose another currency.
		AdaptivePricing: &sdk.CheckoutSessionCreateAdaptivePricingParams{Enabled: new(false)},
		LineItems: []*sdk.CheckoutSessionCreateLineItemParams{{
			Quantity: new(int64(1)),
			PriceData: &sdk.CheckoutSessionCreateLineItemPriceDataParams{
				Currency:    new(strings.ToLower(charge.Currency)),
				UnitAmount:  &amount,
				ProductData: &sdk.CheckoutSessionCreateLineItemPriceDataProductDataParams{Name: new(cmp.Or(wire.Clip(charge.Payee, 250), charge.Reference))},
			},
		}},
	}
	if charge.ReturnURL != "" {
		params.CancelURL = params.SuccessURL
	}
	// An attempt in the charge's last second must still ask for Stripe's shortest life, so the session outlasts the
	// charge, and Niaga cancels it. Where that would pass the longest life, Stripe's default of the same length applies.
	if end := charge.ExpiresAt.Add(shortestLife + clockSkew); end.Before(charge.CreatedAt.Add(longestLife - clockSkew)) {
		params.ExpiresAt = new(end.Unix())
	}
	return params, nil
}

func (s stripe) Lookup(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	api := s.as(account)
	session, err := api.find(ctx, charge)
	if err != nil {
		return nil, wire.Inconclusive(err)
	}
	state, err := api.state(ctx, session)
	return state, wire.Inconclusive(err)
}

func (s stripe) Cancel(ctx context.Context, account gateway.Account, charge gateway.Charge) (err error) {
	api := s.as(account)
	charge.GatewayID, err = api.sessionID(ctx, charge)
	if errors.Is(err, gateway.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	err = api.call(ctx, http.MethodPost, sessionPath(charge.GatewayID)+"/expire", "", &sdk.CheckoutSessionExpireParams{}, &sdk.CheckoutSession{})
	if _, refused := errors.AsType[*gateway.Refusal](err); refused {
		// No error code says "too late", so the session's status has to.
		if session, findErr := api.find(ctx, charge); findErr == nil && session.Status != sdk.CheckoutSessionStatusOpen {
			return nil
		}
	}
	return err
}

func sessionPath(id string) string { return sessionsPath + "/" + url.PathEscape(id) }

// find reads a session with its payment. An id that Stripe does not know is not ErrNotFound:
// the session was made, so the key must now be another account's.
func (a api) find(ctx context.Context, charge gateway.Charge) (*sdk.CheckoutSession, error) {
	id, err := a.sessionID(ctx, charge)
	if err != nil {
		return nil, err
	}
	var session sdk.CheckoutSession
	params := &sdk.CheckoutSessionRetrieveParams{Expand: []*string{new("payment_intent.latest_charge.balance_transaction")}}
	return &session, a.call(ctx, http.MethodGet, sessionPath(id), "", params, &session)
}

// sessionID searches the sessions of the charge's lifetime if it must, since Stripe cannot filter by reference.
func (a api) sessionID(ctx context.Context, charge gateway.Charge) (string, error) {
	if charge.GatewayID != "" {
		return charge.GatewayID, nil
	}
	from := charge.CreatedAt
	if from.IsZero() {
		from = charge.ExpiresAt.Add(-longestLife)
	}
	during := &sdk.RangeQueryParams{GreaterThanOrEqual: from.Add(-clockSkew).Unix(), LesserThanOrEqual: charge.ExpiresAt.Add(clockSkew).Unix()}
	return a.search(ctx, &sdk.CheckoutSessionListParams{CreatedRange: during}, func(reference string) bool { return reference == charge.Reference })
}

func (a api) search(ctx context.Context, filter *sdk.CheckoutSessionListParams, wanted func(reference string) bool) (id string, err error) {
	found, err := list(ctx, a, sessionsPath, filter,
		func(session *sdk.CheckoutSession) string { return session.ID },
		func(session *sdk.CheckoutSession) bool { return wanted(session.Metadata[referenceKey]) })
	if err != nil {
		return "", err
	}
	if len(found) == 0 {
		return "", gateway.ErrNotFound
	}
	return found[0].ID, nil
}
