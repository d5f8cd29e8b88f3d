package demo

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/sandbox"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const onlineSales = 5

// studioOnline has the orders that were paid through the sandbox. The first has a discrepancy to resolve.
func studioOnline(now time.Time) (sales []sale) {
	for i := range onlineSales {
		sales = append(sales, sale{
			customer: resident(i, i%len(towns)), items: items{item("SESI-WISUDA", 1+i%2)}, placed: now.Add(time.Duration(i-onlineSales) * time.Hour),
			status: models.OrderPending, then: []step{payByQRIS},
		})
	}
	sales[0].terms, sales[0].then = orders.Input{Note: new("Part of the payment was charged back.")}, []step{payByQRIS, chargeBack}
	return sales
}

func payByQRIS(ctx context.Context, order *models.Order) error {
	gateways := &payments.Service{Config: payments.Config{Gateways: []gateway.Gateway{sandbox.Gateway{}}}}
	request, err := gateways.CreateRequest(ctx, payments.RequestInput{Channel: "sandbox_qris", OrderID: &order.ID})
	if err == nil {
		_, err = payments.SandboxPay(ctx, request.ID, nil)
	}
	return err
}

func chargeBack(ctx context.Context, order *models.Order) error {
	payment, err := store.By[models.Payment](ctx, "order_id", order.ID)
	if err == nil {
		_, err = payments.SandboxChargeback(ctx, payment.ID, new(disputed))
	}
	return err
}

const disputed = 150_000 * rupiah

// statementOf is the sandbox's statement of those orders, with one difference of each kind. It is empty for a shop that has none.
func statementOf(ctx context.Context) (string, error) {
	paid, err := store.All[models.Payment](store.Scoped(ctx).Where("payment_request_id IS NOT NULL").Order("id").Limit(onlineSales))
	if len(paid) < onlineSales {
		return "", err
	}
	var file strings.Builder
	file.WriteString("date,reference,description,amount,fee\n")
	add := func(reference, description string, amount, fee models.Money) {
		fmt.Fprintf(&file, "%s,%s,%s,%d,%d\n", paid[0].ReceivedAt.UTC().Format(time.RFC3339), reference, description, amount/rupiah, fee/rupiah)
	}
	paid[3].Amount -= 1000 * rupiah
	for _, payment := range paid[:4] {
		add(*payment.PaymentRequestID, "QRIS payment", payment.Amount, payment.Amount.Share(70, 10_000))
	}
	add(*paid[0].PaymentRequestID, "Dispute", -disputed, 0)
	add("static-qr-0001", "QRIS payment at the counter", 75_000*rupiah, 525*rupiah)
	return file.String(), nil
}
