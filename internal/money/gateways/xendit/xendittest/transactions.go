package xendittest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/gateway"
	fake "github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

// Fee is what the stand-in keeps of a payment: 1%, and a tax of 11% on that, each rounded down to whole rupiah.
func Fee(rupiah int64) (fee, tax int64) { return rupiah / 100, rupiah / 100 * 11 / 100 }

// DenyTransactions takes the permission to list transactions from the key.
func DenyTransactions(server *fake.Server) {
	server.Deny("GET /transactions", fault(403, "REQUEST_FORBIDDEN_ERROR"))
}

type transaction struct {
	id string
	fake.Line
}

var refundStatuses = map[gateway.RefundStatus]string{gateway.RefundPending: "PENDING", gateway.RefundSucceeded: "SUCCESS", gateway.RefundFailed: "FAILED"}

// transactions are newest first. Those of a charge do not name its payment request, which Xendit promises only for v3.
func transactions(books *fake.Books) (all []transaction) {
	add := func(id string, line fake.Line) { all = append(all, transaction{"txn_" + id, line}) }
	for _, charge := range books.Paid() {
		payment := fake.Line{Type: "PAYMENT", Reference: charge.Reference, ProductID: "py-" + charge.ID, Rupiah: charge.Rupiah, Currency: charge.Currency, At: charge.PaidAt}
		payment.Fee, payment.Tax = Fee(charge.Rupiah)
		add("payment_"+charge.ID, payment)
		for _, refund := range charge.Refunds {
			add("refund_"+refund.ID, fake.Line{
				Type: "REFUND", Status: refundStatuses[refund.Status], Reference: refund.Reference, ProductID: refund.ID, Rupiah: -refund.Rupiah, At: refund.MadeAt,
			})
		}
		for i, lost := range charge.Chargebacks {
			add(fmt.Sprintf("chargeback_%s_%d", charge.ID, i), fake.Line{
				Type: "CHARGEBACK", Reference: charge.Reference, ProductID: payment.ProductID, Rupiah: -lost, At: charge.ChargedBackAt[i],
			})
		}
	}
	for i, line := range books.AddedLines() {
		add(fmt.Sprint("added_", i+1), line)
	}
	slices.SortStableFunc(all, func(a, b transaction) int { return a.At.Compare(b.At) })
	slices.Reverse(all)
	return all
}

func (t transaction) created() time.Time { return t.At.UTC().Truncate(time.Millisecond) }

func (t transaction) object() fake.Object {
	shown := fake.Object{
		"id": t.id, "type": t.Type, "status": cmp.Or(t.Status, "SUCCESS"), "reference_id": t.Reference, "product_id": t.ProductID,
		"amount": max(t.Rupiah, -t.Rupiah), "currency": cmp.Or(t.Currency, "IDR"), "cashflow": "MONEY_OUT", "created": t.created(),
		"fee": fake.Object{"xendit_fee": t.Fee, "value_added_tax": t.Tax, "status": cmp.Or(t.FeeStatus, "COMPLETED")},
	}
	if t.Rupiah > 0 {
		shown["cashflow"] = "MONEY_IN"
	}
	if t.RequestID != "" {
		shown["product_data"] = fake.Object{"payment_request_id": t.RequestID}
	}
	return shown
}

func listTransactions(books *fake.Books, r *http.Request, _ gjson.Result) fake.Answer {
	listed, limit := transactions(books), 10
	var from, until time.Time
	for name, values := range r.URL.Query() {
		var err error
		valid := len(values) == 1
		switch name {
		case "created[gte]":
			from, err = time.Parse(time.RFC3339, values[0])
		case "created[lte]":
			until, err = time.Parse(time.RFC3339, values[0])
		case "limit":
			limit, err = strconv.Atoi(values[0])
		case "after_id":
			previous := slices.IndexFunc(listed, func(candidate transaction) bool { return candidate.id == values[0] })
			listed, valid = listed[previous+1:], valid && previous >= 0
		default:
			valid = false
		}
		if !valid || err != nil || limit < 1 || limit > 50 {
			return invalid(name)
		}
	}
	data := []fake.Object{}
	for _, candidate := range listed {
		if at := candidate.created(); !at.Before(from) && (until.IsZero() || !at.After(until)) {
			data = append(data, candidate.object())
		}
	}
	return ok(fake.Object{"data": data[:min(limit, len(data))], "has_more": len(data) > limit})
}
