package test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/middleware"
)

func httpPlugin(name string, serve func(http.ResponseWriter, *http.Request, http.Handler)) middleware.Plugin {
	return middleware.Plugin{Name: name, HTTP: func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(w, r, next) })
	}}
}

// logLine waits for the first line with a message and, if one is given, an answer's request id.
func logLine(t *testing.T, server *apitest.Server, message string, answer *apitest.Answer) (found gjson.Result) {
	apitest.Eventually(t, message+" is logged", func() bool {
		for line := range strings.Lines(server.Log.String()) {
			found = gjson.Parse(line)
			if found.Get("msg").Str == message && (answer == nil || found.Get("request_id").Str == answer.Header.Get("X-Request-Id")) {
				return true
			}
		}
		return false
	})
	return found
}

func TestPluginsAreAddedReplacedAndDroppedByName(t *testing.T) {
	t.Parallel()
	var seen middleware.Operation
	watch := middleware.Plugin{Name: "watch", Operation: func(next middleware.OperationHandler) middleware.OperationHandler {
		return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
			seen = *operation
			return next(ctx, operation)
		}
	}}
	stamp := httpPlugin("stamp", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		w.Header().Set("X-Stamp", "yes")
		next.ServeHTTP(w, r)
	})
	server := apitest.Start(t, apitest.Config{Flags: []string{"--rate-limit=1"}, Options: []app.Option{
		app.Use(watch, middleware.Before("limits")), app.Replace("cors", stamp), app.Drop("rate-limit"),
	}})

	for range 3 {
		answer := server.A.Do(`query Mine { shop: tenant { id } ... on Query { viewer { role } } }`)
		answer.OK()
		assert.Equal(t, "yes", answer.Header.Get("X-Stamp"))
	}
	assert.Equal(t, middleware.Operation{
		Name: "Mine", Kind: middleware.Query, RootFields: []string{"tenant", "viewer"}, Cost: 22, Depth: 2, Caller: seen.Caller,
	}, seen)
	assert.Equal(t, server.A.ID, seen.Caller.Tenant.ID)
	assert.JSONEq(t, `["request-id","compress","logger","recover","metrics","stamp","formatter","body-limit","auth","watch","limits","signed-mutations","idempotency"]`,
		logLine(t, server, "pipeline", nil).Get("plugins").Raw)
}

func TestABadPipelineStopsStartUp(t *testing.T) {
	t.Parallel()
	installation := apitest.Empty(t)
	for says, option := range map[string]app.Option{
		`"auth" cannot be`:             app.Drop("auth"),
		`"signed-mutations" cannot be`: app.Drop("signed-mutations"),
		`"idempotency" cannot be`:      app.Replace("idempotency", httpPlugin("mine", nil)),
		`no plugin named "auht"`:       app.Use(httpPlugin("mine", nil), middleware.After("auht")),
		`already a plugin named`:       app.Use(httpPlugin("logger", nil), middleware.After("auth")),
		`at least one stage`:           app.Use(middleware.Plugin{Name: "idle"}, middleware.After("auth")),
	} {
		_, _, err := apitest.Command("", []string{"--listen=127.0.0.1:0", "--database", installation.Database, "--master-key", installation.MasterKey}, option)
		assert.ErrorContains(t, err, says)
	}
}

func TestEveryFailureHasItsRoutesShape(t *testing.T) {
	t.Parallel()
	faulty := httpPlugin("faulty", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		switch r.Header.Get("X-Fault") {
		case "panic":
			panic("private detail")
		case "plain":
			http.Error(w, "go away", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
	faulty.Operation = func(middleware.OperationHandler) middleware.OperationHandler {
		return func(context.Context, *middleware.Operation) (*middleware.Result, error) {
			return nil, errors.New("private detail")
		}
	}
	server := apitest.Start(t, apitest.Config{Options: []app.Option{app.Use(faulty, middleware.After("auth"))}})

	for fault, status := range map[string]int{"panic": http.StatusInternalServerError, "": http.StatusOK} {
		request := server.A.Request(`{ __typename }`)
		request.Header.Set("X-Fault", fault)
		answer := request.Send().Refused(status, "INTERNAL")
		assert.NotContains(t, answer.Body, "private detail")
		assert.Equal(t, answer.Header.Get("X-Request-Id"), answer.Get("errors.0.extensions.requestId").Str)
		assert.Contains(t, logLine(t, server, "request failed", answer).Get("error").Str, "private detail")
	}
	plain := server.A.Request(`{ __typename }`)
	plain.Header.Set("X-Fault", "plain")
	assert.Equal(t, "go away", plain.Send().Refused(http.StatusForbidden, "FORBIDDEN").Get("errors.0.message").Str)

	assert.Equal(t, "false", server.Anonymous().Get("/nowhere").Send().Refused(http.StatusNotFound, "NOT_FOUND").Get("success").Raw)
	server.Anonymous().Get("/auth/login").Send().Refused(http.StatusMethodNotAllowed, "METHOD_NOT_ALLOWED")
	for _, route := range []string{"/healthz", "/readyz"} {
		assert.JSONEq(t, `{"success": true, "data": {}}`, server.Anonymous().Get(route).Send().Body)
	}
}

func TestTheLogHasALinePerRequestAndNoSecret(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, apitest.Config{Flags: []string{"--log-level=debug"}})
	person := server.LogIn(server.A.OwnerEmail)
	person.Unsigned().Do(`{ viewer { role } }`).OK()
	person.Do(`{ unparsed(password: "` + apitest.Password + `"`)
	request := server.A.Request(`mutation Ship($id: ID!) { orderShip(id: $id) { id } }`, vars{"id": "visible\nvalue"})
	request.Timestamp = server.Clock.Now().Format("2006-01-02T15:04:05Z07:00")

	line := logLine(t, server, "request", request.Send())
	for name, want := range map[string]string{
		"method": "POST", "path": "/graphql", "operation": "Ship", "tenant": "shop-a", "status": "200", "code": "NOT_FOUND",
		"headers.X-Signature": "[redacted]", "request_body.@fromstr.variables.id": "visible\nvalue",
	} {
		assert.Equal(t, want, line.Get(name).String(), name)
	}
	assert.Regexp(t, "^key_", line.Get("actor").Str)
	server.Stop()
	for _, secret := range []string{apitest.Password, person.Token, person.Secret, server.A.Secret, request.Build().Header.Get("X-Signature")} {
		assert.NotContains(t, server.Log.String(), secret)
	}
}

func TestOnlyListedOriginsMayCallFromABrowser(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	allowed := func(server *apitest.Server, origin string) string {
		preflight := server.Anonymous().Get("/graphql")
		preflight.Method = http.MethodOptions
		preflight.Header = http.Header{
			"Origin": {origin}, "Access-Control-Request-Method": {"POST"},
			"Access-Control-Request-Headers": {"content-type,x-idempotency-key,x-signature,x-tenant-key,x-timestamp"},
		}
		return preflight.Send().Header.Get("Access-Control-Allow-Origin")
	}
	open := installation.Serve(apitest.Config{Flags: []string{"--cors-origins=https://shop.example"}})

	assert.Equal(t, "https://shop.example", allowed(open, "https://shop.example"))
	assert.Empty(t, allowed(open, "https://other.example"))
	assert.Empty(t, allowed(installation.Serve(), "https://shop.example"))
}

func scrape(t *testing.T, server *apitest.Server) string {
	listener := *server
	listener.URL = "http://" + logLine(t, server, "serving metrics", nil).Get("address").Str
	return listener.Anonymous().Get("/metrics").Send().Body
}

func TestMetricsHaveAListenerOfTheirOwn(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, apitest.Config{Flags: []string{"--metrics-listen=127.0.0.1:0"}})
	request := server.A.Request(`mutation Chosen { customerCreate(input: {name: "Ayu"}) { id } }`)
	request.Send().OK()
	require.True(t, request.Send().Replayed())
	logLine(t, server, "request", server.Anonymous().Get("/metrics").Send().Refused(http.StatusNotFound, "NOT_FOUND"))

	metrics := scrape(t, server)
	assert.Contains(t, metrics, `niaga_job_backlog{queue="webhooks"} 0`)
	assert.Contains(t, metrics, `niaga_requests_total{kind="mutation",route="graphql",status="200"} 2`)
	assert.Contains(t, metrics, `niaga_errors_total{code="NOT_FOUND"} 1`)
	assert.Contains(t, metrics, "niaga_idempotent_replays_total 1")
	assert.NotContains(t, metrics, "Chosen")
}
