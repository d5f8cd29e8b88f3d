package test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

const (
	shopsName    = `{ shop { name } }`
	listedOrigin = "https://shop.example.com"
)

func TestAGuestKeySignsForOneStorefrontForTwoHours(t *testing.T) {
	shop := startStall(t)
	server, other, entries := shop.Server, openStall(shop.Server.B, "TEA"), shop.Count("auditLog")
	admitted := server.Anonymous().Post("/auth/guest", vars{"shop": shop.Slug}).Send()
	assert.Equal(t, `[true,["key","secret","expiresAt"]]`, admitted.Get(`[success,data.@keys]`).Raw)
	assert.Equal(t, "no-store", admitted.Header.Get("Cache-Control"))
	assert.WithinDuration(t, server.Clock.Now().Add(2*time.Hour), admitted.Data("expiresAt").Time(), apitest.Patience)
	assert.Equal(t, entries, shop.Count("auditLog"))

	guest := shop.Guest(1)
	changed := func(change func(*apitest.Caller)) apitest.Caller {
		caller := guest
		change(&caller)
		return caller
	}
	for _, field := range entryPoints("mutation", "", buyersSchema.Mutation) {
		arguments := vars{"input": shop.purchase(1), "token": "any", "channel": "sandbox_va"}
		askShop(shop.Stranger(1), field.Name, arguments).Refused(http.StatusUnauthorized, "SIGNATURE_REQUIRED")
		keyless := shopRequest(guest, field.Name, arguments)
		keyless.IdempotencyKey = ""
		keyless.Send().Refused(http.StatusBadRequest, "IDEMPOTENCY_KEY_REQUIRED")
		assert.NotNil(t, field.Directives.ForName("sensitive"), field.Name)
	}
	for code, callers := range map[string][]apitest.Caller{
		"TENANT_UNAUTHORIZED": {
			changed(func(c *apitest.Caller) { c.Endpoint = "/graphql" }),
			changed(func(c *apitest.Caller) { c.Key, c.Secret = shop.Key, shop.Secret }),
		},
		"INVALID_SIGNATURE": {
			changed(func(c *apitest.Caller) { c.Endpoint = other.Stranger(1).Endpoint }),
			changed(func(c *apitest.Caller) { c.Key = strings.Replace(c.Key, "pg_", "pg_9", 1) }), // a later end
			changed(func(c *apitest.Caller) { c.Secret = shop.Guest(1).Secret }),
		},
	} {
		for _, caller := range callers {
			tryCheckout(caller, shop.purchase(1)).Refused(http.StatusUnauthorized, code)
		}
	}
	owner := server.LogIn(shop.OwnerEmail).Unsigned()
	owner.Endpoint = guest.Endpoint
	tryCheckout(owner, shop.purchase(1)).Refused(http.StatusUnauthorized, "SIGNATURE_REQUIRED")
	assert.Equal(t, "GRAPHQL_VALIDATION_FAILED", guest.Do(`{ customers { totalCount } }`).Code())
	assert.Equal(t, "GRAPHQL_VALIDATION_FAILED", guest.Do(`subscription { orderChanged { id } }`).Code())
	assert.Zero(t, shop.Count("orders")+other.Count("orders"))

	shop.buy(guest.At(server.Serve()))
	server.Clock.Advance(2 * time.Hour)
	assert.Equal(t, "GUEST_EXPIRED", reasonOf(tryCheckout(guest, shop.purchase(1)).Refused(http.StatusUnauthorized, "UNAUTHORIZED")))
}

func preflightOf(caller apitest.Caller, target, origin string) *apitest.Request {
	request := caller.Get(target)
	request.Method, request.Header = http.MethodOptions, http.Header{
		"Origin": {origin}, "Access-Control-Request-Method": {"POST"},
		"Access-Control-Request-Headers": {"content-type,x-idempotency-key,x-signature,x-tenant-key,x-timestamp"},
	}
	return request
}

func TestShopsThatAreOffSuspendedOrUnknownLookAlike(t *testing.T) {
	suspended := startStall(t)
	server, foreignKey := suspended.Server, suspended.Guest(1)
	for _, shop := range []*apitest.Shop{server.A, server.B} {
		setTenant(shop, vars{"storefrontOrigins": []string{listedOrigin}})
	}
	foreignKey.Secret = "wrong"
	call(server.Operator(), "tenantSuspend", vars{"id": suspended.ID}, "id").OK()

	seenAt := func(slug string) (seen []any) {
		stranger := (&apitest.Shop{Caller: server.Anonymous(), Slug: slug}).Stranger(1)
		foreignKey.Endpoint = stranger.Endpoint
		stale, halfSigned, put := foreignKey.Request(shopsName), foreignKey.Request(shopsName), stranger.Request(shopsName)
		stale.Timestamp, halfSigned.Header["X-Signature"], put.Method = "2020-01-01T00:00:00Z", nil, http.MethodPut
		stranger.Do(shopsName).Refused(http.StatusNotFound, "NOT_FOUND")
		for _, request := range []*apitest.Request{
			stranger.Request(shopsName), stranger.Request(`{ broken`), queryByGET(stranger, `{ __typename }`), foreignKey.Request(shopsName), stale, halfSigned, put,
			preflightOf(stranger, stranger.Endpoint, listedOrigin),
			stranger.Post("/auth/guest", vars{"shop": slug}), stranger.Post("/auth/guest", vars{"shop": slug, "token": "ol_1_wrong"}),
		} {
			request.Header.Set("Origin", listedOrigin)
			answer := request.Send()
			answer.Header.Del("Date")
			answer.Header.Del("X-Request-Id")
			seen = append(seen, answer.Status, answer.Header, byChance.ReplaceAllString(answer.Body, ""))
		}
		return seen
	}
	unknown := seenAt("no-such-shop")
	assert.Equal(t, unknown, seenAt(server.B.Slug), "off")
	assert.Equal(t, unknown, seenAt(suspended.Slug), "suspended")
	assert.Equal(t, unknown, seenAt("bad%00slug"))
}

func TestOnlyAShopsOwnOriginsMayCallItsStorefront(t *testing.T) {
	const operators = "https://console.example.com"
	shop := startStall(t, apitest.Config{Flags: []string{"--cors-origins=" + operators}})
	other, stranger := openStall(shop.Server.B, "TEA"), shop.Stranger(1)
	setTenant(shop.Shop, vars{"storefrontOrigins": []string{"HTTPS://Shop.Example.com:443/"}})
	allows := func(request *apitest.Request, origin string) bool {
		request.Header.Set("Origin", origin)
		header := request.Send().Header
		assert.Empty(t, header.Get("Access-Control-Allow-Credentials"))
		return header.Get("Access-Control-Allow-Origin") == origin
	}
	for _, origin := range []string{listedOrigin, operators, listedOrigin + ".other.example", "http://shop.example.com", "null"} {
		for _, request := range []*apitest.Request{
			preflightOf(stranger, stranger.Endpoint, origin), stranger.Request(shopsName), queryByGET(stranger, shopsName),
			shopRequest(stranger, "checkout", vars{"input": shop.purchase(1)}), stranger.Post("/auth/guest", vars{"shop": shop.Slug}),
		} {
			assert.Equal(t, origin == listedOrigin, allows(request, origin), "%s %s from %s", request.Method, request.Target, origin)
		}
	}
	assert.True(t, allows(preflightOf(stranger, "/auth/guest", listedOrigin), listedOrigin))
	assert.False(t, allows(other.Stranger(1).Request(shopsName), listedOrigin))
	assert.False(t, allows(stranger.Post("/auth/guest", vars{"shop": other.Slug}), listedOrigin))
	assert.False(t, allows(shop.Request(ownSlug), listedOrigin), "the staff's API")
}

func TestOnlyAnAnonymousCatalogQueryCanBeCached(t *testing.T) {
	shop := startStall(t)
	const catalog = `{ shop { name } listings { nodes { title variants { price available } } } listing(handle: "tea") { title } }`
	stranger, token := shop.Stranger(1), shop.buy(shop.Guest(1))
	request := queryByGET(stranger, catalog)
	first := request.Send()
	assert.Equal(t, "TEA", first.Data("listing.title").Str)
	assert.Equal(t, "public, max-age=30", first.Header.Get("Cache-Control"))
	assert.Subset(t, first.Header.Values("Vary"), []string{"Origin", "Accept"})

	request.Header.Set("If-None-Match", first.Header.Get("ETag"))
	shop.buy(shop.Guest(1)) // a sale that leaves some does not show
	again := request.Send()
	assert.Equal(t, []any{http.StatusNotModified, "", first.Header.Get("ETag")}, []any{again.Status, again.Body, again.Header.Get("ETag")})
	update(shop.Shop, "product", shop.variant, vars{"price": 1}).OK()
	assert.EqualValues(t, 1, request.Send().Data("listings.nodes.0.variants.0.price").Int())

	order := `order(token: "` + token + `") { contact { name } }`
	for name, request := range map[string]*apitest.Request{
		"by POST":             stranger.Request(catalog),
		"signed":              queryByGET(shop.Guest(1), catalog),
		"an order":            queryByGET(stranger, `{ shop { name } `+order+` }`),
		"an order, disguised": queryByGET(stranger, `{ ...F } fragment F on Query { shop: `+order+` }`),
		"a quote":             queryByGET(stranger, `{ quote(cart: {lines: [{variantId: "`+shop.variant+`", quantity: 1}]}) { total } }`),
		"a failed field":      queryByGET(stranger, `{ listings(first: 101) { nodes { title } } }`),
		"an unknown field":    queryByGET(stranger, `{ nothing }`),
		"too costly":          queryByGET(stranger, `{`+aliases(60, `listings(first: 100) { nodes { title } }`)+`}`),
		"a mutation":          queryByGET(stranger, `mutation { sandboxPay(token: "x") { status } }`),
		"a shop that is off":  queryByGET(shop.Server.B.Stranger(1), catalog),
		"the staff's API":     shop.Get("/graphql?query={__typename}"),
	} {
		header := request.Send().Header
		assert.Equal(t, []string{"no-store", ""}, []string{header.Get("Cache-Control"), header.Get("ETag")}, name)
	}
}

func TestAGuestsIdempotencyKeysAreItsOwn(t *testing.T) {
	shop := startStall(t)
	requests := []*apitest.Request{
		shopRequest(shop.Guest(1), "checkout", vars{"input": shop.purchase(1)}),
		shop.Request(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))),
		shopRequest(shop.Guest(1), "checkout", vars{"input": shop.purchase(1)}),
	}
	var answers []*apitest.Answer
	for _, request := range requests {
		request.IdempotencyKey = "order-1"
		answers = append(answers, request.Send())
		answers[len(answers)-1].OK()
	}
	for i, request := range requests {
		assert.False(t, answers[i].Replayed())
		requireReplayOf(t, answers[i], request.Send())
	}
	changed := shopRequest(requests[0].Caller, "checkout", vars{"input": shop.purchase(2)})
	changed.IdempotencyKey = "order-1"
	changed.Send().Refused(http.StatusConflict, "IDEMPOTENCY_KEY_CONFLICT")

	doubleTap := shopRequest(shop.Guest(2), "checkout", vars{"input": shop.purchase(1)})
	require.Equal(t, map[string]int{"": 6}, apitest.CountCodes(apitest.Together(6, func(int) *apitest.Answer { return doubleTap.Send() })))
	assert.Equal(t, stallStock-4, shop.Stock("TEA"))
}

func TestWhatAFrontendAsksFitsABuyersLimits(t *testing.T) {
	shop := startStall(t, apitest.Config{Flags: []string{"--rate-limit=20000"}})
	shop.Stranger(1).Do(introspection.Query).Data("__schema.types")
	askShop(shop.Stranger(2), "listings", vars{"first": 100}).OK()
	tryCheckout(shop.Guest(3), with(shop.purchase(1), vars{"note": strings.Repeat("n", 64<<10)})).Refused(http.StatusRequestEntityTooLarge, "REQUEST_TOO_LARGE")
}
