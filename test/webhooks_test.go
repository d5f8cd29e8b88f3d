package test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

var reachesLoopback = apitest.Config{Flags: []string{apitest.AllowLoopback}}

const (
	testEndpoint   = `mutation($id: ID!) { webhookEndpointTest(id: $id) { id } }`
	replayDelivery = `mutation($id: ID!) { webhookDeliveryReplay(id: $id) { status } }`
	deleteEndpoint = `mutation($id: ID!) { webhookEndpointDelete(id: $id) }`
	turnEndpointOn = `mutation($id: ID!) { webhookEndpointUpdate(id: $id, input: {active: true}) { id } }`
	rotateEndpoint = `mutation($id: ID!) { webhookEndpointRotateSecret(id: $id, graceSeconds: 600) { secret } }`
)

// webhookShop sells TEA, and may reach the receiver.
func webhookShop(t *testing.T) (*apitest.Shop, *apitest.Receiver) {
	shop := apitest.Start(t, reachesLoopback).A
	shop.Product("TEA", 100, 1000)
	return shop, apitest.NewReceiver(t)
}

func sendTestEvent(shop *apitest.Shop, endpoint string) (delivery string) {
	return shop.Do(testEndpoint, apitest.Vars{"id": endpoint}).Data("webhookEndpointTest.id").Str
}

// awaitAttempt returns the newest delivery once its nth attempt is in the log.
func awaitAttempt(t *testing.T, shop *apitest.Shop, n int) (delivery gjson.Result) {
	t.Helper()
	apitest.Eventually(t, "the attempt is logged", func() bool {
		delivery = shop.Do(`{ webhookDeliveries(first: 1) { nodes { id status attempts lastStatus lastError lastAttemptAt nextAttemptAt event { id } } } }`).
			Data("webhookDeliveries.nodes.0")
		return delivery.Get("attempts").Int() >= int64(n)
	})
	return delivery
}

func awaitDeliveries(t *testing.T, shop *apitest.Shop, status string, n int) {
	t.Helper()
	apitest.Eventually(t, "deliveries are "+status, func() bool { return shop.Count("webhookDeliveries(status: "+status+")") == n })
}

func hmacOf(key []byte, content string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(content))
	return mac.Sum(nil)
}

// signedWith follows the Standard Webhooks specification without the library that the server uses.
func signedWith(secret string, webhook apitest.Webhook) bool {
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	mac := hmacOf(key, webhook.Header.Get("webhook-id")+"."+webhook.Header.Get("webhook-timestamp")+"."+webhook.Body)
	return err == nil && strings.Contains(" "+webhook.Header.Get("webhook-signature")+" ", " v1,"+base64.StdEncoding.EncodeToString(mac)+" ")
}

func TestEachEndpointGetsItsEventsUnderItsOwnSecret(t *testing.T) {
	t.Parallel()
	require.True(t, signedWith("whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=", apitest.Webhook{Body: `{"a":1}`, Header: http.Header{
		"Webhook-Id": {"msg_1"}, "Webhook-Timestamp": {"1700000000"}, "Webhook-Signature": {"v1,AMaOha7DUT/0J0JMycRuYOBSvbx3WtwLd2khXXbaVj4="},
	}}))
	shop, all := webhookShop(t)
	paid := apitest.NewReceiver(t)
	_, allSecret := shop.Endpoint(all)
	_, paidSecret := shop.Endpoint(paid, "order.paid")
	shop.Server.B.Endpoint(all)
	order := placeTea(shop)
	shop.Move(order, "orderMarkPaid")

	awaitDeliveries(t, shop, "SUCCEEDED", 3)
	assert.Equal(t, 3, shop.Count("webhookDeliveries"))
	assert.Zero(t, shop.Server.B.Count("webhookDeliveries"))
	require.Len(t, all.Received(), 2)
	webhook := paid.Received()[0]
	assert.True(t, signedWith(paidSecret, webhook))
	assert.False(t, signedWith(allSecret, webhook))
	assert.Equal(t, []any{webhook.Header.Get("webhook-id"), "order.paid", shop.ID, order, "PAID"}, webhook.Get("[id,type,tenantId,data.id,data.status]").Value())
	assert.Equal(t, "application/json", webhook.Header.Get("Content-Type"))
	assert.NotContains(t, webhook.Header, "X-Signature")
}

func TestARotatedWebhookSecretSignsUntilItsGraceEnds(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	endpoint, old := shop.Endpoint(receiver)
	fresh := shop.Do(rotateEndpoint, apitest.Vars{"id": endpoint}).Data("webhookEndpointRotateSecret.secret").Str
	require.NotEqual(t, old, fresh)
	fresh = shop.Do(rotateEndpoint, apitest.Vars{"id": endpoint}).Data("webhookEndpointRotateSecret.secret").Str
	for i, oldSigns := range []bool{true, false} {
		sendTestEvent(shop, endpoint)
		awaitAttempt(t, shop, 1)
		assert.True(t, signedWith(fresh, receiver.Received()[i]))
		assert.Equal(t, oldSigns, signedWith(old, receiver.Received()[i]))
		shop.Server.Clock.Advance(601 * time.Second)
	}
}

func TestACallbackURLIsAlsoSignedWithTheKeysCurrentSecret(t *testing.T) {
	t.Parallel()
	server, receiver := apitest.Start(t, reachesLoopback), apitest.NewReceiver(t)
	shop := server.Open(server.CreateTenant("shop-c", "--callback-url", receiver.URL))
	owner := server.LogIn(shop.OwnerEmail)
	endpoint := shop.Do(`{ webhookEndpoints { id apiKeyId } }`).Data("webhookEndpoints.0")
	key := apitest.Vars{"id": endpoint.Get("apiKeyId").Str}
	next := func() apitest.Webhook {
		seen := len(receiver.Received())
		owner.Do(testEndpoint, apitest.Vars{"id": endpoint.Get("id").Str}).OK()
		return receiver.Await(seen + 1)[seen]
	}

	webhook := next()
	assert.Equal(t, hex.EncodeToString(hmacOf([]byte(shop.Secret), webhook.Body)), webhook.Header.Get("X-Signature"))
	rotated := owner.Do(`mutation($id: ID!) { apiKeyRotate(id: $id) { secret } }`, key).Data("apiKeyRotate.secret").Str
	webhook = next()
	assert.Equal(t, hex.EncodeToString(hmacOf([]byte(rotated), webhook.Body)), webhook.Header.Get("X-Signature"))
	owner.Do(`mutation($id: ID!) { apiKeyRevoke(id: $id) { id } }`, key).OK()
	assert.NotContains(t, next().Header, "X-Signature")

	server.B.Do(apitest.CreateEndpoint, apitest.Vars{"input": apitest.Vars{"url": receiver.URL, "apiKeyId": key["id"]}}).Fails("NOT_FOUND", "input.apiKeyId")
}

func TestBadEndpointsAndOtherTenantsAreRefused(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	for _, url := range []string{"", "/hook", "https://", strings.Replace(receiver.URL, "http", "ftp", 1), strings.Replace(receiver.URL, "//", "//me:pw@", 1)} {
		shop.Do(apitest.CreateEndpoint, apitest.Vars{"input": apitest.Vars{"url": url}}).Fails("INVALID_INPUT", "input.url")
	}
	shop.Do(apitest.CreateEndpoint, apitest.Vars{"input": apitest.Vars{"url": receiver.URL, "eventTypes": []string{"order"}}}).Fails("INVALID_INPUT", "input.eventTypes.0")
	endpoint, _ := shop.Endpoint(receiver)
	delivery := sendTestEvent(shop, endpoint)
	for mutation, id := range map[string]string{
		testEndpoint: endpoint, deleteEndpoint: endpoint, turnEndpointOn: endpoint, rotateEndpoint: endpoint, replayDelivery: delivery,
	} {
		shop.Server.B.Do(mutation, apitest.Vars{"id": id}).Fails("NOT_FOUND", "id")
	}
}

func TestWebhooksDoNotReachLoopbackUnlessAllowed(t *testing.T) {
	t.Parallel()
	shop, receiver := apitest.Start(t).A, apitest.NewReceiver(t)
	endpoint, _ := shop.Endpoint(receiver)
	sendTestEvent(shop, endpoint)
	assert.Contains(t, awaitAttempt(t, shop, 1).Get("lastError").Str, "NIAGA_WEBHOOK_ALLOW_NETS")
	assert.Empty(t, receiver.Received())
}

func TestAWebhookRedirectIsAFailureAndIsNotFollowed(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	elsewhere := apitest.NewReceiver(t)
	receiver.Handle(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP)
	endpoint, _ := shop.Endpoint(receiver)
	sendTestEvent(shop, endpoint)
	assert.Equal(t, `["PENDING",307]`, awaitAttempt(t, shop, 1).Get("[status,lastStatus]").Raw)
	assert.Empty(t, elsewhere.Received())
}
