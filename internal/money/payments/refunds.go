package payments

import (
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// RefundInput describes a new refund.
type RefundInput struct {
	OrderID, PaymentID                  *string
	Amount                              *models.Money
	Lines                               []*models.RefundLine
	Restock                             bool
	ExternalID, Reason, ManualReference *string
}

// CreateRefund reserves the amount. A refund by hand then succeeds at once; any other is an intent, as in CreateRequest.
func (s *Service) CreateRefund(ctx context.Context, in RefundInput) (*models.Refund, error) {
	if id := idempotency.Settled(ctx); id != "" {
		return RefundByID(ctx, id)
	}
	refund, err := newRefund(ctx, in)
	if err != nil {
		return nil, err
	}
	from, err := loadSource(ctx, in)
	if err != nil {
		return nil, err
	}
	if from.order != nil {
		refund.OrderID = &from.order.ID
	}
	if refund.Amount, err = from.amountOf(in); err != nil {
		return nil, err
	}
	if err := s.choosePayment(ctx, from, refund); err != nil {
		return nil, err
	}
	if refund.ManualReference == nil {
		refund.Intent = s.newIntent(ctx)
		if err := idempotency.Intend(ctx, refund.ID); err != nil {
			return nil, err
		}
	}
	refund.ExternalKey = refund.ExternalID
	if err := audit.Create(ctx, "refund.created", refund.ID, refund); err != nil {
		return nil, err
	}
	if err := reserve(ctx, refund, +1); err != nil || refund.ManualReference == nil {
		return refund, err
	}
	return finishRefund(ctx, refund, nil)
}

// RefundQuote is what a refund would come to.
type RefundQuote struct{ Amount, Tax models.Money }

// QuoteRefund prices a refund, and leaves the choice of a payment to CreateRefund.
func QuoteRefund(ctx context.Context, in RefundInput) (*RefundQuote, error) {
	from, err := loadSource(ctx, in)
	if err != nil {
		return nil, err
	}
	amount, err := from.amountOf(in)
	if err != nil {
		return nil, err
	}
	return &RefundQuote{amount, taxIn(from.order, &models.Refund{Amount: amount, Lines: in.Lines})}, nil
}

func newRefund(ctx context.Context, in RefundInput) (refund *models.Refund, err error) {
	refund = &models.Refund{
		ID: models.NewID("rfd"), Status: models.RefundPending, Lines: append([]*models.RefundLine{}, in.Lines...), Restock: in.Restock, CreatedAt: store.Now(ctx),
	}
	if in.Restock && len(in.Lines) == 0 {
		return nil, models.Invalid("restock", "needs lines, to say which units come back")
	}
	if refund.ExternalID, err = freeExternalID(ctx, in.ExternalID, "refund", refundID); err != nil {
		return nil, err
	}
	if refund.Reason, err = input.OptionalLine("reason", in.Reason, input.MaxName); err != nil {
		return nil, err
	}
	refund.ManualReference, err = input.OptionalLine("manualReference", in.ManualReference, input.MaxName)
	return refund, err
}

// source is what a refund can be taken from.
type source struct {
	// order is nil for a payment that stands alone.
	order *models.Order
	// payments are newest first, and left is countWhatIsLeft of them.
	payments []*models.Payment
	left     map[string]models.Money
}

func loadSource(ctx context.Context, in RefundInput) (from *source, err error) {
	if in.OrderID == nil && in.PaymentID == nil {
		return nil, models.Invalid("orderId", "give an orderId or a paymentId")
	}
	from = &source{}
	orderID := in.OrderID
	if in.PaymentID != nil {
		payment, err := requirePayment(ctx, "paymentId", *in.PaymentID)
		if err != nil {
			return nil, err
		}
		if orderID != nil && (payment.OrderID == nil || *payment.OrderID != *orderID) {
			return nil, models.NotFound("paymentId", "payment of this order")
		}
		from.payments, orderID = []*models.Payment{payment}, payment.OrderID
	}
	if orderID != nil {
		if from.order, err = orders.Load(ctx, "orderId", *orderID); err != nil {
			return nil, err
		}
	}
	if in.PaymentID == nil {
		if err := store.Attach(ctx, from.order, store.With("payments")); err != nil {
			return nil, err
		}
		from.payments = from.order.Payments
		slices.Reverse(from.payments)
	}
	from.left, err = countWhatIsLeft(ctx, from.payments...)
	return from, err
}

// countWhatIsLeft returns, by id, what each payment has that no pending or paid refund has taken.
// It is negative if money was taken back after a refund had claimed it.
func countWhatIsLeft(ctx context.Context, payments ...*models.Payment) (map[string]models.Money, error) {
	var ids []string
	left := map[string]models.Money{}
	for _, payment := range payments {
		ids, left[payment.ID] = append(ids, payment.ID), counted(payment)
	}
	refunds, err := store.In[models.Refund](store.Scoped(ctx).Where("status <> ?", models.RefundFailed), "payment_id", ids)
	for _, refund := range refunds {
		left[*refund.PaymentID] -= refund.Amount
	}
	return left, err
}

func (from *source) amountOf(in RefundInput) (amount models.Money, err error) {
	if in.Lines != nil && len(in.Lines) == 0 && in.Amount == nil {
		return 0, models.Invalid("lines", "is empty, so there is nothing to refund; leave it out to refund everything").Because("NO_UNITS", nil)
	}
	var refundable models.Money
	for _, left := range from.left {
		refundable += max(0, left)
	}
	if from.order != nil {
		refundable = min(refundable, from.order.Refundable())
	}
	amount, field := refundable, "amount"
	if len(in.Lines) > 0 {
		if amount, err = valueOfLines(from.order, in.Lines); err != nil {
			return 0, err
		}
		if err := checkUnsentArePaid(from.order, in.Lines, amount); err != nil {
			return 0, err
		}
		field = "lines"
	}
	if in.Amount != nil {
		amount, field = *in.Amount, "amount"
	}
	switch {
	case refundable == 0:
		return 0, models.Invalid(field, "there is nothing left to refund").Because("NOTHING_TO_REFUND", nil)
	case amount <= 0 || amount > refundable:
		return 0, models.Invalid(field, "comes to %d minor units, and must be more than 0 and at most %d minor units", amount, refundable).
			Because("REFUND_RANGE", models.Details{"amount": amount, "mostAmount": refundable})
	}
	return amount, nil
}

// choosePayment picks the newest payment that covers the refund and, unless it was sent by hand, can be refunded by its gateway.
func (s *Service) choosePayment(ctx context.Context, from *source, refund *models.Refund) error {
	anyByGateway := false
	for _, payment := range from.payments {
		var through *route
		if payment.PaymentRequestID != nil {
			through, _ = s.route(ctx, "", *payment.Channel) // one that is gone cannot refund
		}
		byGateway := through != nil && through.Refunds && from.left[payment.ID] > 0
		anyByGateway = anyByGateway || byGateway
		switch {
		case from.left[payment.ID] < refund.Amount:
		case refund.ManualReference != nil:
			refund.PaymentID = &payment.ID
			return nil
		case byGateway:
			refund.PaymentID = &payment.ID
			return through.checkStep(refund.Amount)
		}
	}
	switch {
	case refund.ManualReference != nil:
		return nil
	case anyByGateway:
		return models.Invalid("amount", "no one payment that a gateway can refund covers it; refund each by its paymentId").
			Because("NO_PAYMENT_COVERS", nil)
	}
	return models.Invalid("manualReference", "no gateway can refund this payment; send the money by hand, and give its reference here").
		Because("REFUND_BY_HAND", nil)
}

func reserve(ctx context.Context, refund *models.Refund, sign int) error {
	return orders.ChangeIfAny(ctx, refund.OrderID, func(order *models.Order) error {
		hold(order, refund, sign)
		return nil
	})
}

// finishRefund ends a pending refund: as FAILED if there is a reason, and otherwise as SUCCEEDED.
func finishRefund(ctx context.Context, before *models.Refund, failure *string) (*models.Refund, error) {
	return finishAs(ctx, before, new(*before), failure)
}

func finishAs(ctx context.Context, before, refund *models.Refund, failure *string) (_ *models.Refund, err error) {
	refund.Unsettled, refund.NextCheckAt = false, nil
	event := models.EventRefundSucceeded
	if failure == nil {
		refund.Status, err = models.RefundSucceeded, payOut(ctx, refund)
	} else {
		event, refund.Status, refund.FailureReason, refund.ExternalKey = models.EventRefundFailed, models.RefundFailed, failure, nil
		err = reserve(ctx, refund, -1)
	}
	if err != nil {
		return nil, err
	}
	store.Update(ctx, before, refund)
	return refund, events.Record(ctx, "refund.status_changed", event, refund.ID, before, refund)
}
