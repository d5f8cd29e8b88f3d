package app

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/money/gateways/sandbox"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/transfer/exports"
	"github.com/niaga-api/niaga/internal/transport/graphqlhttp"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
	"github.com/niaga-api/niaga/resolvers"
	"github.com/niaga-api/niaga/web"
)

const readyTimeout = 2 * time.Second

// routes ends its streams when the channel closes, since a gentle stop would wait for them.
func (s *server) routes(stopping <-chan struct{}) (http.Handler, error) {
	pipeline := middleware.New(middleware.Config{
		Log: s.log, Clock: s.program.clock, Metrics: s.metrics, Authenticator: s.identity, Idempotency: s.idempotency,
		CORSOrigins: s.settings.CORSOrigins, TrustedProxies: s.settings.TrustedProxies,
		RateLimit: int(s.settings.RateLimit), OperationTimeout: s.settings.OperationTimeout,
	})
	for _, edit := range s.program.pipelineEdits {
		if err := edit(pipeline); err != nil {
			return nil, fmt.Errorf("plugins: %w", err)
		}
	}
	s.log.Info("pipeline", "plugins", pipeline.Names())

	mux := http.NewServeMux()
	feed := audit.NewFeed(s.store, int(s.settings.MaxSubscriptions), stopping)
	schema := resolvers.Schema(s.payments)
	api := graphqlhttp.API{Schema: schema, AroundResolver: resolvers.LoadRelations, PrepareWrite: resolvers.ImportReader(s.store)}
	mux.Handle(requests.GraphQLPath, graphqlhttp.New(api, s.store, feed, pipeline))
	mux.Handle("GET "+requests.ExportsPath+"{file}", exports.New(s.store, schema.Schema(), pipeline))
	mux.Handle("POST "+payments.CallbackPath+"{gateway}/{tenant}", requests.Route(s.callback))
	mux.HandleFunc("GET "+sandbox.PagePath+"{tenant}/{request}", s.payments.SandboxPage)
	mux.Handle("POST /auth/login", passwordRoute(s, s.logIn))
	mux.Handle("POST /auth/logout", requests.Route(s.logOut))
	mux.Handle("POST /auth/accept", passwordRoute(s, s.acceptInvitation))
	mux.Handle("POST /auth/password", passwordRoute(s, s.changePassword))
	mux.Handle("GET /healthz", requests.Route(alive))
	mux.Handle("GET /readyz", requests.Route(s.ready))
	web.Register(mux)
	return pipeline.WrapHTTP(mux), nil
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
