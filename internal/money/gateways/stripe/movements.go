package stripe

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/wire"
)

var _ gateway.Lister = stripe{}

// Types of balance transaction. One that is in neither list is reported as it is, so that it gets noticed.
var (
	feeTypes      = strings.Fields("stripe_fee stripe_fx_fee tax_fee")
	transferTypes = strings.Fields(`payout payout_cancel payout_failure payout_minimum_balance_hold payout_minimum_balance_release
		topup topup_reversal inbound_transfer inbound_transfer_reversal balance_transfer_inbound balance_transfer_outbound
		transfer transfer_cancel transfer_failure transfer_refund connect_collection_transfer
		reserve_hold reserve_release reserve_transaction reserved_funds payment_network_reserve_hold payment_network_reserve_release
		advance advance_funding currency_conversion tax_fund`)
)

// ListMovements lists balance transactions, newest first. The cursor is the id of the last one read.
func (s stripe) ListMovements(ctx context.Context, account gateway.Account, from, until time.Time, cursor string) (movements []gateway.Movement, next string, err error) {
	params := &sdk.BalanceTransactionListParams{
		CreatedRange: &sdk.RangeQueryParams{GreaterThanOrEqual: secondsRoundedUp(from), LesserThan: secondsRoundedUp(until)},
		Expand:       []*string{new("data.source")},
	}
	if cursor != "" {
		params.StartingAfter = &cursor
	}
	page, more, err := listPage[sdk.BalanceTransaction](ctx, s.as(account), "/v1/balance_transactions", params)
	if err != nil {
		return nil, "", err
	}
	for _, transaction := range page {
		movement, err := movementOf(&transaction)
		if err != nil {
			return nil, "", err
		}
		if movement.Amount != 0 || movement.Fee != 0 {
			movements = append(movements, movement)
		}
	}
	if more {
		next = page[len(page)-1].ID
	}
	return movements, next, nil
}

// secondsRoundedUp keeps a line, whose time is a whole second, on its own side of a period's edge.
func secondsRoundedUp(edge time.Time) int64 { return edge.Add(time.Second - 1).Unix() }

func movementOf(transaction *sdk.BalanceTransaction) (movement gateway.Movement, err error) {
	movement = gateway.Movement{
		ID: transaction.ID, At: time.Unix(transaction.Created, 0), References: referencesOf(transaction.Source),
		Description: cmp.Or(transaction.Description, string(transaction.Type)),
		Currency:    strings.ToUpper(string(transaction.Currency)),
		Transfer:    slices.Contains(transferTypes, string(transaction.Type)),
	}
	amount, fee := amountAndFee(transaction)
	if movement.Amount, err = signedFromStripe(amount, transaction.Currency); err != nil {
		return movement, err
	}
	movement.Fee, err = signedFromStripe(fee, transaction.Currency)
	return movement, err
}

// amountAndFee ignores the transaction's own status, where "pending" only means that the money cannot be paid out yet.
func amountAndFee(transaction *sdk.BalanceTransaction) (amount, fee int64) {
	// Stripe credits a bank debit when it starts, and takes that back if it fails. Only the fees of a failed one are real.
	var charge sdk.ChargeStatus
	if source := transaction.Source; source != nil && source.Charge != nil {
		charge = source.Charge.Status
	}
	switch {
	case charge == sdk.ChargeStatusPending:
		return 0, 0
	case charge == sdk.ChargeStatusFailed, transaction.Type == sdk.BalanceTransactionTypePaymentFailureRefund:
		return 0, transaction.Fee
	case slices.Contains(feeTypes, string(transaction.Type)):
		return 0, transaction.Fee - transaction.Amount
	}
	return transaction.Amount, transaction.Fee
}

func referencesOf(source *sdk.BalanceTransactionSource) []string {
	var (
		metadata map[string]string
		payment  *sdk.PaymentIntent
	)
	switch {
	case source == nil:
		return nil
	case source.Charge != nil: // It has a copy of its payment's metadata.
		metadata, payment = source.Charge.Metadata, source.Charge.PaymentIntent
	case source.Refund != nil:
		metadata, payment = source.Refund.Metadata, source.Refund.PaymentIntent
	case source.Dispute != nil:
		payment = source.Dispute.PaymentIntent
	}
	return wire.References(metadata[referenceKey], source.ID, cmp.Or(payment, &sdk.PaymentIntent{}).ID)
}
