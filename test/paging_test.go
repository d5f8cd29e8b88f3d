package test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// walkPages reads a whole connection three nodes at a time, and returns the ids in the list's order.
func walkPages(t *testing.T, shop *apitest.Shop, list string, backward bool) (ids []string) {
	t.Helper()
	arguments, cursorField, ahead, behind := "first: 3, after: $cursor", "endCursor", "hasNextPage", "hasPreviousPage"
	if backward {
		arguments, cursorField, ahead, behind = "last: 3, before: $cursor", "startCursor", behind, ahead
	}
	query := `query($cursor: String) { list: ` + list + `(` + arguments + `) {
		totalCount edges { node { id } } pageInfo { startCursor endCursor hasNextPage hasPreviousPage } } }`
	for cursor := any(nil); ; {
		page := shop.Do(query, apitest.Vars{"cursor": cursor}).Data("list")
		require.Equal(t, cursor != nil, page.Get("pageInfo."+behind).Bool())
		at := len(ids)
		if backward {
			at = 0
		}
		ids = slices.Insert(ids, at, pagedTexts(page.Get("edges.#.node.id"))...)
		more := page.Get("pageInfo." + ahead).Bool()
		require.Equal(t, len(ids) < int(page.Get("totalCount").Int()), more, page.Raw)
		if !more {
			return ids
		}
		cursor = page.Get("pageInfo." + cursorField).Str
	}
}

func pagedTexts(list gjson.Result) (texts []string) {
	for _, element := range list.Array() {
		texts = append(texts, element.Str)
	}
	return texts
}

func TestPagesCoverEachListOnceInBothDirections(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	server.B.Product("0", 1, 1)
	want := map[string][]string{}
	var byDay [2][]string
	for i := range 9 {
		want["products"] = append(want["products"], shop.Product(strconv.Itoa(i), 1, 1))
		want["customers"] = append(want["customers"], shop.Customer("Ayu"))
		placed := shop.Do(fmt.Sprintf(`mutation { orderCreate(input: {items: [{sku: "%d", quantity: 1}], placedAt: "2026-01-0%dT00:00:00Z"}) { id } }`, i, 1+i%2))
		byDay[i%2] = append(byDay[i%2], placed.Data("orderCreate.id").Str)
	}
	want["orders"] = slices.Concat(byDay[:]...)
	slices.Reverse(want["orders"])
	want["auditLog"] = pagedTexts(auditEntries(shop, nil).Get("#.id"))
	for list, ids := range want {
		assert.Equal(t, ids, walkPages(t, shop, list, false), list)
		assert.Equal(t, ids, walkPages(t, shop, list, true), list)
	}
}

func TestOrderFiltersAllApplyAndAreCounted(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	openMelati(server.A)
	openMelati(server.B)
	siti := server.A.Do(`{ customer(email: "siti@example.com") { id } }`).Data("customer.id").Raw
	for filter, want := range map[string]string{
		`status: [PENDING, CANCELLED]`: `[2,[5,4]]`, `customerId: ` + siti: `[2,[6,2]]`, `search: "BUDI"`: `[2,[5,1]]`,
		`search: "budi #5"`: `[1,[5]]`, `search: "siti", status: PAID`: `[1,[6]]`, `search: "%"`: `[0,[]]`,
		`from: "2026-01-08T14:10:00Z", to: "2026-01-15T16:45:00Z"`: `[3,[4,3]]`,
	} {
		page := server.A.Do(`{ orders(first: 2, filter: {` + filter + `}) { totalCount nodes { number } } }`)
		assert.Equal(t, want, page.Data("orders.[totalCount,nodes.#.number]").Raw, filter)
	}
}

func TestACursorWorksOnlyInItsOwnList(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 1, 1)
	server.A.Product("RICE", 1, 1)
	cursors := server.A.Do(`{ products { edges { cursor } } product(sku: "TEA") { stockMovements { edges { cursor } } } }`)
	cursor := cursors.Data("products.edges.0.cursor").Str
	after := func(shop *apitest.Shop, list, cursor string) *apitest.Answer {
		return shop.Do(fmt.Sprintf(`{ %s(after: %q) { nodes { id } } }`, list, cursor))
	}
	assert.Len(t, after(server.A, "products", cursor).Data("products.nodes").Array(), 1)
	after(server.B, "products", cursor).Fails("INVALID_INPUT", "after")
	after(server.A, "customers", cursor).Fails("INVALID_INPUT", "after")
	after(server.A, "products", cursor[:8]+"B"+cursor[9:]).Fails("INVALID_INPUT", "after")
	server.A.Do(`{ product(sku: "RICE") { stockMovements(after: `+cursors.Data("product.stockMovements.edges.0.cursor").Raw+`) { totalCount } } }`).
		Fails("INVALID_INPUT", "after")
}

func TestAPageOfOrdersTakesAFixedNumberOfStatements(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, apitest.Config{Flags: []string{"--log-level=debug"}})
	for i := range 50 {
		server.A.Do(fmt.Sprintf(`mutation { productCreate(input: {sku: "P%d", name: "P", price: 1, stock: 1}) { id }
			orderCreate(input: {customer: {name: "C%[1]d"}, items: [{sku: "P%[1]d", quantity: 1}]}) { id } }`, i)).OK()
	}
	statements := func(query string, size int) (count int) {
		answer := server.A.Do(query, apitest.Vars{"size": size})
		answer.OK()
		require.Equal(t, size, strings.Count(answer.Body, `"sku":"P`))
		require.Equal(t, size, strings.Count(answer.Body, `"name":"C`))
		for line := range strings.Lines(server.Log.String()) {
			if gjson.Get(line, "msg").Str == "sql" && gjson.Get(line, "request_id").Str == answer.Header.Get("X-Request-Id") {
				count++
			}
		}
		require.GreaterOrEqual(t, count, 4, "orders, customers, items and products")
		return count
	}
	for _, query := range []string{
		`query($size: Int) { orders(first: $size) { nodes { customer { name } items { product { sku } } } } }`,
		`query($size: Int) { page: orders(last: $size) { e: edges { n: node { ...Parts } } } }
			fragment Parts on Order { buyer: customer { name } ids: items { id } ... on Order { lines: items { p: product { sku } } } }`,
	} {
		assert.Equal(t, statements(query, 2), statements(query, 50), query)
	}
}
