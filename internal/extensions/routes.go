package extensions

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

// routeCost is the least that a request is charged at the rate limit.
const routeCost = 2 * budget.LookUpCost

var patternForm = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE) /\S*$`)

func validateRoutes(e extension.Extension) (err error) {
	defer func() {
		if clash := recover(); clash != nil { // which is how http.ServeMux refuses a pattern
			err = fmt.Errorf("its routes: %v", clash)
		}
	}()
	mux := http.NewServeMux()
	for _, route := range e.Routes {
		switch {
		case !patternForm.MatchString(route.Pattern) || route.Serve == nil:
			return fmt.Errorf(`the route %q needs Serve, and a Pattern with a method and a path, such as "GET /cards/{id}"`, route.Pattern)
		case isRole(route.Role) == route.Public:
			return fmt.Errorf("the route %q needs a Role or Public, and not both", route.Pattern)
		}
		mux.Handle(patternOf(e.Name, route), http.NotFoundHandler())
	}
	return nil
}

func patternOf(name string, route extension.Route) string {
	prefix := " /ext/" + name
	if route.Public {
		prefix = " " + requests.ShopsPath + "{slug}/ext/" + name
	}
	return strings.Replace(route.Pattern, " ", prefix, 1)
}

// Routes have the time limit of an operation.
func (s *Set) Routes(timeLimit time.Duration) (routes []requests.Route) {
	for _, e := range s.all {
		for _, route := range e.Routes {
			policy := requests.Policy{Name: "extensions", Callers: requests.Staff, MaxBody: requests.MaxBody, Errors: requests.Envelope}
			if route.Public {
				policy = requests.BuyersPolicy(policy.Name, policy.Errors)
			}
			routes = append(routes, requests.Route{Pattern: patternOf(e.Name, route), Policy: policy, Handler: s.handlerOf(e.Name, route, timeLimit)})
		}
	}
	return routes
}

func (s *Set) handlerOf(name string, route extension.Route, timeLimit time.Duration) http.HandlerFunc {
	serve := func(w http.ResponseWriter, r *http.Request) error {
		ctx, cancel := context.WithTimeout(r.Context(), timeLimit)
		defer cancel()
		caller := models.CallerFrom(ctx)
		if _, err := requests.Body(r); err != nil {
			return err
		}
		if route.Public {
			ctx = asItself(ctx, name, caller.Tenant)
		} else if err := caller.Require(route.Role); err != nil {
			return err
		}
		return run(ctx, name, s.hostOf(patternOf(name, route), whyNoWrites(r, route, caller)), func(ctx context.Context) error { return route.Serve(w, r.WithContext(ctx)) })
	}
	return func(w http.ResponseWriter, r *http.Request) {
		// Time is free here, since a route may be waiting for another service.
		ctx, used := budget.Start(r.Context(), &budget.Query)
		defer func() { requests.Charge(ctx, routeCost+used.Cost()) }()
		if err := serve(w, r.WithContext(ctx)); err != nil {
			requests.Fail(w, r, err)
		}
	}
}

// whyNoWrites holds a route to what a mutation must be.
func whyNoWrites(r *http.Request, route extension.Route, caller *models.Caller) error {
	switch {
	case r.Method == http.MethodGet || r.Method == http.MethodHead:
		return errors.New("a GET route cannot change anything: make it a POST")
	case route.Public:
		return nil
	case !caller.Signed:
		return models.Errorf(models.CodeSignatureRequired, "a change must be signed; use the key and secret that /auth/login returned")
	case caller.ReadOnly:
		return models.Errorf(models.CodeForbidden, "this key is read-only")
	}
	return nil
}
