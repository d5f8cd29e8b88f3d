package test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func retryGap(delivery gjson.Result) time.Duration {
	return delivery.Get("nextAttemptAt").Time().Sub(delivery.Get("lastAttemptAt").Time())
}

func askToRetryAfter(receiver *apitest.Receiver, value string) {
	receiver.Handle(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", value)
		w.WriteHeader(http.StatusTooManyRequests)
	})
}

func TestADeliveryIsRetriedForThreeDaysAndCanThenBeReplayed(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	receiver.Answer(http.StatusInternalServerError)
	endpoint, secret := shop.Endpoint(receiver)
	id := sendTestEvent(shop, endpoint)
	for i, gap := range []time.Duration{
		5 * time.Second, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 5 * time.Hour, 10 * time.Hour, 14 * time.Hour, 20 * time.Hour, 24 * time.Hour,
	} {
		delivery := awaitAttempt(t, shop, i+1)
		require.GreaterOrEqual(t, retryGap(delivery), gap)
		require.LessOrEqual(t, retryGap(delivery), gap+gap/10)
		shop.Server.Clock.Set(delivery.Get("nextAttemptAt").Time())
	}
	failed := awaitAttempt(t, shop, 10)
	assert.Equal(t, `["FAILED",500,null]`, failed.Get("[status,lastStatus,nextAttemptAt]").Raw)

	receiver.Answer(http.StatusNoContent)
	shop.Do(replayDelivery, apitest.Vars{"id": id}).OK()
	assert.Equal(t, `["SUCCEEDED",204,null]`, awaitAttempt(t, shop, 11).Get("[status,lastStatus,lastError]").Raw)
	timestamps := map[string]bool{}
	for _, webhook := range receiver.Received() {
		assert.Equal(t, failed.Get("event.id").Str, webhook.Header.Get("webhook-id"))
		assert.True(t, signedWith(secret, webhook))
		timestamps[webhook.Header.Get("webhook-timestamp")] = true
	}
	assert.Len(t, receiver.Received(), 11)
	assert.GreaterOrEqual(t, len(timestamps), 10)
}

func TestRetryAfterDelaysADeliveryByUpToADay(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	endpoint, _ := shop.Endpoint(receiver)
	for value, want := range map[string]time.Duration{
		"3600": time.Hour, "99999999999999999999": 24 * time.Hour, time.Now().Add(2 * time.Hour).UTC().Format(http.TimeFormat): 2 * time.Hour,
		"soon": 5 * time.Second, "-1": 5 * time.Second,
	} {
		askToRetryAfter(receiver, value)
		sendTestEvent(shop, endpoint)
		assert.InEpsilon(t, want, retryGap(awaitAttempt(t, shop, 1)), 0.11, value)
	}
}

func TestGoneTurnsAnEndpointOff(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	receiver.Answer(http.StatusGone)
	endpoint, _ := shop.Endpoint(receiver)
	placeTea(shop)
	delivery := awaitAttempt(t, shop, 1)
	assert.Equal(t, "FAILED", delivery.Get("status").Str)
	assert.Equal(t, "false", shop.Do(`{ webhookEndpoints { active } }`).Data("webhookEndpoints.0.active").Raw)
	placeTea(shop)
	assert.Equal(t, 1, shop.Count("webhookDeliveries"))
	shop.Do(replayDelivery, apitest.Vars{"id": delivery.Get("id").Str}).Fails("INVALID_INPUT", "id")
	requireWholeChain(t, shop)

	receiver.Answer(http.StatusOK)
	shop.Do(turnEndpointOn, apitest.Vars{"id": endpoint}).OK()
	placeTea(shop)
	awaitDeliveries(t, shop, "SUCCEEDED", 1)
}

func TestADeletedEndpointIsSentNothingMore(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	askToRetryAfter(receiver, "3600")
	endpoint, _ := shop.Endpoint(receiver)
	placeTea(shop)
	awaitAttempt(t, shop, 1)
	shop.Do(deleteEndpoint, apitest.Vars{"id": endpoint}).OK()
	shop.Server.Clock.Advance(2 * time.Hour)
	awaitDeliveries(t, shop, "FAILED", 1)
	assert.Len(t, receiver.Received(), 1)
}

func TestFailuresAreReplayedSinceATime(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	endpoint, _ := shop.Endpoint(receiver)
	attempt := func() string {
		placeTea(shop)
		return awaitAttempt(t, shop, 1).Get("event.id").Str
	}
	askToRetryAfter(receiver, "3600")
	attempt()
	shop.Server.Clock.Advance(time.Minute)
	since := shop.Server.Clock.Now().Add(-time.Second)
	missed := []any{attempt(), attempt()}
	receiver.Answer(http.StatusOK)
	attempt()

	assert.EqualValues(t, 3, shop.Do(`{ webhookDeliveries(failingOnly: true) { totalCount } }`).Data("webhookDeliveries.totalCount").Int())
	assert.EqualValues(t, 2, shop.Do(`mutation($id: ID!, $since: DateTime!) { webhookFailuresReplay(endpointId: $id, since: $since) }`,
		apitest.Vars{"id": endpoint, "since": since}).Data("webhookFailuresReplay").Int())
	received := receiver.Await(6)
	assert.ElementsMatch(t, missed, []any{received[4].Get("id").Str, received[5].Get("id").Str})
}

func TestAReplayDuringAnAttemptIsNotLost(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	release := make(chan struct{})
	receiver.Handle(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
		case <-r.Context().Done():
		}
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	endpoint, _ := shop.Endpoint(receiver)
	delivery := sendTestEvent(shop, endpoint)
	receiver.Await(1)
	receiver.Answer(http.StatusOK)
	shop.Do(replayDelivery, apitest.Vars{"id": delivery}).OK()
	close(release)
	assert.Equal(t, "SUCCEEDED", awaitAttempt(t, shop, 2).Get("status").Str)
}

func TestADeadEndpointDelaysNobodyElse(t *testing.T) {
	t.Parallel()
	shop, healthy := webhookShop(t)
	dead, release := apitest.NewReceiver(t), make(chan struct{})
	defer close(release)
	dead.Handle(func(http.ResponseWriter, *http.Request) { <-release })
	deadID, _ := shop.Endpoint(dead)
	shop.Endpoint(healthy)
	const orders = 40
	for range orders {
		placeTea(shop)
	}
	dead.Await(1)
	neighbour, _ := shop.Server.B.Endpoint(healthy)
	sendTestEvent(shop.Server.B, neighbour)
	healthy.Await(orders + 1)

	attempts := shop.Do(`query($id: ID) { webhookDeliveries(endpointId: $id, first: 100) { nodes { attempts } } }`, apitest.Vars{"id": deadID})
	assert.Len(t, attempts.Data("webhookDeliveries.nodes.#(attempts==0)#").Array(), orders, "nothing waited for a time-out")
}

func TestOnlyOldFinishedDeliveriesArePruned(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	shop.Endpoint(receiver, "order.created")
	attempt := func(status int) string {
		receiver.Answer(status)
		placeTea(shop)
		return awaitAttempt(t, shop, 1).Get("id").Str
	}
	attempt(http.StatusOK)
	shop.Server.Clock.Advance(29 * 24 * time.Hour)
	recent := attempt(http.StatusOK)
	shop.Server.Clock.Advance(-29 * 24 * time.Hour)
	waiting := attempt(http.StatusInternalServerError)
	shop.Server.Stop()

	shop.Server.Clock.Advance(31 * 24 * time.Hour)
	shop = shop.Server.Serve(reachesLoopback).A
	apitest.Eventually(t, "the old delivery is gone", func() bool { return shop.Count("webhookDeliveries") < 3 })
	assert.ElementsMatch(t, []any{recent, waiting}, shop.Do(`{ webhookDeliveries { nodes { id } } }`).Data("webhookDeliveries.nodes.#.id").Value())
	assert.Equal(t, 3, shop.Count(`events(types: ["order.created"])`))
}
