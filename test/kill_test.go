package test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

var kills = flag.Int("kills", 4, "how often TestNothingIsLostOrDoubledByKills kills the server; 100 is the long form")

// stubbornClient retries each mutation under its key until it is answered, and remembers what was acknowledged.
type stubbornClient struct {
	t       *testing.T
	shop    apitest.Caller
	current *atomic.Pointer[apitest.Server]
	random  *rand.Rand
	answers *atomic.Int64
	// orders holds the status, amountPaid and amountRefunded that each order must end with.
	orders map[string]string
}

func (c *stubbornClient) do(document string, variables vars, path string) string {
	request := c.shop.Request(document, variables)
	for deadline := time.Now().Add(apitest.Patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		request.Server = c.current.Load()
		answer := request.Send()
		if answer.Status != 0 && answer.Status != http.StatusServiceUnavailable && answer.Code() != "IDEMPOTENCY_KEY_IN_USE" {
			assert.Empty(c.t, answer.Code(), answer.Body)
			c.answers.Add(1)
			return answer.Get("data." + path).Str
		}
	}
	c.t.Errorf("a key is stuck: %s", document)
	return ""
}

func (c *stubbornClient) liveOneOrder() {
	id := c.do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 2)), "orderCreate.id")
	order, status, paid, refunded := vars{"id": id}, "PENDING", 0, 0
	switch c.random.IntN(4) {
	case 0, 1:
		c.do(`mutation($id: ID!) { orderMarkPaid(id: $id) { id } }`, order, "")
		c.do(apitest.Refund, vars{"input": vars{"orderId": id, "amount": 300, "manualReference": "cash"}}, "")
		status, paid, refunded = "PAID", 2000, 300
	case 2:
		request := c.do(apitest.RequestPayment, vars{"input": vars{"orderId": id, "channel": "sandbox_qris"}}, "paymentRequestCreate.id")
		c.do(`mutation($id: ID!) { sandboxPay(paymentRequestId: $id) { id } }`, vars{"id": request}, "")
		c.do(apitest.Refund, vars{"input": vars{"orderId": id, "amount": 500}}, "")
		status, paid, refunded = "PAID", 2000, 500
	}
	if c.random.IntN(3) == 0 {
		c.do(`mutation($id: ID!) { orderCancel(id: $id) { id } }`, order, "")
		status = "CANCELLED"
	}
	c.orders[id] = fmt.Sprint(status, " ", paid, " ", refunded)
}

// allNodes reads a root connection to its end.
func allNodes(shop *apitest.Shop, connection, fields string) (nodes []gjson.Result) {
	for after, more := any(nil), true; more; {
		page := shop.Do(`query($after: String) { list: `+connection+`(first: 100, after: $after) { nodes { `+fields+` } pageInfo { hasNextPage endCursor } } }`,
			vars{"after": after}).Data("list")
		nodes, after, more = append(nodes, page.Get("nodes").Array()...), page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
	}
	return nodes
}

func TestNothingIsLostOrDoubledByKills(t *testing.T) {
	t.Parallel()
	const clients, stock = 8, 1_000_000
	flags := []string{apitest.AllowLoopback, "--gateway-timeout=500ms"}
	installation, receiver := apitest.Install(t), apitest.NewReceiver(t)
	process := installation.Spawn(flags...)
	shops := []*apitest.Shop{process.A, process.B}
	for _, shop := range shops {
		shop.Product("TEA", 1000, stock)
		shop.Configure(vars{"code": "sandbox_qris"})
		shop.Endpoint(receiver)
	}
	var current atomic.Pointer[apitest.Server]
	var answers atomic.Int64
	var stop atomic.Bool
	current.Store(process.Server)

	finished := make(chan []*stubbornClient)
	go func() {
		finished <- apitest.Together(clients, func(i int) *stubbornClient {
			client := &stubbornClient{t, shops[i%2].Caller, &current, rand.New(rand.NewPCG(1, uint64(i))), &answers, map[string]string{}}
			for !stop.Load() && !t.Failed() {
				client.liveOneOrder()
			}
			return client
		})
	}()
	random := rand.New(rand.NewPCG(2, 0))
	for range *kills {
		enough := answers.Load() + 5 + random.Int64N(40)
		apitest.Eventually(t, "the clients get on", func() bool { return answers.Load() >= enough })
		require.Error(t, process.End(syscall.SIGKILL))
		process = installation.Spawn(flags...)
		current.Store(process.Server)
	}
	stop.Store(true)
	done := <-finished
	require.NoError(t, process.End(syscall.SIGTERM))

	installation.Clock.Advance(time.Minute) // past the leases of deliveries that were in flight
	server, events := installation.Serve(apitest.Config{Flags: flags}), map[string]bool{}
	for i, shop := range []*apitest.Shop{server.A, server.B} {
		acknowledged, stored, held := map[string]string{}, map[string]string{}, 0
		for client := i; client < clients; client += 2 {
			maps.Copy(acknowledged, done[client].orders)
		}
		for _, order := range allNodes(shop, "orders", "id status amountPaid amountRefunded") {
			stored[order.Get("id").Str] = fmt.Sprint(order.Get("status"), " ", order.Get("amountPaid"), " ", order.Get("amountRefunded"))
			if order.Get("status").Str != "CANCELLED" {
				held += 2
			}
		}
		assert.Equal(t, acknowledged, stored)
		assert.Equal(t, stock-held, shop.Stock("TEA"))
		created := 0
		for _, event := range allNodes(shop, "events", "id type") {
			if events[event.Get("id").Str] = true; event.Get("type").Str == "order.created" {
				created++
			}
		}
		assert.Len(t, stored, created)
	}
	apitest.Eventually(t, "every event arrives, and no other", func() bool {
		arrived := map[string]bool{}
		for _, webhook := range receiver.Received() {
			arrived[webhook.Header.Get("webhook-id")] = true
		}
		return maps.Equal(events, arrived)
	})
	report, err := installation.Run("", "check")
	assert.NoError(t, err, report)
	t.Logf("%d kills, %d mutations, %d events", *kills, answers.Load(), len(events))
}
