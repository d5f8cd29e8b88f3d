package payments

import (
	"context"
	"slices"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// applyPayout records a refund that the gateway has paid, whoever asked for it.
func applyPayout(ctx context.Context, request *models.PaymentRequest, payout gateway.Payout) error {
	payment := paymentOf(request, payout.PaymentID)
	if payment == nil || !isRecordable(payout.Amount) {
		return nil
	}
	refunds, err := store.Fetch[models.Refund](ctx, "payment_id", []string{payment.ID}, nil)()
	if err != nil {
		return err
	}
	known := slices.IndexFunc(refunds, func(refund *models.Refund) bool {
		return refund.ID == payout.Reference || (refund.GatewayID != nil && *refund.GatewayID == payout.ID)
	})
	switch {
	case known < 0 && payout.Returned:
		return nil
	case known < 0:
		return recordOutsideRefund(ctx, request, payment, payout)
	case payout.Returned:
		return recordReturned(ctx, request, refunds[known])
	}
	_, err = paidOut(ctx, request, refunds[known])
	return err
}

func recordOutsideRefund(ctx context.Context, request *models.PaymentRequest, payment *models.Payment, payout gateway.Payout) error {
	refund := &models.Refund{
		ID: models.NewID("rfd"), Status: models.RefundPending, OrderID: payment.OrderID, PaymentID: &payment.ID, Amount: payout.Amount,
		GatewayID: &payout.ID, Lines: []*models.RefundLine{}, CreatedAt: store.Now(ctx),
	}
	if err := audit.Create(ctx, "refund.created", refund.ID, refund); err != nil {
		return err
	}
	_, err := payOutUnreserved(ctx, refund, refund)
	if err == nil {
		_, err = flag(ctx, request, discrepancies.OutsideRefund, payout.ID, payout.Amount, "A refund of %s was made at the gateway, and not through Niaga.")
	}
	return err
}

// paidOut takes the gateway's word that a refund has been paid, in whatever status it is here.
func paidOut(ctx context.Context, request *models.PaymentRequest, refund *models.Refund) (*models.Refund, error) {
	switch refund.Status {
	case models.RefundSucceeded:
		return refund, nil
	case models.RefundPending:
		if refund.Unsettled {
			idempotency.IntentTaken(ctx, refund.ID)
		}
		return finishRefund(ctx, refund, nil)
	}
	if _, err := flag(ctx, request, discrepancies.FailedRefundPaid, refund.ID, refund.Amount, "The gateway paid out a refund of %s that was recorded as failed."); err != nil {
		return nil, err
	}
	// Its units were let go when it failed, and may have been sent or refunded since. So only its money counts.
	revived := new(*refund)
	revived.Lines, revived.Restock, revived.FailureReason = []*models.RefundLine{}, false, nil
	return payOutUnreserved(ctx, refund, revived)
}

func payOutUnreserved(ctx context.Context, stored, refund *models.Refund) (*models.Refund, error) {
	if err := reserve(ctx, refund, +1); err != nil {
		return nil, err
	}
	return finishAs(ctx, stored, new(*refund), nil)
}

// recordReturned books a refund that came back as a payment, so that the order has it to refund again.
func recordReturned(ctx context.Context, request *models.PaymentRequest, refund *models.Refund) error {
	if refund.Status != models.RefundSucceeded {
		return nil
	}
	opened, err := flag(ctx, request, discrepancies.RefundReturned, refund.ID, refund.Amount, "A refund of %s did not reach the payer, and came back to the shop.")
	if !opened || err != nil {
		return err
	}
	return receiveAlone(ctx, &models.Payment{OrderID: refund.OrderID, Channel: &request.Channel, Reference: &refund.ID, Amount: refund.Amount, ReceivedAt: store.Now(ctx)})
}
