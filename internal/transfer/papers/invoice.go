package papers

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/models"
)

type invoice struct{ *paper }

// figure is a row below the lines. A "sum" adds up the rows from the sum before it, and an "aside" is no part of that.
type figure struct {
	Kind, Label string
	Amount      models.Money
}

// Invoice writes what an order came to, and what has been paid of it by now.
func Invoice(ctx context.Context, to io.Writer, shop *models.Tenant, orderID string) error {
	p, err := newPaper(ctx, shop, orderID)
	if err != nil {
		return err
	}
	p.Title = p.Say.Invoice
	return pages.ExecuteTemplate(to, "invoice.html", invoice{p})
}

// BuyersCopy is an invoice for whoever has the order's link, and is a receipt once the order is paid.
// It names only the order's own contact, and never the customer whom the shop has on file.
func BuyersCopy(ctx context.Context, to io.Writer, shop *models.Tenant, orderID string) error {
	p, err := newPaper(ctx, shop, orderID)
	if err != nil {
		return err
	}
	p.Title, p.onFile = p.Say.Invoice, nil
	if IsReceipt(p.Order.Status, p.Order.AmountPaid, p.Order.AmountDue) {
		p.Title = p.Say.Receipt
	}
	return pages.ExecuteTemplate(to, "invoice.html", invoice{p})
}

// IsReceipt reports whether a buyer's copy is called one.
func IsReceipt(status models.OrderStatus, paid, due models.Money) bool {
	return status != models.OrderCancelled && paid > 0 && due == 0
}

func (v invoice) Buyer() []string {
	return v.Party(v.buyer(), cmp.Or(v.Order.BillingAddress, v.Order.ShippingAddress))
}

// HasRates is false when the caller's own tax replaced the rates, which the lines still remember.
func (v invoice) HasRates() bool { return len(v.taxByRate()) > 0 }

func (v invoice) Figures() []figure {
	order, say := v.Order, v.Say
	var added, included []figure
	if order.PricesIncludeTax {
		included = v.taxFigures("aside", say.TaxIncluded)
	} else {
		added = v.taxFigures("part", say.TaxAdded)
	}
	if !v.HasRates() {
		added = part(say.Tax, nil, order.Tax)
	}
	var fromExtensions []figure
	for _, given := range order.ExtensionDiscounts {
		fromExtensions = append(fromExtensions, part(given.Label, nil, -given.Amount)...)
	}
	return slices.Concat(
		[]figure{{"sum", say.Subtotal, order.Subtotal}},
		part(say.Voucher, order.VoucherCode, -order.VoucherDiscount),
		fromExtensions,
		part(say.Discount, nil, -pricing.OwnDiscount(order)),
		part(say.Shipping, order.ShippingMethodName, order.Shipping),
		added, []figure{{"sum", say.Total, order.Total}}, included,
		v.balance(),
	)
}

// part is left out if it has neither a name nor an amount.
func part(label string, name *string, amount models.Money) []figure {
	switch {
	case name != nil:
		label += " (" + *name + ")"
	case amount == 0:
		return nil
	}
	return []figure{{"part", label, amount}}
}

// balance leads from the total to what is due, as Order.Rebalance does.
func (v invoice) balance() []figure {
	order, say := v.Order, v.Say
	waived := min(order.AmountWaived, order.Total)
	undone := slices.Concat(part(say.Credited, nil, -min(order.AmountCredited, order.Total-waived)), part(say.Waived, nil, -waived))
	if v.Cancelled() {
		undone = part(say.Cancelled, nil, -order.Total)
	}
	left := figure{"sum", say.Due, order.AmountDue}
	if order.RefundDue > 0 {
		left = figure{"sum", say.RefundDue, -order.RefundDue}
	}
	return slices.Concat(undone, part(say.Paid, nil, -order.AmountPaid), part(say.Refunded, nil, order.AmountRefunded), []figure{left})
}

// taxed is the tax at one rate, and what it was charged on without the tax.
type taxed struct{ base, tax models.Money }

func (v invoice) taxByRate() map[int]taxed {
	order, byRate := v.Order, map[int]taxed{}
	add := func(basisPoints *int, base, tax models.Money) {
		if basisPoints == nil || order.OwnTax != nil || base == 0 {
			return
		}
		if order.PricesIncludeTax {
			base -= tax
		}
		byRate[*basisPoints] = taxed{byRate[*basisPoints].base + base, byRate[*basisPoints].tax + tax}
	}
	for _, item := range order.Items {
		add(item.TaxBasisPoints, item.Total-item.Discount, item.Tax)
	}
	add(order.ShippingTaxBasisPoints, order.Shipping, order.ShippingTax)
	return byRate
}

func (v invoice) taxFigures(kind, label string) (figures []figure) {
	byRate := v.taxByRate()
	for _, rate := range slices.Sorted(maps.Keys(byRate)) {
		figures = append(figures, figure{kind, fmt.Sprintf(label, v.Percent(rate), v.Money(byRate[rate].base)), byRate[rate].tax})
	}
	return figures
}
