package test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/middleware"
)

const callersTrace, callersSpan = "5b8aa5a2d2c872e8321cf37308d69df2", "051581bf3cb55c13"

func inCallersTrace(request *apitest.Request, flags string) *apitest.Answer {
	request.Header.Set("Traceparent", "00-"+callersTrace+"-"+callersSpan+"-"+flags)
	return request.Send()
}

func TestATraceFollowsAMutationFromItsCallerToTheCommit(t *testing.T) {
	t.Parallel()
	collector := newCollector(t)
	server := apitest.Start(t, collector.config())
	answer := inCallersTrace(server.A.Request(`mutation AddAyu { added: customerCreate(input: {name: "Ayu"}) { id } }`), "01")
	answer.OK()
	inCallersTrace(server.B.Request(ownSlug), "00").OK()
	malformed := inCallersTrace(server.B.Request(ownSlug), "nonsense")
	server.Stop()

	all := collector.spans()
	request, trace := all.of(t, answer)
	assert.Equal(t, []string{callersTrace, callersSpan}, []string{request.trace, request.parent})
	assert.Subset(t, request.attributes, map[string]string{
		"service.name": "niaga", "http.route": "/graphql", "http.response.status_code": "200", "niaga.tenant.id": server.A.ID,
	})
	assert.Len(t, trace.named("POST /graphql"), 1, "the request that its caller did not sample has no span")
	assert.Empty(t, trace.where(func(s span) bool { return s.failed }))
	assert.Equal(t, "AddAyu", trace.named("mutation customerCreate")[0].attributes["graphql.operation.name"])

	toTheWrite := []string{
		"POST /graphql", "plugin request-id", "plugin compress", "plugin logger", "plugin recover", "plugin metrics", "plugin cors", "plugin formatter",
		"plugin body-limit", "plugin auth", "plugin rate-limit", "mutation customerCreate", "plugin auth", "plugin limits", "plugin rate-limit",
		"plugin signed-mutations", "plugin idempotency",
	}
	for _, name := range []string{"wait for the writer", "execute", "COMMIT"} {
		require.Len(t, trace.named(name), 1, name)
		assert.Equal(t, slices.Concat(toTheWrite, []string{name}), trace.path(trace.named(name)[0]))
	}
	assert.Len(t, trace.where(insertsCustomer), 1)

	own, _ := all.of(t, malformed)
	assert.Empty(t, own.parent)
}

func insertsCustomer(s span) bool {
	return strings.Contains(strings.NewReplacer("`", "", `"`, "").Replace(s.attributes["db.query.text"]), "INSERT INTO customers ")
}

func TestWritesThatShareACommitEachShowTheirOwnSQL(t *testing.T) {
	t.Parallel()
	collector := newCollector(t)
	server := apitest.Start(t, collector.config())
	answers := apitest.Together(24, func(i int) *apitest.Answer {
		if i%2 == 0 {
			return server.A.Do(addWalkIn)
		}
		return []*apitest.Shop{server.A, server.B}[i/2%2].Do(`mutation($sku: String!) { productCreate(input: {sku: $sku, name: "Tea", price: 1}) { id } }`, vars{"sku": fmt.Sprint(i)})
	})
	server.Stop()
	all := collector.spans()
	for i, answer := range answers {
		answer.OK()
		_, trace := all.of(t, answer)
		assert.Len(t, trace.where(insertsCustomer), 1-i%2)
		assert.Len(t, trace.named("COMMIT"), 1)
	}
}

func TestCallsToGatewaysAndWebhooksHaveSpansAndNoSpanHasPrivateText(t *testing.T) {
	const private = "Rahasia"
	collector, providers, receiver := newCollector(t), startProviders(t), apitest.NewReceiver(t)
	panicking := httpPlugin("panicking", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Path == "/healthz" {
			panic(private)
		}
		next.ServeHTTP(w, r)
	})
	shop := startStall(t, collector.config(), providers.config(), apitest.Config{
		Flags: []string{apitest.AllowLoopback}, Options: []app.Option{app.Use(panicking, middleware.After("auth"))},
	})
	server := shop.Server
	receiver.URL += "/" + private + "?key=" + private
	_, signingSecret := shop.Endpoint(receiver, "order.created")
	sale := &gatewaySale{shop: shop.Shop, provider: providers["xendit"], channel: "xendit_qris"}
	sale.configure(shop.Shop)
	placed := shop.Do(`mutation { orderCreate(input: {items: [{sku: "TEA", quantity: 1}], note: "` + private + `",
		customer: {name: "` + private + `", email: "` + private + `@example.com"}}) { id url } }`).Data("orderCreate")
	sale.order = placed.Get("id").Str
	charged := sale.request().Send()
	charged.OK()
	assert.Empty(t, receiver.Await(1)[0].Header.Get("Traceparent"))

	page := strings.TrimPrefix(placed.Get("url").Str, server.URL)
	token := page[strings.LastIndex(page, "/")+1:]
	opened := shop.Stranger(1).Get(page).Send()
	shop.Stranger(1).Get(strings.Replace(page, "/orders/", "//orders/", 1)).Send()
	shop.Stranger(1).Do(`query `+private+`($token: String!) { order(token: $token) { number } }`, vars{"token": token}).OK()
	shop.Do(`query ` + token + ` { ` + private + `: orders(filter: {search: "` + private + `"}) { nodes { id } } }`).OK()
	mistaken := shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line(private, 1)))
	shop.Do(`{ ` + private + ` }`)
	shop.Get("/exports/orders.csv?search=" + private).Send()
	odd := shop.Get("/" + private)
	odd.Method, odd.Header["Tracestate"], odd.Header["User-Agent"] = private, []string{"name=" + private}, []string{private}
	inCallersTrace(odd, "01")
	panicked := server.Anonymous().Get("/healthz").Send()
	person := server.LogIn(shop.OwnerEmail)
	server.Stop()

	all := collector.spans()
	_, trace := all.of(t, charged)
	require.NotEmpty(t, trace.named("gateway"))
	assert.Subset(t, trace.named("gateway")[0].attributes, map[string]string{"server.address": "127.0.0.1", "http.response.status_code": "200"})
	require.Len(t, all.named("webhook"), 1)
	assert.Equal(t, []string{"job webhooks", "webhook"}, all.path(all.named("webhook")[0]))
	assert.Subset(t, all.named("webhook")[0].attributes, map[string]string{"niaga.event.type": "order.created", "http.response.status_code": "200"})
	for answer, want := range map[*apitest.Answer][]any{
		opened:   {"GET /shop/{slug}/orders/{token}", "", false},
		mistaken: {"POST /graphql", "NOT_FOUND", false},
		panicked: {"GET /healthz", "INTERNAL", true},
	} {
		request, _ := all.of(t, answer)
		assert.Equal(t, want, []any{request.name, request.attributes["niaga.error.code"], request.failed})
	}

	secrets := []string{private, token, signingSecret, shop.Key, shop.Secret, shop.OwnerEmail, apitest.Password, person.Token, shop.Stranger(1).Address}
	for _, credential := range sale.provider.Credentials() {
		secrets = append(secrets, credential)
	}
	for _, export := range collector.Received() {
		for _, secret := range secrets {
			assert.False(t, strings.Contains(strings.ToLower(export.Body), strings.ToLower(secret)), secret)
		}
	}
}

func TestAStreamIsTracedOnlyUntilItStarts(t *testing.T) {
	t.Parallel()
	collector := newCollector(t)
	server := apitest.Start(t, collector.config())
	server.A.Product("TEA", 100, 1)
	request := streamRequest(server.A.Caller, everyOrderChange)
	request.Header.Set("Traceparent", "00-"+callersTrace+"-"+callersSpan+"-01")
	tryStream(t, request).expect(placeTea(server.A), "PENDING")
	server.Stop()

	trace := collector.spans().where(func(s span) bool { return s.trace == callersTrace })
	assert.Len(t, trace.named("subscription orderChanged"), 1)
	assert.Len(t, trace.named("wait for a reader"), 1)
}

// The variables are the whole process's, so this test runs alone.
func TestTracingFollowsTheStandardVariables(t *testing.T) {
	installation := apitest.Install(t)
	run := func(t *testing.T) (collector, *apitest.Server) {
		collector := newCollector(t)
		t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
		server := installation.Serve()
		server.A.Do(ownSlug).OK()
		server.Stop()
		return collector, server
	}
	for _, off := range []string{"OTEL_SDK_DISABLED=true", "OTEL_TRACES_EXPORTER=none", "OTEL_TRACES_SAMPLER=always_off", "OTEL_EXPORTER_OTLP_PROTOCOL=grpc"} {
		t.Run(off, func(t *testing.T) {
			name, value, _ := strings.Cut(off, "=")
			t.Setenv(name, value)
			collector, server := run(t)
			assert.Empty(t, collector.Received())
			assert.Equal(t, value == "grpc", strings.Contains(server.Log.String(), "tracing is off"))
		})
	}
	t.Setenv("OTEL_SERVICE_NAME", "orders")
	t.Setenv("OTEL_RESOURCE_ATTRIBUTES", "deployment.environment.name=staging")
	t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-team=shop")
	collector, _ := run(t)
	assert.Subset(t, collector.spans().named("query tenant")[0].attributes, map[string]string{"service.name": "orders", "deployment.environment.name": "staging"})
	assert.Equal(t, "shop", collector.Received()[0].Header.Get("X-Team"))

	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "no address")
	_, _, err := apitest.Command("", []string{"--listen=127.0.0.1:0", "--database", installation.Database, "--master-key", installation.MasterKey})
	assert.ErrorContains(t, err, "must be a URL")
}

func TestACollectorThatRefusesIsOnlyLogged(t *testing.T) {
	t.Parallel()
	collector := newCollector(t)
	collector.Answer(http.StatusForbidden)
	server := apitest.Start(t, collector.config())
	server.A.Do(ownSlug).OK()
	server.Stop()
	assert.Contains(t, logLine(t, server, "spans were not sent", nil).Get("error").Str, "403")
}
