package midtranstest

import (
	"crypto/sha512"
	"fmt"
	"time"

	"github.com/niaga-api/niaga/gateway"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

func ok(body fake.Object) fake.Answer { return fake.Answer{Status: 200, Body: body} }

// fault is an error inside HTTP 200.
func fault(code string) fake.Answer {
	return ok(fake.Object{"status_code": code, "status_message": "The request was not carried out"})
}

func decimal(rupiah int64) string { return fmt.Sprintf("%d.00", rupiah) }

func localTime(at time.Time) string { return at.UTC().Add(7 * time.Hour).Format(time.DateTime) }

func standing(charge *fake.Charge) (code, status string) {
	var chargedBack int64
	for _, rupiah := range charge.Chargebacks {
		chargedBack += rupiah
	}
	unsettled := charge.Page != nil && charge.Page.Unsettled
	switch {
	case unsettled && charge.Reversed:
		return "200", "cancel"
	case unsettled:
		return "200", "capture"
	case chargedBack > 0 && chargedBack+charge.Refunded() == charge.Rupiah:
		return "200", "chargeback"
	case chargedBack > 0:
		return "200", "partial_chargeback"
	case charge.Reversed:
		return "202", "deny"
	case charge.Refunded() == charge.Rupiah:
		return "200", "refund"
	case charge.Refunded() > 0:
		return "200", "partial_refund"
	case !charge.PaidAt.IsZero():
		return "200", "settlement"
	case charge.Status == gateway.Expired:
		return "407", "expire"
	}
	return "201", "pending"
}

// transaction leaves out failed refunds, except the one that a notification is about.
func transaction(charge *fake.Charge, about *fake.Refund) fake.Object {
	if charge.Page != nil && charge.PaidAt.IsZero() && len(charge.Page.Attempts) > 0 {
		return attempt(charge, len(charge.Page.Attempts)-1)
	}
	code, status := standing(charge)
	object := fake.Object{
		"status_code": code, "transaction_status": status, "transaction_id": "trx-" + charge.ID, "order_id": charge.Reference,
		"gross_amount": decimal(charge.Rupiah), "currency": charge.Currency, "payment_type": "bank_transfer", "fraud_status": "accept",
	}
	if !charge.PaidAt.IsZero() {
		object["settlement_time"] = localTime(charge.PaidAt)
	}
	switch charge.Bank {
	case "":
		object["payment_type"] = "qris"
	case "mandiri":
		object["payment_type"], object["biller_code"], object["bill_key"] = "echannel", "70012", "99"+charge.ID
	case "permata":
		object["permata_va_number"] = "8562" + charge.ID
	default:
		object["va_numbers"] = []fake.Object{{"bank": charge.Bank, "va_number": "8127" + charge.ID}}
	}
	if charge.Page != nil {
		object["payment_type"], object["custom_field1"] = "credit_card", charge.Sent.Get("custom_field1").Str
	}
	if refunds := outflows(charge, about); refunds != nil {
		object["refunds"] = refunds
	}
	return object
}

// outflows leaves out the last part of a full chargeback, of which only the status tells.
func outflows(charge *fake.Charge, about *fake.Refund) (refunds []fake.Object) {
	for i, refund := range charge.Refunds {
		listed := fake.Object{"refund_chargeback_id": i + 1, "refund_key": refund.Reference, "refund_amount": decimal(refund.Rupiah)}
		if refund.Status == gateway.RefundSucceeded {
			listed["bank_confirmed_at"] = localTime(time.Now())
		}
		if refund.Status != gateway.RefundFailed || refund == about {
			refunds = append(refunds, listed)
		}
	}
	parts := charge.Chargebacks
	if _, status := standing(charge); status == "chargeback" {
		parts = parts[:len(parts)-1]
	}
	for i, rupiah := range parts {
		refunds = append(refunds, fake.Object{"refund_chargeback_id": 1000 + i, "refund_amount": decimal(rupiah)})
	}
	return refunds
}

func notification(charge *fake.Charge, about *fake.Refund) fake.Object {
	object := transaction(charge, about)
	if object["transaction_status"] == "expire" {
		object["status_code"] = "202"
	}
	signed := fmt.Appendf(nil, "%s%s%s%s", object["order_id"], object["status_code"], object["gross_amount"], serverKey)
	object["signature_key"] = fmt.Sprintf("%x", sha512.Sum512(signed))
	return object
}
