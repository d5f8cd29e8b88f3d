package test

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

var catalogTypes = slices.DeleteFunc(models.EventTypes(), func(eventType string) bool {
	return !regexp.MustCompile(`^(product|listing|stock|customer)\.`).MatchString(eventType)
})

func catalogEvents(shop *apitest.Shop) gjson.Result {
	return call(shop.Caller, "events", vars{"first": 100, "types": catalogTypes}, "nodes { type sequence data }").Data("it.nodes")
}

func adjustStock(shop *apitest.Shop, product string, delta int) {
	call(shop.Caller, "stockAdjust", vars{"productId": product, "delta": delta}, "id").OK()
}

func deleteListing(shop *apitest.Shop, id string) {
	shop.Do(`mutation($id: ID!) { listingDelete(id: $id) }`, vars{"id": id}).OK()
}

func importProducts(shop *apitest.Shop, csv string) {
	call(shop.Caller, "productsImport", vars{"csv": csv}, "__typename").OK()
}

func TestEveryChangeOfTheCatalogIsAnEvent(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, reachesLoopback)
	shop, receiver := server.A, apitest.NewReceiver(t)
	shop.Endpoint(receiver, catalogTypes...)

	tea := shop.Product("TEA", 100, 10)
	update(shop, "product", tea, vars{"name": "Green tea"}).OK()
	update(shop, "product", tea, vars{"name": "Green tea"}).OK()
	adjustStock(shop, tea, 5)
	require.Equal(t, "NOT_FOUND", shop.Do(rolledBackOrder).Code())
	order := place(shop, vars{"items": []vars{apitest.Line("TEA", 1), apitest.Line("TEA", 2)}, "customer": vars{"name": "Ayu"}})
	shop.Move(order, "orderCancel")
	update(shop, "customer", gjson.Get(shop.OrderFields(order, "customerId"), "customerId").Str, vars{"name": "Ida"}).OK()
	listing := create(shop, "listing", vars{"title": "Tea", "variants": []vars{{"productId": tea}}})
	update(shop, "listing", listing, vars{"title": "Teas"}).OK()
	deleteListing(shop, listing)
	importProducts(shop, "sku,name,price,stock\nTEA,Black tea,1,7\nJAM,Jam,1,2\n")

	want := []string{
		`["product.created","Product TEA",10]`, `["product.updated","Green tea",10]`, `["stock.adjusted",15,5,"ADJUSTMENT"]`,
		`["customer.created","Ayu"]`, `["stock.moved",12,-3,"ORDER"]`, `["stock.moved",15,3,"CANCELLATION"]`, `["customer.updated","Ida"]`,
		`["product.updated","Green tea",15]`, `["listing.created","Tea"]`, `["listing.updated","Teas"]`,
		`["product.updated","Green tea",15]`, `["listing.deleted","Teas"]`,
		`["product.updated","Black tea",15]`, `["stock.adjusted",7,-8,"ADJUSTMENT"]`, `["product.created","Jam",2]`,
	}
	const summary = "[type,data.name,data.title,data.stock,data.delta,data.reason]"
	events, sent := catalogEvents(shop).Array(), map[int64]string{}
	for _, webhook := range receiver.Await(len(want)) {
		sent[webhook.Get("sequence").Int()] = webhook.Get(summary).Raw
	}
	require.Len(t, events, len(want))
	for i, event := range events {
		assert.Equal(t, want[i], event.Get(summary).Raw)
		assert.EqualValues(t, i+1, event.Get("sequence").Int())
		assert.Equal(t, want[i], sent[int64(i+1)])
	}
	assert.Equal(t, fmt.Sprintf("[%q,%q]", tea, order), events[4].Get("data.[id,orderId]").Raw)
	assert.Equal(t, call(shop.Caller, "product", vars{"id": tea}, "updatedAt").Data("it.updatedAt").Str, events[13].Get("data.updatedAt").Str)
	assert.Empty(t, catalogEvents(server.B).Array())
}

func TestStockThatOrdersMoveIsAnEventOnlyWhileAnEndpointAsks(t *testing.T) {
	t.Parallel()
	shop, receiver := webhookShop(t)
	shop.Endpoint(receiver)
	shop.Server.B.Endpoint(receiver, "stock.moved")
	placeTea(shop)
	assert.Empty(t, eventsOfType(shop, "stock.moved"))

	endpoint, _ := shop.Endpoint(receiver, "stock.moved")
	placeTea(shop)
	update(shop, "webhookEndpoint", endpoint, vars{"active": false}).OK()
	placeTea(shop)
	moved := eventsOfType(shop, "stock.moved")
	require.Len(t, moved, 1)
	assert.EqualValues(t, 998, moved[0].Get("stock").Int())
}

func TestAReaderOfTheFirstReleaseMeetsNoCatalogEventAndNoGap(t *testing.T) {
	t.Parallel()
	stored, installation := restoreFixture(t, "testdata/format-1")
	shop, receiver := installation.Serve(reachesLoopback).Open(stored.Tenants[0]), apitest.NewReceiver(t)
	endpoint := shop.Do(`{ webhookEndpoints { id eventTypes } }`).Data("webhookEndpoints.0")
	require.Equal(t, "[]", endpoint.Get("eventTypes").Raw)
	update(shop, "webhookEndpoint", endpoint.Get("id").Str, vars{"url": receiver.URL}).OK()
	earlier, cursor := eventsAfter(shop, nil)
	deliveries := shop.Count("webhookDeliveries")

	for _, sku := range []string{"JAM", "RICE"} {
		product := shop.Product(sku, 100, 10)
		adjustStock(shop, product, 1)
		create(shop, "listing", vars{"title": sku, "variants": []vars{{"productId": product}}})
		place(shop, vars{"items": []vars{apitest.Line(sku, 1)}, "customer": vars{"name": sku}})
	}

	later, _ := eventsAfter(shop, cursor)
	require.Len(t, later, 2)
	assert.Equal(t, len(earlier)+2, shop.Count("events"))
	assert.Equal(t, deliveries+2, shop.Count("webhookDeliveries"))
	for i, event := range slices.Concat(earlier, later) {
		assert.EqualValues(t, i+1, event.Get("sequence").Int())
	}
	assert.Equal(t, later[1].Raw, shop.Do(`{ webhookDeliveries { nodes { event { id sequence } } } }`).Data("webhookDeliveries.nodes.0.event").Raw)
	apitest.Eventually(t, "the last event is sent under its sequence", func() bool {
		return slices.ContainsFunc(receiver.Received(), func(webhook apitest.Webhook) bool { return webhook.Get("{id,sequence}").Raw == later[1].Raw })
	})
	mixed := call(shop.Caller, "events", vars{"after": cursor, "types": []string{"order.created", "stock.adjusted"}}, "nodes { type }")
	assert.Equal(t, `["stock.adjusted","order.created","stock.adjusted","order.created"]`, mixed.Data("it.nodes.#.type").Raw)
}

func TestStreamsFollowTheCatalog(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop, member := server.A, server.A.KeyWith(models.RoleMember)
	tea, foreign := shop.Product("TEA", 100, 10), server.B.Product("TEA", 100, 10)
	follow := func(field string) *orderStream { return openStream(t, member, "subscription { it: "+field+" }") }
	products, onlyTea := follow("productChanged { sku }"), follow(`productChanged(id: "`+tea+`") { name }`)
	stock, customers := follow("stockChanged { sku stock }"), follow("customerChanged { name }")
	listings, deleted := follow("listingChanged { title variants { sku } }"), follow("listingDeleted")
	expect := func(stream *orderStream, want string) {
		t.Helper()
		require.JSONEq(t, `{"data":{"it":`+want+`}}`, stream.next().Raw)
	}
	adjustStock(server.B, foreign, 1)
	server.B.Customer("Stranger")

	shop.Product("JAM", 100, 5)
	expect(products, `{"sku":"JAM"}`)
	update(shop, "product", tea, vars{"name": "Green tea"}).OK()
	expect(products, `{"sku":"TEA"}`)
	expect(onlyTea, `{"name":"Green tea"}`)

	order := place(shop, vars{"items": []vars{apitest.Line("TEA", 1), apitest.Line("JAM", 2)}, "customer": vars{"name": "Ayu"}})
	expect(customers, `{"name":"Ayu"}`)
	expect(stock, `[{"sku":"TEA","stock":9},{"sku":"JAM","stock":3}]`)
	editOrder(shop.Caller, order, vars{"items": units(shop, order, 1)}).OK()
	expect(stock, `[{"sku":"JAM","stock":5}]`)
	shop.Move(order, "orderMarkPaid") // this moves no stock
	adjustStock(shop, tea, 11)
	expect(stock, `[{"sku":"TEA","stock":20}]`)
	shop.Move(order, "orderCancel")
	expect(stock, `[{"sku":"TEA","stock":21}]`)

	listing := create(shop, "listing", vars{"title": "Tea", "variants": []vars{{"productId": tea}}})
	expect(listings, `{"title":"Tea","variants":[{"sku":"TEA"}]}`)
	deleteListing(shop, listing)
	expect(deleted, `"`+listing+`"`)
}

func TestTheStockStreamNeedsNoSnapshot(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 100, 10)
	discard := "CREATE TRIGGER discard BEFORE INSERT ON snapshots BEGIN SELECT RAISE(IGNORE); END"
	if apitest.OnPostgres() {
		discard = `CREATE FUNCTION discard() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
			CREATE TRIGGER discard BEFORE INSERT ON snapshots FOR EACH ROW EXECUTE FUNCTION discard()`
	}
	_, err := server.SQL().Exec(discard)
	require.NoError(t, err)

	stream := openStream(t, server.A.Caller, `subscription { stockChanged { stock } }`)
	placeTea(server.A)
	assert.JSONEq(t, `[{"stock":9}]`, stream.next().Get("data.stockChanged").Raw)
}
