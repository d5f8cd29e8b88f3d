package payments

import (
	"context"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	requestPrefix = "prq"
	defaultLife   = 24 * time.Hour
)

// RequestInput describes a new payment request.
type RequestInput struct {
	Channel                        string
	OrderID, ExternalID, ReturnURL *string
	Amount                         *models.Money
	ExpiresAt                      *models.Time
}

// CreateRequest checks all that it can and commits an intent. Settle then calls the gateway,
// and this runs a second time to return the outcome.
func (s *Service) CreateRequest(ctx context.Context, in RequestInput) (*models.PaymentRequest, error) {
	if id := idempotency.Settled(ctx); id != "" {
		return RequestByID(ctx, id)
	}
	request, err := s.newRequest(ctx, in)
	if err != nil {
		return nil, err
	}
	if err := idempotency.Intend(ctx, request.ID); err != nil {
		return nil, err
	}
	return request, audit.Create(ctx, "payment_request.created", request.ID, request)
}

func (s *Service) newRequest(ctx context.Context, in RequestInput) (request *models.PaymentRequest, err error) {
	request = &models.PaymentRequest{
		ID: models.NewID(requestPrefix), OrderID: in.OrderID, Status: models.PaymentPending,
		Currency: models.CallerFrom(ctx).Tenant.Currency, CreatedAt: store.Now(ctx), Intent: s.newIntent(ctx),
	}
	if request.ExternalID, err = freeExternalID(ctx, in.ExternalID, "payment request", requestID); err != nil {
		return nil, err
	}
	request.ExternalKey = request.ExternalID
	route, err := s.route(ctx, "channel", in.Channel)
	if err != nil {
		return nil, err
	}
	settings, err := settingsOf(ctx, route)
	if err != nil {
		return nil, err
	}
	if !settings.Active {
		return nil, models.Errorf(models.CodeInvalidChannel, "%s is not active; an owner can turn it on with paymentChannelConfigure", route.code).
			Because("CHANNEL_OFF", models.Details{"channel": route.code}).At("channel")
	}
	request.Channel, request.PaymentMethod = route.code, route.Method
	var order *models.Order
	if in.OrderID != nil {
		if order, err = store.Require[models.Order](ctx, "orderId", "order", *in.OrderID); err != nil {
			return nil, err
		}
	}
	if request.Amount, err = amountAsked(order, in.Amount); err != nil {
		return nil, err
	}
	if request.ReturnURL, err = returnURL(in.ReturnURL); err != nil {
		return nil, err
	}
	request.Fee = settings.feeOn(request.Amount, route.Step)
	request.Total = request.Amount + request.Fee
	if request.Total < route.Min || request.Total > min(route.Max, models.MaxMoney) {
		return nil, models.Invalid("amount", "comes to %d minor units with its fee, and %s takes from %d minor units to %d minor units", request.Total, route.code, route.Min, route.Max).
			Because("CHANNEL_RANGE", models.Details{"amount": request.Total, "channel": route.code, "leastAmount": route.Min, "mostAmount": route.Max})
	}
	request.ExpiresAt, err = expiry(store.Now(ctx), route, order, in.ExpiresAt)
	return request, err
}

func returnURL(given *string) (*string, error) {
	if strings.TrimSpace(input.OrZero(given)) == "" {
		return nil, nil
	}
	text, _, err := input.WebURL("returnUrl", *given, models.Invalid("returnUrl", "must be an http or https URL"))
	return &text, err
}

// freeExternalID cleans the caller's own id, and refuses one that is reserved.
func freeExternalID[T any](ctx context.Context, given *string, noun string, idOf func(*T) string) (*string, error) {
	externalID, err := input.OptionalLine("externalId", given, input.MaxName)
	if externalID == nil {
		return nil, err
	}
	holder, err := byExternalID[T](ctx, *externalID)
	if holder != nil {
		return nil, models.AlreadyExists("externalId", idOf(holder), "%s %s already has this externalId", noun, idOf(holder))
	}
	return externalID, err
}

func byExternalID[T any](ctx context.Context, externalID string) (*T, error) {
	return store.By[T](ctx, "external_key", strings.TrimSpace(externalID))
}

func amountAsked(order *models.Order, given *models.Money) (models.Money, error) {
	switch {
	case given != nil && *given <= 0:
		return 0, models.Invalid("amount", "must be more than 0")
	case order == nil && given == nil:
		return 0, models.Invalid("amount", "give an amount or an orderId")
	case order == nil:
		return *given, nil
	case order.AmountDue == 0:
		return 0, NothingDue(order).At("orderId")
	}
	return partOfDue(order, given)
}

// partOfDue is the given amount, or all that is due. An order that is past PAID can have money due as well.
func partOfDue(order *models.Order, given *models.Money) (models.Money, error) {
	switch {
	case order.AmountDue == 0:
		return 0, NothingDue(order)
	case given == nil:
		return order.AmountDue, nil
	case *given <= 0 || *given > order.AmountDue:
		return 0, models.Invalid("amount", "must be more than 0, and at most the %d minor units that the order has due", order.AmountDue).
			Because("DUE_RANGE", models.Details{"mostAmount": order.AmountDue})
	}
	return *given, nil
}

// NothingDue refuses to take money for an order.
func NothingDue(order *models.Order) *models.Error {
	return models.Errorf(models.CodeInvalidTransition, "order %d is %s and has nothing due", order.Number, order.Status).
		Because("NOTHING_DUE", models.Details{"number": order.Number})
}

func (r *route) checkStep(amount models.Money) error {
	if amount%r.Step != 0 {
		return models.Invalid("amount", "is %d minor units, and %s takes only multiples of %d minor units", amount, r.code, r.Step).
			Because("CHANNEL_STEP", models.Details{"amount": amount, "channel": r.code, "stepAmount": r.Step})
	}
	return nil
}

func expiry(now models.Time, route *route, order *models.Order, given *models.Time) (models.Time, error) {
	if given != nil {
		if *given <= now || *given > now.Add(route.MaxLife) {
			return 0, models.Invalid("expiresAt", "must be in the future, and within %.0f hours on %s", route.MaxLife.Hours(), route.code)
		}
		return *given, nil
	}
	usual := now.Add(min(defaultLife, route.MaxLife)).WholeSeconds()
	if order != nil && order.ExpiresAt != nil && *order.ExpiresAt > now {
		return min(usual, *order.ExpiresAt), nil
	}
	return usual, nil
}

// CancelRequest ends a request here. A job tells the gateway.
func CancelRequest(ctx context.Context, id string) (*models.PaymentRequest, error) {
	request, err := store.Require[models.PaymentRequest](ctx, "id", "payment request", id)
	if err != nil {
		return nil, err
	}
	if request.Status != models.PaymentPending {
		return nil, models.Errorf(models.CodeInvalidTransition, "the payment request is %s and cannot be cancelled", request.Status).
			Because("REQUEST_CLOSED", models.Details{"status": request.Status})
	}
	return cancel(ctx, request)
}

func cancel(ctx context.Context, before *models.PaymentRequest) (*models.PaymentRequest, error) {
	request := new(*before)
	request.Status, request.NextCheckAt = models.PaymentCancelled, new(store.Now(ctx))
	return request, saveRequest(ctx, before, request)
}

var eventsByStatus = map[models.PaymentStatus]string{
	models.PaymentPaid:      models.EventRequestPaid,
	models.PaymentExpired:   models.EventRequestExpired,
	models.PaymentCancelled: models.EventRequestCancelled,
	models.PaymentFailed:    models.EventRequestFailed,
	models.PaymentReversed:  models.EventRequestReversed,
}

// saveRequest writes a change with its audit entry and, if money or the status moved, one event.
func saveRequest(ctx context.Context, before, request *models.PaymentRequest) error {
	action, event := "payment_request.updated", ""
	if request.Status != before.Status {
		action, event, request.ClosedAt = "payment_request.status_changed", eventsByStatus[request.Status], new(store.Now(ctx))
	}
	switch {
	case request.AmountReceived < before.AmountReceived:
		event = models.EventRequestReversed
	case request.AmountReceived > before.AmountReceived && request.Status == models.PaymentPaid:
		event = models.EventRequestPaid
	case request.AmountReceived > before.AmountReceived:
		event = models.EventRequestUnderpaid
	}
	store.Update(ctx, before, request)
	return events.Record(ctx, action, event, request.ID, before, request)
}
