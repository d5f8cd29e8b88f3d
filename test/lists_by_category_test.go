package test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// assertListed pages through a list from each end, two rows at a time, and counts it.
func assertListed(t *testing.T, shop *apitest.Shop, list, arguments, field string, want ...string) {
	t.Helper()
	for _, direction := range []struct{ paging, more, cursor string }{{"first: 2, after", "hasNextPage", "endCursor"}, {"last: 2, before", "hasPreviousPage", "startCursor"}} {
		query := fmt.Sprintf(`query($cursor: String) { list: %s(%s: $cursor, %s) { nodes { value: %s } pageInfo { more: %s cursor: %s } } }`,
			list, direction.paging, arguments, field, direction.more, direction.cursor)
		var got []string
		for page := gjson.Parse(`{"pageInfo": {"more": true}}`); page.Get("pageInfo.more").Bool(); {
			page = shop.Do(query, vars{"cursor": page.Get("pageInfo.cursor").Value()}).Data("list")
			var values []string
			for _, value := range page.Get("nodes.#.value").Array() {
				values = append(values, value.String())
			}
			if direction.cursor == "endCursor" {
				got = append(got, values...)
			} else {
				got = slices.Concat(values, got)
			}
		}
		assert.Equal(t, want, got, query)
	}
	assert.Equal(t, len(want), shop.Count(list+"("+arguments+")"), arguments)
}

func TestAListOfSeveralStatusesOrTypesKeepsItsOrder(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for _, shop := range []*apitest.Shop{server.B, server.A} {
		shop.Product("TEA", 1000, 100)
		for i := range 10 {
			shop.Move(shop.Order(apitest.Line("TEA", 1)), [][]string{{"orderCancel"}, nil, {"orderMarkPaid", "orderShip"}}[i%3]...)
		}
	}
	assertListed(t, server.A, "orders", "filter: {status: [SHIPPED, CANCELLED, SHIPPED, COMPLETED]}", "number", "10", "9", "7", "6", "4", "3", "1")
	assertListed(t, server.A, "events", `types: ["order.shipped", "order.cancelled"]`, "sequence", "2", "6", "8", "12", "14", "18", "20")
	assertListed(t, server.A, "events", `types: ["order.shipped", "order.paid"]`, "sequence", "5", "6", "11", "12", "17", "18")
}

func TestTheAuditLogByTypeAndPeriodMissesNothingWhenTheClockGoesBack(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	var inMay []string
	for i, month := range []time.Month{4, 5, 6, 5, 5, 4, 5, 5, 6, 5, 5, 5, 6} {
		server.Clock.Set(time.Date(2031, month, []int{20, 10, 25}[i%3], 0, 0, 0, 0, time.UTC))
		server.B.Customer("Budi")
		if id := server.A.Customer("Ayu"); month == time.May {
			inMay = append(inMay, id)
		}
	}
	assertListed(t, server.A, "auditLog", `filter: {from: "2031-05-01T00:00:00Z", to: "2031-05-31T00:00:00Z"}`, "entityId", inMay...)
	assertListed(t, server.A, "auditLog", `filter: {from: "2032-01-01T00:00:00Z"}`, "entityId")

	id := server.A.Product("TEA", 1000, 5)
	server.A.Do(`mutation($id: ID!) { productUpdate(id: $id, input: {price: 2000}) { id } }`, vars{"id": id}).OK()
	server.A.Move(server.A.Order(apitest.Line("TEA", 1)), "orderMarkPaid")
	server.A.Product("RICE", 1000, 5)
	assertListed(t, server.A, "auditLog", `filter: {entityType: "product"}`, "action", "product.created", "product.updated", "product.created")
	assertListed(t, server.A, "auditLog", `filter: {entityType: "payment"}`, "action", "payment.received")
	assertListed(t, server.A, "auditLog", `filter: {entityType: "prod"}`, "action")
}
