package payments

import (
	"context"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// maxRequestsPerHour is for one order's link, since each is a call to a gateway.
const maxRequestsPerHour = 10

// Offer is a channel that can take an amount, and its fee for that.
type Offer struct {
	Code string
	Fee  models.Money
}

// Offers lists the active channels that can take an amount.
func (s *Service) Offers(ctx context.Context, amount models.Money) (offers []Offer, _ error) {
	settings, err := store.All[paymentChannel](store.Scoped(ctx).Where("active"))
	for _, route := range s.routes(ctx) {
		if i := slices.IndexFunc(settings, func(channel *paymentChannel) bool { return channel.Code == route.code }); i >= 0 {
			if fee := settings[i].feeOn(amount, route.Step); route.Min <= amount+fee && amount+fee <= route.Max {
				offers = append(offers, Offer{route.code, fee})
			}
		}
	}
	return offers, err
}

// IsPayable reports whether a request is open, and asks for no more than its order has due.
func IsPayable(request *models.PaymentRequest, order *models.Order, now models.Time) bool {
	return request.Status == models.PaymentPending && request.ExpiresAt > now && request.AmountReceived == 0 && request.Amount <= order.AmountDue
}

// SoleRequest leaves an order with one open request, which is in the channel: one that it has, or else a new one.
// The order needs its requests. Like CreateRequest, this runs again once the gateway has answered.
func (s *Service) SoleRequest(ctx context.Context, order *models.Order, channel, returnURL string) (sole *models.PaymentRequest, _ error) {
	if id := idempotency.Settled(ctx); id != "" {
		return stillOpen(ctx, id)
	}
	route, err := s.route(ctx, "channel", channel)
	if err != nil {
		return nil, err
	}
	now, recent := store.Now(ctx), 0
	for _, request := range slices.Backward(order.PaymentRequests) {
		if now.Since(request.CreatedAt) < time.Hour {
			recent++
		}
		if sole == nil && request.Channel == route.code && IsPayable(request, order, now) {
			sole = request
		} else if request.Status == models.PaymentPending {
			if _, err := cancel(ctx, request); err != nil {
				return nil, err
			}
		}
	}
	switch {
	case sole != nil && sole.Unsettled:
		return sole, idempotency.Intend(ctx, sole.ID)
	case sole != nil:
		return sole, nil
	case recent >= maxRequestsPerHour:
		return nil, &models.Error{
			Code: models.CodeRateLimited, Reason: "TOO_MANY_PAYMENT_TRIES", RetryAfter: 10 * time.Minute,
			Message: "this order has had too many payment requests in the last hour",
		}
	}
	return s.CreateRequest(ctx, RequestInput{Channel: route.code, OrderID: &order.ID, ReturnURL: &returnURL})
}

// stillOpen keeps a buyer from being sent to a request that ended while its gateway was being asked.
func stillOpen(ctx context.Context, id string) (*models.PaymentRequest, error) {
	request, err := RequestByID(ctx, id)
	if err == nil && request.Status != models.PaymentPending {
		return nil, closedMeanwhile(request)
	}
	return request, err
}

func closedMeanwhile(request *models.PaymentRequest) error {
	return models.Errorf(models.CodeInvalidTransition, "the payment request is now %s; read the order again", request.Status).
		Because("REQUEST_CLOSED", models.Details{"status": request.Status})
}
