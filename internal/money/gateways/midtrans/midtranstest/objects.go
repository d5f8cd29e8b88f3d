package midtranstest

import (
	"crypto/sha512"
	"fmt"
	"time"

	"github.com/niaga-api/niaga/gateway"
	fake "github.com/niaga-api/niaga/internal/money/gateways/fakeprovider"
)

func ok(body fake.Object) fake.Answer { return fake.Answer{Status: 200, Body: body} }

// fault is an error inside HTTP 200.
func fault(code string) fake.Answer {
	return ok(fake.Object{"status_code": code, "status_message": "The request was not carried out"})
}

func decimal(rupiah int64) string { return fmt.Sprintf("%d.00", rupiah) }

func localTime(at time.Time) string { return at.UTC().Add(7 * time.Hour).Format(time.DateTime) }

func standing(charge *fake.Charge) (code, status string) {
	switch {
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
		object["payment_type"], object["qr_string"] = "qris", "000201MIDTRANS"+charge.ID
		object["actions"] = []fake.Object{{"name": "generate-qr-code", "method": "GET", "url": "https://midtrans.invalid/qr/" + charge.ID}}
	case "mandiri":
		object["payment_type"], object["biller_code"], object["bill_key"] = "echannel", "70012", "99"+charge.ID
	case "permata":
		object["permata_va_number"] = "8562" + charge.ID
	default:
		object["va_numbers"] = []fake.Object{{"bank": charge.Bank, "va_number": "8127" + charge.ID}}
	}
	var refunds []fake.Object
	for _, refund := range charge.Refunds {
		listed := fake.Object{"refund_key": refund.Reference, "refund_amount": decimal(refund.Rupiah)}
		if refund.Status == gateway.RefundSucceeded {
			listed["bank_confirmed_at"] = localTime(time.Now())
		}
		if refund.Status != gateway.RefundFailed || refund == about {
			refunds = append(refunds, listed)
		}
	}
	if refunds != nil {
		object["refunds"] = refunds
	}
	return object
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
