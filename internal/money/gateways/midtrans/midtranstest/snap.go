package midtranstest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/gateway"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

const imposedFee = 4_440

func snapFault(status int, message string) fake.Answer {
	return fake.Answer{Status: status, Body: fake.Object{"error_messages": []string{message}}}
}

// untried is a page on which no method was picked. An expired one stands for a method that was picked and ran out.
func untried(charge *fake.Charge) bool {
	return charge.Page != nil && len(charge.Page.Attempts) == 0 && charge.PaidAt.IsZero() && charge.Status != gateway.Expired
}

func inProgress(charge *fake.Charge) bool {
	return charge.Page != nil && slices.ContainsFunc(charge.Page.Attempts, func(status string) bool { return strings.EqualFold(status, "pending") })
}

// attempt is a try that was not paid. Each has a transaction id of its own.
func attempt(charge *fake.Charge, index int) fake.Object {
	status := charge.Page.Attempts[index]
	return fake.Object{
		"status_code":    cmp.Or(map[string]string{"pending": "201", "deny": "202", "expire": "407"}[status], "200"),
		"transaction_id": fmt.Sprintf("trx-%s-try%d", charge.ID, index), "transaction_status": status, "order_id": charge.Reference,
		"gross_amount": decimal(charge.Rupiah), "currency": "IDR", "payment_type": "gopay", "custom_field1": charge.Sent.Get("custom_field1").Str,
	}
}

func allowedLife(expiry gjson.Result) bool {
	minutes := expiry.Get("duration").Int()
	return expiry.Get("unit").Str == "minute" && minutes >= 5 && minutes <= 7*24*60
}

// openPage ends an earlier page of the same order id, unless the payer has tried it.
func openPage(books *fake.Books, _ *http.Request, body gjson.Result) fake.Answer {
	reference := body.Get("transaction_details.order_id").Str
	rupiah, amountErr := strconv.ParseInt(body.Get("transaction_details.gross_amount").Raw, 10, 64)
	_, startErr := time.Parse("2006-01-02 15:04:05 -0700", body.Get("expiry.start_time").Str)
	earlier := books.Charge(reference)
	switch {
	case amountErr != nil, rupiah < 1, !orderID.MatchString(reference):
		return snapFault(400, "transaction_details is not valid")
	case startErr != nil, !allowedLife(body.Get("expiry")), !allowedLife(body.Get("page_expiry")):
		return snapFault(400, "expiry is not valid")
	case earlier != nil && !untried(earlier):
		return snapFault(400, "transaction_details.order_id sudah digunakan")
	case earlier != nil:
		earlier.Status = gateway.Cancelled
	}
	charge := books.Open(reference, "", rupiah)
	charge.Page, charge.Sent = &fake.Page{}, body
	// This account's dashboard passes the fee on to the payer, unless the request turns that off.
	if body.Get("customer_imposed_payment_fee.enable").Type != gjson.False {
		charge.Rupiah += imposedFee
	}
	return fake.Answer{Status: 201, Body: fake.Object{"token": "token-" + charge.ID, "redirect_url": "https://midtrans.invalid/snap/" + charge.ID}}
}

func closePage(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	id, isToken := strings.CutPrefix(r.PathValue("token"), "token-")
	charge := books.Charge(id)
	switch {
	case !isToken, charge == nil, charge.Status == gateway.Expired:
		return snapFault(404, "token not found")
	case charge.Status == gateway.Cancelled:
		return snapFault(400, "token already canceled")
	case charge.Status == gateway.Closed, inProgress(charge):
		return snapFault(400, "Transaction is on progress")
	}
	charge.Status = gateway.Cancelled
	return ok(fake.Object{"canceled_at": time.Now().UTC()})
}
