package app

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/money/gateways/sandbox"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/pictures"
	"github.com/niaga-api/niaga/internal/transfer/conversions"
	"github.com/niaga-api/niaga/internal/transfer/exports"
	"github.com/niaga-api/niaga/internal/transport/graphqlhttp"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/internal/transport/rest"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
	"github.com/niaga-api/niaga/resolvers"
	"github.com/niaga-api/niaga/web"
)

const readyTimeout = 2 * time.Second

// routes ends its streams when the channel closes, since a gentle stop would wait for them.
func (s *server) routes(stopping <-chan struct{}) (http.Handler, error) {
	pipeline := middleware.New(middleware.Config{
		Log: s.log, Clock: s.program.clock, Metrics: s.metrics, Tracer: s.tracer, Authenticator: s.identity, Idempotency: s.idempotency, Storefront: s.identity,
		CORSOrigins: s.settings.CORSOrigins, TrustedProxies: s.settings.TrustedProxies,
		RateLimit: int(s.settings.RateLimit), OperationTimeout: s.settings.OperationTimeout,
	})
	for _, edit := range s.program.pipelineEdits {
		if err := edit(pipeline); err != nil {
			return nil, fmt.Errorf("plugins: %w", err)
		}
	}
	installed := s.program.installed
	if err := installed.AddPlugins(pipeline); err != nil {
		return nil, err
	}
	s.log.Info("pipeline", "plugins", pipeline.Names())

	feed := audit.NewFeed(s.store, int(s.settings.MaxSubscriptions), stopping)
	schema := installed.Schema(func(shown *ast.Schema) graphql.ExecutableSchema { return resolvers.Schema(s.payments, shown) })
	api := graphqlhttp.API{
		Schema: schema, AroundResolver: installed.HandleAfterEachChange(resolvers.LoadRelations), PrepareWrite: resolvers.PrepareWrite(s.store, s.payments),
	}
	graphQL := graphqlhttp.New(api, s.store, feed, pipeline)
	pages := http.NewServeMux()
	if err := web.RegisterWith(pages, s.program.web); err != nil {
		return nil, fmt.Errorf("app.WithWeb: %w", err)
	}

	router, err := requests.NewRouter(slices.Concat(s.buyerRoutes(pipeline), installed.Routes(s.settings.OperationTimeout), []requests.Route{
		{Pattern: requests.GraphQLPath, Policy: requests.GraphQLPolicy, Handler: graphQL},
		{Pattern: "POST " + rest.Path, Policy: rest.CreatePolicy, Handler: rest.Create(graphQL)},
		{Pattern: "GET " + rest.Path + "/{id}", Policy: rest.GetPolicy, Handler: rest.Get(graphQL)},
		{Pattern: "GET " + requests.ExportsPath + "{file}", Policy: requests.ExportsPolicy, Handler: exports.New(s.store, schema.Schema(), pipeline)},
		{Pattern: conversions.Pattern, Policy: conversions.Policy, Handler: conversions.New(schema.Schema(), pipeline, s.program.clock)},
		{Pattern: "POST " + payments.CallbackPath + "{gateway}/{tenant}", Policy: requests.PublicPolicy("callbacks"), Handler: requests.JSON(s.callback)},
		{Pattern: "GET " + sandbox.PagePath + "{tenant}/{request}", Policy: requests.PublicPolicy("other"), Handler: http.HandlerFunc(s.payments.SandboxPage)},
		{Pattern: "GET " + stripe.ReturnPath, Policy: requests.PublicPolicy("other"), Handler: http.HandlerFunc(stripe.ReturnPage)},
		{Pattern: "GET " + pictures.Path + "{tenant}/{image}", Policy: requests.PublicPolicy("images"), Handler: pictures.Handler(s.store)},
		{Pattern: "POST /auth/login", Policy: authPolicy, Handler: passwordRoute(s, s.logIn)},
		{Pattern: "POST /auth/logout", Policy: authPolicy, Handler: requests.JSON(s.logOut)},
		{Pattern: "POST /auth/invitation", Policy: authPolicy, Handler: requests.JSON(s.readInvitation)},
		{Pattern: "POST /auth/accept", Policy: authPolicy, Handler: passwordRoute(s, s.acceptInvitation)},
		{Pattern: "POST /auth/password", Policy: authPolicy, Handler: passwordRoute(s, s.changePassword)},
		{Pattern: "POST /auth/forgot", Policy: authPolicy, Handler: requests.JSON(s.askForReset)},
		{Pattern: "POST /auth/reset", Policy: authPolicy, Handler: passwordRoute(s, s.resetPassword)},
		{Pattern: "GET /healthz", Policy: requests.PublicPolicy("healthz"), Handler: requests.JSON(alive)},
		{Pattern: "GET /readyz", Policy: requests.PublicPolicy("readyz"), Handler: requests.JSON(s.ready)},
		{Pattern: "GET /console/", Policy: requests.PublicPolicy("console"), Handler: pages},
		{Pattern: "GET /graphiql", Policy: requests.PublicPolicy("graphiql"), Handler: pages},
		{Pattern: "GET /graphiql/", Policy: requests.PublicPolicy("graphiql"), Handler: pages},
		{Pattern: "GET /{$}", Policy: requests.PublicPolicy("other"), Handler: pages},
	})...)
	if err != nil {
		return nil, err
	}
	return pipeline.WrapHTTP(router), nil
}

// done is the data of a route that has nothing to say.
type done struct{}

func (s *server) callback(r *http.Request) (done, error) {
	body, err := requests.Body(r)
	if err != nil {
		return done{}, err
	}
	return done{}, s.payments.Callback(r.Context(), r.PathValue("gateway"), r.PathValue("tenant"), r.Header, body)
}

func alive(*http.Request) (done, error) { return done{}, nil }

func (s *server) ready(r *http.Request) (done, error) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if err := s.store.Ping(ctx); err != nil {
		return done{}, &models.Error{Code: models.CodeUnavailable, Message: "the database is unavailable", RetryAfter: time.Second, Cause: err}
	}
	return done{}, nil
}
