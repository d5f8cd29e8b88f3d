package orderfiles

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/niaga-api/niaga/internal/transfer/pastorders"
	"github.com/niaga-api/niaga/models"
)

var cashOnDelivery = regexp.MustCompile(`(?i)\bcod\b|cash ?on ?delivery|bayar di ?tempat`)

// record is what the rows say. homeCountry is that of an address which names none.
func (o *sheetOrder) record(homeCountry string) (record pastorders.Record, _ error) {
	money, goods, err := o.standings()
	if err != nil {
		return record, err
	}
	bill, err := o.bill()
	if err != nil {
		return record, err
	}
	method, cash := o.text("payment_method"), o.text("cash_on_delivery")
	record = pastorders.Record{
		Key: o.text("import_key"), ID: o.niagaID(), ExternalID: o.text("external_id"), Number: o.number(),
		PlacedAt: o.placed(), PaidAt: o.time("paid_at"), ShippedAt: o.time("shipped_at"), EndedAt: o.time("cancelled_at", "completed_at"),
		Discount: bill.discount, Shipping: bill.shipping, Tax: bill.tax, TaxIsIncluded: bill.taxIsIncluded, Total: bill.total,
		CashOnDelivery:   isYes(cash) || strings.EqualFold(cash, "cod") || cashOnDelivery.MatchString(method),
		PaymentReference: cmp.Or(o.text("payment_reference"), method), VoucherCode: o.text("voucher_code"), ShippingMethod: o.text("shipping_method"),
		TrackingNumber: o.text("tracking_number"), Note: o.text("note"), Details: map[string]string{},
	}
	for _, line := range bill.lines {
		record.Lines = append(record.Lines, line.priced()...)
	}
	if err := o.setMoney(&record, bill, money, goods); err != nil {
		return record, err
	}
	record.Status = statusOf(goods, record.Paid+record.Waived >= bill.total, money == refunded)
	o.setBuyer(&record, homeCountry)
	if method != "" {
		record.Details["paymentMethod"] = method
	}
	for _, remark := range o.remarks {
		record.Details["importRemarks"] = strings.TrimSpace(record.Details["importRemarks"] + "\n" + remark.Error())
	}
	return record, nil
}

func (o *sheetOrder) setMoney(record *pastorders.Record, bill *bill, money, goods standing) error {
	var back models.Money
	record.Refunds = o.refunds(bill)
	for _, refund := range record.Refunds {
		back = sum(back, refund.Amount)
	}
	received, hasReceived := o.amount("amount_paid", bill.addsRows)
	due, hasDue := o.amount("amount_due", bill.addsRows)
	record.Waived, _ = o.amount("amount_waived", bill.addsRows)
	due = min(max(0, due), bill.total)
	if money == unsaid && back == 0 && impliesUnpaid(goods, record.CashOnDelivery && record.PaidAt == 0) {
		money = unpaid
	}
	switch {
	case received > bill.total+back && record.ID == "":
		record.Paid = bill.total + back
		o.remark(models.Invalid("amount_paid", "is more than the total; the other %s is taken to be change that was given back", o.show(received-record.Paid)).
			Because("CHANGE_GIVEN", models.Details{"amount": received - record.Paid}))
	case hasReceived:
		record.Paid = received
	case money == partlyPaid && !hasDue:
		return models.Invalid("amount_paid", "the order is partly paid, and no column says how much").Because("PART_NOT_GIVEN", nil)
	case money == unpaid, money == voided:
	default:
		record.Paid = min(bill.total, max(bill.total-due, back))
		if saysPaid := money != unsaid && money != partlyPaid; saysPaid && goods != cancelled && record.Paid < bill.total {
			record.Waived = bill.total - record.Paid
			o.remark(models.Invalid("amount_due", "the order is paid with %s outstanding, as after an edit; that much counts as waived", o.show(record.Waived)).
				Because("OUTSTANDING_WAIVED", models.Details{"amount": record.Waived}))
		}
	}
	switch {
	case back == 0 && money == refunded:
		record.Refunds = []pastorders.Refund{{Amount: record.Paid}}
	case back == 0 && money == partlyRefunded:
		o.remark(models.Invalid("amount_refunded", "the order is partly refunded, and no column says how much; it comes in without the refund").Because("REFUND_NOT_GIVEN", nil))
	}
	if record.CashOnDelivery && goods != cancelled {
		record.PaidAt = cmp.Or(record.PaidAt, record.EndedAt)
	}
	return nil
}

// impliesUnpaid is for a file that says nothing of an order's money. Any other order of such a file was paid.
func impliesUnpaid(goods standing, awaitsCash bool) bool {
	return goods == cancelled || (awaitsCash && (goods == waiting || goods == shipped))
}

// refunds are one for each row that has its own, or else all that the order has had as one.
func (o *sheetOrder) refunds(bill *bill) (refunds []pastorders.Refund) {
	for _, row := range o.rows {
		if amount, given := row.given("refund"); given {
			refunds = append(refunds, pastorders.Refund{Amount: amount, At: row.time("refunded_at")})
		}
	}
	if amount, _ := o.amount("amount_refunded", bill.addsRows); refunds == nil && amount > 0 {
		return []pastorders.Refund{{Amount: amount, At: o.time("refunded_at")}}
	}
	return refunds
}
