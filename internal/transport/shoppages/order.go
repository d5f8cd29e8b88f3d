package shoppages

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/niaga-api/niaga/internal/money/gateways/sandbox"
	"github.com/niaga-api/niaga/internal/shop/storefront"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/papers"
	"github.com/niaga-api/niaga/models"
)

// pixelsPerModule keeps a saved QR code sharp enough for a wallet to read from the phone's gallery.
const pixelsPerModule = 12

type orderView struct {
	*page
	Order *storefront.Order
	now   models.Time
}

// progress is where an order stands. Its kind picks an icon and a colour.
type progress struct{ Kind, Heading, Detail string }

// figure is a row below the lines.
type figure struct {
	Label  string
	Amount models.Money
	Kind   string
}

func (s *site) withOrder(show func(context.Context, *orderView) (answer, error)) maker {
	return func(ctx context.Context, p *page) (answer, error) {
		order, err := s.storefront.Order(ctx, p.request.PathValue("token"))
		if order == nil || err != nil {
			return answer{}, cmp.Or(err, error(errNoSuchPage))
		}
		return show(ctx, &orderView{p, order, store.Now(ctx)})
	}
}

func showOrder(_ context.Context, v *orderView) (answer, error) {
	v.Title, v.Script = v.Say("orderNumber", "number", v.Order.Number), "order.js"
	v.Summary = v.Say("orderPreview", "shop", v.Shop.Name)
	return v.render("order", v)
}

// showVersion is what the page polls. It fetches itself again only when this has changed.
func showVersion(_ context.Context, v *orderView) (answer, error) {
	version, err := v.Version()
	return answer{"text/plain", []byte(version)}, err
}

func showInvoice(ctx context.Context, v *orderView) (answer, error) {
	var body bytes.Buffer
	v.policy = papers.ContentSecurityPolicy
	err := papers.BuyersCopy(ctx, &body, v.tenant, v.Order.ID)
	return answer{htmlType, body.Bytes()}, err
}

func showQRCode(_ context.Context, v *orderView) (answer, error) {
	if v.Order.Payment == nil || v.Order.Payment.QRString == nil {
		return answer{}, errNoSuchPage
	}
	image, err := qrcode.Encode(*v.Order.Payment.QRString, qrcode.Medium, -pixelsPerModule)
	return answer{"image/png", image}, err
}

// Version changes with anything that the page shows of the order.
func (v *orderView) Version() (string, error) {
	text, err := json.Marshal(v.Order)
	return fmt.Sprintf("%.8x", sha256.Sum256(text)), err
}

func (v *orderView) Progress() progress {
	order, debt := v.Order, v.debt()
	switch status := models.OrderStatus(order.Status); {
	case status == models.OrderCancelled && order.AmountPaid > order.AmountRefunded:
		return progress{"stopped", v.Say("cancelled"), v.Say("cancelledButPaid")}
	case order.Lapsed && !order.CashOnDelivery:
		return progress{"stopped", v.Say("cancelled"), v.Say("lapsedDetail")}
	case status == models.OrderCancelled:
		return progress{"stopped", v.Say("cancelled"), v.Say("cancelledDetail")}
	case order.AmountPaid > 0 && order.AmountRefunded >= order.AmountPaid && order.AmountDue == 0:
		return progress{"stopped", v.Say("refunded"), v.Say("refundedDetail", "amount", v.Money(order.AmountRefunded))}
	case order.Emptied:
		return progress{"stopped", v.Say("emptied"), v.Say("emptiedDetail")}
	case status == models.OrderCompleted:
		return progress{"done", v.Say("completed"), cmp.Or(debt, v.Say("thanks"))}
	case status == models.OrderShipped:
		return progress{"moving", v.Say("shipped"), cmp.Or(debt, v.Say("shippedDetail"))}
	case order.AmountDue > 0 && order.CashOnDelivery:
		return progress{"done", v.Say("received"), debt}
	case order.AmountDue > 0:
		return progress{"waiting", v.Say("awaitingPayment"), debt}
	case order.AmountPaid == 0:
		return progress{"done", v.Say("received"), v.Say("paidDetail")}
	}
	return progress{"done", v.Say("paid"), v.Say("paidDetail")}
}

// debt is a sentence about what the buyer has yet to pay, or is empty.
func (v *orderView) debt() string {
	switch order := v.Order; {
	case order.AmountDue == 0:
		return ""
	case order.CashOnDelivery && models.OrderStatus(order.Status) != models.OrderCompleted:
		return v.Say("payOnDelivery", "amount", v.Money(order.AmountDue))
	default:
		return v.Say("awaitingDetail", "amount", v.Money(order.AmountDue))
	}
}

// AsksForDeposit reports whether the open request is for a part of what is due, as only the staff's can be.
func (v *orderView) AsksForDeposit() bool {
	payment := v.Order.Payment
	return payment != nil && payment.Total-payment.Fee < v.Order.AmountDue
}

// AsksForPayment is also true for cash on delivery, if the shop has made a payment request all the same.
func (v *orderView) AsksForPayment() bool {
	return v.Order.Payment != nil || v.Order.AmountDue > 0 && !v.Order.CashOnDelivery
}

// Deadline is the sooner of the order's and its open request's, or nil.
func (v *orderView) Deadline() *models.Time {
	deadline := v.Order.ExpiresAt
	if payment := v.Order.Payment; payment != nil && (deadline == nil || payment.ExpiresAt < *deadline) {
		return &payment.ExpiresAt
	}
	return deadline
}

// SecondsTo lets the page count down without trusting the phone's clock.
func (v *orderView) SecondsTo(instant models.Time) int { return int(instant.Since(v.now).Seconds()) }

// OtherChannels leaves out that of the open request.
func (v *orderView) OtherChannels() []*storefront.Channel {
	return slices.DeleteFunc(slices.Clone(v.Order.Channels), func(channel *storefront.Channel) bool {
		return v.Order.Payment != nil && channel.Code == v.Order.Payment.Channel
	})
}

func (v *orderView) InSandbox() bool {
	return v.Shop.TestMode && strings.HasPrefix(v.Order.Payment.Channel, sandbox.Name+"_")
}

func (v *orderView) HasReceipt() bool {
	return papers.IsReceipt(models.OrderStatus(v.Order.Status), v.Order.AmountPaid, v.Order.AmountDue)
}

// Figures leaves out the rows that are zero, but for the total.
func (v *orderView) Figures() []figure {
	order := v.Order
	figures := []figure{
		{v.Say("subtotal"), order.Subtotal, ""}, {v.Say("discount"), -order.Discount, ""}, {v.Say("shipping"), order.Shipping, ""},
		{v.Say("tax"), order.Tax, ""}, {v.Say("total"), order.Total, "total"}, {v.Say("taxIncluded"), order.TaxIncluded, "aside"},
		{v.Say("amountWaived"), -order.AmountWaived, ""}, {v.Say("amountPaid"), order.AmountPaid, ""},
		{v.Say("amountRefunded"), order.AmountRefunded, ""}, {v.Say("refundDue"), order.RefundDue, ""},
	}
	if order.AmountDue != order.Total {
		figures = append(figures, figure{v.Say("amountDue"), order.AmountDue, ""})
	}
	return slices.DeleteFunc(figures, func(row figure) bool { return row.Amount == 0 && row.Kind != "total" })
}

// Recipient is empty for a walk-in sale.
func (v *orderView) Recipient() []string {
	return v.Party(cmp.Or(v.Order.Contact, &models.Contact{}), v.Order.ShippingAddress)
}

// copyable is a number with a button that copies it.
type copyable struct{ Label, Text, Copy string }

func (v *orderView) Copyable(label, text string) copyable {
	return copyable{label, text, v.Say("copy")}
}
