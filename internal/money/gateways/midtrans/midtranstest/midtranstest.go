// Package midtranstest is a local stand-in for Midtrans's Core API and Snap.
//
// Midtrans documents neither a payment after expiry nor a failed refund. Here the first becomes a
// settlement. The second drops out of the status, and is refused if it is sent again.
// Nor does it document a partial chargeback, which is listed here as a refund that has no key.
// A refund's reason may be left out, and is taken not to be valid when it is empty.
package midtranstest

import (
	"math"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/gateway"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

const serverKey = "SB-Mid-server-fake"

// New starts a server that stops with the test.
func New(t testing.TB) *fake.Server {
	notify := func(charge *fake.Charge) fake.Object { return notification(charge, nil) }
	return fake.Start(t, fake.Dialect{
		Credentials:  map[string]string{"serverKey": serverKey},
		Key:          serverKey,
		BadKey:       fake.Answer{Status: 401, Body: fault("401").Body},
		Outage:       fake.Answer{Status: 503, Body: fault("503").Body},
		CanReverse:   true,
		UnseenMethod: "snap",
		Routes: []fake.Route{
			{Pattern: "POST /v2/charge", Handle: create, Refusal: new(fault("402"))},
			{Pattern: "GET /v2/{id}/status", Handle: status},
			{Pattern: "POST /v2/{id}/expire", Handle: expire},
			{Pattern: "POST /v2/{id}/refund", Handle: refund, Refusal: new(fault("414"))},
			{Pattern: "POST /snap/v1/transactions", Handle: openPage, Refusal: new(snapFault(400, "no payment channel is available"))},
			{Pattern: "POST /snap/v1/transactions/{token}/cancel", Handle: closePage, BareKey: true},
		},
		Header:             http.Header{"Content-Type": {"application/json"}},
		PaymentCallback:    notify,
		ExpiryCallback:     notify,
		ChargebackCallback: notify,
		RefundCallback:     func(refund *fake.Refund) fake.Object { return notification(refund.Charge, refund) },
	})
}

// limits are in rupiah, by payment type and bank.
var limits = map[string][2]int64{
	"bank_transfer/bri": {1, 20e9}, "bank_transfer/bca": {10_000, 20e9}, "bank_transfer/bni": {1, math.MaxInt64},
	"bank_transfer/permata": {1, 9_999_999_999}, "echannel/": {1, 50e9}, "qris/": {1, 10e6},
}

var orderID = regexp.MustCompile(`^[\w~.-]{1,50}$`)

// create lets an expired order's id be used again.
func create(books *fake.Books, _ *http.Request, body gjson.Result) fake.Answer {
	reference, kind, bank := body.Get("transaction_details.order_id").Str, body.Get("payment_type").Str, body.Get("bank_transfer.bank").Str
	rupiah, err := strconv.ParseInt(body.Get("transaction_details.gross_amount").Raw, 10, 64)
	limit, offered := limits[kind+"/"+bank]
	seconds := body.Get("custom_expiry.expiry_duration").Int()
	earlier := books.Charge(reference)
	switch {
	case err != nil, !offered, rupiah < limit[0], rupiah > limit[1], !orderID.MatchString(reference),
		body.Get("custom_expiry.unit").Str == "second" && (seconds < 20 || seconds > 180*24*60*60 || kind == "qris" && seconds > 5*24*60*60),
		kind == "echannel" && (body.Get("echannel.bill_info1").Str == "" || body.Get("echannel.bill_info2").Str == ""):
		return fault("400")
	case earlier != nil && (earlier.Status == gateway.Open || !earlier.PaidAt.IsZero()):
		return fault("406")
	case kind == "echannel":
		bank = "mandiri"
	}
	charge := books.Open(reference, bank, rupiah)
	charge.Sent = body
	answer := transaction(charge, nil)
	if kind == "qris" { // No later call repeats the code.
		answer["qr_string"] = "000201MIDTRANS" + charge.ID
		answer["actions"] = []fake.Object{{"name": "generate-qr-code", "method": "GET", "url": "https://midtrans.invalid/qr/" + charge.ID}}
	}
	return ok(answer)
}

// named finds a charge by order id or transaction id. A page is not found until the payer has tried it.
func named(books *fake.Books, r *http.Request) *fake.Charge {
	id, _, _ := strings.Cut(strings.TrimPrefix(r.PathValue("id"), "trx-"), "-try")
	if charge := books.Charge(id); charge != nil && !untried(charge) {
		return charge
	}
	return nil
}

func status(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	charge := named(books, r)
	if charge == nil {
		return fault("404")
	}
	if _, number, found := strings.Cut(r.PathValue("id"), "-try"); found {
		index, _ := strconv.Atoi(number)
		return ok(attempt(charge, index))
	}
	return ok(transaction(charge, nil))
}

func expire(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	charge := named(books, r)
	switch {
	case charge == nil:
		return fault("404")
	case inProgress(charge):
		charge.Page.Attempts[len(charge.Page.Attempts)-1] = "expire"
	case charge.Status != gateway.Open, charge.Page != nil:
		return fault("412")
	default:
		charge.Status = gateway.Expired
	}
	return ok(transaction(charge, nil))
}

func refund(books *fake.Books, r *http.Request, body gjson.Result) fake.Answer {
	charge, key := named(books, r), body.Get("refund_key").Str
	rupiah, err := strconv.ParseInt(body.Get("amount").Raw, 10, 64)
	earlier := books.Refund(key)
	switch {
	case err != nil, body.Get("reason").Raw == `""`, utf8.RuneCountInString(body.Get("reason").Str) > 255:
		return fault("400")
	case charge == nil:
		return fault("404")
	case earlier != nil && earlier.Status != gateway.RefundFailed:
		return fault("406")
	case charge.Bank != "", charge.PaidAt.IsZero(), charge.Reversed, charge.Page != nil && charge.Page.Unsettled:
		return fault("412")
	case earlier != nil, books.GiveBack(charge, key, rupiah) == nil:
		return fault("414")
	}
	answer := transaction(charge, nil)
	delete(answer, "refunds")
	answer["refund_key"], answer["refund_amount"], answer["refund_chargeback_id"] = key, decimal(rupiah), len(charge.Refunds)
	return ok(answer)
}
