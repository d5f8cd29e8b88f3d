package test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/testing/mailtest"
	"github.com/niaga-api/niaga/models"
)

const orderInFull = `id number status total customer { name } items { quantity total product { sku name } }`

func TestHotRequestsTakeFewRoundTrips(t *testing.T) {
	t.Parallel()
	// The orders queue mail. Stalling its server keeps the sending out of the count.
	relay := mailtest.Start(t, mailtest.Encryption{})
	defer stallMail(relay)()
	server, proxy := serveThroughProxy(t, mailConfig(relay))
	shop := server.A
	setTenant(shop, vars{"mailAllOrders": true})
	shop.Product("TEA", 100, 1000)
	shop.Product("JAM", 100, 1000)
	order := vars{"input": vars{"customerId": shop.Customer("Ayu"), "items": []vars{apitest.Line("TEA", 1), apitest.Line("JAM", 2)}}}
	id := vars{"id": shop.Do(apitest.PlaceOrder, order).Data("orderCreate.id").Str}

	create(shop, "voucher", vars{"code": "TEN", "basisPoints": 1000, "maxUsesPerCustomer": 99})
	rate := create(shop, "taxRate", vars{"name": "PPN", "basisPoints": 1100, "isDefault": true})
	priced := vars{"input": with(order["input"].(vars), vars{
		"voucherCode": "TEN", "shippingAddress": bandung(), "shippingMethodId": create(shop, "shippingMethod", vars{"name": "Courier", "price": 100, "taxRateId": rate}),
	})}
	for _, c := range []struct {
		document  string
		variables vars
		most      int64
	}{
		{`mutation($input: OrderCreateInput!) { orderCreate(input: $input) { ` + orderInFull + ` } }`, order, 4},
		{`mutation($input: OrderCreateInput!) { orderCreate(input: $input) { ` + orderInFull + ` } }`, priced, 5},
		{`query($id: ID) { order(id: $id) { ` + orderInFull + ` } }`, id, 3},
		{`{ orders(first: 20) { nodes { ` + orderInFull + ` } pageInfo { endCursor hasNextPage } } }`, nil, 4},
	} {
		// The least of several leaves out background work, and the preparing of statements on a new connection.
		least := int64(math.MaxInt64)
		for range 20 {
			before := proxy.roundTrips.Load()
			shop.Do(c.document, c.variables).OK()
			least = min(least, proxy.roundTrips.Load()-before)
		}
		t.Logf("%d round trips for %.40s", least, c.document)
		assert.Positive(t, least)
		assert.LessOrEqual(t, least, c.most, c.document)
	}
}

func TestAConnectionLostAtAnyStepLeavesOneEffectAfterARetry(t *testing.T) {
	t.Parallel()
	server, proxy := serveThroughProxy(t)
	server.A.Product("TEA", 100, 100)
	namedOrder(server.A, "First").Send().OK()

	proxy.cutAfterCommit.Store(true)
	committed := namedOrder(server.A, "Committed")
	// Background work may take the cut, but hardly twice.
	for committed.Send().Status != http.StatusServiceUnavailable {
		require.Less(t, server.A.Count("orders"), 5, "a lost commit must not be a success")
		proxy.cutAfterCommit.Store(true)
		committed = namedOrder(server.A, "Committed")
	}
	placed, refused := server.A.Count("orders"), 0
	again := committed.Send()
	assert.True(t, again.Replayed())
	assert.EqualValues(t, placed, again.Data("orderCreate.number").Int())

	for step := range int64(8) {
		proxy.cutAt.Store(proxy.roundTrips.Load() + 1 + step)
		request := namedOrder(server.A, "Cut")
		answer := request.Send()
		proxy.cutAt.Store(0)
		if answer.Status != http.StatusOK {
			refused++
			assert.NotContains(t, answer.Refused(http.StatusServiceUnavailable, "UNAVAILABLE").Body, "EOF")
			answer = request.Send()
		}
		placed++
		require.EqualValues(t, placed, answer.Data("orderCreate.number").Int(), "cut at step %d", step)
	}
	assert.Greater(t, refused, 2)
	assert.Equal(t, 100-placed, server.A.Stock("TEA"))
	requireWholeChain(t, server.A)
}

func TestOneWritesFaultChangesNoAnswerInItsGroup(t *testing.T) {
	t.Parallel()
	holding, release := make(chan struct{}), make(chan struct{})
	server := apitest.Start(t,
		afterItsWrites("Holding", func(context.Context) error { holding <- struct{}{}; <-release; return nil }),
		afterItsWrites("Refused", func(context.Context) error { return models.Errorf(models.CodeForbidden, "no") }),
		afterItsWrites("Panicking", func(context.Context) error { panic("in a plugin") }),
		afterItsWrites("Late", func(context.Context) error { return context.DeadlineExceeded }),
		afterItsWrites("Failing", func(context.Context) error { return errors.New("in a plugin") }),
		apitest.Config{Flags: []string{"--metrics-listen=127.0.0.1:0"}})
	shop := server.A
	shop.Product("TEA", 100, 1000)
	// The database refuses this order's line only when its writer has long returned, and the next one has begun.
	trigger := `CREATE TRIGGER no_sevens BEFORE INSERT ON order_items WHEN NEW.quantity = 7 BEGIN SELECT RAISE(ABORT, 'no'); END`
	if apitest.OnPostgres() {
		trigger = `ALTER TABLE order_items ADD CHECK (quantity <> 7)`
	}
	_, err := server.SQL().Exec(trigger)
	require.NoError(t, err)

	kinds := []struct {
		name     string
		quantity int
		code     string
	}{
		{"Fine", 1, ""}, {"Refused", 1, "FORBIDDEN"}, {"Fine", 1, ""}, {"Panicking", 1, "INTERNAL"}, {"Fine", 1, ""}, {"Late", 1, "TIMEOUT"},
		{"Failing", 1, "INTERNAL"}, {"Unwritable", 7, "INTERNAL"}, {"Fine", 1, ""}, {"Short", 5000, "INSUFFICIENT_STOCK"},
	}
	var numbers []int64
	for range 4 {
		answers := make(chan []*apitest.Answer)
		go namedOrder(server.B, "Unrelated").Send()
		go shop.Do(`mutation Holding { customerCreate(input: {name: "Ayu"}) { id } }`)
		<-holding
		go func() {
			answers <- apitest.Together(2*len(kinds), func(i int) *apitest.Answer {
				kind := kinds[i%len(kinds)]
				return shop.Do(fmt.Sprintf(`mutation %s { orderCreate(input: {items: [{sku: "TEA", quantity: %d}]}) { number } }`, kind.name, kind.quantity))
			})
		}()
		awaitWrites(t, server, 2*len(kinds)+1)
		release <- struct{}{}
		for i, answer := range <-answers {
			require.Equal(t, kinds[i%len(kinds)].code, answer.Code(), answer.Body)
			if answer.Code() == "" {
				numbers = append(numbers, answer.Data("orderCreate.number").Int())
			}
		}
	}
	slices.Sort(numbers)
	for i, number := range numbers {
		require.EqualValues(t, i+1, number)
	}
	assert.Equal(t, 1000-len(numbers), shop.Stock("TEA"))
	report, err := server.Run("", "check")
	assert.NoError(t, err, report)
}

func awaitWrites(t *testing.T, server *apitest.Server, least int) {
	apitest.Eventually(t, "the writes are in the queue", func() bool {
		_, rest, _ := strings.Cut(scrape(t, server), "\nniaga_write_queue ")
		var waiting int
		_, err := fmt.Sscan(rest, &waiting)
		return err == nil && waiting >= least
	})
}

func TestAnOrderWaitsForOneOfAnotherTenantsHeavyWritesAtMost(t *testing.T) {
	t.Parallel()
	const connections = 16
	var started, startedBeforeTheOrder atomic.Int32
	proceed := make(chan struct{})
	server := apitest.Start(t,
		afterItsWrites("Heavy", func(context.Context) error {
			started.Add(1)
			<-proceed
			return nil
		}),
		afterItsWrites("Light", func(context.Context) error { startedBeforeTheOrder.Store(started.Load()); return nil }),
		apitest.Config{Flags: []string{"--metrics-listen=127.0.0.1:0"}})
	server.B.Product("TEA", 100, 10)

	heavy, light := make(chan []*apitest.Answer), make(chan *apitest.Answer, 1)
	go func() {
		heavy <- apitest.Together(connections, func(int) *apitest.Answer {
			return server.A.Do(`mutation Heavy { customerCreate(input: {name: "Ayu"}) { id } }`)
		})
	}()
	awaitWrites(t, server, connections)
	apitest.Eventually(t, "the first heavy write is under way", func() bool { return started.Load() > 0 })
	go func() { light <- namedOrder(server.B, "Light").Send() }()
	if apitest.OnPostgres() {
		apitest.Eventually(t, "the order passes without waiting", func() bool { return len(light) > 0 })
	} else {
		awaitWrites(t, server, connections+1)
		time.Sleep(300 * time.Millisecond) // this is what makes the write heavy
	}
	close(proceed)
	(<-light).OK()
	assert.EqualValues(t, 1, startedBeforeTheOrder.Load())
	assert.Equal(t, map[string]int{"": connections}, apitest.CountCodes(<-heavy))
}
