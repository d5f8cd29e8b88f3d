package stripetest

import (
	"cmp"
	"net/url"
	"strings"
)

type session struct {
	id, currency    string
	form            url.Values
	amount, created int64
	// intent is the status of the payment, and empty until the payer has tried.
	status, intent string
	paidAt         int64
}

type refund struct {
	id, status string
	session    *session
	amount     int64
	metadata   object
}

type dispute struct {
	id, status string
	session    *session
	amount     int64
	moved      []object
}

func metadataIn(form url.Values, parameter string) object {
	metadata := object{}
	for name := range form {
		if key, found := strings.CutPrefix(name, parameter+"["); found {
			metadata[strings.TrimSuffix(key, "]")] = form.Get(name)
		}
	}
	return metadata
}

func (s *session) intentID() string { return "pi_" + s.id }

func (s *session) object() object {
	shown := object{
		"id": s.id, "object": "checkout.session", "status": s.status, "payment_status": "unpaid", "created": s.created,
		"amount_total": s.amount, "currency": s.currency, "metadata": metadataIn(s.form, "metadata"), "url": nil, "payment_intent": nil,
	}
	if s.status == "open" {
		shown["url"] = "https://checkout.stripe.invalid/" + s.id
	}
	if s.intent != "" {
		shown["payment_intent"] = s.intentID()
	}
	if s.intent == "succeeded" {
		shown["payment_status"] = "paid"
	}
	return shown
}

// expanded is the session with its payment, down to the balance transaction.
func (s *session) expanded() object {
	shown, charge := s.object(), s.charge()
	if s.paidAt != 0 {
		charge["balance_transaction"] = object{"id": "txn_" + s.id, "created": s.paidAt}
	}
	if s.intent != "" {
		shown["payment_intent"] = object{"id": s.intentID(), "status": s.intent, "latest_charge": charge}
	}
	return shown
}

// charge has the metadata of its payment, and not that of the session.
func (s *session) charge() object {
	status := map[string]string{"succeeded": "succeeded", "processing": "pending"}[s.intent]
	return object{
		"id": "ch_" + s.id, "object": "charge", "status": cmp.Or(status, "failed"),
		"payment_intent": s.intentID(), "metadata": metadataIn(s.form, "payment_intent_data[metadata]"),
	}
}

func (r *refund) object() object {
	return object{
		"id": r.id, "object": "refund", "status": r.status, "amount": r.amount, "currency": r.session.currency,
		"payment_intent": r.session.intentID(), "metadata": r.metadata,
	}
}

func (d *dispute) object() object {
	return object{
		"id": d.id, "object": "dispute", "status": d.status, "amount": d.amount, "currency": d.session.currency,
		"payment_intent": d.session.intentID(), "balance_transactions": d.moved,
	}
}

// last returns the newest item that matches, or nil.
func last[T any](items []*T, matches func(*T) bool) (found *T) {
	for _, item := range items {
		if matches(item) {
			found = item
		}
	}
	return found
}
