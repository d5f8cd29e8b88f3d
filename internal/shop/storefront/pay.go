package storefront

import (
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

// Channel is a way to pay what an order has due.
type Channel struct {
	Code, Name string
	Fee        models.Money
}

// PaymentInstructions is a payment request, as its payer sees it.
type PaymentInstructions struct {
	ID, Channel, ChannelName                   string
	Fee, Total                                 models.Money
	VANumber, BillerCode, QRString, PaymentURL *string
	ExpiresAt                                  models.Time
}

func instructionsOf(ctx context.Context, request *models.PaymentRequest) *PaymentInstructions {
	return &PaymentInstructions{
		ID: request.ID, Channel: request.Channel, ChannelName: channelName(ctx, request.Channel), Fee: request.Fee, Total: request.Total,
		VANumber: request.VANumber, BillerCode: request.BillerCode, QRString: request.QRString, PaymentURL: request.PaymentURL, ExpiresAt: request.ExpiresAt,
	}
}

// channelName reads a code, which is the gateway, the method and perhaps a bank.
func channelName(ctx context.Context, code string) string {
	gateway, rest, _ := strings.Cut(code, "_")
	method, bank, _ := strings.Cut(rest, "_")
	if bank = strings.ToUpper(bank); len(bank) > 4 { // a word such as Mandiri, and no abbreviation
		bank = bank[:1] + strings.ToLower(bank[1:])
	}
	switch {
	case method == "va":
		return strings.TrimSpace("Virtual Account " + bank)
	case method == "qris":
		return "QRIS"
	case method != "hosted" && method != "snap" && method != "checkout":
		return strings.TrimSpace(strings.Join([]string{gateway, method, bank}, " "))
	case strings.HasPrefix(models.CallerFrom(ctx).Tenant.Locale, "id"):
		return "Kartu atau dompet digital"
	}
	return "Card or e-wallet"
}

func orderToPay(ctx context.Context, token string) (*models.Order, error) {
	order, err := orders.ByToken(ctx, token, "paymentRequests")
	switch {
	case err != nil:
		return nil, err
	case order == nil:
		return nil, models.NotFound("token", "order")
	case order.AmountDue == 0 && idempotency.Settled(ctx) == "":
		return nil, payments.NothingDue(order).At("token")
	}
	return order, nil
}

// Pay never leaves an order with two open requests. It works while the storefront is off.
func (s *Service) Pay(ctx context.Context, token, channel string) (*PaymentInstructions, error) {
	order, err := orderToPay(ctx, token)
	if err != nil {
		return nil, err
	}
	if order.CashOnDelivery {
		return nil, models.Errorf(models.CodeInvalidTransition, "order %d is paid for on delivery", order.Number).Because("PAID_ON_DELIVERY", nil).At("token")
	}
	request, err := s.payments.SoleRequest(ctx, order, channel, orders.URL(s.payments.PublicURL, models.CallerFrom(ctx).Tenant, order))
	if err != nil {
		return nil, err
	}
	return instructionsOf(ctx, request), nil
}

// SandboxPay pays an order's open request, which must be on a channel that only test-mode shops have.
func (s *Service) SandboxPay(ctx context.Context, token string) (*Order, error) {
	order, err := orderToPay(ctx, token)
	if err != nil {
		return nil, err
	}
	request := openRequest(ctx, order)
	if request == nil {
		return nil, models.Errorf(models.CodeInvalidTransition, "order %d has no open payment request; call pay first", order.Number).At("token")
	}
	if _, err := payments.SandboxPay(ctx, request.ID, nil); err != nil {
		return nil, err
	}
	return s.Order(ctx, token)
}
