package payments

import (
	"context"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// ImportedMoney is the payment and the refunds of one order from a file. Its zero value has none.
type ImportedMoney struct {
	payment *models.Payment
	refunds []*models.Refund
	payouts []*refundPayout
}

// Receive counts the payment in an order that is not stored yet.
func (m *ImportedMoney) Receive(order *models.Order, amount models.Money, at models.Time, reference *string) {
	m.payment = &models.Payment{
		ID: models.NewID("pay"), OrderID: &order.ID, Amount: amount, Channel: new(totals.ImportedChannel), Reference: reference, ReceivedAt: at,
	}
	order.AmountPaid = amount
}

// PayOut counts a refund of the payment. The order must hold that much.
func (m *ImportedMoney) PayOut(order *models.Order, amount models.Money, at models.Time) {
	refund := &models.Refund{
		ID: models.NewID("rfd"), OrderID: &order.ID, PaymentID: &m.payment.ID, Amount: amount,
		Status: models.RefundSucceeded, Lines: []*models.RefundLine{}, CreatedAt: at,
	}
	hold(order, refund, +1)
	m.refunds = append(m.refunds, refund)
	m.payouts = append(m.payouts, &refundPayout{RefundID: refund.ID, Amount: amount, Credit: release(order, refund), Channel: m.payment.Channel, PaidAt: at})
}

// StoreImported puts the money of stored orders in the ledger, and sends no event.
func StoreImported(ctx context.Context, all []ImportedMoney) error {
	var received models.Money
	var moves []totals.CashMove
	for _, money := range all {
		if money.payment == nil {
			continue
		}
		received = min(received+money.payment.Amount, models.MaxMoney)
		moves = append(moves, totals.CashMove{At: money.payment.ReceivedAt, Channel: money.payment.Channel, Received: money.payment.Amount})
		for _, payout := range money.payouts {
			moves = append(moves, totals.CashMove{At: payout.PaidAt, Channel: payout.Channel, Refunded: payout.Amount})
		}
		if err := money.insert(ctx); err != nil {
			return err
		}
	}
	if err := totals.CheckRoomForCash(ctx, received); err != nil {
		return err
	}
	totals.CashMoved(ctx, moves...)
	return nil
}

func (m *ImportedMoney) insert(ctx context.Context) error {
	if err := audit.Create(ctx, "payment.imported", m.payment.ID, m.payment); err != nil {
		return err
	}
	for _, refund := range m.refunds {
		if err := audit.Create(ctx, "refund.imported", refund.ID, refund); err != nil {
			return err
		}
	}
	store.Insert(ctx, m.payouts...)
	return nil
}
