package xendittest

import (
	"fmt"
	"strings"
	"time"

	"github.com/niaga-api/niaga/gateway"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

func ok(body fake.Object) fake.Answer { return fake.Answer{Status: 200, Body: body} }

func fault(status int, code string) fake.Answer {
	return fake.Answer{Status: status, Body: fake.Object{"error_code": code, "message": "The request was not carried out"}}
}

func event(name string, data fake.Object) fake.Object {
	return fake.Object{"event": name, "business_id": "business", "created": time.Now().UTC(), "data": data}
}

// invalid names the faulty field, as only the list of errors does.
func invalid(field string) fake.Answer {
	answer := fault(400, "API_VALIDATION_ERROR")
	answer.Body["errors"] = []fake.Object{{"path": field, "message": "is not valid"}}
	return answer
}

// requestObject stays PENDING after its method has expired. It shows neither a late payment nor the amount that was paid.
func requestObject(charge *fake.Charge) fake.Object {
	request := fake.Object{
		"id": "pr-" + charge.ID, "reference_id": charge.Reference, "amount": charge.Asked, "currency": "IDR",
		"country": "ID", "status": "PENDING", "failure_code": nil, "payment_method": methodObject(charge), "updated": time.Now().UTC(),
	}
	if charge.Status == gateway.Closed {
		request["status"], request["updated"] = "SUCCEEDED", charge.PaidAt.UTC()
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
		method["type"] = "QR_CODE"
		method["qr_code"] = fake.Object{"channel_code": "QRIS", "channel_properties": fake.Object{"qr_string": "000201XENDIT" + charge.ID}}
	} else {
		method["type"] = "VIRTUAL_ACCOUNT"
		method["virtual_account"] = fake.Object{"channel_code": charge.Bank, "channel_properties": fake.Object{"virtual_account_number": "8808" + charge.ID}}
	}
	return method
}

func paymentObject(charge *fake.Charge) fake.Object {
	return fake.Object{
		"id": "py-" + charge.ID, "payment_request_id": "pr-" + charge.ID, "reference_id": charge.Reference, "status": "SUCCEEDED",
		"amount": charge.Rupiah, "currency": charge.Currency, "created": charge.PaidAt.UTC(), "updated": charge.PaidAt.UTC(),
	}
}

// disputeObject is about the whole payment at first, and ends with the part that was lost.
func disputeObject(charge *fake.Charge, index int) fake.Object {
	return fake.Object{
		"id": fmt.Sprintf("dspt-%s-%d", charge.ID, index), "payment_id": "py-" + charge.ID, "reference_id": charge.Reference, "status": "LOST",
		"currency": "IDR", "amount": fake.Object{"initial": fmt.Sprintf("%d.00", charge.Rupiah), "terminal": fmt.Sprintf("%d.00", charge.Chargebacks[index])},
	}
}

func disputeEvent(charge *fake.Charge) fake.Object {
	flat := disputeObject(charge, len(charge.Chargebacks)-1)
	flat["event"] = "dispute.lost"
	return flat
}

// refundObject does not name its payment request. Only the call for one refund does.
func refundObject(refund *fake.Refund) fake.Object {
	return fake.Object{
		"id": "rfd-" + refund.ID, "payment_id": "py-" + refund.Charge.ID, "reference_id": refund.Reference,
		"amount": refund.Rupiah, "currency": "IDR", "status": strings.ToUpper(string(refund.Status)),
	}
}
