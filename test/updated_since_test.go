package test

import (
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

const theBeginning = "1970-01-01T00:00:00Z"

// mirror keeps a copy of a list by the recipe in docs/webhooks.md.
type mirror struct {
	shop         *apitest.Shop
	list, fields string
	since        string
	rows         map[string]string
}

func newMirror(shop *apitest.Shop, list, fields string) *mirror {
	return &mirror{shop, list, "id updatedAt " + fields, theBeginning, map[string]string{}}
}

func updatedSince(list, since string) vars {
	if list == "orders" {
		return vars{"filter": vars{"updatedSince": since}}
	}
	return vars{"updatedSince": since}
}

// catchUp returns the ids of the rows that were new or different, in the order in which they came.
func (m *mirror) catchUp() (changed []string) {
	arguments := updatedSince(m.list, m.since)
	arguments["first"] = 2
	for more := true; more; {
		page := call(m.shop.Caller, m.list, arguments, "pageInfo { hasNextPage endCursor } nodes { "+m.fields+" }").Data("it")
		for _, row := range page.Get("nodes").Array() {
			if id := row.Get("id").Str; m.rows[id] != row.Raw {
				changed, m.rows[id] = append(changed, id), row.Raw
			}
			m.since = row.Get("updatedAt").Str
		}
		more, arguments["after"] = page.Get("pageInfo.hasNextPage").Bool(), page.Get("pageInfo.endCursor").Str
	}
	return changed
}

func (m *mirror) requireInStep(t *testing.T) {
	t.Helper()
	page := call(m.shop.Caller, m.list, vars{"first": 100}, "totalCount nodes { "+m.fields+" }").Data("it")
	want := map[string]string{}
	for _, row := range page.Get("nodes").Array() {
		want[row.Get("id").Str] = row.Raw
	}
	require.Len(t, want, int(page.Get("totalCount").Int()))
	require.NotEmpty(t, want)
	require.Equal(t, want, m.rows, m.list)
}

// laggingReplica serves the same database with a clock that is behind, though not so far that it refuses signatures.
func laggingReplica(server *apitest.Server) *apitest.Server {
	lagging := server.MovedTo(server.Database)
	lagging.Clock = &apitest.Clock{}
	lagging.Clock.Advance(-time.Minute)
	return lagging.Serve()
}

func TestAMirrorMissesNothingOfConcurrentWritersWhoseClocksDiffer(t *testing.T) {
	t.Parallel()
	const writers, rounds = 4, 6
	server := apitest.Start(t)
	replicas := []*apitest.Shop{server.A, laggingReplica(server).A}
	server.A.Product("TEA", 100, 1000)
	furnish(server.B)
	mirrors := []*mirror{
		newMirror(server.A, "products", "name stock"), newMirror(server.A, "customers", "name"),
		newMirror(server.A, "listings", "title"), newMirror(server.A, "orders", "status"),
	}

	var writing atomic.Int64
	writing.Store(writers)
	apitest.Together(writers+len(mirrors), func(i int) bool {
		if i >= writers {
			for writing.Load() > 0 {
				mirrors[i-writers].catchUp()
			}
			return true
		}
		defer writing.Add(-1)
		for round := range rounds {
			shop, name := replicas[(i+round)%2], fmt.Sprint("N", i, "-", round)
			other := replicas[(i+round+1)%2]
			product, customer := shop.Product(name, 100, 10), shop.Customer(name)
			listing := create(shop, "listing", vars{"title": name, "variants": []vars{{"productId": product}}})
			order := shop.Order(apitest.Line("TEA", 1), apitest.Line(name, 2))
			importProducts(shop, "sku,name,price,stock\n"+name+"A,A,1,1\n"+name+"B,B,1,1\n")
			update(other, "customer", customer, vars{"name": name + " again"}).OK()
			update(other, "listing", listing, vars{"title": name + " again"}).OK()
			other.Move(order, "orderCancel")
		}
		return true
	})
	for _, m := range mirrors {
		m.catchUp()
		m.requireInStep(t)
	}
}

func TestUpdatedAtMovesWithEachChangeAndWithNothingElse(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	tea, jam, ayu := shop.Product("TEA", 100, 10), shop.Product("JAM", 100, 10), shop.Customer("Ayu")
	products, customers, orders := newMirror(shop, "products", ""), newMirror(shop, "customers", ""), newMirror(shop, "orders", "")
	changed := func() []string { return slices.Concat(products.catchUp(), customers.catchUp(), orders.catchUp()) }
	assert.Equal(t, []string{tea, jam, ayu}, changed())

	order := place(shop, vars{"items": []vars{apitest.Line("TEA", 1)}, "customerId": ayu, "placedAt": "2020-01-01T00:00:00Z"})
	assert.Equal(t, []string{tea, order}, changed())

	update(shop, "product", tea, vars{"price": 100}).OK()
	update(shop, "customer", ayu, vars{"name": "Ayu"}).OK()
	editOrder(shop.Caller, order, vars{"items": units(shop, order, 1)}).OK()
	require.Equal(t, "NOT_FOUND", shop.Do(rolledBackOrder).Code())
	assert.Empty(t, changed())

	stream := openStream(t, shop.Caller, `subscription { orderChanged { id updatedAt } }`)
	editOrder(shop.Caller, order, vars{"items": []vars{apitest.Line("JAM", 1)}}).OK() // no amount changes, but only a line
	assert.ElementsMatch(t, []string{tea, jam, order}, changed())
	assert.Equal(t, orders.rows[order], stream.next().Get("data.orderChanged").Raw)
}

func TestARowThatChangesBetweenPagesComesAgainAndHidesNoOther(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop, lagging := server.A, laggingReplica(server).A
	first, second, third := shop.Product("A", 1, 1), shop.Product("B", 1, 1), shop.Product("C", 1, 1)
	read := func(arguments vars) *apitest.Answer {
		return call(shop.Caller, "products", arguments, "totalCount pageInfo { endCursor } nodes { id updatedAt }")
	}
	since := read(nil).Data("it.nodes.1.updatedAt").Str
	cursor := read(vars{"updatedSince": since, "first": 1}).Data("it.pageInfo.endCursor").Str

	adjustStock(lagging, second, 1)
	adjustStock(lagging, first, 1)
	rest := read(vars{"updatedSince": since, "after": cursor}).Data("it")
	assert.Equal(t, []any{third, second, first}, rest.Get("nodes.#.id").Value())
	assert.EqualValues(t, 3, rest.Get("totalCount").Int())
	assert.Equal(t, []any{first}, read(vars{"updatedSince": rest.Get("nodes.2.updatedAt").Str, "after": cursor}).Data("it.nodes.#.id").Value())
	read(vars{"after": cursor}).Fails("INVALID_INPUT", "after")
}

func TestDeletingTheLastChangedListingDoesNotTurnTimeBack(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop, lagging := server.A, laggingReplica(server).A
	listing := func(shop *apitest.Shop, sku string) string {
		return create(shop, "listing", vars{"title": sku, "variants": []vars{{"productId": shop.Product(sku, 1, 1)}}})
	}
	kept, deleted := listing(shop, "A"), listing(shop, "B")
	update(shop, "listing", deleted, vars{"title": "Later than any product"}).OK()
	listings := newMirror(shop, "listings", "title")
	listings.catchUp()

	deleteListing(lagging, deleted)
	update(lagging, "listing", kept, vars{"title": "Changed"}).OK()
	assert.Equal(t, []string{kept}, listings.catchUp())
	assert.Equal(t, deleted, eventsOfType(shop, "listing.deleted")[0].Get("id").Str)
}

func TestRowsOfTheFirstReleaseHaveTheTimeOfTheirLastChange(t *testing.T) {
	t.Parallel()
	stored, installation := restoreFixture(t, "testdata/format-1")
	server := installation.Serve()
	shop := server.Open(stored.Tenants[0])
	tea := call(shop.Caller, "product", vars{"sku": "TEA"}, "updatedAt stockMovements(last: 1) { nodes { createdAt } }").Data("it")
	assert.Equal(t, tea.Get("stockMovements.nodes.0.createdAt").Str, tea.Get("updatedAt").Str)
	for _, list := range []string{"customers", "orders"} {
		row := call(shop.Caller, list, nil, "nodes { id updatedAt }").Data("it.nodes.0")
		entry := call(shop.Caller, "auditLog", vars{"last": 1, "filter": vars{"entityId": row.Get("id").Str}}, "nodes { occurredAt }")
		assert.Equal(t, entry.Data("it.nodes.0.occurredAt").Str, row.Get("updatedAt").Str, list)
	}

	// One import of that release left many rows with one time.
	importProducts(shop, "sku,name,price,stock\nA,A,1,1\nB,B,1,1\nC,C,1,1\nD,D,1,1\n")
	changeRows(t, server, "UPDATE products SET updated_at = 1")
	for _, list := range []string{"products", "customers", "orders"} {
		m := newMirror(shop, list, "")
		m.catchUp()
		m.requireInStep(t)
		if list == "products" {
			oldest := slices.Min(slices.Collect(maps.Keys(m.rows)))
			adjustStock(shop, oldest, 1)
			assert.Equal(t, []string{oldest}, m.catchUp())
			assert.Equal(t, m.since, gjson.Get(m.rows[oldest], "updatedAt").Str)
		}
	}
}

func TestExportsHaveTheTimeOfTheLastChange(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	shop.Product("TEA", 100, 10)
	ayu := shop.Customer("Ayu")
	order := placeTea(shop)
	server.Clock.Advance(time.Hour)
	update(shop, "customer", ayu, vars{"name": "Ida"}).OK()
	shop.Move(order, "orderCancel")

	for _, list := range []string{"products", "customers", "orders"} {
		file := csvExport(t, shop.Caller, list+".csv")
		exported, err := time.Parse(time.RFC3339, csvRows(t, file)[0]["updated_at"])
		require.NoError(t, err)
		assert.Equal(t, call(shop.Caller, list, nil, "nodes { updatedAt }").Data("it.nodes.0.updatedAt").Time().Unix(), exported.Unix(), list)
	}
}
