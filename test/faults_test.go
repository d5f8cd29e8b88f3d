package test

import (
	"context"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/middleware"
)

// afterItsWrites runs a hook inside the transaction of each mutation with that name, once its changes are made.
func afterItsWrites(name string, hook func(context.Context) error) apitest.Config {
	plugin := middleware.Plugin{Name: "after-" + name, Operation: func(next middleware.OperationHandler) middleware.OperationHandler {
		return func(ctx context.Context, operation *middleware.Operation) (*middleware.Result, error) {
			result, err := next(ctx, operation)
			if err == nil && operation.Name == name {
				err = hook(ctx)
			}
			return result, err
		}
	}}
	return apitest.Config{Options: []app.Option{app.Use(plugin, middleware.After("idempotency"))}, Flags: []string{"--operation-timeout=1m"}}
}

func namedOrder(shop *apitest.Shop, name string) *apitest.Request {
	return shop.Request(`mutation ` + name + ` { orderCreate(input: {items: [{sku: "TEA", quantity: 1}]}) { number } }`)
}

func TestClientsThatHangUpMidWriteHarmNobody(t *testing.T) {
	t.Parallel()
	const pairs = 15
	writing := make(chan struct{})
	server := apitest.Start(t, afterItsWrites("Leaving", func(ctx context.Context) error {
		writing <- struct{}{}
		<-ctx.Done()
		return ctx.Err()
	}))
	server.A.Product("TEA", 100, 1000)

	for range pairs {
		staying := make(chan []*apitest.Answer)
		go func() {
			staying <- apitest.Together(4, func(int) *apitest.Answer { return namedOrder(server.A, "Staying").Send() })
		}()
		ctx, hangUp := context.WithCancel(t.Context())
		go func() { <-writing; hangUp() }()
		_, err := http.DefaultClient.Do(namedOrder(server.A, "Leaving").Build().WithContext(ctx)) //nolint:bodyclose // there is no answer
		require.ErrorIs(t, err, context.Canceled)
		require.Equal(t, map[string]int{"": 4}, apitest.CountCodes(<-staying))
	}
	assert.EqualValues(t, 4*pairs+1, namedOrder(server.A, "Last").Send().Data("orderCreate.number").Int())
	assert.Equal(t, 1000-4*pairs-1, server.A.Stock("TEA"))
}

func TestOverloadIsRefusedInsteadOfQueued(t *testing.T) {
	t.Parallel()
	const queue, extra = 256, 20
	holding, release := make(chan struct{}), make(chan struct{})
	server := apitest.Start(t, afterItsWrites("Holding", func(context.Context) error {
		close(holding)
		<-release
		return nil
	}), apitest.Config{Flags: []string{"--metrics-listen=127.0.0.1:0"}})
	const addCustomer = ` { customerCreate(input: {name: "Ayu"}) { id } }`
	answers := make(chan *apitest.Answer, queue+extra)
	go func() { answers <- server.A.Do("mutation Holding" + addCustomer) }()
	<-holding
	for range queue - 1 + extra {
		go func() { answers <- server.A.Do("mutation" + addCustomer) }()
	}

	// These come back while the writer is still held. A background chore may have taken a place in the queue.
	refused := 0
	for ; refused < extra; refused++ {
		assert.Equal(t, "1", (<-answers).Refused(http.StatusServiceUnavailable, "UNAVAILABLE").Header.Get("Retry-After"))
	}
	assert.Regexp(t, `niaga_write_queue 25[6-9]\n`, scrape(t, server))
	assert.Zero(t, server.B.Count("customers"), "reads go on")
	close(release)
	for range queue {
		if (<-answers).Code() != "" {
			refused++
		}
	}
	assert.Equal(t, queue+extra-refused, server.A.Count("customers"))
	assert.LessOrEqual(t, refused, extra+7, "seven chores write in a tenant at the start")
}

func TestACommitThatFailsIsNeverASuccess(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	server := apitest.Start(t)
	server.A.Product("TEA", 100, 10)
	db := server.SQL()
	_, err := db.Exec(`
		CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON orders INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION no_room()`)
	require.NoError(t, err)

	order := namedOrder(server.A, "Doomed")
	order.Send().Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
	assert.Equal(t, 10, server.A.Stock("TEA"))

	_, err = db.Exec(`DROP TRIGGER no_room ON orders`)
	require.NoError(t, err)
	assert.EqualValues(t, 1, order.Send().Data("orderCreate.number").Int())
}

func TestTheWriteAheadLogStaysBoundedUnderSteadyReads(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	server := apitest.Install(t).Spawn()
	server.A.Product("TEA", 100, 10_000)

	// Two readers in relay, so that there is never a moment without one.
	db, stopped := server.SQL(), make(chan struct{})
	var done atomic.Bool
	go func() {
		defer close(stopped)
		for release := func() error { return nil }; ; time.Sleep(5 * time.Millisecond) {
			snapshot, err := db.Begin()
			assert.NoError(t, err)
			assert.NoError(t, snapshot.QueryRow(`SELECT COUNT(*) FROM tenants`).Scan(new(int)))
			assert.NoError(t, release())
			if release = snapshot.Rollback; done.Load() {
				assert.NoError(t, release())
				return
			}
		}
	}()
	// Without the bound, these leave a log of over 150 MB.
	heavy := vars{"input": vars{"items": []vars{apitest.Line("TEA", 1)}, "metadata": strings.Repeat("x", 16_000), "note": strings.Repeat("x", 5000)}}
	largest := apitest.Together(4, func(int) (largest int64) {
		for range 300 {
			assert.Empty(t, server.A.Do(apitest.PlaceOrder, heavy).Code())
			if file, err := os.Stat(server.Database + "-wal"); err == nil {
				largest = max(largest, file.Size())
			}
		}
		return largest
	})
	done.Store(true)
	<-stopped
	assert.Less(t, slices.Max(largest), int64(100<<20))
	assert.Greater(t, slices.Max(largest), int64(16<<20), "the load must be enough to need the bound")
}
