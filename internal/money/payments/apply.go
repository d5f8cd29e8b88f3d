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
	if err := applyMoney(ctx, request, channel, state); err != nil {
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
	case request.Status == models.PaymentPaid, slices.ContainsFunc(request.Payments, func(payment *models.Payment) bool { return payment.Amount >= request.Total }):
		request.Status = models.PaymentReversed
	case request.Status != models.PaymentPending:
	case closedStatuses[reported] != "":
		request.Status = closedStatuses[reported]
		if reported == gateway.Failed {
			request.FailureReason = new("the gateway reports that it failed")
		}
	}
}
