package middleware

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/niaga-api/niaga/internal/tracing"
	"github.com/niaga-api/niaga/internal/transport/requests"
)

// Config is what the built-in plugins need. Package app fills it in.
type Config struct {
	Log     *slog.Logger
	Clock   func() time.Time
	Metrics prometheus.Registerer
	// Tracer is nil while tracing is off.
	Tracer *tracing.Tracer

	Authenticator Authenticator
	Idempotency   Idempotency
	// Storefront is needed only by routes for buyers.
	Storefront storefront

	CORSOrigins    []string
	TrustedProxies []netip.Prefix
	// RateLimit is in cost per second for each tenant. 0 is off.
	RateLimit        int
	OperationTimeout time.Duration
}

// Pipeline is an ordered list of plugins, outermost first.
type Pipeline struct {
	config  Config
	plugins []Plugin
}

// New returns the built-in plugins, in the order in which a request meets them.
func New(config Config) *Pipeline {
	return &Pipeline{config: config, plugins: []Plugin{
		requestID(),
		compress(),
		logger(config.Log),
		recoverPanics(),
		metrics(config.Metrics),
		crossOrigin(config.CORSOrigins),
		formatter(),
		bodyLimit(),
		auth(config),

		limits(config.OperationTimeout),
		rateLimit(config),
		signedMutations(),
		idempotency(config.Idempotency),
	}}
}

// required are the plugins that Niaga's promises rest on.
var required = []string{"auth", "signed-mutations", "idempotency"}

// Position is a place in the pipeline, next to a named plugin.
type Position struct {
	neighbour string
	offset    int
}

// Before is the place just outside the named plugin.
func Before(name string) Position { return Position{neighbour: name} }

// After is the place just inside the named plugin. After "idempotency", a mutation's plugin runs
// inside the transaction, must be quick, does not see replays, and sees a gateway's mutation twice.
func After(name string) Position { return Position{neighbour: name, offset: 1} }

// Insert adds a plugin.
func (p *Pipeline) Insert(plugin Plugin, position Position) error {
	index, err := p.find(position.neighbour)
	if err != nil {
		return err
	}
	return p.insertAt(index+position.offset, plugin)
}

// Replace puts a plugin in the place of an optional one.
func (p *Pipeline) Replace(name string, plugin Plugin) error {
	index, err := p.remove(name)
	if err != nil {
		return err
	}
	return p.insertAt(index, plugin)
}

// Drop removes an optional plugin.
func (p *Pipeline) Drop(name string) error {
	_, err := p.remove(name)
	return err
}

func (p *Pipeline) insertAt(index int, plugin Plugin) error {
	if plugin.Name == "" || (plugin.HTTP == nil && plugin.Operation == nil) {
		return errors.New("a plugin needs a name and at least one stage")
	}
	if slices.Contains(p.Names(), plugin.Name) {
		return fmt.Errorf("there is already a plugin named %q", plugin.Name)
	}
	p.plugins = slices.Insert(p.plugins, index, plugin)
	return nil
}

func (p *Pipeline) remove(name string) (int, error) {
	if slices.Contains(required, name) {
		return 0, fmt.Errorf("the plugin %q cannot be replaced or dropped", name)
	}
	index, err := p.find(name)
	if err == nil {
		p.plugins = slices.Delete(p.plugins, index, index+1)
	}
	return index, err
}

func (p *Pipeline) find(name string) (int, error) {
	index := slices.Index(p.Names(), name)
	if index < 0 {
		return 0, fmt.Errorf("there is no plugin named %q; the pipeline is %v", name, p.Names())
	}
	return index, nil
}

// Names lists the plugins, outermost first.
func (p *Pipeline) Names() []string {
	names := make([]string, len(p.plugins))
	for i, plugin := range p.plugins {
		names[i] = plugin.Name
	}
	return names
}

// WrapHTTP puts the routes inside the HTTP stage.
func (p *Pipeline) WrapHTTP(handler http.Handler) http.Handler {
	router := requests.RouterOf(handler)
	for _, plugin := range slices.Backward(p.plugins) {
		if plugin.HTTP != nil {
			handler = p.httpSpan("plugin "+plugin.Name, plugin.HTTP(handler))
		}
	}
	if p.config.Tracer != nil {
		handler = traceRequest(p.config.Tracer, handler)
	}
	memory := &requests.Memory{}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started := &requests.State{Log: p.config.Log, Client: requests.ClientAddress(r, p.config.TrustedProxies), Router: router, Memory: memory}
		defer started.Release()
		handler.ServeHTTP(w, r.WithContext(requests.With(r.Context(), started)))
	})
}

// WrapOperation puts the executor inside the operation stage.
func (p *Pipeline) WrapOperation(execute OperationHandler) OperationHandler {
	execute = p.operationSpan("execute", execute)
	for _, plugin := range slices.Backward(p.plugins) {
		if plugin.Operation != nil {
			execute = p.operationSpan("plugin "+plugin.Name, plugin.Operation(execute))
		}
	}
	if p.config.Tracer != nil {
		execute = traceOperation(execute)
	}
	return execute
}
