package test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

var kills = flag.Int("kills", 4, "how often TestNothingIsLostOrDoubledByKills kills the server; 1000 is the long form")

// allNodes reads a root connection to its end.
func allNodes(shop *apitest.Shop, connection, fields string) (nodes []gjson.Result) {
	for after, more := any(nil), true; more; {
		page := shop.Do(`query($after: String) { list: `+connection+`(first: 100, after: $after) { nodes { `+fields+` } pageInfo { hasNextPage endCursor } } }`,
			vars{"after": after}).Data("list")
		nodes, after, more = append(nodes, page.Get("nodes").Array()...), page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
	}
	return nodes
}

const stockBeforeKills = 1_000_000

// On PostgreSQL the database crashes too, before every fourth kill, and the server has to find it again by itself.
func TestNothingIsLostOrDoubledByKills(t *testing.T) {
	t.Parallel()
	flags := append([]string{apitest.AllowLoopback, "--gateway-timeout=500ms"}, behindProxy.Flags...)
	installation, cluster := installForCrashes(t)
	process, receiver := installation.Spawn(flags...), apitest.NewReceiver(t)
	var stalls []*stall
	for _, shop := range []*apitest.Shop{process.A, process.B} {
		shop.Endpoint(receiver)
		opened := openStall(shop, "TEA")
		call(shop.Caller, "stockAdjust", vars{"productId": opened.variant, "delta": stockBeforeKills - stallStock}, "id").OK()
		stalls = append(stalls, opened)
	}
	var current atomic.Pointer[apitest.Server]
	var answers atomic.Int64
	var stop atomic.Bool
	current.Store(process.Server)

	finished := make(chan []*stubbornClient)
	go func() {
		// Each client starts with another kind of sale, so that a short run has them all.
		finished <- apitest.Together(len(stubbornSales)+1, func(i int) *stubbornClient {
			client := &stubbornClient{
				shop: stalls[i%2], id: i, current: &current, answers: &answers,
				random: rand.New(rand.NewPCG(1, uint64(i))), orders: map[int64]orderOutcome{},
			}
			for sale := i % len(stubbornSales); !stop.Load() && !t.Failed(); sale = client.random.IntN(len(stubbornSales)) {
				stubbornSales[sale](client)
			}
			return client
		})
	}()
	random, crashes := rand.New(rand.NewPCG(2, 0)), 0
	letClientsGetOn := func() {
		enough := answers.Load() + 5 + random.Int64N(40)
		apitest.Eventually(t, "the clients get on", func() bool { return answers.Load() >= enough || t.Failed() })
	}
	for kill := 1; kill <= *kills && !t.Failed(); kill++ {
		if cluster != nil && kill%4 == 0 {
			letClientsGetOn()
			require.NoError(t, cluster.Crash())
			require.NoError(t, cluster.Up())
			crashes++
		}
		letClientsGetOn()
		require.Error(t, process.End(syscall.SIGKILL))
		process = installation.Spawn(flags...)
		current.Store(process.Server)
	}
	stop.Store(true)
	clients := <-finished
	require.NoError(t, process.End(syscall.SIGTERM))

	installation.Clock.Advance(time.Minute) // past the leases of deliveries that were in flight
	server, events := installation.Serve(apitest.Config{Flags: flags}), map[string]bool{}
	for _, shop := range []*apitest.Shop{server.A, server.B} {
		placed := assertShopHoldsWhatWasAcknowledged(t, shop, clients)
		for _, event := range allNodes(shop, "events", "id type data") {
			events[event.Get("id").Str] = true
			assert.NotContains(t, event.Raw, erasedWord)
			if event.Get("type").Str == "order.created" {
				placed--
			}
		}
		assert.Zero(t, placed, "each order that was placed has one event")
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
	t.Logf("%d kills, %d crashes of the database, %d answers, %d events", *kills, crashes, answers.Load(), len(events))
}

// installForCrashes has a cluster of its own on PostgreSQL, and none on SQLite.
func installForCrashes(t *testing.T) (*apitest.Installation, *apitest.Postgres) {
	if !apitest.OnPostgres() {
		return apitest.Install(t), nil
	}
	cluster := apitest.OwnPostgres(t)
	return apitest.At(t, cluster.Database(t)).WithTenants(), cluster
}

func assertShopHoldsWhatWasAcknowledged(t *testing.T, shop *apitest.Shop, clients []*stubbornClient) (placed int) {
	acknowledged, stored, stock, products := map[int64]orderOutcome{}, map[int64]orderOutcome{}, stockBeforeKills, 1
	for _, client := range clients {
		if client.shop.ID == shop.ID {
			maps.Copy(acknowledged, client.orders)
			stock, products, placed = stock-client.unitsHeld, products+client.imported, placed+client.placed
		}
	}
	for _, order := range allNodes(shop, "orders", outcomeFields) {
		stored[order.Get("number").Int()] = outcomeOf(order)
	}
	assert.Equal(t, acknowledged, stored)
	assert.Equal(t, stock, shop.Stock("TEA"))
	assert.Equal(t, products, shop.Count("products"))
	for _, entry := range allNodes(shop, "auditLog", "before after") {
		assert.NotContains(t, entry.Raw, erasedWord)
	}
	return placed
}
