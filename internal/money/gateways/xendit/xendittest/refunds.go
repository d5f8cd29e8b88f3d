package xendittest

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

func refund(books *fake.Books, r *http.Request, body gjson.Result) fake.Answer {
	charge := byID(books, "pr-", body.Get("payment_request_id").Str)
	rupiah, err := strconv.ParseInt(body.Get("amount").Raw, 10, 64)
	reasons := []string{"FRAUDULENT", "DUPLICATE", "REQUESTED_BY_CUSTOMER", "CANCELLATION", "OTHERS"}
	switch {
	case err != nil, !slices.Contains(reasons, body.Get("reason").Str):
		return fault(400, "API_VALIDATION_ERROR")
	case charge == nil:
		return notFound
	case books.Refund(r.Header.Get("Idempotency-Key")) != nil:
		return fault(409, "IDEMPOTENCY_ERROR")
	case charge.Bank != "":
		return fault(403, "REFUND_NOT_SUPPORTED")
	case charge.PaidAt.IsZero():
		return fault(400, "INELIGIBLE_TRANSACTION_STATUS")
	}
	if made := books.GiveBack(charge, body.Get("reference_id").Str, rupiah); made != nil {
		return ok(refundObject(made))
	}
	return fault(400, "REFUND_AMOUNT_EXCEEDED")
}

func listRefunds(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	data := []fake.Object{}
	if charge := byID(books, "pr-", r.URL.Query().Get("payment_request_id")); charge != nil {
		for _, refund := range charge.Refunds {
			if "rfd-"+refund.ID > r.URL.Query().Get("after_id") {
				data = append(data, refundObject(refund))
			}
		}
	}
	return ok(fake.Object{"data": data[:min(len(data), refundsPerPage)], "has_more": len(data) > refundsPerPage})
}

func getRefund(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	found := books.Refund(strings.TrimPrefix(r.PathValue("id"), "rfd-"))
	if found == nil {
		return notFound
	}
	object := refundObject(found)
	object["payment_request_id"] = "pr-" + found.Charge.ID
	return ok(object)
}

func listDisputes(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	data := []fake.Object{}
	if charge := books.Charge(r.URL.Query().Get("search")); charge != nil {
		for index := range charge.Chargebacks {
			data = append(data, disputeObject(charge, index))
		}
	}
	return ok(fake.Object{"data": data, "pagination": fake.Object{"has_more": false}})
}
