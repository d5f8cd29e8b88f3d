package test

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func sha256Hex(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func auditEntries(shop *apitest.Shop, filter apitest.Vars) gjson.Result {
	return shop.Do(`query($filter: AuditFilter) { auditLog(first: 100, filter: $filter) { nodes {
		id sequence action entityType entityId before after erasedBefore erasedAfter actor { kind id label } requestId occurredAt hash } } }`,
		apitest.Vars{"filter": filter}).Data("auditLog.nodes")
}

func TestEveryChangeIsAuditedWithItsActorAndRequest(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	dewi := shop.Admit("dewi@example.com", models.RoleAdmin)
	dewiID := dewi.Do(`{ viewer { user { id } } }`).Data("viewer.user.id").Str
	change := func(actions, format string, args ...any) string {
		answer := dewi.Do(`mutation { changed: ` + fmt.Sprintf(format, args...) + ` { id } }`)
		id := answer.Data("changed.id").Str
		ofRequest := fmt.Sprintf("#(requestId==%q)#.action", answer.Header.Get("X-Request-Id"))
		assert.Equal(t, actions, auditEntries(shop, apitest.Vars{"actorId": dewiID}).Get(ofRequest).Raw, format)
		return id
	}
	product := change(`["product.created"]`, `productCreate(input: {sku: "TEA", name: "Tea", price: 5, stock: 9})`)
	change(`["product.updated"]`, `productUpdate(id: %q, input: {price: 6})`, product)
	change(`[]`, `productUpdate(id: %q, input: {price: 6})`, product)
	change(`["product.stock_adjusted"]`, `stockAdjust(productId: %q, delta: -1)`, product)
	customer := change(`["customer.created"]`, `customerCreate(input: {name: "Ayu"})`)
	change(`["customer.updated"]`, `customerUpdate(id: %q, input: {phone: "0812"})`, customer)
	order := change(`["customer.created","order.created"]`, `orderCreate(input: {customer: {name: "Budi"}, items: [{sku: "TEA", quantity: 1}]})`)
	change(`["payment.received","order.status_changed"]`, `orderMarkPaid(id: %q)`, order)
	change(`["order.status_changed"]`, `orderShip(id: %q, trackingNumber: "JNE1")`, order)
	change(`["order.status_changed"]`, `orderComplete(id: %q)`, order)
	free := change(`["order.created","order.status_changed"]`, `orderCreate(input: {discount: 6, items: [{sku: "TEA", quantity: 1}]})`)
	change(`["order.status_changed"]`, `orderCancel(id: %q)`, free)

	for _, id := range []string{product, customer, order, free} {
		state := "null"
		for _, entry := range auditEntries(shop, apitest.Vars{"entityId": id}).Array() {
			assert.JSONEq(t, state, entry.Get("before").Raw, "each entry starts where the last one ended")
			assert.Equal(t, `["USER","dewi@example.com"]`, entry.Get("actor.[kind,label]").Raw)
			state = entry.Get("after").Raw
		}
		assert.Equal(t, id, gjson.Get(state, "id").Str)
	}
}

func TestAuditFiltersNarrowTheLog(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 1, 1)
	server.Clock.Advance(time.Minute)
	server.A.Customer("Ayu")
	product := auditEntries(server.A, apitest.Vars{"entityType": "product"})
	assert.Equal(t, `[["product.created","API_KEY"]]`, product.Get("#.[action,actor.kind]").Raw)
	assert.Equal(t, product.Raw, auditEntries(server.A, apitest.Vars{"action": "product.created"}).Raw)
	at := product.Get("0.occurredAt").Str
	assert.Equal(t, product.Raw, auditEntries(server.A, apitest.Vars{"from": at, "to": at}).Raw)
	assert.Empty(t, auditEntries(server.A, apitest.Vars{"entityType": "customer", "to": at}).Array())
}

func TestTheHashChainCanBeRecomputedFromTheAPI(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("Té <&> \u2028 \"x\"", 1, 1)
	apitest.Together(20, func(i int) string { return []*apitest.Shop{server.A, server.B}[i%2].Customer("Ayu") })
	requireWholeChain(t, server.A)
	requireWholeChain(t, server.B)
}

// requireWholeChain follows docs/audit.md, with none of the server's code.
func requireWholeChain(t *testing.T, shop *apitest.Shop) {
	snapshot := func(value, erased gjson.Result) string {
		if value.Type == gjson.Null {
			return erased.Str
		}
		return sha256Hex(value.Raw)
	}
	entries := auditEntries(shop, nil).Array()
	require.Greater(t, len(entries), 5)
	var previous string
	for i, entry := range entries {
		fields := []string{"niaga-audit-v1", previous, shop.ID, strconv.Itoa(i + 1)}
		for _, path := range []string{"id", "action", "entityType", "entityId", "actor.kind", "actor.id", "actor.label", "requestId"} {
			fields = append(fields, entry.Get(path).Str)
		}
		micros := strconv.FormatInt(entry.Get("occurredAt").Time().UnixMicro(), 10)
		var message []byte
		for _, field := range append(fields, micros, snapshot(entry.Get("before"), entry.Get("erasedBefore")), snapshot(entry.Get("after"), entry.Get("erasedAfter"))) {
			message = fmt.Appendf(message, "%d:%s,", len(field), field)
		}
		previous = sha256Hex(string(message))
		require.Equal(t, previous, entry.Get("hash").Str, entry.Raw)
	}
}
