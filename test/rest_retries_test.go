package test

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/money/gateways/sandbox"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// onEachSigning gives a test each way to send a request that can be retried.
func onEachSigning(t *testing.T, test func(t *testing.T, sign func(*apitest.Request) *apitest.Request)) {
	t.Parallel()
	for name, key := range map[string]string{"five lines": "key-1", "four lines": "key-1", "no key": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, func(request *apitest.Request) *apitest.Request {
				request.IdempotencyKey, request.FourLines = key, name == "four lines"
				return request
			})
		})
	}
}

func TestRESTTwinsMakeOneRequestAndReplayItsFirstAnswer(t *testing.T) {
	onEachSigning(t, func(t *testing.T, sign func(*apitest.Request) *apitest.Request) {
		server := startREST(t)
		request := sign(restInvoice(server.A.Caller, "INV-1"))
		twins := apitest.Together(8, func(int) *apitest.Answer { return request.Send() })
		id := restCreated(t, request.Send()).Get("payment_request_id").Str
		server.A.SandboxPay(id)

		replay, firsts := request.Send(), 0
		assert.Equal(t, "pending", restCreated(t, replay).Get("status").Str)
		assert.True(t, replay.Replayed())
		for _, twin := range twins {
			if twin.Code() == "IDEMPOTENCY_KEY_IN_USE" {
				continue
			}
			assert.Equal(t, http.StatusCreated, twin.Status)
			assert.Equal(t, replay.Body, twin.Body)
			if !twin.Replayed() {
				firsts++
			}
		}
		assert.Equal(t, 1, firsts)
		assert.Equal(t, 1, server.A.Count("paymentRequests"))
		assert.NotEqual(t, id, restCreated(t, sign(restInvoice(server.B.Caller, "INV-1")).Send()).Get("payment_request_id").Str)
	})
}

func TestRESTRecoversALostAnswer(t *testing.T) {
	onEachSigning(t, func(t *testing.T, sign func(*apitest.Request) *apitest.Request) {
		server := startREST(t)
		proxied := *server
		proxied.URL = newFlakyProxy(t, server, loseAnswer).url
		request := sign(restInvoice(server.A.At(&proxied), "INV-1"))
		require.Zero(t, request.Send().Status)
		retry := request.Send()
		id := restCreated(t, retry).Get("payment_request_id").Str
		assert.True(t, retry.Replayed())

		if signedAfresh := sign(restInvoice(server.A.Caller, "INV-1")).Send(); request.IdempotencyKey == "" {
			signedAfresh.Refused(http.StatusConflict, "ALREADY_EXISTS")
			assert.Equal(t, `["external_id","`+id+`"]`, signedAfresh.Get("error.[field,existingId]").Raw)
		} else {
			assert.Equal(t, retry.Body, signedAfresh.Body)
		}
		assert.Equal(t, 1, server.A.Count("paymentRequests"))
	})
}

// moodyGateway answers the first charge with an error. Unless that is a refusal, it has taken the charge all the same.
type moodyGateway struct {
	sandbox.Gateway
	first   error
	charges atomic.Int32
}

func (*moodyGateway) Describe() gateway.Description { return gateway.Description{Name: "moody"} }

func (g *moodyGateway) Create(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	if g.charges.Add(1) == 1 {
		return nil, g.first
	}
	return g.Lookup(ctx, account, charge)
}

func (g *moodyGateway) Lookup(ctx context.Context, account gateway.Account, charge gateway.Charge) (*gateway.State, error) {
	return g.Gateway.Create(ctx, account, charge)
}

func (g *moodyGateway) start(t *testing.T) *apitest.Shop {
	shop := apitest.Start(t, apitest.Config{Options: []app.Option{app.WithGateway(g)}}).A
	shop.Configure(vars{"code": "moody_qris"})
	return shop
}

func TestRESTRetriesAnUnknownOutcomeWithoutChargingTwice(t *testing.T) {
	onEachSigning(t, func(t *testing.T, sign func(*apitest.Request) *apitest.Request) {
		moody := &moodyGateway{first: errors.New("connection reset")}
		shop, body := moody.start(t), restBody("INV-1", "5000", "moody_qris")
		request := sign(restPost(shop.Caller, body))
		assert.Equal(t, "1", request.Send().Refused(http.StatusServiceUnavailable, "UNAVAILABLE").Header.Get("Retry-After"))
		restPost(shop.Caller, body).Send().Refused(http.StatusConflict, "ALREADY_EXISTS")

		assert.NotEmpty(t, restCreated(t, request.Send()).Get("qr_string").Str)
		assert.EqualValues(t, 1, moody.charges.Load())
		assert.Equal(t, 1, shop.Count("paymentRequests"))
	})
}

func TestRESTMayAskAgainAfterAGatewaysRefusal(t *testing.T) {
	t.Parallel()
	shop := (&moodyGateway{first: &gateway.Refusal{Reason: "closed today"}}).start(t)
	request := restPost(shop.Caller, restBody("INV-1", "5000", "moody_qris"))
	assert.Contains(t, request.Send().Refused(http.StatusBadRequest, "GATEWAY_REFUSED").Body, "closed today")
	assert.Equal(t, "pending", restCreated(t, request.Send()).Get("status").Str)
}

func TestRESTKeepsEachKeyAndSignatureToOneRequest(t *testing.T) {
	t.Parallel()
	shop := startREST(t).A
	under := func(key string, request *apitest.Request) *apitest.Answer {
		request.IdempotencyKey, request.FourLines = key, true
		return request.Send()
	}
	conflicts := func(answer *apitest.Answer) {
		t.Helper()
		assert.Equal(t, http.StatusConflict, answer.Status)
		assert.Regexp(t, `^\{"error":"IdempotencyKeyConflict","message":"[^"]+"\}$`, answer.Body)
	}
	keyed, keyless := restInvoice(shop.Caller, "A"), restInvoice(shop.Caller, "B")
	restCreated(t, under("rest", keyed))
	restCreated(t, under("", keyless))
	under("", keyed).Refused(http.StatusUnauthorized, "SIGNATURE_REUSED")
	under("added", keyless).Refused(http.StatusUnauthorized, "SIGNATURE_REUSED")
	under("é", restInvoice(shop.Caller, "C")).Refused(http.StatusBadRequest, "IDEMPOTENCY_KEY_REQUIRED")
	conflicts(under("rest", restInvoice(shop.Caller, "C")))
	conflicts(under("rest", restInvoice(shop.KeyWith("OWNER"), "A")))

	// The nearest that one body comes to suiting both routes.
	both := vars{"query": `mutation { __typename }`, "external_id": "D", "amount": 1, "channel": "sandbox_va"}
	under("graphql", shop.Post("/graphql", both)).OK()
	under("graphql", shop.Post(restPath, both)).Refused(http.StatusBadRequest, "INVALID_INPUT")
	conflicts(under("graphql", restInvoice(shop.Caller, "D")))
	under("rest", shop.Post("/graphql", both)).Refused(http.StatusConflict, "IDEMPOTENCY_KEY_CONFLICT")
	under("", shop.Post("/graphql", both)).Refused(http.StatusBadRequest, "IDEMPOTENCY_KEY_REQUIRED")
	assert.Equal(t, 2, shop.Count("paymentRequests"))
}
