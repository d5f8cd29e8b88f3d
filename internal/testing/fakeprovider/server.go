// Package fakeprovider is the part of a fake payment provider that does not depend on its protocol:
// the records, the payer, and the faults. Packages xendittest and midtranstest supply the protocols.
package fakeprovider

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/gateway/gatewaytest"
)

// Object is a JSON object.
type Object = map[string]any

// Answer is an HTTP status and a JSON body.
type Answer struct {
	Status int
	Body   Object
}

// Route is one call of a provider's API.
type Route struct {
	Pattern string
	Handle  func(books *Books, request *http.Request, body gjson.Result) Answer
	// Refusal is set on the routes that make a charge or a refund, and is what RefuseNext answers.
	Refusal *Answer
	// BareKey is set on a route that takes the key as its whole Authorization header.
	BareKey bool
}

// Dialect is one provider's protocol.
type Dialect struct {
	Credentials map[string]string
	// Key is the user name that Basic authentication must carry.
	Key            string
	Routes         []Route
	BadKey, Outage Answer
	// CanReverse is whether the provider ever takes a payment back.
	CanReverse bool
	// UnseenMethod is that of the channel whose pages no look-up shows, if there is one.
	UnseenMethod string

	Header                                              http.Header
	PaymentCallback, ExpiryCallback, ChargebackCallback func(*Charge) Object
	RefundCallback                                      func(*Refund) Object
}

// Server is a fake provider on loopback.
type Server struct {
	t       testing.TB
	dialect Dialect
	url     string
	closing chan struct{}

	mutex  sync.Mutex
	books  Books
	faults faults
	calls  int
}

var _ gatewaytest.PageProvider = (*Server)(nil)

// Start serves a dialect until the test ends.
func Start(t testing.TB, dialect Dialect) *Server {
	s := &Server{t: t, dialect: dialect, closing: make(chan struct{})}
	mux := http.NewServeMux()
	for _, route := range dialect.Routes {
		mux.HandleFunc(route.Pattern, func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, route) })
	}
	server := httptest.NewServer(mux)
	s.url = server.URL
	t.Cleanup(func() {
		close(s.closing)
		server.Close()
	})
	return s
}

// URL is the base URL to give the gateway.
func (s *Server) URL() string { return s.url }

// Credentials are those of the one account that the server knows.
func (s *Server) Credentials() map[string]string { return maps.Clone(s.dialect.Credentials) }

// Calls counts the calls that the server has had.
func (s *Server) Calls() (calls int) {
	s.locked(func() { calls = s.calls })
	return calls
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, route Route) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	answer, held := s.answer(r, gjson.ParseBytes(body), route)
	if held != nil {
		close(held.reached)
		select {
		case <-held.released:
		case <-r.Context().Done():
		case <-s.closing:
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(answer.Status)
	_ = json.NewEncoder(w).Encode(answer.Body) // The caller may have given up.
}

func (s *Server) answer(r *http.Request, body gjson.Result, route Route) (Answer, *hold) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.calls++
	key, password, _ := r.BasicAuth()
	if route.BareKey {
		key = r.Header.Get("Authorization")
	}
	if key != s.dialect.Key || password != "" {
		return s.dialect.BadKey, nil
	}
	if forced := take(&s.faults.anyCall); forced != nil {
		return *forced, nil
	}
	if denied, found := s.faults.denied[route.Pattern]; found {
		return denied, nil
	}
	if r.Method == http.MethodGet && take(&s.faults.miss) {
		return route.Handle(&Books{}, r, body), nil
	}
	if route.Refusal == nil {
		return route.Handle(&s.books, r, body), nil
	}
	if take(&s.faults.refuse) {
		return *route.Refusal, nil
	}
	if forced := take(&s.faults.write); forced != nil {
		return *forced, nil
	}
	answer := route.Handle(&s.books, r, body)
	if take(&s.faults.lose) {
		answer = s.dialect.Outage
	}
	return answer, take(&s.faults.hold)
}

func (s *Server) locked(do func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do()
}
