package stripetest

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway/gatewaytest"
)

// Sign makes a callback of any body, as sent at a given time.
func Sign(body []byte, at time.Time) gatewaytest.Callback {
	mac := hmac.New(sha256.New, []byte(webhookSecret))
	fmt.Fprintf(mac, "%d.%s", at.Unix(), body)
	return gatewaytest.Callback{Header: http.Header{"Stripe-Signature": {fmt.Sprintf("t=%d,v1=%x", at.Unix(), mac.Sum(nil))}}, Body: body}
}

// event is in an old API version, as an endpoint's may be.
func (s *Server) event(kind string, about object) gatewaytest.Callback {
	body, err := json.Marshal(object{"id": "evt_1", "object": "event", "api_version": "2020-08-27", "type": kind, "data": object{"object": about}})
	require.NoError(s.t, err)
	return Sign(body, time.Now())
}

func (s *Server) session(reference string) *session {
	found := last(s.sessions, func(candidate *session) bool { return candidate.form.Get("client_reference_id") == reference })
	require.NotNil(s.t, found, "the session of %s", reference)
	return found
}

// Sent returns the parameters that made a charge's session.
func (s *Server) Sent(reference string) url.Values {
	defer s.lock()()
	return s.session(reference).form
}

func (s *Server) advance(reference, kind, status, intent string) gatewaytest.Callback {
	defer s.lock()()
	found := s.session(reference)
	s.recordPayment(found, intent)
	found.status, found.intent = status, intent
	if intent == "succeeded" {
		found.paidAt = time.Now().Unix()
	}
	return s.event("checkout.session."+kind, found.object())
}

// Pay pays a charge in full.
func (s *Server) Pay(reference string) gatewaytest.Callback {
	return s.advance(reference, "completed", "complete", "succeeded")
}

// StartDebit completes a session with a payment that takes days. Pay or FailDebit ends it.
func (s *Server) StartDebit(reference string) gatewaytest.Callback {
	return s.advance(reference, "completed", "complete", "processing")
}

// FailDebit ends a debit without money.
func (s *Server) FailDebit(reference string) gatewaytest.Callback {
	return s.advance(reference, "async_payment_failed", "complete", "requires_payment_method")
}

// Expire lets a charge run out.
func (s *Server) Expire(reference string) gatewaytest.Callback {
	return s.advance(reference, "expired", "expired", "")
}

func (s *Server) endRefund(reference, kind, status string) gatewaytest.Callback {
	defer s.lock()()
	found := last(s.refunds, func(candidate *refund) bool { return candidate.metadata["niaga_reference"] == reference })
	require.NotNil(s.t, found, "the refund %s", reference)
	if status == "failed" && found.status != "failed" {
		s.record(s.settled("refund_failure", found.session, found.amount), found.object)
	}
	found.status = status
	return s.event(kind, found.object())
}

// SettleRefund completes a pending refund.
func (s *Server) SettleRefund(reference string) gatewaytest.Callback {
	return s.endRefund(reference, "refund.updated", "succeeded")
}

// FailRefund fails a refund, even one that has succeeded.
func (s *Server) FailRefund(reference string) gatewaytest.Callback {
	return s.endRefund(reference, "refund.failed", "failed")
}

// RefundInDashboard gives back part of a charge without Niaga. The amount is in Stripe's units.
func (s *Server) RefundInDashboard(reference string, amount int64) gatewaytest.Callback {
	defer s.lock()()
	return s.event("refund.created", s.addRefund(s.session(reference), amount, "succeeded", object{}).object())
}

// Inquire opens a dispute about a charge, and moves no money yet. The amount is in Stripe's units.
func (s *Server) Inquire(reference string, amount int64) gatewaytest.Callback {
	defer s.lock()()
	made := &dispute{id: fmt.Sprintf("du_%d", len(s.disputes)+1), status: "warning_needs_response", session: s.session(reference), amount: amount, moved: []object{}}
	s.disputes = append(s.disputes, made)
	return s.event("charge.dispute.created", made.object())
}

func (s *Server) moveDisputed(reference, kind, status string, sign, fee int64) gatewaytest.Callback {
	defer s.lock()()
	paid := s.session(reference)
	found := last(s.disputes, func(candidate *dispute) bool { return candidate.session == paid })
	require.NotNil(s.t, found, "a dispute about %s", reference)
	line := s.settled("adjustment", paid, sign*found.amount)
	line.Fee = fee
	found.status, found.moved = status, append(found.moved, s.record(line, found.object).object())
	return s.event("charge.dispute."+kind, found.object())
}

// Withdraw takes the money of a charge's latest dispute from the shop.
func (s *Server) Withdraw(reference string) gatewaytest.Callback {
	return s.moveDisputed(reference, "funds_withdrawn", "needs_response", -1, DisputeFee)
}

// Reinstate gives that money back.
func (s *Server) Reinstate(reference string) gatewaytest.Callback {
	return s.moveDisputed(reference, "funds_reinstated", "won", 1, 0)
}
