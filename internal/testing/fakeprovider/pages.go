package fakeprovider

import (
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/gateway/gatewaytest"
)

// Unseen is whether no look-up shows the channel's pages.
func (s *Server) Unseen(channel gateway.Channel) bool {
	return channel.Method == s.dialect.UnseenMethod
}

// OpenPages counts the hosted pages that can be paid.
func (s *Server) OpenPages() (count int) {
	s.locked(func() {
		for _, charge := range s.books.charges {
			if charge.Page != nil && charge.Status == gateway.Open {
				count++
			}
		}
	})
	return count
}

// Attempt plays a payer who tries a hosted page without paying. The status is the provider's own word.
func (s *Server) Attempt(reference, status string) gatewaytest.Callback {
	return s.change(reference, s.dialect.PaymentCallback, func(charge *Charge) { charge.Page.Attempts = append(charge.Page.Attempts, status) })
}

// Capture pays a hosted page with a card that has not yet settled.
func (s *Server) Capture(reference string) gatewaytest.Callback {
	return s.change(reference, s.dialect.PaymentCallback, func(charge *Charge) {
		charge.Page.Unsettled = true
		pay(charge)
	})
}

// Sent is the body of the call that made a charge.
func (s *Server) Sent(reference string) (body gjson.Result) {
	s.locked(func() { body = s.books.Charge(reference).Sent })
	return body
}
