package payments

import (
	"context"
	"errors"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// refundCall is all that is needed to ask a gateway about one refund.
type refundCall struct {
	*call
	refund  gateway.Refund
	payment *models.Payment
}

func (s *Service) prepareRefundCall(ctx context.Context, refund *models.Refund) (*refundCall, error) {
	payment, err := requirePayment(ctx, "", *refund.PaymentID)
	if err != nil {
		return nil, err
	}
	request, err := RequestByID(ctx, *payment.PaymentRequestID)
	if err != nil {
		return nil, err
	}
	ask, err := s.prepareCall(ctx, request)
	if err != nil {
		return nil, err
	}
	asked := gateway.Refund{Reference: refund.ID, Charge: ask.charge, PaymentID: *payment.Reference, Amount: refund.Amount, Reason: input.OrZero(refund.Reason)}
	return &refundCall{ask, asked, payment}, nil
}

func (s *Service) settleRefund(ctx context.Context, id string) error {
	var refund *models.Refund
	var ask *refundCall
	var left map[string]models.Money
	err := s.Store.WriteAsCaller(ctx, func(ctx context.Context) (err error) {
		if refund, err = RefundByID(ctx, id); err != nil || !refund.Unsettled {
			return err
		}
		if ask, err = s.prepareRefundCall(ctx, refund); err != nil {
			return err
		}
		if left, err = countWhatIsLeft(ctx, ask.payment); err != nil {
			return err
		}
		return takeLease(ctx, refund, &refund.Intent, s.lease())
	})
	if err != nil || ask == nil {
		return err
	}
	// This refund is among those counted. A chargeback may have taken its money since it was made.
	covered := left[ask.payment.ID] >= 0
	status, err := s.sendRefund(ctx, ask, refund.Calls > 1, covered)
	reason := reasonOf(err)
	if err != nil && reason == nil {
		return unknownOutcome[models.Refund](ctx, s.Store, id, refund.Calls, err)
	}
	if refund, err = s.applyRefund(ctx, ask, status, reason); err == nil && refund.Status == models.RefundFailed {
		return refused(ctx, *refund.FailureReason)
	}
	return err
}

func (s *Service) sendRefund(ctx context.Context, ask *refundCall, askedBefore, covered bool) (gateway.RefundStatus, error) {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	if askedBefore {
		status, err := ask.gateway.LookupRefund(ctx, ask.account, ask.refund)
		if err == nil {
			return status, nil
		}
		if !errors.Is(err, gateway.ErrNotFound) {
			return "", lookupFailed(err)
		}
	}
	if !covered {
		return "", &gateway.Refusal{Reason: "the payment was taken back before the refund could be sent"}
	}
	return ask.gateway.Refund(ctx, ask.account, ask.refund)
}

// applyRefund records the gateway's word on a refund. One that has succeeded stays so.
func (s *Service) applyRefund(ctx context.Context, ask *refundCall, status gateway.RefundStatus, refusal *string) (refund *models.Refund, err error) {
	id := ask.refund.Reference
	if status == gateway.RefundFailed {
		refusal = new("the gateway reports that the refund failed")
	}
	err = s.Store.WriteAsCaller(ctx, func(ctx context.Context) (err error) {
		if refund, err = RefundByID(ctx, id); err != nil {
			return err
		}
		if status == gateway.RefundSucceeded && refusal == nil {
			request, err := RequestByID(ctx, ask.charge.Reference)
			if err == nil {
				refund, err = paidOut(ctx, request, refund)
			}
			return err
		}
		if refund.Status != models.RefundPending {
			return nil
		}
		switch {
		case refund.Unsettled && refusal != nil:
			idempotency.IntentRefused(ctx, id)
		case refund.Unsettled:
			idempotency.IntentTaken(ctx, id)
		}
		if refusal == nil {
			store.Change(ctx, refund, func() { refund.Unsettled = false })
			return nil
		}
		refund, err = finishRefund(ctx, refund, refusal)
		return err
	})
	return refund, err
}

// checkRefund asks how far a refund has come. It never sends one.
func (s *Service) checkRefund(ctx context.Context, id string) error {
	var ask *refundCall
	err := s.Store.ReadAsCaller(ctx, func(ctx context.Context) error {
		refund, err := RefundByID(ctx, id)
		if refund != nil && refund.Status != models.RefundSucceeded && refund.ManualReference == nil {
			ask, err = s.prepareRefundCall(ctx, refund)
		}
		return err
	})
	if err != nil || ask == nil {
		return err
	}
	calling, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	status, err := ask.gateway.LookupRefund(calling, ask.account, ask.refund)
	if err != nil {
		return gatewayUnavailable(err)
	}
	_, err = s.applyRefund(ctx, ask, status, nil)
	return err
}
