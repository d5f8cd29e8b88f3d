// Package stripetest is a local stand-in for Stripe Checkout. It shares no code with the gateway or with stripe-go.
package stripetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"sync"
	"testing"

	"github.com/niaga-api/niaga/gateway/gatewaytest"
)

const secretKey, webhookSecret = "sk_test_standin", "whsec_standin"

type object = map[string]any

type answer struct {
	status int
	body   object
}

func invalid(status int, message string) answer {
	return answer{status, object{"error": object{"type": "invalid_request_error", "message": message}}}
}

var outage = answer{http.StatusInternalServerError, object{"error": object{"type": "api_error", "message": "out of order"}}}

type route struct {
	pattern string
	// params matches the name of every parameter that the route knows.
	params string
	handle func(id string, form url.Values) answer
	// makes is whether the route makes a session or a refund.
	makes bool
}

// stored is the first answer to an idempotency key.
type stored struct {
	request string
	answer  answer
}

// Server is one Stripe account in test mode, on loopback.
type Server struct {
	t   testing.TB
	url string

	mutex              sync.Mutex
	sessions           []*session
	refunds            []*refund
	disputes           []*dispute
	keys               map[string]stored
	refuse, lose, fail bool

	transactions       []transaction
	transactionsDenied bool
	settlementCurrency string
	settledPer100      int64
}

var _ gatewaytest.Provider = (*Server)(nil)

// New serves until the test ends.
func New(t testing.TB) *Server {
	s := &Server{t: t, keys: map[string]stored{}}
	mux := http.NewServeMux()
	for _, route := range s.routes() {
		known := regexp.MustCompile("^(" + route.params + ")$")
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) {
			defer s.lock()()
			w.Header().Set("Content-Type", "application/json")
			reply := s.admit(w.Header(), r, route, known)
			w.WriteHeader(reply.status)
			_ = json.NewEncoder(w).Encode(reply.body) // The caller may have given up.
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *Server) admit(header http.Header, r *http.Request, route route, known *regexp.Regexp) answer {
	if sent := r.Header.Get("Authorization"); sent != "Bearer "+secretKey {
		return invalid(http.StatusUnauthorized, "unknown key in "+sent)
	}
	if r.ParseForm() != nil || r.Header.Get("Stripe-Version") == "" {
		return invalid(http.StatusBadRequest, "the form is unreadable, or no version is pinned")
	}
	for name, values := range r.Form {
		if !known.MatchString(name) || len(values) != 1 || values[0] == "" {
			return invalid(http.StatusBadRequest, "unknown, repeated or empty parameter "+name)
		}
	}
	if take(&s.fail) {
		return outage
	}
	key, request := r.Header.Get("Idempotency-Key"), r.URL.Path+"?"+r.Form.Encode()
	if first, seen := s.keys[key]; seen {
		if first.request != request {
			return answer{http.StatusBadRequest, object{"error": object{"type": "idempotency_error", "message": "the parameters differ"}}}
		}
		header.Set("Idempotent-Replayed", "true")
		return first.answer
	}
	if route.makes && take(&s.refuse) {
		return invalid(http.StatusBadRequest, "this account may not do that")
	}
	reply := route.handle(r.PathValue("id"), r.Form)
	if route.makes && take(&s.lose) {
		reply = outage
	}
	// Stripe stores a server error too, but not a request that failed validation.
	if key != "" && reply.status/100 != 4 {
		s.keys[key] = stored{request, reply}
	}
	return reply
}

func (s *Server) lock() (unlock func()) {
	s.mutex.Lock()
	return s.mutex.Unlock
}

func take(fault *bool) bool {
	due := *fault
	*fault = false
	return due
}

// URL is the base URL to give the gateway.
func (s *Server) URL() string { return s.url }

// Credentials are those of the one account that the server knows.
func (s *Server) Credentials() map[string]string {
	return map[string]string{"secretKey": secretKey, "webhookSecret": webhookSecret}
}

// RefuseNext says a definite no to the next new session or refund.
func (s *Server) RefuseNext() { defer s.lock()(); s.refuse = true }

// LoseNextAnswer lets the next new session or refund take effect, then answers it and its repeats with a server error.
func (s *Server) LoseNextAnswer() { defer s.lock()(); s.lose = true }

// FailNext answers the next call of any kind with a server error, and does nothing.
func (s *Server) FailNext() { defer s.lock()(); s.fail = true }

// Charges counts the sessions.
func (s *Server) Charges() int { defer s.lock()(); return len(s.sessions) }

// Refunds counts the refunds.
func (s *Server) Refunds() int { defer s.lock()(); return len(s.refunds) }
