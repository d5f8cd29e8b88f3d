package payments

import (
	"context"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Money moves in four ways only: receive, reverse, chargeBack and payOut. Each appends a row and counts it.
// payOut also changes the order. After the others, call rebalance.

type paymentReversal struct {
	TenantID, PaymentID string
	ReversedAt          models.Time
}

type refundPayout struct {
	TenantID, RefundID string
	// Credit is the part that lowers what the order is owed.
	Amount, Credit models.Money
	Channel        *string
	PaidAt         models.Time
}

// chargeback is money that a dispute took from a payment or, if it is Reinstated, gave back.
type chargeback struct {
	TenantID, ID, PaymentID, Reference string
	Reinstated                         bool
	Amount                             models.Money
	OccurredAt                         models.Time
}

// kept is what the shop still has of a payment, before refunds.
func kept(payment *models.Payment) models.Money {
	if payment.ReversedAt != nil {
		return 0
	}
	return max(0, payment.Amount-payment.AmountChargedBack)
}

// counted is the part of that which goes toward the order.
func counted(payment *models.Payment) models.Money { return max(0, kept(payment)-payment.Fee) }

// standing is what some payments add up to.
type standing struct{ received, paid, chargedBack models.Money }

func standingOf(payments ...*models.Payment) (sum standing) {
	for _, payment := range payments {
		sum.received, sum.paid = sum.received+kept(payment), sum.paid+counted(payment)
		if payment.ReversedAt == nil {
			sum.chargedBack += payment.Amount - payment.Fee - counted(payment)
		}
	}
	return sum
}

// rebalance changes an order once for all that happened to some of its payments, so one that came and went never makes it PAID.
func rebalance(ctx context.Context, orderID *string, was, is standing) error {
	if was == is {
		return nil
	}
	return orders.ChangeIfAny(ctx, orderID, func(order *models.Order) error {
		order.AmountChargedBack += is.chargedBack - was.chargedBack
		if order.AmountPaid += is.paid - was.paid; !order.AmountPaid.InRange() {
			return tooMuchPaid()
		}
		return nil
	})
}

func tooMuchPaid() error {
	return models.Invalid("amount", "takes the payments past the limit of %d minor units", models.MaxMoney).
		Because("AMOUNT_LIMIT", models.Details{"mostAmount": models.MaxMoney})
}

func receive(ctx context.Context, payment *models.Payment) (err error) {
	payment.ID = models.NewID("pay")
	// What a real gateway has moved is recorded whatever it comes to.
	if payment.Channel == nil || inSandbox(*payment.Channel) {
		if err := totals.CheckRoomForCash(ctx, payment.Amount); err != nil {
			return err
		}
	}
	if payment.ReceivedAt, err = totals.Booking(ctx, payment.ReceivedAt); err != nil {
		return err
	}
	totals.CashMoved(ctx, totals.CashMove{At: payment.ReceivedAt, Channel: payment.Channel, Received: payment.Amount, Surcharges: payment.Fee})
	return audit.Create(ctx, "payment.received", payment.ID, payment)
}

// receiveAlone is for a payment that answers no request.
func receiveAlone(ctx context.Context, payment *models.Payment) error {
	if err := receive(ctx, payment); err != nil {
		return err
	}
	return rebalance(ctx, payment.OrderID, standing{}, standingOf(payment))
}

func reverse(ctx context.Context, payment *models.Payment) error {
	before := new(*payment)
	payment.ReversedAt = new(store.Now(ctx))
	store.Insert(ctx, &paymentReversal{PaymentID: payment.ID, ReversedAt: *payment.ReversedAt})
	totals.CashMoved(ctx, totals.CashMove{At: *payment.ReversedAt, Channel: payment.Channel, Reversed: payment.Amount})
	return audit.Record(ctx, "payment.reversed", payment.ID, before, payment)
}

func chargeBack(ctx context.Context, payment *models.Payment, row chargeback) error {
	row.ID, row.PaymentID, row.OccurredAt = models.NewID("cbk"), payment.ID, store.Now(ctx)
	store.Insert(ctx, &row)
	before, action, taken := new(*payment), "payment.charged_back", row.Amount
	if row.Reinstated {
		action, taken = "payment.reinstated", -taken
	}
	payment.AmountChargedBack += taken
	totals.CashMoved(ctx, totals.CashMove{At: row.OccurredAt, Channel: payment.Channel, Reversed: taken})
	return audit.Record(ctx, action, payment.ID, before, payment)
}

// payOut turns a refund's reservation into money that left.
func payOut(ctx context.Context, refund *models.Refund) error {
	payout := &refundPayout{RefundID: refund.ID, Amount: refund.Amount, PaidAt: store.Now(ctx)}
	if refund.PaymentID != nil {
		payment, err := store.Require[models.Payment](ctx, "", "payment", *refund.PaymentID)
		if err != nil {
			return err
		}
		payout.Channel = payment.Channel
	}
	err := orders.ChangeIfAny(ctx, refund.OrderID, func(order *models.Order) error {
		payout.Credit = release(order, refund)
		if !refund.Restock {
			return nil
		}
		return fulfilment.Restock(ctx, order, refund)
	})
	if err != nil {
		return err
	}
	totals.CashMoved(ctx, totals.CashMove{At: payout.PaidAt, Channel: payout.Channel, Refunded: payout.Amount})
	store.Insert(ctx, payout)
	return nil
}
