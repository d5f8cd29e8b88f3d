package requests

import (
	"fmt"
	"net/http"
	"strings"
)

// Policy is what the pipeline must know of a route. Every field but Upload and KeyOptional is required.
type Policy struct {
	// Name is the route's label in metrics.
	Name    string
	Callers Callers
	// MaxBody is in bytes.
	MaxBody int64
	// Upload marks a handler that streams its body. A signed request still has the usual MaxBody,
	// because its body is held in memory before anyone knows who sent it.
	Upload bool
	Errors Shape
	// KeyOptional lets a mutation come without an idempotency key. Its signature then serves as one.
	KeyOptional bool
}

// Callers says who may call a route.
type Callers int

const (
	// Anyone reaches the handler, which checks any password, token or gateway's signature itself.
	Anyone Callers = iota + 1
	// Staff have an API key or a session. The handler finds them with models.CallerFrom.
	Staff
	// Buyers are strangers, with or without a guest key. Below ShopsPath they are callers in the shop that the path names.
	Buyers
)

// Shape is the form of a route's errors.
type Shape int

const (
	// Envelope is {"success": false, "error": {...}}.
	Envelope Shape = iota + 1
	// GraphQL is {"errors": [...]}.
	GraphQL
	// Page is HTML, for a person.
	Page
)

// MaxBody is the usual limit of a request's body.
const MaxBody = 2 << 20

// The policies of the GraphQL API and its exports.
var (
	GraphQLPolicy = Policy{Name: "graphql", Callers: Staff, MaxBody: MaxBody, Errors: GraphQL}
	ExportsPolicy = Policy{Name: "exports", Callers: Staff, MaxBody: MaxBody, Errors: Envelope}
)

// BuyersPolicy is the policy of a route for buyers.
func BuyersPolicy(name string, errors Shape) Policy {
	return Policy{Name: name, Callers: Buyers, MaxBody: 64 << 10, Errors: errors}
}

// PublicPolicy is the policy of a route that needs no credential.
func PublicPolicy(name string) Policy {
	return Policy{Name: name, Callers: Anyone, MaxBody: MaxBody, Errors: Envelope}
}

// Route is a handler with its policy. Its pattern is one of http.ServeMux.
type Route struct {
	Pattern string
	Policy  Policy
	Handler http.Handler
}

// Router serves routes, and tells the pipeline their policies.
type Router struct {
	mux *http.ServeMux
	// paths leaves methods out, so that a wrong method is refused under the policy of its path.
	paths    *http.ServeMux
	policies map[string]Policy
}

// NewRouter refuses a route whose policy is incomplete.
func NewRouter(routes ...Route) (*Router, error) {
	router := &Router{mux: http.NewServeMux(), paths: http.NewServeMux(), policies: map[string]Policy{}}
	for _, route := range routes {
		policy, path := route.Policy, route.Pattern[strings.Index(route.Pattern, " ")+1:]
		if policy.Name == "" || policy.Callers == 0 || policy.MaxBody <= 0 || policy.Errors == 0 {
			return nil, fmt.Errorf("the route %q: its policy needs a Name, Callers, MaxBody and Errors", route.Pattern)
		}
		if _, known := router.policies[path]; !known {
			router.paths.Handle(path, route.Handler)
			router.policies[path] = policy
		}
		router.mux.Handle(route.Pattern, route.Handler)
		router.policies[route.Pattern] = policy
	}
	return router, nil
}

func (r *Router) ServeHTTP(w http.ResponseWriter, request *http.Request) { r.mux.ServeHTTP(w, request) }

// RouterOf takes a handler that declares no policies for one that serves the API at its usual paths.
func RouterOf(handler http.Handler) *Router {
	if router, declared := handler.(*Router); declared {
		return router
	}
	router, _ := NewRouter(Route{GraphQLPath, GraphQLPolicy, handler}, Route{ExportsPath, ExportsPolicy, handler}) // both are complete
	return router
}

func (r *Router) policyOf(request *http.Request) Policy {
	for _, mux := range []*http.ServeMux{r.mux, r.paths} {
		if _, pattern := mux.Handler(request); r.policies[pattern].Name != "" {
			return r.policies[pattern]
		}
	}
	return PublicPolicy("other")
}

// RouteOf returns the path of the pattern that a request matches, or "".
func RouteOf(r *http.Request) string {
	router := From(r.Context()).Router
	_, pattern := router.paths.Handler(r)
	// For a redirect the mux may give the request's own path.
	if _, declared := router.policies[pattern]; !declared {
		return ""
	}
	return pattern
}

// PolicyOf looks at the request as it is now, since a plugin may have changed its path.
func PolicyOf(r *http.Request) Policy {
	state := From(r.Context())
	if target := [2]string{r.Method, r.URL.Path}; state.policyFor != target {
		state.policy, state.policyFor = state.Router.policyOf(r), target
	}
	return state.policy
}
