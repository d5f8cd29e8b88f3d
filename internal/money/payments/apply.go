package payments

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

var closedStatuses = map[gateway.Status]models.PaymentStatus{
	gateway.Expired: models.PaymentExpired, gateway.Cancelled: models.PaymentCancelled, gateway.Failed: models.PaymentFailed,
}

// apply is the one way that a gateway's word reaches a request, be it an answer, a look-up or a
// callback. It only ever adds facts, so repeats and stale reports change nothing.
func apply(ctx context.Context, id string, channel gateway.Channel, state *gateway.State) (*models.PaymentRequest, error) {
	before, err := store.Require[models.PaymentRequest](ctx, "", "payment request", id)
	if err != nil {
		return nil, err
	}
	request := new(*before)
	request.GatewayID = cmp.Or(request.GatewayID, state.GatewayID)
	for target, text := range map[**string]string{
		&request.VANumber: state.VANumber, &request.BillerCode: state.BillerCode, &request.QRString: state.QRString, &request.PaymentURL: state.PaymentURL,
	} {
		if *target == nil && text != "" {
			*target = &text
		}
	}
	if request.Unsettled {
		if err := opened(ctx, request); err != nil {
			return nil, err
		}
	}
	if err := applyPayments(ctx, request, channel, state.Payments); err != nil {
		return nil, err
	}
	advance(request, state.Status, store.Now(ctx))
	if request.Status != before.Status || before.Unsettled {
		request.NextCheckAt = nextCheck(request, store.Now(ctx), store.Now(ctx))
	}
	if request.Status == models.PaymentCancelled && state.Status == gateway.Open && before.Unsettled {
		request.NextCheckAt = new(store.Now(ctx)) // it was cancelled here while the gateway was making it
	}
	return request, saveRequest(ctx, before, request)
}

func opened(ctx context.Context, request *models.PaymentRequest) error {
	request.Unsettled = false
	idempotency.IntentTaken(ctx, request.ID)
	return events.Publish(ctx, models.EventRequestCreated, request.ID, request)
}

// advance lets money that arrived outrank any other status.
func advance(request *models.PaymentRequest, reported gateway.Status, now models.Time) {
	switch {
	case request.AmountReceived >= request.Total:
		request.Status, request.PaidAt = models.PaymentPaid, cmp.Or(request.PaidAt, &now)
	case request.Status == models.PaymentPaid:
		request.Status = models.PaymentReversed
	case request.Status != models.PaymentPending:
	case closedStatuses[reported] != "":
		request.Status = closedStatuses[reported]
		if reported == gateway.Failed {
			request.FailureReason = new("the gateway reports that it failed")
		}
	}
}

func checkPayments(request *models.PaymentRequest, channel gateway.Channel, reported []gateway.Payment) error {
	for _, report := range reported {
		if report.Currency != request.Currency || report.Amount <= 0 || (report.Amount != request.Total && !channel.AnyAmount) {
			return models.Invalid("", "a payment of %d in %.3q does not match the request for %d in %s", report.Amount, report.Currency, request.Total, request.Currency)
		}
	}
	return nil
}

func applyPayments(ctx context.Context, request *models.PaymentRequest, channel gateway.Channel, reported []gateway.Payment) error {
	if len(reported) == 0 {
		return nil
	}
	if err := checkPayments(request, channel, reported); err != nil {
		return err
	}
	if err := store.Attach(ctx, request, store.With("payments")); err != nil {
		return err
	}
	for _, report := range reported {
		if err := applyPayment(ctx, request, report); err != nil {
			return err
		}
	}
	return nil
}

func applyPayment(ctx context.Context, request *models.PaymentRequest, report gateway.Payment) error {
	known := slices.IndexFunc(request.Payments, func(payment *models.Payment) bool { return *payment.Reference == report.ID })
	switch {
	case known < 0 && !report.Reversed:
		payment := newPayment(request, report, store.Now(ctx))
		request.Payments = append(request.Payments, payment)
		var ok bool
		if request.AmountReceived, ok = request.AmountReceived.Plus(payment.Amount); !ok {
			return models.Invalid("amount", "takes the request's payments past the limit of %d minor units", models.MaxMoney)
		}
		return receive(ctx, payment)
	case known >= 0 && report.Reversed && request.Payments[known].ReversedAt == nil:
		request.AmountReceived -= request.Payments[known].Amount
		return reverse(ctx, request.Payments[known])
	}
	return nil
}

// newPayment takes the fee once, from the first money to arrive.
func newPayment(request *models.PaymentRequest, report gateway.Payment, now models.Time) *models.Payment {
	feeLeft := request.Fee
	for _, earlier := range request.Payments {
		if earlier.ReversedAt == nil {
			feeLeft -= earlier.Fee
		}
	}
	payment := &models.Payment{
		OrderID: request.OrderID, PaymentRequestID: &request.ID, Channel: &request.Channel, Reference: &report.ID,
		Amount: report.Amount, Fee: min(feeLeft, report.Amount), ReceivedAt: now,
	}
	// A time outside the request's life is a gateway's clock or zone gone wrong.
	if at := models.TimeOf(report.ReceivedAt); request.CreatedAt <= at && at <= now {
		payment.ReceivedAt = at
	}
	return payment
}
