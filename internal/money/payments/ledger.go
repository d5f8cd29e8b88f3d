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

// Money moves in three ways only: receive, reverse and payOut. Each appends a row, counts it and rebalances the order.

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

func receive(ctx context.Context, payment *models.Payment) error {
	payment.ID = models.NewID("pay")
	// What a real gateway has moved is recorded whatever it comes to.
	if payment.Channel == nil || inSandbox(*payment.Channel) {
		if err := totals.CheckRoomForCash(ctx, payment.Amount); err != nil {
			return err
		}
	}
	totals.CashMoved(ctx, payment.ReceivedAt, payment.Channel, totals.CashMove{Received: payment.Amount, Surcharges: payment.Fee})
	if err := audit.Create(ctx, "payment.received", payment.ID, payment); err != nil {
		return err
	}
	return changeOrder(ctx, payment.OrderID, func(order *models.Order) error {
		var ok bool
		if order.AmountPaid, ok = order.AmountPaid.Plus(payment.Amount - payment.Fee); !ok {
			return models.Invalid("amount", "takes the order's payments past the limit of %d minor units", models.MaxMoney).
				Because("AMOUNT_LIMIT", models.Details{"mostAmount": models.MaxMoney})
		}
		return nil
	})
}

func reverse(ctx context.Context, payment *models.Payment) error {
	before := new(*payment)
	payment.ReversedAt = new(store.Now(ctx))
	store.Insert(ctx, &paymentReversal{PaymentID: payment.ID, ReversedAt: *payment.ReversedAt})
	totals.CashMoved(ctx, *payment.ReversedAt, payment.Channel, totals.CashMove{Reversed: payment.Amount})
	if err := audit.Record(ctx, "payment.reversed", payment.ID, before, payment); err != nil {
		return err
	}
	return changeOrder(ctx, payment.OrderID, func(order *models.Order) error {
		order.AmountPaid -= payment.Amount - payment.Fee
		return nil
	})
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
	err := changeOrder(ctx, refund.OrderID, func(order *models.Order) error {
		payout.Credit = release(order, refund)
		if !refund.Restock {
			return nil
		}
		return fulfilment.Restock(ctx, order, refund)
	})
	if err != nil {
		return err
	}
	totals.CashMoved(ctx, payout.PaidAt, payout.Channel, totals.CashMove{Refunded: payout.Amount})
	store.Insert(ctx, payout)
	return nil
}

// changeOrder does nothing for money that belongs to no order.
func changeOrder(ctx context.Context, orderID *string, edit func(*models.Order) error) error {
	if orderID == nil {
		return nil
	}
	order, err := orders.Load(ctx, "orderId", *orderID)
	if err == nil {
		_, err = orders.Change(ctx, order, edit)
	}
	return err
}
