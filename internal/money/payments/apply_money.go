package payments

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// applyMoney records every movement in a report that is not in the ledger yet.
func applyMoney(ctx context.Context, request *models.PaymentRequest, channel gateway.Channel, state *gateway.State) error {
	if len(state.Payments) == 0 {
		return nil
	}
	if err := store.Attach(ctx, request, store.With("payments")); err != nil {
		return err
	}
	was := standingOf(request.Payments...)
	for _, report := range state.Payments {
		payment, err := applyPayment(ctx, request, channel, report)
		if payment != nil {
			err = cmp.Or(err, applyTakebacks(ctx, request, payment, report.Reversed, state.Chargebacks))
		}
		if err != nil {
			return err
		}
	}
	is := standingOf(request.Payments...)
	if request.AmountReceived = is.received; !is.received.InRange() {
		return tooMuchPaid()
	}
	if err := rebalance(ctx, request.OrderID, was, is); err != nil {
		return err
	}
	for _, payout := range state.Payouts {
		if err := applyPayout(ctx, request, payout); err != nil {
			return err
		}
	}
	return nil
}

func paymentOf(request *models.PaymentRequest, reference string) *models.Payment {
	if i := slices.IndexFunc(request.Payments, func(payment *models.Payment) bool { return *payment.Reference == reference }); i >= 0 {
		return request.Payments[i]
	}
	return nil
}

func isRecordable(amount models.Money) bool { return amount > 0 && amount.InRange() }

// flag opens a discrepancy. The message is a sentence about the amount, which it has as %s.
func flag(ctx context.Context, request *models.PaymentRequest, kind, reference string, amount models.Money, message string) (opened bool, _ error) {
	return discrepancies.Open(ctx, request, reference, discrepancies.Discrepancy{
		Kind: kind, Amount: &amount, Message: fmt.Sprintf(message, request.Currency+" "+amount.Major(request.Currency)),
	})
}

// applyPayment returns nil for money that the ledger cannot hold.
func applyPayment(ctx context.Context, request *models.PaymentRequest, channel gateway.Channel, report gateway.Payment) (*models.Payment, error) {
	if report.Currency != request.Currency || !isRecordable(report.Amount) {
		_, err := discrepancies.Open(ctx, request, report.ID, discrepancies.Discrepancy{
			Kind:    discrepancies.WrongCurrency,
			Message: fmt.Sprintf("The gateway reports a payment of %d minor units in %.3q, which cannot be recorded in %s.", report.Amount, report.Currency, request.Currency),
		})
		return nil, err
	}
	if known := paymentOf(request, report.ID); known != nil {
		return known, nil
	}
	payment := newPayment(request, report, store.Now(ctx))
	request.Payments = append(request.Payments, payment)
	err := receive(ctx, payment)
	if err == nil && report.Amount != request.Total && !channel.AnyAmount {
		_, err = flag(ctx, request, discrepancies.WrongAmount, report.ID, report.Amount, "The gateway took %s, and the payer was asked for "+request.Total.Major(request.Currency)+".")
	}
	return payment, err
}

// newPayment takes the fee once, from the first money to arrive.
func newPayment(request *models.PaymentRequest, report gateway.Payment, now models.Time) *models.Payment {
	feeLeft := request.Fee
	for _, earlier := range request.Payments {
		if earlier.ReversedAt == nil {
			feeLeft -= earlier.Fee
		}
	}
	payment := &models.Payment{
		OrderID: request.OrderID, PaymentRequestID: &request.ID, Channel: &request.Channel, Reference: &report.ID,
		Amount: report.Amount, Fee: min(feeLeft, report.Amount), ReceivedAt: now,
	}
	// A time outside the request's life is a gateway's clock or zone gone wrong.
	if at := models.TimeOf(report.ReceivedAt); request.CreatedAt <= at && at <= now {
		payment.ReceivedAt = at
	}
	return payment
}
