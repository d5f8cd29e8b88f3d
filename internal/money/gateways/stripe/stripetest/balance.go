package stripetest

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// DisputeFee is charged when a dispute's funds are withdrawn, and is never given back. It is in Stripe's units.
const DisputeFee = 1500

// Fee is what the stand-in keeps of a payment: 3%, rounded down. Both are in Stripe's units.
func Fee(amount int64) int64 { return amount * 3 / 100 }

// Transaction is a line of the account's balance.
type Transaction struct {
	// Type is Stripe's word, such as "charge", "payout" or "stripe_fee".
	Type, Description string
	// Amount is negative for money that left, a "stripe_fee" included. Both are in Stripe's units.
	Amount, Fee int64
	// Currency is in lower case.
	Currency string
	// PaymentIntent, if it is set, makes the line's source a charge of that payment.
	PaymentIntent string
	// At is now if it is zero.
	At time.Time
}

type transaction struct {
	Transaction
	id string
	// source is nil if there is none. It is called for each answer, since an expanded object shows its present state.
	source   func() object
	expanded bool
}

func (t transaction) object() object {
	shown := object{
		"id": t.id, "object": "balance_transaction", "type": t.Type, "description": t.Description, "status": "pending", "created": t.At.Unix(),
		"amount": t.Amount, "fee": t.Fee, "net": t.Amount - t.Fee, "currency": t.Currency, "source": nil,
	}
	switch {
	case t.source != nil && t.expanded:
		shown["source"] = t.source()
	case t.source != nil:
		shown["source"] = t.source()["id"]
	}
	return shown
}

// AddTransaction puts a line in the balance that belongs to none of the sessions.
func (s *Server) AddTransaction(line Transaction) {
	defer s.lock()()
	var source func() object
	if line.PaymentIntent != "" {
		source = func() object {
			return object{"id": "ch_" + line.PaymentIntent, "object": "charge", "status": "succeeded", "payment_intent": line.PaymentIntent}
		}
	}
	s.record(line, source)
}

// SettleIn converts later payments, refunds and disputes to the account's own currency: 100 units become so many of it.
func (s *Server) SettleIn(currency string, per100 int64) {
	defer s.lock()()
	s.settlementCurrency, s.settledPer100 = currency, per100
}

// DenyTransactions takes the permission to list balance transactions from the key.
func (s *Server) DenyTransactions() { defer s.lock()(); s.transactionsDenied = true }

func (s *Server) record(line Transaction, source func() object) transaction {
	if line.At.IsZero() {
		line.At = time.Now()
	}
	made := transaction{Transaction: line, id: fmt.Sprintf("txn_%d", len(s.transactions)+1), source: source}
	s.transactions = append(s.transactions, made)
	return made
}

// settled is a line for an amount in a session's currency.
func (s *Server) settled(kind string, paid *session, amount int64) Transaction {
	return Transaction{Type: kind, Amount: amount * cmp.Or(s.settledPer100, 100) / 100, Currency: cmp.Or(s.settlementCurrency, paid.currency)}
}

// recordPayment credits a payment once. As at Stripe, a bank debit is credited when it starts, and taken back if it fails.
func (s *Server) recordPayment(paid *session, intent string) {
	var line Transaction
	switch {
	case intent == "processing" && paid.intent == "":
		line = s.settled("payment", paid, paid.amount)
	case intent == "succeeded" && paid.intent != "processing" && paid.intent != "succeeded":
		line = s.settled("charge", paid, paid.amount)
	case intent == "requires_payment_method" && paid.intent == "processing":
		line = s.settled("payment_failure_refund", paid, -paid.amount)
	default:
		return
	}
	line.Fee = Fee(line.Amount)
	s.record(line, paid.charge)
}

func (s *Server) listTransactions(_ string, form url.Values) answer {
	expanded := form.Has("expand[0]")
	switch {
	case s.transactionsDenied:
		return invalid(http.StatusForbidden, "the key "+secretKey+" may not read balance transactions")
	case expanded && form.Get("expand[0]") != "data.source":
		return invalid(http.StatusBadRequest, "that cannot be expanded")
	}
	var listed []transaction
	for _, line := range s.transactions {
		line.expanded = expanded
		if created := line.At.Unix(); created >= number(form, "created[gte]") && (!form.Has("created[lt]") || created < number(form, "created[lt]")) {
			listed = append(listed, line)
		}
	}
	slices.SortStableFunc(listed, func(a, b transaction) int { return cmp.Compare(a.At.Unix(), b.At.Unix()) })
	return page(listed, form)
}
