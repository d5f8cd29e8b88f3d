package test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/middleware"
	"github.com/niaga-api/niaga/models"
)

const restPath = "/api/v1/payment-requests"

// startREST turns sandbox_va on in both tenants.
func startREST(t *testing.T) *apitest.Server {
	server := apitest.Start(t)
	server.A.Configure(vars{"code": "sandbox_va", "flatFee": 400000})
	server.B.Configure(vars{"code": "sandbox_va"})
	return server
}

func restBody(externalID, amount, channel string) string {
	return fmt.Sprintf(`{"external_id":%q,"amount":%s,"channel":%q}`, externalID, amount, channel)
}

// restPost has no idempotency key, and a fixed timestamp, so it is the same bytes whenever it is sent.
func restPost(caller apitest.Caller, body string) *apitest.Request {
	request := caller.Post(restPath, nil)
	request.Body, request.Timestamp = []byte(body), caller.Server.Clock.Now().Format(time.RFC3339Nano)
	return request
}

func restInvoice(caller apitest.Caller, externalID string) *apitest.Request {
	return restPost(caller, restBody(externalID, "150000", "sandbox_va"))
}

func restCreated(t *testing.T, answer *apitest.Answer) gjson.Result {
	t.Helper()
	require.Equal(t, http.StatusCreated, answer.Status, answer.Body)
	return answer.Get("data")
}

func TestRESTMakesARequestThatCanBePaidAndRead(t *testing.T) {
	t.Parallel()
	server := startREST(t)
	answer := restInvoice(server.A.Caller, "INV-1").Send()
	id := restCreated(t, answer).Get("payment_request_id").Str
	stored := server.A.Do(`{ paymentRequest(externalId: "INV-1") { id total vaNumber paymentUrl expiresAt } }`).Data("paymentRequest")
	assert.EqualValues(t, 15400000, stored.Get("total").Int())
	assert.JSONEq(t, fmt.Sprintf(`{"success": true, "data": {"payment_request_id": %s, "external_id": "INV-1", "status": "pending",
		"amount": 150000, "fee": 4000, "total": 154000, "channel": "sandbox_va", "payment_method": "va",
		"va_number": %s, "qr_string": null, "payment_url": %s, "expired_at": %d}}`,
		stored.Get("id").Raw, stored.Get("vaNumber").Raw, stored.Get("paymentUrl").Raw, stored.Get("expiresAt").Time().Unix()), answer.Body)
	assert.Equal(t, answer.Body, server.A.Get(restPath+"/"+id).Send().Body)

	server.A.SandboxPay(id)
	assert.Equal(t, "paid", server.LogIn(server.A.OwnerEmail).Unsigned().Get(restPath+"/"+id).Send().Data("status").Str)
	assert.Equal(t, []string{"payment_request.created", "payment_request.paid"}, server.A.EventTypes())

	for _, other := range []string{id, "prq_unknown", "%ff"} {
		refused := server.B.Get(restPath+"/"+other).Send().Refused(http.StatusNotFound, "NOT_FOUND")
		assert.Equal(t, "no such payment request", refused.Get("error.message").Str)
	}
	server.B.Get(restPath+"/%00").Send().Refused(http.StatusBadRequest, "INVALID_INPUT")
	assert.Zero(t, server.B.Count("paymentRequests"))
}

func TestRESTAmountsAreExactInEveryCurrency(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for currency, c := range map[string]struct {
		minor                 map[string]int64
		sent, shown, tooExact string
	}{
		"JPY": {map[string]int64{"1": 1, "1500": 1500}, "100", "[100,1,101]", "100.0"},
		"USD": {map[string]int64{"0.07": 7, "19.99": 1999, "1.1": 110, "49999999999.98": 4999999999998}, "10.50", "[10.5,0.01,10.51]", "1.005"},
		"KWD": {map[string]int64{"1.005": 1005, "0.001": 1, "20": 20000}, "9.999", "[9.999,0.001,10]", "1.0005"},
	} {
		shop := server.Open(server.CreateTenant(strings.ToLower(currency), "--test-mode", "--currency", currency))
		shop.Configure(vars{"code": "sandbox_va", "flatFee": 1})
		send := func(amount string) *apitest.Answer {
			return restPost(shop.Caller, restBody(amount, amount, "sandbox_va")).Send()
		}
		for major, minor := range c.minor {
			assert.Equal(t, major, restCreated(t, send(major)).Get("amount").Raw)
			stored := shop.Do(`query($id: String) { paymentRequest(externalId: $id) { amount } }`, vars{"id": major})
			assert.Equal(t, minor, stored.Data("paymentRequest.amount").Int(), major)
		}
		assert.Equal(t, c.shown, restCreated(t, send(c.sent)).Get("[amount,fee,total]").Raw)
		assert.Contains(t, send(c.tooExact).Refused(http.StatusBadRequest, "INVALID_INPUT").Body, "amount: has too many decimals: "+currency)
	}
}

func TestRESTNamesTheFieldAtFault(t *testing.T) {
	t.Parallel()
	shop := startREST(t).A
	amount := func(text string) string { return restBody("A", text, "sandbox_va") }
	for _, c := range []struct{ body, code, field, says string }{
		{amount("10.000"), "INVALID_INPUT", "amount", "too many decimals"},
		{amount("1e3"), "INVALID_INPUT", "amount", "exponent"},
		{amount("1.0E+999999999"), "INVALID_INPUT", "amount", "exponent"},
		{amount(`"1000"`), "INVALID_INPUT", "amount", "without quotes"},
		{amount("null"), "INVALID_INPUT", "amount", "is required"},
		{amount("0"), "INVALID_INPUT", "amount", "more than 0"},
		{amount("-0.50"), "INVALID_INPUT", "amount", "more than 0"},
		{amount("90071992547409.92"), "INVALID_INPUT", "amount", "the most is 90071992547409.91"},
		{amount(strings.Repeat("9", 400)), "INVALID_INPUT", "amount", "out of range"},
		{amount(`1,"\u0061mount":2`), "INVALID_INPUT", "amount", "twice"},
		{amount(`1,"Amount":2`), "INVALID_INPUT", "Amount", "not a field"},
		{restBody(" ", "1", "sandbox_va"), "INVALID_INPUT", "external_id", "is required"},
		{restBody(strings.Repeat("x", 256), "1", "sandbox_va"), "INVALID_INPUT", "external_id", "255"},
		{`{"external_id":7,"amount":1,"channel":"sandbox_va"}`, "INVALID_INPUT", "external_id", "JSON string"},
		{restBody("A", "1", "pigeon"), "INVALID_CHANNEL", "channel", "not a channel"},
		{restBody("A", "1", "sandbox_qris"), "INVALID_CHANNEL", "channel", "not active"},
		{`[]`, "BAD_REQUEST", "", "JSON object"},
		{`null`, "BAD_REQUEST", "", "JSON object"},
		{amount("1") + "{}", "BAD_REQUEST", "", "exactly one"},
		{amount("01"), "BAD_REQUEST", "", "not valid JSON"},
	} {
		refused := restPost(shop.Caller, c.body).Send().Refused(http.StatusBadRequest, c.code)
		assert.Equal(t, c.field, refused.Field(), c.body)
		assert.Contains(t, refused.Get("error.message").Str, c.says, c.body)
	}
	restPost(shop.Caller, amount("1")+strings.Repeat(" ", 16<<10)).Send().Refused(http.StatusRequestEntityTooLarge, "REQUEST_TOO_LARGE")
	assert.Zero(t, shop.Count("paymentRequests"))
}

func TestRESTAdmitsTheSameCallersAsGraphQL(t *testing.T) {
	t.Parallel()
	server := startREST(t)
	made := server.A.Do(`mutation { apiKeyCreate(input: {name: "Reader", role: OWNER, readOnly: true}) { secret apiKey { key } } }`).Data("apiKeyCreate")
	reader := apitest.Caller{Server: server, Key: made.Get("apiKey.key").Str, Secret: made.Get("secret").Str}
	forger := apitest.Caller{Server: server, Key: server.A.Key, Secret: server.B.Secret}
	operator := server.Operator()

	restInvoice(server.Anonymous(), "A").Send().Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	restInvoice(forger, "A").Send().Refused(http.StatusUnauthorized, "INVALID_SIGNATURE")
	restInvoice(server.LogIn(server.A.OwnerEmail).Unsigned(), "A").Send().Refused(http.StatusUnauthorized, "SIGNATURE_REQUIRED")
	restInvoice(reader, "A").Send().Refused(http.StatusForbidden, "FORBIDDEN")
	restInvoice(operator, "A").Send().Refused(http.StatusForbidden, "FORBIDDEN")

	id := restCreated(t, restInvoice(server.A.KeyWith(models.RoleMember), "A").Send()).Get("payment_request_id").Str
	assert.Equal(t, "A", reader.Get(restPath+"/"+id).Send().Data("external_id").Str)
	operator.Get(restPath+"/"+id).Send().Refused(http.StatusForbidden, "FORBIDDEN")
	server.Anonymous().Get(restPath+"/"+id).Send().Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	server.A.Get(restPath).Send().Refused(http.StatusMethodNotAllowed, "METHOD_NOT_ALLOWED")
}

func TestRESTPassesPluginsAsItsOperation(t *testing.T) {
	t.Parallel()
	closed := middleware.Plugin{Name: "closed", Operation: func(middleware.OperationHandler) middleware.OperationHandler {
		return func(_ context.Context, operation *middleware.Operation) (*middleware.Result, error) {
			seen, _ := json.Marshal([]any{operation.Kind, operation.RootFields, operation.Caller.Tenant.Slug})
			return nil, models.Errorf(models.CodeForbidden, "%s", seen)
		}
	}}
	server := apitest.Start(t, apitest.Config{Options: []app.Option{app.Use(closed, middleware.After("rate-limit"))}, Flags: []string{"--rate-limit=1"}})
	seenIn := func(answer *apitest.Answer) string {
		return answer.Refused(http.StatusForbidden, "FORBIDDEN").Get("error.message").Str
	}
	assert.Equal(t, `["mutation",["paymentRequestCreate"],"shop-a"]`, seenIn(restInvoice(server.A.Caller, "A").Send()))
	limited := restInvoice(server.A.Caller, "A")
	assert.NotEmpty(t, limited.Send().Refused(http.StatusTooManyRequests, "RATE_LIMITED").Header.Get("Retry-After"))
	assert.Equal(t, `["query",["paymentRequest"],"shop-b"]`, seenIn(server.B.Get(restPath+"/prq_1").Send()))

	limited.IdempotencyKey, limited.FourLines = "added", true
	limited.Send().Refused(http.StatusUnauthorized, "SIGNATURE_REUSED")
}
