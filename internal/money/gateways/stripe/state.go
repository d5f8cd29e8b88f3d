package stripe

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"github.com/niaga-api/niaga/gateway"
)

// state tells all that has happened to a session, so that the order of events does not matter.
func (a api) state(ctx context.Context, session *sdk.CheckoutSession) (*gateway.State, error) {
	if session.ID == "" {
		return nil, errors.New("stripe's answer is not a session")
	}
	state := &gateway.State{GatewayID: session.ID, Status: statusOf(session), PaymentURL: session.URL}
	if state.Status != gateway.Closed {
		return state, nil
	}
	payment, err := paymentOf(session)
	if err != nil {
		return nil, err
	}
	state.Payments = []gateway.Payment{payment}
	if state.Payouts, err = a.payouts(ctx, payment); err != nil {
		return nil, err
	}
	if state.Chargebacks, err = a.chargebacks(ctx, payment); err != nil {
		return nil, err
	}
	return state, nil
}

// A bank debit completes its session days before it succeeds or fails, and is open until then.
func statusOf(session *sdk.CheckoutSession) gateway.Status {
	intent := session.PaymentIntent
	switch {
	case session.PaymentStatus == sdk.CheckoutSessionPaymentStatusPaid:
		return gateway.Closed
	case session.Status == sdk.CheckoutSessionStatusExpired:
		return gateway.Expired
	case session.Status == sdk.CheckoutSessionStatusComplete && intent != nil &&
		(intent.Status == sdk.PaymentIntentStatusRequiresPaymentMethod || intent.Status == sdk.PaymentIntentStatusCanceled):
		return gateway.Failed
	}
	return gateway.Open
}

func paymentOf(session *sdk.CheckoutSession) (payment gateway.Payment, err error) {
	intent := session.PaymentIntent
	if intent == nil || intent.ID == "" {
		return payment, errors.New("stripe reported a paid session without its payment")
	}
	payment = gateway.Payment{ID: intent.ID, Currency: strings.ToUpper(string(session.Currency))}
	// The balance transaction dates the money. It may appear a moment after the payment, and "now" is right then.
	if charge := intent.LatestCharge; charge != nil && charge.BalanceTransaction != nil && charge.BalanceTransaction.Created > 0 {
		payment.ReceivedAt = time.Unix(charge.BalanceTransaction.Created, 0)
	}
	payment.Amount, err = fromStripe(session.AmountTotal, session.Currency, payment.Currency)
	return payment, err
}

// chargebacks goes by a dispute's balance transactions and not by its status: an inquiry moves no money,
// and a dispute can be won before the money is back.
func (a api) chargebacks(ctx context.Context, payment gateway.Payment) (chargebacks []gateway.Chargeback, err error) {
	withdrawal := func(moved *sdk.BalanceTransaction) bool { return moved != nil && moved.Amount < 0 }
	reinstatement := func(moved *sdk.BalanceTransaction) bool { return moved != nil && moved.Amount > 0 }
	disputes, err := list(ctx, a, "/v1/disputes", &sdk.DisputeListParams{PaymentIntent: &payment.ID},
		func(dispute *sdk.Dispute) string { return dispute.ID },
		func(dispute *sdk.Dispute) bool { return slices.ContainsFunc(dispute.BalanceTransactions, withdrawal) })
	for _, dispute := range slices.Backward(disputes) {
		amount, err := fromStripe(dispute.Amount, dispute.Currency, payment.Currency)
		if err != nil {
			return nil, err
		}
		chargebacks = append(chargebacks, gateway.Chargeback{
			ID: dispute.ID, PaymentID: payment.ID, Amount: amount, Reinstated: slices.ContainsFunc(dispute.BalanceTransactions, reinstatement),
		})
	}
	return chargebacks, err
}
