// Package requests holds what the plugins and handlers of one HTTP request share, and writes its answer.
package requests

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"

	"github.com/niaga-api/niaga/models"
)

// GraphQLPath is the route of the API.
const GraphQLPath = "/graphql"

// ExportsPath starts the routes of files.
const ExportsPath = "/exports/"

// ShopsPath is followed by a shop's slug, and starts the routes for its buyers.
const ShopsPath = "/shop/"

// State is filled in on the way down the pipeline, for outer plugins to read on the way back.
type State struct {
	Log *slog.Logger
	// Client is the sender's address, seen through any trusted proxies.
	Client netip.Addr

	// Router and Memory are the whole server's.
	Router *Router
	Memory *Memory
	Bill   Bill

	Caller *models.Caller
	// Reauthenticate checks the same credential again, for an answer that outlasts its request.
	Reauthenticate func(context.Context) (*models.Caller, error)
	// BeforeWrite does the slow part of a mutation, once it is admitted and before it holds up other writes.
	BeforeWrite func(context.Context) (context.Context, error)
	// OperationName and OperationKind are set once the GraphQL has been parsed.
	OperationName, OperationKind string
	// FreeOfSecrets is set when the text of the request and the answer is known to hold none.
	FreeOfSecrets bool
	// HoldsSecret is set when the answer is known to hold one.
	HoldsSecret bool
	Replayed    bool
	// Shared is set when anyone who asks the same gets the same answer, which a cache may then keep.
	Shared bool
	// Code is the first error's.
	Code models.Code

	body     []byte
	bodyRead bool
	held     []holding

	policy    Policy
	policyFor [2]string
}

type stateKey struct{}

// With gives a request its state.
func With(ctx context.Context, state *State) context.Context {
	return context.WithValue(ctx, stateKey{}, state)
}

// From returns the request's state.
func From(ctx context.Context) *State { return ctx.Value(stateKey{}).(*State) }

// Body reads the request's body once, and leaves it readable. What was signed is what runs:
// later calls return the same bytes.
func Body(r *http.Request) ([]byte, error) {
	state := From(r.Context())
	if state.bodyRead {
		return state.body, nil
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, BodyError(err)
	}
	state.Bill.AddBytes(len(body))
	state.body, state.bodyRead, r.Body = body, true, io.NopCloser(bytes.NewReader(body))
	return body, nil
}

// BodyError is the refusal of a body that could not be read.
func BodyError(err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return TooLarge(tooLarge.Limit)
	}
	return models.Errorf(models.CodeBadRequest, "the request's body was cut off or came too slowly")
}

// BodySoFar is nil if nothing has read the body.
func (s *State) BodySoFar() []byte { return s.body }

// TooLarge is the refusal of a body.
func TooLarge(limit int64) error {
	return models.Errorf(models.CodeRequestTooLarge, "the request's body is over the limit of %d bytes", limit)
}

// BearerToken returns "" when the request has none.
func BearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// ClientAddress walks X-Forwarded-For from the right for as long as the sender is a trusted proxy.
// Anything further left is the client's own claim.
func ClientAddress(r *http.Request, trusted []netip.Prefix) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	client := peer.Addr().Unmap()
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for i := len(hops) - 1; i >= 0 && inAny(trusted, client); i-- {
		hop, err := netip.ParseAddr(strings.TrimSpace(hops[i]))
		if err != nil {
			break
		}
		client = hop.Unmap()
	}
	return client
}

// inAny reports whether one of the networks holds the address.
func inAny(networks []netip.Prefix, address netip.Addr) bool {
	for _, network := range networks {
		if network.Contains(address) {
			return true
		}
	}
	return false
}
