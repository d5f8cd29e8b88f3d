package test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// rolledBackOrder places an order and then fails.
const rolledBackOrder = `mutation { orderCreate(input: {items: [{sku: "TEA", quantity: 1}]}) { id } orderShip(id: "ord_none") { id } }`

func placeTea(shop *apitest.Shop) string { return shop.Order(apitest.Line("TEA", 1)) }

func eventsAfter(shop *apitest.Shop, cursor any) (events []gjson.Result, end any) {
	for {
		page := shop.Do(`query($after: String) { events(first: 100, after: $after) { nodes { id sequence } pageInfo { endCursor } } }`,
			apitest.Vars{"after": cursor}).Data("events")
		if len(page.Get("nodes").Array()) == 0 {
			return events, cursor
		}
		events, cursor = append(events, page.Get("nodes").Array()...), page.Get("pageInfo.endCursor").Str
	}
}

// payAndRefund takes Rp 55,000 through the sandbox and gives it back.
func payAndRefund(shop *apitest.Shop) {
	shop.Product("BOX", 5_500_000, 1)
	shop.Configure(apitest.Vars{"code": "sandbox_qris"})
	order := shop.Order(apitest.Line("BOX", 1))
	shop.SandboxPay(shop.Charge(order, "sandbox_qris"))
	item := gjson.Get(shop.OrderFields(order, "items { id }"), "items.0.id").Str
	shop.Do(apitest.Refund, apitest.Vars{"input": apitest.Vars{"orderId": order, "lines": []apitest.Vars{{"itemId": item, "quantity": 1}}}}).OK()
}

func TestEventsAreWrittenOnlyWithTheirChange(t *testing.T) {
	t.Parallel()
	shop, _ := webhookShop(t)
	require.Equal(t, "NOT_FOUND", shop.Do(rolledBackOrder).Code())
	request := shop.Request(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1)))
	shop.Move(request.Send().Data("orderCreate.id").Str, "orderMarkPaid", "orderShip", "orderComplete")
	require.True(t, request.Send().Replayed())
	shop.Move(placeTea(shop), "orderCancel")

	assert.Equal(t, []string{"order.created", "order.paid", "order.shipped", "order.completed", "order.created", "order.cancelled"}, shop.EventTypes())
	assert.JSONEq(t, `[{"sequence":1},{"sequence":5}]`, shop.Do(`{ events(types: ["order.created"]) { nodes { sequence } } }`).Data("events.nodes").Raw)
	assert.Empty(t, shop.Server.B.EventTypes())
	shop.Do(`{ events(types: ["order.eaten"]) { totalCount } }`).Fails("INVALID_INPUT", "types.0")
}

func TestAnEventCursorSkipsNothingUnderConcurrentWrites(t *testing.T) {
	t.Parallel()
	shop, _ := webhookShop(t)
	const orders = 60
	placed := make(chan []*apitest.Answer, 1)
	go func() {
		placed <- apitest.Together(orders, func(int) *apitest.Answer { return shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))) })
	}()
	var seen, more []gjson.Result
	var cursor any
	apitest.Eventually(t, "every event is read", func() bool {
		more, cursor = eventsAfter(shop, cursor)
		seen = append(seen, more...)
		return len(seen) >= orders
	})
	require.Equal(t, map[string]int{"": orders}, apitest.CountCodes(<-placed))
	for i, event := range seen {
		require.EqualValues(t, i+1, event.Get("sequence").Int())
	}
}

func TestEventDataUsesTheSchemasFieldNames(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	payAndRefund(shop)
	endpoint, _ := shop.Endpoint(receiver)
	sendTestEvent(shop, endpoint)

	var check func(typeName string, value gjson.Result)
	check = func(typeName string, value gjson.Result) {
		fields := shop.Do(`query($name: String!) { __type(name: $name) { fields { name } } }`, apitest.Vars{"name": typeName}).Data("__type.fields.#.name")
		for key, inner := range value.Map() {
			assert.Contains(t, fields.Value(), key, typeName)
			if innerType := map[string]string{"items": "OrderItem", "lines": "RefundLine", "createdBy": "Actor"}[key]; innerType != "" {
				check(innerType, inner.Array()[0])
			}
		}
	}
	types := map[string]string{"order": "Order", "payment_request": "PaymentRequest", "refund": "Refund", "webhook": "WebhookEndpoint"}
	for _, event := range shop.Do(`{ events { nodes { type data } } }`).Data("events.nodes").Array() {
		entity, _, _ := strings.Cut(event.Get("type").Str, ".")
		require.NotEmpty(t, event.Get("data.id").Str)
		check(types[entity], event.Get("data"))
	}
	assert.Subset(t, shop.EventTypes(), []string{"order.paid", "payment_request.paid", "refund.succeeded", "webhook.test"})
}

func TestWebhooksCarryMoneyExactlyInMinorUnits(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	shop.Endpoint(receiver, "order.paid", "payment_request.paid", "refund.succeeded")
	payAndRefund(shop)
	amounts := map[string]string{}
	for _, webhook := range receiver.Await(3) {
		amounts[webhook.Get("type").Str] = webhook.Get("data.[total,amount]").Raw
	}
	assert.Equal(t, map[string]string{"order.paid": "[5500000]", "payment_request.paid": "[5500000,5500000]", "refund.succeeded": "[5500000]"}, amounts)

	shop.Product("MONITOR", 185_000_000, 12)
	shop.Move(shop.Order(apitest.Line("MONITOR", 12)), "orderMarkPaid")
	assert.Equal(t, "[2220000000,2220000000,2220000000]", receiver.Await(4)[3].Get("data.[total,amountPaid,items.0.total]").Raw)
}

func TestNoEventIsLostWhenTheServerIsKilledDuringDelivery(t *testing.T) {
	t.Parallel()
	const total, answered, writers = 1000, 300, 4
	receiver := apitest.NewReceiver(t)
	var arrived atomic.Int64
	receiver.Handle(func(_ http.ResponseWriter, r *http.Request) {
		if arrived.Add(1) > answered {
			<-r.Context().Done()
		}
	})
	doomed := apitest.Install(t).Spawn(apitest.AllowLoopback)
	doomed.A.Product("TEA", 100, total+1)
	doomed.A.Endpoint(receiver)
	require.Equal(t, "NOT_FOUND", doomed.A.Do(rolledBackOrder).Code())
	apitest.Together(writers, func(int) bool {
		for range total / writers {
			assert.Empty(t, doomed.A.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))).Code())
		}
		return true
	})
	receiver.Await(answered + 1)
	require.ErrorContains(t, doomed.End(syscall.SIGKILL), "killed")

	receiver.Answer(http.StatusOK)
	doomed.Clock.Advance(10 * time.Minute)
	shop := doomed.Serve(reachesLoopback).A
	apitest.Eventually(t, "every delivery has succeeded", func() bool { return shop.Count("webhookDeliveries(status: SUCCEEDED)") == total })

	bodies := map[string]string{}
	for _, webhook := range receiver.Received() {
		id := webhook.Header.Get("webhook-id")
		if earlier, repeated := bodies[id]; repeated {
			require.Equal(t, earlier, webhook.Body)
		}
		bodies[id] = webhook.Body
	}
	events, _ := eventsAfter(shop, nil)
	require.Len(t, events, total)
	require.Len(t, bodies, total)
	for _, event := range events {
		require.NotEmpty(t, bodies[event.Get("id").Str])
	}
	assert.Greater(t, len(receiver.Received()), total, "what was in flight is sent again")
}

func TestPendingDeliveriesArriveAfterACopy(t *testing.T) {
	t.Parallel()
	cluster, receiver := apitest.NeedPostgres(t), apitest.NewReceiver(t)
	receiver.Answer(http.StatusServiceUnavailable)
	before := sqliteInstallation(t).Serve(reachesLoopback)
	endpoint, secret := before.A.Endpoint(receiver)
	sendTestEvent(before.A, endpoint)
	awaitAttempt(t, before.A, 1)
	before.Stop()

	moved := before.MovedTo(cluster.Database(t))
	_, err := copyInstallation(before.Installation, moved)
	require.NoError(t, err)
	receiver.Answer(http.StatusOK)
	moved.Clock.Advance(time.Hour)
	awaitDeliveries(t, moved.Serve(reachesLoopback).A, "SUCCEEDED", 1)
	received := receiver.Await(2)
	assert.Equal(t, received[0].Body, received[len(received)-1].Body)
	assert.True(t, signedWith(secret, received[len(received)-1]))
}
