package apitest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// AllowLoopback is the flag that lets a server reach a Receiver.
const AllowLoopback = "--webhook-allow-nets=127.0.0.0/8"

// Webhook is a request that a Receiver got.
type Webhook struct {
	Header http.Header
	Body   string
}

// Get reads a gjson path in the body.
func (w Webhook) Get(path string) gjson.Result { return gjson.Get(w.Body, path) }

// Receiver is a webhook endpoint on loopback. It answers 200 until told otherwise.
type Receiver struct {
	URL string

	t        testing.TB
	mutex    sync.Mutex
	received []Webhook
	answer   http.HandlerFunc
}

// NewReceiver listens until the test ends.
func NewReceiver(t testing.TB) *Receiver {
	receiver := &Receiver{t: t, answer: func(http.ResponseWriter, *http.Request) {}}
	server := httptest.NewServer(http.HandlerFunc(receiver.serve))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	receiver.URL = server.URL
	return receiver
}

func (r *Receiver) serve(w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return
	}
	r.mutex.Lock()
	r.received = append(r.received, Webhook{request.Header, string(body)})
	answer := r.answer
	r.mutex.Unlock()
	answer(w, request)
}

// Handle sets how later requests are answered. Their bodies have been read.
func (r *Receiver) Handle(answer http.HandlerFunc) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.answer = answer
}

// Answer sets the status of later answers.
func (r *Receiver) Answer(status int) {
	r.Handle(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
}

// Received returns the requests so far, in order of arrival.
func (r *Receiver) Received() []Webhook {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clone(r.received)
}

// Await is Received once there are at least n.
func (r *Receiver) Await(n int) []Webhook {
	r.t.Helper()
	Eventually(r.t, fmt.Sprintf("%d webhooks have come", n), func() bool { return len(r.Received()) >= n })
	return r.Received()
}

// CreateEndpoint is the mutation that Endpoint sends. Its variable is "input".
const CreateEndpoint = `mutation($input: WebhookEndpointInput!) { webhookEndpointCreate(input: $input) { secret endpoint { id } } }`

// Endpoint has events of some types, or of all, sent to a receiver.
func (s *Shop) Endpoint(receiver *Receiver, eventTypes ...string) (id, secret string) {
	s.Server.t.Helper()
	made := s.Do(CreateEndpoint, Vars{"input": Vars{"url": receiver.URL, "eventTypes": eventTypes}}).Data("webhookEndpointCreate")
	return made.Get("endpoint.id").Str, made.Get("secret").Str
}
