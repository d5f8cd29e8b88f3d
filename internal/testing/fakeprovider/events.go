package fakeprovider

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/gateway/gatewaytest"
)

// Charges counts the charges that took effect.
func (s *Server) Charges() int { return len(s.Amounts()) }

// Amounts are those of the charges as they were sent, in whole rupiah, oldest first.
func (s *Server) Amounts() (rupiah []int64) {
	s.locked(func() { rupiah = slices.Clone(s.books.amounts) })
	return rupiah
}

// References are those of the charges, oldest first.
func (s *Server) References() (references []string) {
	s.locked(func() {
		for _, charge := range s.books.charges {
			references = append(references, charge.Reference)
		}
	})
	return references
}

// Refunds counts the refunds that took effect.
func (s *Server) Refunds() int { return len(s.RefundAmounts()) }

// RefundAmounts are those of the refunds, in whole rupiah, oldest first.
func (s *Server) RefundAmounts() (rupiah []int64) {
	s.locked(func() {
		for _, refund := range s.books.refunds {
			rupiah = append(rupiah, refund.Rupiah)
		}
	})
	return rupiah
}

// Pay pays a charge in full. Paying again repeats the callback.
func (s *Server) Pay(reference string) gatewaytest.Callback {
	return s.change(reference, s.dialect.PaymentCallback, pay)
}

// PayLate pays a charge after it has expired.
func (s *Server) PayLate(reference string) gatewaytest.Callback {
	s.Expire(reference)
	return s.Pay(reference)
}

// PayOther pays another amount, in major units, or another currency. Look-ups agree with the callback.
func (s *Server) PayOther(reference string, major int64, currency string) gatewaytest.Callback {
	return s.change(reference, s.dialect.PaymentCallback, func(charge *Charge) {
		charge.Rupiah, charge.Currency = major, currency
		pay(charge)
	})
}

func pay(charge *Charge) {
	if charge.PaidAt.IsZero() {
		charge.PaidAt = time.Now()
	}
	if charge.Status == gateway.Open {
		charge.Status = gateway.Closed
	}
}

// Expire lets a charge run out. A paid charge stays paid.
func (s *Server) Expire(reference string) gatewaytest.Callback {
	return s.change(reference, s.dialect.ExpiryCallback, func(charge *Charge) {
		if charge.Status == gateway.Open {
			charge.Status = gateway.Expired
		}
	})
}

// Reverse takes a payment back, at a provider that does so.
func (s *Server) Reverse(reference string) gatewaytest.Callback {
	require.True(s.t, s.dialect.CanReverse, "this provider never reverses a payment")
	return s.change(reference, s.dialect.PaymentCallback, func(charge *Charge) { charge.Reversed = true })
}

// ChargeBack takes all or part of a payment back in a lost dispute.
func (s *Server) ChargeBack(reference string, rupiah int64) gatewaytest.Callback {
	return s.change(reference, s.dialect.ChargebackCallback, func(charge *Charge) {
		charge.Chargebacks, charge.ChargedBackAt = append(charge.Chargebacks, rupiah), append(charge.ChargedBackAt, time.Now())
	})
}

// RefundInDashboard pays a refund that Niaga did not ask for, under a reference of the provider's own.
func (s *Server) RefundInDashboard(reference string, rupiah int64) gatewaytest.Callback {
	own := fmt.Sprint("dashboard-", s.Refunds()+1)
	s.change(reference, s.dialect.PaymentCallback, func(charge *Charge) { s.books.GiveBack(charge, own, rupiah) })
	return s.SettleRefund(own)
}

// SettleRefund completes a pending refund.
func (s *Server) SettleRefund(reference string) gatewaytest.Callback {
	return s.endRefund(reference, gateway.RefundSucceeded)
}

// FailRefund fails a pending refund.
func (s *Server) FailRefund(reference string) gatewaytest.Callback {
	return s.endRefund(reference, gateway.RefundFailed)
}

func (s *Server) change(reference string, describe func(*Charge) Object, apply func(*Charge)) gatewaytest.Callback {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	charge := s.books.Charge(reference)
	require.NotNil(s.t, charge, "the provider has no charge %q", reference)
	apply(charge)
	return s.callback(describe(charge))
}

func (s *Server) endRefund(reference string, status gateway.RefundStatus) gatewaytest.Callback {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	refund := s.books.Refund(reference)
	require.NotNil(s.t, refund, "the provider has no refund %q", reference)
	refund.Status = status
	return s.callback(s.dialect.RefundCallback(refund))
}

func (s *Server) callback(content Object) gatewaytest.Callback {
	body, err := json.Marshal(content)
	require.NoError(s.t, err)
	return gatewaytest.Callback{Header: s.dialect.Header.Clone(), Body: body}
}
