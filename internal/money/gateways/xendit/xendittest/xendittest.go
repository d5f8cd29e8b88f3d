// Package xendittest is a local stand-in for Xendit's Payment Requests v2.
package xendittest

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/gateway"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

const (
	secretKey     = "xnd_development_fake"
	callbackToken = "fake-callback-token"
	// The page is small so that tests reach a second one.
	refundsPerPage = 2
)

var notFound = fault(404, "DATA_NOT_FOUND")

// New starts a server that stops with the test.
func New(t testing.TB) *fake.Server {
	return fake.Start(t, fake.Dialect{
		Credentials: map[string]string{"secretKey": secretKey, "callbackToken": callbackToken},
		Key:         secretKey,
		BadKey:      fault(401, "INVALID_API_KEY"),
		Outage:      fault(503, "CHANNEL_UNAVAILABLE"),
		Routes: []fake.Route{
			{Pattern: "POST /payment_requests", Handle: create, Refusal: new(fault(403, "INVALID_MERCHANT_SETTINGS"))},
			{Pattern: "GET /payment_requests", Handle: list},
			{Pattern: "GET /payment_requests/{id}", Handle: get},
			{Pattern: "POST /v2/payment_methods/{id}/expire", Handle: expire},
			{Pattern: "POST /refunds", Handle: refund, Refusal: new(fault(400, "INSUFFICIENT_BALANCE"))},
			{Pattern: "GET /refunds", Handle: listRefunds},
			{Pattern: "GET /refunds/{id}", Handle: getRefund},
			{Pattern: "GET /v2/payment_methods/{id}/payments", Handle: listPayments},
			{Pattern: "GET /v1/disputes", Handle: listDisputes},
			{Pattern: "GET /transactions", Handle: listTransactions},
		},
		Header:             http.Header{"Content-Type": {"application/json"}, "X-Callback-Token": {callbackToken}},
		PaymentCallback:    func(charge *fake.Charge) fake.Object { return event("payment.succeeded", paymentObject(charge)) },
		ChargebackCallback: disputeEvent,
		ExpiryCallback:     func(charge *fake.Charge) fake.Object { return event("payment_method.expired", methodObject(charge)) },
		RefundCallback: func(refund *fake.Refund) fake.Object {
			return event("refund."+string(refund.Status), refundObject(refund))
		},
	})
}

// limits are in rupiah, by bank. The empty bank is QRIS.
var limits = map[string][2]int64{
	"BRI": {1, 50e9}, "BNI": {1, 50e9}, "MANDIRI": {1, 50e9}, "BSI": {1, 50e9},
	"BCA": {10_000, 50e6}, "PERMATA": {1, 9_999_999_999}, "": {1, 10e6},
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z ]{3,}$`)
	bankName  = regexp.MustCompile(`(?i)\b(bank|bca|bni|bri|bsi|mandiri|permata)\b`)
)

// create takes the harsher reading of idempotency: a repeated key is a conflict, not a replay.
func create(books *fake.Books, r *http.Request, body gjson.Result) fake.Answer {
	method := body.Get("payment_method")
	channel := method.Get(strings.ToLower(method.Get("type").Str))
	bank := method.Get("virtual_account.channel_code").Str
	name, expiry := channel.Get("channel_properties.customer_name").Str, channel.Get("channel_properties.expires_at")
	_, expiryErr := time.Parse("2006-01-02T15:04:05Z", expiry.Str)
	rupiah, amountErr := strconv.ParseInt(body.Get("amount").Raw, 10, 64)
	switch {
	case bank == "" && channel.Get("channel_code").Str != "QRIS", method.Get("reusability").Str != "ONE_TIME_USE":
		return invalid("payment_method")
	case bank == "" && expiry.Exists(), bank != "" && expiryErr != nil:
		return invalid("expires_at")
	case bank != "" && (!plainName.MatchString(name) || bankName.MatchString(name)):
		return invalid("customer_name")
	case amountErr != nil, body.Get("currency").Str != "IDR":
		return invalid("amount")
	case rupiah < limits[bank][0], rupiah > limits[bank][1]:
		return fault(400, "INVALID_VALUE_ERROR")
	case books.Charge(r.Header.Get("Idempotency-Key")) != nil:
		return fault(409, "IDEMPOTENCY_ERROR")
	}
	charge := books.Open(body.Get("reference_id").Str, bank, rupiah)
	charge.Sent = body
	return fake.Answer{Status: 201, Body: requestObject(charge)}
}

func list(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	data := []fake.Object{}
	if charge := books.Charge(r.URL.Query().Get("reference_id")); charge != nil {
		data = append(data, requestObject(charge))
	}
	return ok(fake.Object{"data": data, "has_more": false})
}

func byID(books *fake.Books, prefix, id string) *fake.Charge {
	if id, found := strings.CutPrefix(id, prefix); found {
		return books.Charge(id)
	}
	return nil
}

func get(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	if charge := byID(books, "pr-", r.PathValue("id")); charge != nil {
		return ok(requestObject(charge))
	}
	return notFound
}

func expire(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	charge := byID(books, "pm-", r.PathValue("id"))
	switch {
	case charge == nil:
		return notFound
	case charge.Status != gateway.Open:
		return fault(400, "INACTIVE_PAYMENT_REQUEST")
	}
	charge.Status = gateway.Expired
	return ok(methodObject(charge))
}

func listPayments(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	data := []fake.Object{}
	if charge := byID(books, "pm-", r.PathValue("id")); charge != nil && !charge.PaidAt.IsZero() {
		data = append(data, paymentObject(charge))
	}
	return ok(fake.Object{"data": data, "has_more": false})
}
