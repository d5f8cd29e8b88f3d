package test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func requireReplayOf(t *testing.T, first, again *apitest.Answer) {
	t.Helper()
	first.OK()
	require.False(t, first.Replayed())
	require.True(t, again.Replayed(), again.Body)
	require.Equal(t, first.Status, again.Status)
	require.Equal(t, first.Body, again.Body)
}

func TestReplayIsByteExactAfterTheDataChanged(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	request := server.A.Request(`mutation{productCreate(input:{sku:"TEA",name:"Melati <é> & 茶",price:1000,stock:5}){stock name id}}`)
	first := request.Send()
	server.A.Order(apitest.Line("TEA", 2))
	entries := server.A.Count("auditLog")

	requireReplayOf(t, first, request.Send())
	request.Header["X-Idempotency-Key"] = nil
	request.Header.Set("Idempotency-Key", `"`+request.IdempotencyKey+`"`)
	requireReplayOf(t, first, request.Send())
	assert.Equal(t, entries, server.A.Count("auditLog"))
}

func TestTwentyTwinsPlaceOneOrder(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 1000, 50)
	order := apitest.Vars{"input": apitest.Vars{"externalId": "cart-7", "items": []any{apitest.Line("TEA", 1)}}}
	request := server.A.Request(apitest.PlaceOrder, order)

	answers := apitest.Together(20, func(int) *apitest.Answer { return request.Send() })
	replays := 0
	for _, answer := range answers {
		assert.Equal(t, answers[0].Body, answer.Body)
		if answer.Replayed() {
			replays++
		}
	}
	assert.Equal(t, 19, replays)

	duplicate := server.A.Do(apitest.PlaceOrder, order).Fails("ALREADY_EXISTS", "input.externalId")
	assert.Equal(t, answers[0].Data("orderCreate.id").Str, duplicate.Get("errors.0.extensions.existingId").Str)
	assert.Equal(t, 1, server.A.Count("orders"))
	assert.Equal(t, 49, server.A.Stock("TEA"))
}

func TestIdempotencyKeyBelongsToOneBodyCallerAndTenant(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	send := func(caller apitest.Caller, query string) *apitest.Answer {
		request := caller.Request(query)
		request.IdempotencyKey = "shared"
		return request.Send()
	}
	dewi := server.A.Admit("dewi@example.com", models.RoleAdmin)
	first := send(dewi, addWalkIn)

	send(dewi, addWalkIn+" ").Refused(http.StatusConflict, "IDEMPOTENCY_KEY_CONFLICT")
	for _, other := range []apitest.Caller{server.A.Caller, server.LogIn(server.A.OwnerEmail)} {
		send(other, addWalkIn).Refused(http.StatusConflict, "IDEMPOTENCY_KEY_CONFLICT")
	}
	requireReplayOf(t, first, send(server.LogIn("dewi@example.com"), addWalkIn))
	assert.Equal(t, "shop-a", send(dewi, askTenantSlug).Data("tenant.slug").Str, "a query ignores the key")

	elsewhere := send(server.B.Admit("dewi@example.com", models.RoleAdmin), addWalkIn)
	assert.NotEqual(t, first.Data("customerCreate.id").Str, elsewhere.Data("customerCreate.id").Str)
	assert.Equal(t, 1, server.A.Count("customers"))
	assert.Equal(t, 1, server.B.Count("customers"))
}

func TestReplayNeedsTheRoleThatTheFirstRunDid(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 1000, 5)
	dewi := server.A.Admit("dewi@example.com", models.RoleAdmin)
	forMembers := dewi.Request(addWalkIn)
	first := forMembers.Send()
	forAdmins := []*apitest.Request{
		dewi.Request(`mutation{productCreate(input:{sku:"A",name:"A",price:1}){id} customerCreate(input:{name:"Ayu"}){id}}`),
		dewi.Request(`mutation{orderCreate(input:{items:[{sku:"TEA",quantity:1}],placedAt:"2020-01-01T00:00:00Z"}){id}}`),
	}
	for _, request := range forAdmins {
		request.Send().OK()
	}

	changeRows(t, server, `UPDATE memberships SET role = 'MEMBER' WHERE role = 'ADMIN'`)
	for _, request := range forAdmins {
		assert.Nil(t, request.Send().Fails("FORBIDDEN", "").Get("data").Value())
	}
	requireReplayOf(t, first, forMembers.Send())
}

func TestFailedMutationKeepsNothingAndFreesItsKey(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	tea := server.A.Product("TEA", 1000, 3)
	entries := server.A.Count("auditLog")
	request := server.A.Request(`mutation {
		customerCreate(input: {name: "Ayu"}) { id }
		one: orderCreate(input: {items: [{sku: "TEA", quantity: 2}]}) { number }
		two: orderCreate(input: {items: [{sku: "TEA", quantity: 2}]}) { number }
		last: customerCreate(input: {name: "Budi"}) { id }
	}`)

	failed := request.Send().Refused(http.StatusOK, "INSUFFICIENT_STOCK")
	assert.Equal(t, "null", failed.Get("data").Raw)
	assert.Zero(t, server.A.Count("customers"))
	assert.Zero(t, server.A.Count("orders"))
	assert.Equal(t, 3, server.A.Stock("TEA"))
	assert.Equal(t, entries, server.A.Count("auditLog"))

	server.A.Do(`mutation($id: ID!){stockAdjust(productId:$id,delta:1){id}}`, apitest.Vars{"id": tea}).OK()
	retried := request.Send()
	assert.EqualValues(t, 1, retried.Data("one.number").Int())
	requireReplayOf(t, retried, request.Send())
}

func TestIdempotencyKeyCountsAsNewAfter24Hours(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	request := server.A.Request(addWalkIn)
	first := request.Send()
	server.Clock.Advance(24*time.Hour - time.Minute)
	requireReplayOf(t, first, request.Send())

	server.Clock.Advance(time.Minute)
	second := request.Send()
	requireReplayOf(t, second, request.Send())
	assert.Equal(t, 2, server.A.Count("customers"))
}

func TestCleanDeletesOnlyWhatHasExpired(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	database := server.SQL()
	left := func() (counts [2]int) {
		require.NoError(t, database.QueryRow(
			`SELECT (SELECT count(*) FROM idempotency_records), (SELECT count(*) FROM signature_bindings)`).Scan(&counts[0], &counts[1]))
		return counts
	}
	write := func(shop *apitest.Shop) {
		request := shop.Request(addWalkIn)
		request.FourLines = true
		request.Send().OK()
	}
	write(server.A)
	write(server.B)
	server.Clock.Advance(24*time.Hour - 2*time.Minute)
	write(server.A)
	server.Stop() // or it might clean up first
	server.Clock.Advance(2 * time.Minute)

	stdout, err := server.Run("", "idempotency", "clean")
	require.NoError(t, err)
	assert.Regexp(t, `\b2\b`, stdout)
	assert.Equal(t, [2]int{1, 1}, left())

	server.Clock.Advance(24 * time.Hour)
	server.Serve()
	apitest.Eventually(t, "a server cleans up by itself", func() bool { return left() == [2]int{} })
}

func TestDatabaseHoldsNoSecretInClear(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	session := server.LogIn(server.A.OwnerEmail)
	session.Do(`mutation{onlyInTheAnswer:customerCreate(input:{name:"Ayu"}){id}}`).Data("onlyInTheAnswer")

	var dump strings.Builder
	database := server.SQL()
	read := func(table string) {
		rows, err := database.Query(`SELECT * FROM ` + table)
		require.NoError(t, err)
		defer rows.Close()
		columns, err := rows.Columns()
		require.NoError(t, err)
		cells := make([]any, len(columns))
		for i := range cells {
			cells[i] = new([]byte)
		}
		for rows.Next() {
			require.NoError(t, rows.Scan(cells...))
			for _, cell := range cells {
				dump.Write(*cell.(*[]byte))
			}
		}
		require.NoError(t, rows.Err())
	}
	for _, table := range []string{"tenants", "users", "sessions", "api_keys", "idempotency_records", "audit_entries"} {
		read(table)
	}
	require.Contains(t, dump.String(), session.Key, "public values show in the dump")
	for _, secret := range []string{apitest.Password, server.MasterKey, server.A.Secret, session.Secret, session.Token, "onlyInTheAnswer"} {
		assert.NotContains(t, dump.String(), secret)
	}
}

func TestAnEmptyMutationTellsWhetherAKeyWasUsedAndOtherwiseTakesIt(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 10)
	member := shop.KeyWith(models.RoleMember)
	probe := func(earlier *apitest.Request) *apitest.Answer {
		empty := member.Request(`mutation { __typename }`)
		empty.IdempotencyKey = earlier.IdempotencyKey
		return empty.Send()
	}
	arrived, delayed := member.Request(apitest.PlaceOrder, apitest.OrderOf(teaLines(1)...)), member.Request(apitest.PlaceOrder, apitest.OrderOf(teaLines(1)...))
	first := arrived.Send()
	probe(arrived).Refused(http.StatusConflict, "IDEMPOTENCY_KEY_CONFLICT")
	requireReplayOf(t, first, arrived.Send())

	probe(delayed).OK()
	delayed.Send().Refused(http.StatusConflict, "IDEMPOTENCY_KEY_CONFLICT")
	assert.Equal(t, 9, shop.Stock("TEA"))
}
