package payments

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// leaseMargin covers the two commits around a call.
const leaseMargin = 5 * time.Second

func (s *Service) lease() time.Duration { return s.Timeout + leaseMargin }

// newIntent is due for a job once its own request has had its chance.
func (s *Service) newIntent(ctx context.Context) models.Intent {
	return models.Intent{Unsettled: true, NextCheckAt: new(store.Now(ctx).Add(s.lease()))}
}

// Settle finds out, or brings about, that the gateway has a payment request or a refund.
func (s *Service) Settle(ctx context.Context, intentID string) error {
	if strings.HasPrefix(intentID, requestPrefix) {
		return s.settleRequest(ctx, intentID)
	}
	return s.settleRefund(ctx, intentID)
}

// takeLease lets one caller at a time, on any replica, ask the gateway.
func takeLease[T any](ctx context.Context, row *T, intent *models.Intent, length time.Duration) error {
	if intent.BusyUntil > store.Now(ctx) {
		return &models.Error{
			Code: models.CodeIdempotencyKeyInUse, Reason: "AT_GATEWAY", RetryAfter: time.Second,
			Message: "the first call is still at the gateway; retry with the same idempotency key",
		}
	}
	store.Change(ctx, row, func() { intent.Calls, intent.BusyUntil = intent.Calls+1, store.Now(ctx).Add(length) })
	return nil
}

// unknownOutcome gives the lease up, so that a retry need not wait for it.
func unknownOutcome[T any](ctx context.Context, database *store.Store, id string, calls int, cause error) error {
	err := database.WriteAsCaller(ctx, func(ctx context.Context) error {
		store.UpdateAll[T](store.Scoped(ctx).Where("id = ? AND calls = ?", id, calls), "busy_until", 0)
		return nil
	})
	return models.Unavailable("the gateway's answer is not known yet", errors.Join(cause, err)).Because("AT_GATEWAY", nil)
}

func refused(ctx context.Context, reason string) error {
	if models.CallerFrom(ctx).Buyer { // the reason may be about the shop's account
		return models.Errorf(models.CodeGatewayRefused, "this channel cannot take the payment now; choose another").Because("CHANNEL_REFUSED", nil)
	}
	return models.Errorf(models.CodeGatewayRefused, "the gateway refused: %s", reason).Because("GATEWAY_SAID", models.Details{"text": reason})
}

// reasonOf returns nil unless the error is a definite refusal.
func reasonOf(err error) *string {
	if refusal, definite := errors.AsType[*gateway.Refusal](err); definite {
		return new(strings.ToValidUTF8(strings.ReplaceAll(refusal.Reason[:min(len(refusal.Reason), 500)], "\x00", ""), ""))
	}
	return nil
}

// lookupFailed hides a refusal, because a look-up that is refused says nothing of what was sent before.
func lookupFailed(err error) error { return errors.New("look-up: " + err.Error()) }

func (s *Service) settleRequest(ctx context.Context, id string) error {
	var request *models.PaymentRequest
	var ask *call
	var wanted bool
	err := s.Store.WriteAsCaller(ctx, func(ctx context.Context) (err error) {
		if request, err = RequestByID(ctx, id); err != nil || !request.Unsettled {
			return err
		}
		wanted = request.Status == models.PaymentPending && store.Now(ctx) < request.ExpiresAt
		if ask, err = s.prepareCall(ctx, request); err != nil {
			return err
		}
		return takeLease(ctx, request, &request.Intent, s.lease())
	})
	if err != nil || ask == nil {
		return err
	}
	state, err := s.open(ctx, ask, request.Calls > 1, wanted)
	if reason := reasonOf(err); reason != nil {
		return s.failRequest(ctx, id, reason)
	}
	if err == nil {
		err = s.Store.WriteAsCaller(ctx, func(ctx context.Context) error {
			_, err := apply(ctx, id, ask.charge.Channel, state)
			return err
		})
	}
	if err != nil {
		return unknownOutcome[models.PaymentRequest](ctx, s.Store, id, request.Calls, err)
	}
	return nil
}

func (s *Service) open(ctx context.Context, ask *call, askedBefore, wanted bool) (*gateway.State, error) {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	if askedBefore {
		state, err := ask.gateway.Lookup(ctx, ask.account, ask.charge)
		if err == nil {
			return state, nil
		}
		if !errors.Is(err, gateway.ErrNotFound) {
			return nil, lookupFailed(err)
		}
	}
	if !wanted {
		return nil, &gateway.Refusal{Reason: "the request ended before the gateway could be reached"}
	}
	return ask.gateway.Create(ctx, ask.account, ask.charge)
}

// failRequest frees the key and the externalId, unless a callback has shown that the gateway has the request after all.
func (s *Service) failRequest(ctx context.Context, id string, reason *string) error {
	var outcome error
	err := s.Store.WriteAsCaller(ctx, func(ctx context.Context) error {
		before, err := RequestByID(ctx, id)
		if err != nil || !before.Unsettled {
			return err
		}
		outcome = refused(ctx, *reason)
		if before.Status != models.PaymentPending && models.CallerFrom(ctx).Buyer { // their later choice ended it, and the channel is not at fault
			outcome = closedMeanwhile(before)
		}
		request := new(*before)
		request.Status, request.FailureReason, request.Intent = models.PaymentFailed, reason, models.Intent{Calls: before.Calls}
		idempotency.IntentRefused(ctx, id)
		return saveRequest(ctx, before, request)
	})
	if err != nil {
		return err
	}
	return outcome
}
