package test

import (
	"flag"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

var sellingDays = flag.Int("selling-days", 5, "how many days of 100 orders to measure an order's size over")

func TestAFinishedOrderStaysSmall(t *testing.T) {
	t.Parallel()
	const clients, each = 4, 25
	server := apitest.Start(t)
	shop, db := server.A, server.SQL()
	for _, sku := range []string{"TEA", "JAM", "RICE"} {
		shop.Product(sku, 2_500_000, 100_000)
	}
	order := vars{"input": vars{"customerId": shop.Customer("Ayu"), "items": []vars{apitest.Line("TEA", 1), apitest.Line("JAM", 2), apitest.Line("RICE", 3)}}}
	size := func(vacuum string) int {
		query := `SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size`
		if apitest.OnPostgres() {
			column(t, db, vacuum)
			query = `SELECT SUM(pg_total_relation_size(relid)) FROM pg_stat_user_tables`
		}
		bytes, err := strconv.Atoi(column(t, db, query)[0])
		require.NoError(t, err)
		return bytes
	}
	// sellForADay returns the database's size once the day's stored answers have expired, and their room is free again.
	sellForADay := func() int {
		apitest.Together(clients, func(int) bool {
			for range each {
				shop.Move(shop.Do(apitest.PlaceOrder, order).Data("orderCreate.id").Str, "orderMarkPaid", "orderShip", "orderComplete")
			}
			return true
		})
		changeRows(t, server, "DELETE FROM idempotency_records")
		return size("VACUUM")
	}

	empty := size("VACUUM FULL")
	first, last := sellForADay(), 0
	for range *sellingDays {
		last = sellForADay()
	}
	orders := *sellingDays * clients * each
	t.Log((last-first)/orders, "bytes an order, indexes included")

	// How much dead room PostgreSQL keeps depends on how the clients' writes fell together, so the bound is on what is live.
	live := (size("VACUUM FULL") - empty) / (orders + clients*each)
	t.Log(live, "bytes an order without dead room")
	most := 12 << 10
	if apitest.OnPostgres() {
		most = 13 << 10 // it misses the target of 12 KB, as docs/performance.md says
	}
	assert.Less(t, live, most)
}
