package stripetest

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	listParams    = `limit|starting_after|payment_intent`
	sessionParams = `mode|client_reference_id|success_url|cancel_url|expires_at|adaptive_pricing\[enabled]|metadata\[\w+]|` +
		`payment_intent_data\[metadata]\[\w+]|line_items\[0]\[(quantity|price_data]\[(currency|unit_amount|product_data]\[name))]`
	price = "line_items[0][price_data]"
)

func (s *Server) routes() []route {
	return []route{
		{"POST /v1/checkout/sessions", sessionParams, s.createSession, true},
		{"GET /v1/checkout/sessions", listParams + `|created\[[gl]te]`, s.listSessions, false},
		{"GET /v1/checkout/sessions/{id}", `expand\[0]`, s.getSession, false},
		{"POST /v1/checkout/sessions/{id}/expire", ``, s.expireSession, false},
		{"POST /v1/refunds", `payment_intent|amount|metadata\[\w+]`, s.createRefund, true},
		{"GET /v1/refunds", listParams, func(_ string, form url.Values) answer { return page(s.refunds, form) }, false},
		{"GET /v1/disputes", listParams, func(_ string, form url.Values) answer { return page(s.disputes, form) }, false},
		{"GET /v1/balance_transactions", `limit|starting_after|created\[(gte|lt)]|expand\[0]`, s.listTransactions, false},
	}
}

func number(form url.Values, name string) int64 {
	value, _ := strconv.ParseInt(form.Get(name), 10, 64) // Zero then fails the caller's own check.
	return value
}

func takes(amount int64, currency string) bool {
	step := map[string]int64{"isk": 100, "ugx": 100, "bhd": 10, "jod": 10, "kwd": 10, "omr": 10, "tnd": 10}[currency]
	return amount > 0 && amount < 1e12 && amount%cmp.Or(step, 1) == 0 && len(currency) == 3 && currency == strings.ToLower(currency)
}

func takesURL(address string) bool {
	return len(address) <= 5000 && !strings.ContainsFunc(address, func(r rune) bool { return r > '~' })
}

func (s *Server) createSession(_ string, form url.Values) answer {
	made := &session{
		id: fmt.Sprintf("cs_test_%d", len(s.sessions)+1), form: form, status: "open", created: time.Now().Unix(),
		amount: number(form, price+"[unit_amount]") * number(form, "line_items[0][quantity]"), currency: form.Get(price + "[currency]"),
	}
	life := time.Duration(number(form, "expires_at")-made.created) * time.Second
	switch {
	case form.Get("mode") != "payment", !form.Has(price + "[product_data][name]"), !strings.HasPrefix(form.Get("success_url"), "http"):
		return invalid(http.StatusBadRequest, "the mode, the product's name or the success URL is missing")
	case !takesURL(form.Get("success_url")), !takesURL(form.Get("cancel_url")):
		return invalid(http.StatusBadRequest, "a URL has at most 5,000 characters, all of them ASCII")
	case !takes(made.amount, made.currency):
		return invalid(http.StatusBadRequest, "that is not an amount of this currency")
	case form.Has("expires_at") && (life < 30*time.Minute || life > 24*time.Hour):
		return invalid(http.StatusBadRequest, "a session lives from 30 minutes to 24 hours")
	}
	s.sessions = append(s.sessions, made)
	return answer{http.StatusOK, made.object()}
}

func (s *Server) listSessions(_ string, form url.Values) answer {
	return page(slices.DeleteFunc(slices.Clone(s.sessions), func(listed *session) bool {
		return listed.created < number(form, "created[gte]") || form.Has("created[lte]") && listed.created > number(form, "created[lte]")
	}), form)
}

func (s *Server) getSession(id string, form url.Values) answer {
	found := last(s.sessions, func(candidate *session) bool { return candidate.id == id })
	switch {
	case found == nil:
		return invalid(http.StatusNotFound, "no such session")
	case form.Get("expand[0]") == "payment_intent.latest_charge.balance_transaction":
		return answer{http.StatusOK, found.expanded()}
	}
	return answer{http.StatusOK, found.object()}
}

func (s *Server) expireSession(id string, _ url.Values) answer {
	found := last(s.sessions, func(candidate *session) bool { return candidate.id == id && candidate.status == "open" })
	if found == nil {
		return invalid(http.StatusBadRequest, "no such session is open")
	}
	found.status = "expired"
	return answer{http.StatusOK, found.object()}
}

func (s *Server) createRefund(_ string, form url.Values) answer {
	paid := last(s.sessions, func(candidate *session) bool { return candidate.intentID() == form.Get("payment_intent") })
	if paid == nil || paid.intent != "succeeded" {
		return invalid(http.StatusBadRequest, "no such payment")
	}
	amount, left := number(form, "amount"), paid.amount
	for _, earlier := range s.refunds {
		if earlier.session == paid && earlier.status != "failed" {
			left -= earlier.amount
		}
	}
	if !takes(amount, paid.currency) || amount > left {
		return invalid(http.StatusBadRequest, "that amount cannot be refunded")
	}
	return answer{http.StatusOK, s.addRefund(paid, amount, "pending", metadataIn(form, "metadata")).object()}
}

func (s *Server) addRefund(paid *session, amount int64, status string, metadata object) *refund {
	made := &refund{id: fmt.Sprintf("re_%d", len(s.refunds)+1), session: paid, amount: amount, status: status, metadata: metadata}
	s.refunds = append(s.refunds, made)
	s.record(s.settled("refund", paid, -amount), made.object)
	return made
}

// page lists the newest first.
func page[T interface{ object() object }](items []T, form url.Values) answer {
	limit := int(cmp.Or(number(form, "limit"), 10))
	if limit < 1 || limit > 100 {
		return invalid(http.StatusBadRequest, "the limit is from 1 to 100")
	}
	data, reached := []object{}, !form.Has("starting_after")
	for _, item := range slices.Backward(items) {
		shown := item.object()
		if reached && (!form.Has("payment_intent") || shown["payment_intent"] == form.Get("payment_intent")) {
			data = append(data, shown)
		}
		reached = reached || shown["id"] == form.Get("starting_after")
	}
	if !reached {
		return invalid(http.StatusBadRequest, "there is no such object to start after")
	}
	return answer{http.StatusOK, object{"object": "list", "data": data[:min(limit, len(data))], "has_more": len(data) > limit}}
}
