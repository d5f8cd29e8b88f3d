package xendittest

import (
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	fake "github.com/niaga-api/niaga/internal/money/gateways/fakeprovider"
)

func ok(body fake.Object) fake.Answer { return fake.Answer{Status: 200, Body: body} }

func fault(status int, code string) fake.Answer {
	return fake.Answer{Status: status, Body: fake.Object{"error_code": code, "message": "The request was not carried out"}}
}

func event(name string, data fake.Object) fake.Object {
	return fake.Object{"event": name, "business_id": "business", "created": time.Now().UTC(), "data": data}
}

var statuses = map[gateway.Status]string{gateway.Open: "PENDING", gateway.Closed: "SUCCEEDED", gateway.Expired: "EXPIRED"}

// requestObject shows no trace of a late payment.
func requestObject(charge *fake.Charge) fake.Object {
	request := fake.Object{
		"id": "pr-" + charge.ID, "reference_id": charge.Reference, "amount": charge.Rupiah, "currency": charge.Currency,
		"country": "ID", "status": statuses[charge.Status], "failure_code": nil, "payment_method": methodObject(charge), "updated": time.Now().UTC(),
	}
	if charge.Status == gateway.Closed {
		request["updated"] = charge.PaidAt.UTC()
	}
	return request
}

// methodObject is expired after a payment too.
func methodObject(charge *fake.Charge) fake.Object {
	method := fake.Object{"id": "pm-" + charge.ID, "reference_id": charge.Reference, "status": "EXPIRED", "qr_code": nil, "virtual_account": nil}
	if charge.Status == gateway.Open {
		method["status"] = "ACTIVE"
	}
	if charge.Bank == "" {
		method["qr_code"] = fake.Object{"channel_code": "QRIS", "channel_properties": fake.Object{"qr_string": "000201XENDIT" + charge.ID}}
	} else {
		method["virtual_account"] = fake.Object{"channel_code": charge.Bank, "channel_properties": fake.Object{"virtual_account_number": "8808" + charge.ID}}
	}
	return method
}

func paymentEvent(charge *fake.Charge) fake.Object {
	payment := requestObject(charge)
	payment["id"], payment["payment_request_id"] = "py-"+charge.ID, "pr-"+charge.ID
	payment["status"], payment["updated"] = "SUCCEEDED", charge.PaidAt.UTC()
	return event("payment.succeeded", payment)
}

func refundObject(refund *fake.Refund) fake.Object {
	return fake.Object{
		"id": "rfd-" + refund.ID, "payment_id": "py-" + refund.Charge.ID, "reference_id": refund.Reference,
		"amount": refund.Rupiah, "currency": "IDR", "status": strings.ToUpper(string(refund.Status)),
	}
}
