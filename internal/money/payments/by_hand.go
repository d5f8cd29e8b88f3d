package payments

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/money/gateways/sandbox"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// MarkPaid records that money arrived outside a gateway, as in cash: the amount, or all that the order has due.
func MarkPaid(ctx context.Context, id string, amount *models.Money, reference *string, receivedAt *models.Time) (*models.Order, error) {
	order, err := store.Require[models.Order](ctx, "id", "order", id)
	if err != nil {
		return nil, err
	}
	payment := &models.Payment{OrderID: &order.ID}
	if payment.Reference, err = input.OptionalLine("reference", reference, input.MaxName); err != nil {
		return nil, err
	}
	if payment.ReceivedAt, err = orders.PastOrNow(ctx, "receivedAt", receivedAt); err != nil {
		return nil, err
	}
	if payment.Amount, err = partOfDue(order, amount); err != nil {
		return nil, err
	}
	if err := receiveAlone(ctx, payment); err != nil {
		return nil, err
	}
	return orders.ByID(ctx, id, nil)
}

// stuckAfter is how long a gateway has to finish a refund before a person may.
const stuckAfter = 24 * time.Hour

// ResolveRefund takes a person's word for a refund on which the gateway has gone quiet.
func ResolveRefund(ctx context.Context, id string, succeeded bool) (*models.Refund, error) {
	refund, err := store.Require[models.Refund](ctx, "id", "refund", id)
	if err != nil {
		return nil, err
	}
	if now := store.Now(ctx); refund.Status != models.RefundPending || now.Since(refund.CreatedAt) < stuckAfter || refund.BusyUntil > now {
		return nil, models.Errorf(models.CodeInvalidTransition, "only a refund that has been PENDING for a day, and is not at the gateway now, can be resolved by hand").
			Because("REFUND_NOT_STUCK", nil)
	}
	idempotency.IntentTaken(ctx, id)
	if succeeded {
		return finishRefund(ctx, refund, nil)
	}
	return finishRefund(ctx, refund, new("marked as failed by hand"))
}

func inSandbox(channel string) bool { return strings.HasPrefix(channel, sandbox.Name+"_") }

var anyAmount = gateway.Channel{AnyAmount: true}

// SandboxPay plays the payer. Each call is another payment.
func SandboxPay(ctx context.Context, id string, amount *models.Money) (*models.PaymentRequest, error) {
	request, err := store.Require[models.PaymentRequest](ctx, "paymentRequestId", "payment request", id)
	if err != nil {
		return nil, err
	}
	if !inSandbox(request.Channel) {
		return nil, models.Errorf(models.CodeInvalidChannel, "is on %s, and only a sandbox request can be paid this way", request.Channel).At("paymentRequestId")
	}
	if amount == nil {
		amount = &request.Total
	}
	if *amount <= 0 {
		return nil, models.Invalid("amount", "must be more than 0")
	}
	return apply(ctx, id, anyAmount, &gateway.State{Payments: []gateway.Payment{{ID: models.NewID("sbx"), Amount: *amount, Currency: request.Currency}}})
}

// Reverse takes back a payment that no real gateway stands behind.
func Reverse(ctx context.Context, id string) (*models.Payment, error) {
	payment, err := requirePayment(ctx, "id", id)
	switch {
	case err != nil:
		return nil, err
	case payment.ReversedAt != nil:
		return nil, models.Errorf(models.CodeInvalidTransition, "the payment was reversed already").Because("REVERSED_ALREADY", nil)
	case payment.Channel == nil:
		was := standingOf(payment)
		return payment, cmp.Or(reverse(ctx, payment), rebalance(ctx, payment.OrderID, was, standing{}))
	case !inSandbox(*payment.Channel):
		return nil, models.Errorf(models.CodeInvalidChannel, "came through %s, and only that gateway can reverse it; refund it instead", *payment.Channel).At("id")
	}
	return reportInSandbox(ctx, payment, true)
}

// SandboxChargeback plays a dispute that the shop has lost.
func SandboxChargeback(ctx context.Context, id string, amount *models.Money) (*models.Payment, error) {
	payment, err := requirePayment(ctx, "paymentId", id)
	if err != nil {
		return nil, err
	}
	if payment.Channel == nil || !inSandbox(*payment.Channel) {
		return nil, models.Errorf(models.CodeInvalidChannel, "did not come through the sandbox").At("paymentId")
	}
	taken := *cmp.Or(amount, new(kept(payment)))
	if taken <= 0 || taken > kept(payment) {
		return nil, models.Invalid("amount", "must be more than 0, and at most the %d minor units that are left of the payment", kept(payment))
	}
	return reportInSandbox(ctx, payment, false, gateway.Chargeback{ID: models.NewID("sbx"), PaymentID: *payment.Reference, Amount: taken})
}

// reportInSandbox says of a payment what a gateway would, and returns the payment as that leaves it.
func reportInSandbox(ctx context.Context, payment *models.Payment, reversed bool, chargebacks ...gateway.Chargeback) (*models.Payment, error) {
	report := gateway.Payment{ID: *payment.Reference, Amount: payment.Amount, Currency: models.CallerFrom(ctx).Tenant.Currency, Reversed: reversed}
	if _, err := apply(ctx, *payment.PaymentRequestID, anyAmount, &gateway.State{Payments: []gateway.Payment{report}, Chargebacks: chargebacks}); err != nil {
		return nil, err
	}
	return requirePayment(ctx, "", payment.ID)
}
