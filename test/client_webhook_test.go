package test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/client"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// deliveries are what a real server sent, for a verifier to judge.
type deliveries struct {
	shop *apitest.Shop
	// secret signed all of them, and nextSecret only duringRotation.
	secret, nextSecret   string
	paid, duringRotation apitest.Webhook
	// untrusted are keyed by what is wrong with each.
	untrusted map[string]apitest.Webhook
}

func captureDeliveries(t *testing.T) deliveries {
	shop, receiver := webhookShop(t)
	endpoint, secret := shop.Endpoint(receiver, "order.paid")
	othersEndpoint, _ := shop.Server.B.Endpoint(receiver)
	capture := func(cause func()) apitest.Webhook {
		seen := len(receiver.Received())
		cause()
		return receiver.Await(seen + 1)[seen]
	}
	sentAt := func(shift time.Duration) apitest.Webhook {
		shop.Server.Clock.Set(time.Now().Add(shift))
		return capture(func() { sendTestEvent(shop, endpoint) })
	}

	got := deliveries{shop: shop, secret: secret}
	stale := sentAt(-6 * time.Minute)
	shop.Server.Clock.Set(time.Now())
	got.paid = capture(func() { shop.Move(placeTea(shop), "orderMarkPaid") })
	got.nextSecret = shop.Do(rotateEndpoint, vars{"id": endpoint}).Data("webhookEndpointRotateSecret.secret").Str
	got.duringRotation = sentAt(0)
	got.untrusted = map[string]apitest.Webhook{
		"tampered body":    {Header: got.paid.Header, Body: strings.Replace(got.paid.Body, `"number":1`, `"number":2`, 1)},
		"another id":       withHeader(got.paid, "webhook-id", "evt_other"),
		"empty signature":  withHeader(got.paid, "webhook-signature", ""),
		"no headers":       {Header: http.Header{}, Body: got.paid.Body},
		"stale":            stale,
		"stale, but dated": withHeader(stale, "webhook-timestamp", got.paid.Header.Get("webhook-timestamp")),
		"another tenant's": capture(func() { sendTestEvent(shop.Server.B, othersEndpoint) }),
		"from the future":  sentAt(8 * time.Minute),
	}
	require.True(t, signedWith(secret, stale) && signedWith(secret, got.untrusted["from the future"]), "only their time is wrong")
	return got
}

func withHeader(webhook apitest.Webhook, name, value string) apitest.Webhook {
	webhook.Header = webhook.Header.Clone()
	webhook.Header.Set(name, value)
	return webhook
}

func TestTheGoVerifierTrustsOnlyGenuineDeliveries(t *testing.T) {
	t.Parallel()
	sent := captureDeliveries(t)
	verify := func(secret string, webhook apitest.Webhook) (client.Event, error) {
		return client.VerifyWebhook(secret, webhook.Header, []byte(webhook.Body))
	}

	event, err := verify(sent.secret, sent.paid)
	require.NoError(t, err)
	assert.Equal(t, []string{sent.paid.Header.Get("webhook-id"), "order.paid", sent.shop.ID}, []string{event.ID, event.Type, event.TenantID})
	assert.Equal(t, sent.paid.Get("sequence").Int(), event.Sequence)
	assert.WithinDuration(t, time.Now(), event.Timestamp, apitest.Patience)
	assert.Equal(t, `[1,"PAID"]`, gjson.GetBytes(event.Data, "[number,status]").Raw)

	for _, secret := range []string{sent.secret, sent.nextSecret} {
		event, err := verify(secret, sent.duringRotation)
		require.NoError(t, err)
		assert.Equal(t, "webhook.test", event.Type)
	}
	for fault, webhook := range sent.untrusted {
		event, err := verify(sent.secret, webhook)
		assert.Error(t, err, fault)
		assert.Zero(t, event, fault)
	}
	for _, secret := range []string{"", "whsec_", "whsec_not base64"} {
		_, err := verify(secret, sent.paid)
		assert.ErrorContains(t, err, "webhook secret")
	}
}
