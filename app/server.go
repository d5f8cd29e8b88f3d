package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/errgroup"

	"github.com/niaga-api/niaga/internal/access/idempotency"
	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/books/statements"
	"github.com/niaga-api/niaga/internal/extensions"
	"github.com/niaga-api/niaga/internal/history/webhooks"
	"github.com/niaga-api/niaga/internal/mail/courier"
	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/storefront"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/jobs"
	"github.com/niaga-api/niaga/internal/tracing"
	"github.com/niaga-api/niaga/internal/tracing/otlp"
	"github.com/niaga-api/niaga/internal/transport/graphqlhttp"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/resolvers"
)

const (
	readHeaderTimeout = 10 * time.Second
	readTimeout       = 30 * time.Second
	// writeTimeout is on top of the time limit of an operation.
	writeTimeout   = 60 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 64 << 10
	shutdownGrace  = 30 * time.Second
)

// server holds the services of one running Niaga.
type server struct {
	program  *program
	settings serverSettings
	log      *slog.Logger
	metrics  *prometheus.Registry
	tracer   *tracing.Tracer

	store       *store.Store
	identity    *identity.Service
	idempotency *idempotency.Service
	payments    *payments.Service
	statements  *statements.Worker
	storefront  *storefront.Service
	webhooks    *webhooks.Worker
	// courier is nil without a mail server.
	courier *courier.Courier
}

func newServer(p *program, settings serverSettings, database *store.Store, log *slog.Logger) *server {
	return &server{program: p, settings: settings, log: log, metrics: prometheus.NewRegistry(), store: database}
}

// connect makes the services, which need to know the server's address.
func (s *server) connect(listeningURL string) (err error) {
	s.payments, err = s.settings.newPayments(s.program, s.store, s.log, listeningURL)
	if err != nil {
		return err
	}
	own := graphqlhttp.API{Schema: resolvers.Schema(s.payments, nil), AroundResolver: resolvers.LoadRelations}
	s.program.installed.Offer(graphqlhttp.NewInside(own, resolvers.ReadsFile, s.log))
	s.statements = statements.NewWorker(s.store, s.payments)
	s.storefront = storefront.New(s.payments)
	s.identity = identity.New(s.store, int(s.settings.PasswordCost), s.program.clock)
	s.idempotency = idempotency.New(s.store, s.payments.Settle)
	s.webhooks = webhooks.NewWorker(s.store, s.settings.WebhookAllowNets, s.program.clock)
	s.courier, err = s.newCourier()
	return err
}

// run serves until the context ends, and then finishes the requests in flight.
// announce is called once the address is held, before the first request is read.
func (s *server) run(ctx context.Context, address string, announce func(url string) error) error {
	if err := s.settings.checkMailLinks(address); err != nil {
		return err
	}
	tracer, stopTracing, err := otlp.Start(ctx, s.settings.TracesURL, s.log)
	if err != nil {
		return err
	}
	defer stopTracing()
	s.tracer = tracer
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	url := "http://" + listener.Addr().String()
	if err := s.connect(url); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	handler, err := s.routes(ctx.Done())
	if err != nil {
		return err
	}
	handlers := map[net.Listener]http.Handler{listener: handler}
	if s.settings.MetricsListen != "" {
		metricsListener, err := net.Listen("tcp", s.settings.MetricsListen)
		if err != nil {
			return fmt.Errorf("metrics: %w", err)
		}
		defer metricsListener.Close()
		s.watchQueues()
		s.log.Info("serving metrics", "address", metricsListener.Addr().String())
		handlers[metricsListener] = promhttp.HandlerFor(s.metrics, promhttp.HandlerOpts{})
	}
	if err := announce(url); err != nil {
		return err
	}

	workers := map[string]jobs.Worker{
		webhooks.DrainJob: s.webhooks.Drain, payments.CheckJob: s.payments.CheckDue, statements.MatchJob: s.statements.Match,
		extensions.TaskJob: s.program.installed.RunTasks,
	}
	if s.courier != nil {
		workers[outbox.SendJob] = s.courier.Send
	}
	stopJobs := s.store.Jobs.Start(s.log, s.tracer, workers)
	group.Go(func() error { <-ctx.Done(); stopJobs(); return nil })
	for listener, handler := range handlers {
		group.Go(func() error { return s.serve(ctx, listener, handler) })
	}
	for _, chore := range s.chores() {
		group.Go(func() error { chore.repeat(ctx, s.log); return nil })
	}
	return errors.Join(group.Wait(), s.identity.SaveKeyUses(context.WithoutCancel(ctx)))
}

func (s *server) serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	httpServer := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn), MaxHeaderBytes: maxHeaderBytes,
		ReadHeaderTimeout: readHeaderTimeout, ReadTimeout: readTimeout, IdleTimeout: idleTimeout,
		WriteTimeout: s.settings.OperationTimeout + writeTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- (&requests.Lobby{TCPListener: listener.(*net.TCPListener)}).Serve(httpServer) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	if err := httpServer.Shutdown(grace); err != nil {
		return errors.Join(fmt.Errorf("requests were still running after %s: %w", shutdownGrace, err), httpServer.Close())
	}
	return nil
}
