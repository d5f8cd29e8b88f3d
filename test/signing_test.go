package test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

const (
	askTenantSlug = `{tenant{slug}}`
	addWalkIn     = `mutation{customerCreate(input:{name:"Walk-in"}){id}}`
)

// changeRows changes what the API cannot, and fails if no row matched.
func changeRows(t *testing.T, server *apitest.Server, statement string, args ...any) {
	t.Helper()
	result, err := server.SQL().Exec(statement, args...)
	require.NoError(t, err)
	changed, err := result.RowsAffected()
	require.NoError(t, err)
	require.NotZero(t, changed, statement)
}

func TestPublishedSigningVectorsAreAccepted(t *testing.T) {
	t.Parallel()
	const timestamp = "2026-07-24T08:30:00Z"
	server := apitest.Start(t)
	server.Clock.Set(time.Date(2026, 7, 24, 8, 30, 0, 0, time.UTC))
	var sealed []byte
	var keyID string
	require.NoError(t, server.SQL().QueryRow(`SELECT id FROM api_keys WHERE public_key = $1`, server.A.Key).Scan(&keyID))
	server.Write(func(ctx context.Context) error {
		sealed = store.MasterKey(ctx).Seal(keyID, []byte("sk_test_0123456789abcdef"))
		return nil
	})
	changeRows(t, server, `UPDATE api_keys SET sealed_secret = $1 WHERE id = $2`, sealed, keyID)

	send := func(request *apitest.Request, signature string) *apitest.Answer {
		request.Header.Set("X-Tenant-Key", server.A.Key)
		request.Header.Set("X-Timestamp", timestamp)
		request.Header.Set("X-Signature", signature)
		return request.Send()
	}
	post := server.Anonymous().Post("/graphql", nil)
	post.Body = []byte(`{"query":"mutation{customerCreate(input:{name:\"Ayu\",email:\"ayu@example.com\"}){id}}"}`)
	post.IdempotencyKey = "order-1001"

	id := send(post, "47c972427d8a6931afe0969c190ee0541e11c3c72c1de514d3d67af032239298").Data("customerCreate.id").Str
	assert.Equal(t, id, send(post, "f72071f22a1ab7a3ed2b271a7d95435cc440cc9aa3652600003b8029dac8ff2b").Data("customerCreate.id").Str)
	get := server.Anonymous().Get("/graphql?query=%7Btenant%7Bslug%7D%7D")
	assert.Equal(t, "shop-a", send(get, "c39fcb4ed4a71eb42dddbaa0db4c5a9f34399bced044e5ca6e0ad64afb519ca1").Data("tenant.slug").Str)
}

// pinSignature keeps the request's present signature, whatever is changed afterwards.
func pinSignature(request *apitest.Request) {
	signed := request.Build().Header
	request.Timestamp = signed.Get("X-Timestamp")
	request.Header.Set("X-Signature", signed.Get("X-Signature"))
}

func upperCaseSignature(request *apitest.Request) {
	pinSignature(request)
	request.Header.Set("X-Signature", strings.ToUpper(request.Header.Get("X-Signature")))
}

func signedAt(shift time.Duration, zone *time.Location, layout string) func(*apitest.Request) {
	return func(r *apitest.Request) { r.Timestamp = r.Server.Clock.Now().Add(shift).In(zone).Format(layout) }
}

func TestEveryWayOfSigningIsAcceptedInBothForms(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	keyIn := func(header, format string) func(*apitest.Request) {
		return func(r *apitest.Request) {
			r.Header["X-Idempotency-Key"] = nil
			r.Header.Set(header, fmt.Sprintf(format, r.IdempotencyKey))
		}
	}
	ways := map[string]func(*apitest.Request){
		"upper-case hex":       upperCaseSignature,
		"whole seconds":        signedAt(0, time.UTC, time.RFC3339),
		"milliseconds":         signedAt(0, time.UTC, "2006-01-02T15:04:05.000Z"),
		"lower-case t and z":   signedAt(0, time.UTC, "2006-01-02t15:04:05z"),
		"eastern offset":       signedAt(0, time.FixedZone("", 7*3600), time.RFC3339Nano),
		"western offset":       signedAt(0, time.FixedZone("", -12600), time.RFC3339),
		"early in the window":  signedAt(-290*time.Second, time.UTC, time.RFC3339Nano),
		"end of the window":    signedAt(300*time.Second, time.UTC, time.RFC3339Nano),
		"quoted key":           keyIn("X-Idempotency-Key", "%q"),
		"standard header":      keyIn("Idempotency-Key", "%s"),
		"quoted standard":      keyIn("Idempotency-Key", "%q"),
		"longest key":          func(r *apitest.Request) { r.IdempotencyKey += strings.Repeat("k", 255-len(r.IdempotencyKey)) },
		"the key's own tenant": func(r *apitest.Request) { r.Tenant = "shop-a" },
	}
	for name, change := range ways {
		for _, fourLines := range []bool{false, true} {
			// The name makes each body, and so each four-line signature, differ.
			request := server.A.Request(fmt.Sprint(addWalkIn, " # ", name))
			request.FourLines = fourLines
			change(request)
			answer := request.Send()
			assert.NotEmpty(t, answer.Get("data.customerCreate.id").Str, "%s, four lines %t: %s", name, fourLines, answer.Body)
		}
	}
	assert.Equal(t, 2*len(ways), server.A.Count("customers"))
}

func TestBadlySignedMutationsAreRefusedAndChangeNothing(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.B.Admit("dewi@example.com", models.RoleAdmin)
	person := server.A.Admit("dewi@example.com", models.RoleAdmin)
	revoked := server.A.KeyWith(models.RoleOwner)
	changeRows(t, server, `UPDATE api_keys SET revoked_at = created_at WHERE public_key = $1`, revoked.Key)
	suspended := server.Open(server.CreateTenant("shop-c"))
	suspendedOwner := server.LogIn(suspended.OwnerEmail)
	changeRows(t, server, `UPDATE tenants SET active = FALSE WHERE id = $1`, suspended.ID)

	type change = func(*apitest.Request)
	as := func(caller apitest.Caller) change { return func(r *apitest.Request) { r.Caller = caller } }
	header := func(name string, values ...string) change {
		return func(r *apitest.Request) { r.Header[name] = values }
	}
	key := func(value string) change { return func(r *apitest.Request) { r.IdempotencyKey = value } }
	tampered := func(tamper change) change {
		return func(r *apitest.Request) {
			r.Caller = person
			pinSignature(r)
			tamper(r)
		}
	}
	for code, faults := range map[string]map[string]change{
		"UNAUTHORIZED": {
			"no credential":   as(server.Anonymous()),
			"unknown token":   as(apitest.Caller{Server: server, Token: "st_unknown"}),
			"unknown session": func(r *apitest.Request) { r.Key = "ps_unknown" },
			"no key":          header("X-Tenant-Key"),
			"no timestamp":    header("X-Timestamp"),
			"no signature":    header("X-Signature"),
		},
		"TIMESTAMP_EXPIRED": {
			"just too old": signedAt(-300*time.Second-time.Millisecond, time.UTC, time.RFC3339Nano),
			"too new":      signedAt(310*time.Second, time.UTC, time.RFC3339Nano),
			"no zone":      signedAt(0, time.UTC, "2006-01-02T15:04:05"),
			"Unix seconds": header("X-Timestamp", fmt.Sprint(server.Clock.Now().Unix())),
			"year 9999":    header("X-Timestamp", "9999-01-01T00:00:00Z"),
			"year 1":       header("X-Timestamp", "0001-01-01T00:00:00Z"),
		},
		"TENANT_UNAUTHORIZED": {
			"unknown key":              func(r *apitest.Request) { r.Key = "pk_unknown" },
			"revoked key":              as(revoked),
			"key of another tenant":    as(server.A.In("shop-b")),
			"suspended tenant, key":    as(suspended.Caller),
			"suspended tenant, person": as(suspendedOwner),
			"not a member":             as(suspendedOwner.In("shop-a")),
		},
		"INVALID_SIGNATURE": {
			"another secret":          func(r *apitest.Request) { r.Secret = server.B.Secret },
			"not hex":                 header("X-Signature", "not hex"),
			"changed body":            tampered(func(r *apitest.Request) { r.Body = append(r.Body, ' ') }),
			"changed target":          tampered(func(r *apitest.Request) { r.Target += "?a=1" }),
			"changed tenant":          tampered(func(r *apitest.Request) { r.Tenant = "shop-b" }),
			"changed method":          tampered(func(r *apitest.Request) { r.Method = http.MethodPut }),
			"changed timestamp":       tampered(signedAt(time.Minute, time.UTC, time.RFC3339)),
			"changed idempotency key": tampered(key("other")),
			"removed idempotency key": tampered(key("")),
			"shortened signature":     tampered(func(r *apitest.Request) { r.Header["X-Signature"][0] = r.Header.Get("X-Signature")[:32] }),
		},
		"SIGNATURE_REQUIRED": {"only a bearer token": as(person.Unsigned())},
		"IDEMPOTENCY_KEY_REQUIRED": {
			"no key":           key(""),
			"too long":         key(strings.Repeat("k", 256)),
			"not ASCII":        key("kunci-é"),
			"empty quotes":     key(`""`),
			"headers disagree": header("Idempotency-Key", "other"),
		},
	} {
		status := http.StatusUnauthorized
		if code == "IDEMPOTENCY_KEY_REQUIRED" {
			status = http.StatusBadRequest
		}
		for name, fault := range faults {
			request := server.A.Request(addWalkIn)
			fault(request)
			answer := request.Send()
			assert.Equal(t, fmt.Sprint(status, code), fmt.Sprint(answer.Status, answer.Code()), "%s: %s", name, answer.Body)
		}
	}
	assert.Zero(t, server.A.Count("customers"))
	assert.Zero(t, server.B.Count("customers"))
}

func TestExpiredTimestampTellsTheServersTimeBeforeAnyParsing(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.Clock.Set(time.Date(2031, 3, 4, 5, 0, 0, 0, time.UTC))
	request := server.A.Request(`{ not GraphQL`)
	request.Timestamp = "2031-03-04T04:00:00Z"
	assert.Contains(t, request.Send().Refused(http.StatusUnauthorized, "TIMESTAMP_EXPIRED").Body, "2031-03-04T05:0")
}

func TestFourLineSignatureIsBoundToItsFirstKey(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	server, limited := installation.Serve(), installation.Serve(apitest.Config{Flags: []string{"--rate-limit=1"}})
	server.A.Product("TEA", 1000, 10)

	for _, first := range []struct {
		name     string
		quantity int
		prepare  func(*apitest.Request)
		code     string
	}{
		{name: "success", quantity: 1},
		{name: "failure", quantity: 99, code: "INSUFFICIENT_STOCK"},
		{name: "replay", quantity: 1, prepare: func(r *apitest.Request) {
			fiveLines := *r
			fiveLines.FourLines = false
			fiveLines.Send().OK()
		}},
		{name: "rate-limited at another server", quantity: 1, code: "RATE_LIMITED", prepare: func(r *apitest.Request) {
			r.Server = limited
			apitest.Eventually(t, "the limit is reached", func() bool { return limited.A.Do(askTenantSlug).Code() == "RATE_LIMITED" })
			server.Clock.Advance(-time.Minute) // so that the bucket cannot refill on a slow machine
		}},
	} {
		request := server.A.Request(apitest.PlaceOrder+" # "+first.name, apitest.OrderOf(apitest.Line("TEA", first.quantity)))
		request.FourLines = true
		if first.prepare != nil {
			first.prepare(request)
		}
		pinSignature(request)
		answer := request.Send()
		require.Equal(t, first.code, answer.Code(), first.name)
		require.Equal(t, first.name == "replay", answer.Replayed(), first.name)

		firstKey := request.IdempotencyKey
		request.Server, request.IdempotencyKey = server, "another key"
		assert.Contains(t, request.Send().Refused(http.StatusUnauthorized, "SIGNATURE_REUSED").Body, "fifth line")
		upperCaseSignature(request)
		_, err := installation.Run("", "idempotency", "clean")
		require.NoError(t, err)
		request.Send().Refused(http.StatusUnauthorized, "SIGNATURE_REUSED")

		request.IdempotencyKey = firstKey
		assert.Equal(t, first.quantity == 1, request.Send().Get("data.orderCreate").Exists(), "%s: a retry under the first key", first.name)
	}
	assert.Equal(t, 3, server.A.Count("orders"))
}

func TestMutationByGETIsRefused(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	request := server.A.Get("/graphql?query=" + url.QueryEscape(addWalkIn))
	request.IdempotencyKey = "by-get"
	assert.Equal(t, "POST", request.Send().Refused(http.StatusMethodNotAllowed, "METHOD_NOT_ALLOWED").Header.Get("Allow"))
	assert.Zero(t, server.A.Count("customers"))
}

func TestDisguisedMutationStillNeedsASignature(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	bearer := server.LogIn(server.A.OwnerEmail).Unsigned()
	both := `query Read ` + askTenantSlug + strings.Replace(addWalkIn, "mutation", " mutation Write", 1)
	for _, body := range []string{
		fmt.Sprintf(`{"query":%q,"operationName":"Write"}`, both),
		fmt.Sprintf(`{"query":%q,"operationName":"Read","OperationName":"Write"}`, both),
		fmt.Sprintf(`{"query":%q,"query":%q}`, askTenantSlug, addWalkIn),
		fmt.Sprintf(`{"query":%q,"QUERY":%q}`, askTenantSlug, addWalkIn),
		fmt.Sprintf(`{"query":%q}`, "# query\n,"+addWalkIn),
		fmt.Sprintf(`{"query":"\u006d%s}`, fmt.Sprintf("%q", addWalkIn)[2:]),
	} {
		request := bearer.Post("/graphql", json.RawMessage(body))
		request.IdempotencyKey = "disguised"
		request.Send().Refused(http.StatusUnauthorized, "SIGNATURE_REQUIRED")
	}
	bearer.Post("/graphql", apitest.Vars{"query": both, "operationName": "Read"}).Send().Data("tenant.slug")
	assert.Zero(t, server.A.Count("customers"))
}
