package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func mergeCustomers(caller apitest.Caller, id, into string) *apitest.Answer {
	return call(caller, "customerMerge", vars{"id": id, "into": into}, "name email phone externalId address { city } mergedIds orders { totalCount }")
}

func TestMergedCustomersShareTheirOrdersAndTotalsInClosedDaysToo(t *testing.T) {
	shop := sandboxShop(t)
	first, project := nextNoon(shop), newProject(shop, "Bazaar")
	stays := create(shop, "customer", vars{"name": "Ayu Lestari", "phone": "0811 1111 1111"})
	goes := create(shop, "customer", vars{"name": "Ayu L.", "email": "ayu@example.com", "phone": "0822 2222 2222", "externalId": "crm-7", "address": bandung()})
	sell := func(customer string, quantity int) string {
		id := place(shop, vars{"items": []vars{apitest.Line("TEA", quantity)}, "customerId": customer, "projectId": project})
		shop.Move(id, "orderMarkPaid")
		return id
	}
	sell(stays, 1)
	kept, cancelled := sell(goes, 2), sell(goes, 4)
	second := nextNoon(shop)
	closeBooks(shop.Caller, first).OK()
	shop.Move(cancelled, "orderCancel")
	sell(goes, 7)
	top := func(day, more string) string {
		return withoutNames(reportOf(shop, `topCustomers(from: "%[1]sT00:00:00+07:00", to: "%[1]sT23:59:59+07:00" %s) { customer { name } orderCount totalSpent }`, day, more).Raw)
	}
	since := call(shop.Caller, "order", vars{"id": newestOrder(shop)}, "updatedAt").Data("it.updatedAt").Str

	assert.Equal(t, `["Ayu Lestari","ayu@example.com","0811 1111 1111","crm-7",["Bandung"],["`+goes+`"],[4]]`, withoutNames(mergeCustomers(shop.Caller, goes, stays).Data("it").Raw))
	for _, rebuild := range []string{"--rebuild-reports=false", "--rebuild-reports"} {
		requireBooksAgree(t, shop.Server, rebuild)
		assert.Equal(t, `[[["Ayu Lestari"],3,700000]]`, top(first, ""))
		assert.Equal(t, `[[["Ayu Lestari"],0,300000]]`, top(second, fmt.Sprintf(", projectId: %q", project)))
	}
	assert.Equal(t, 1, shop.Count("customers"))
	assert.Equal(t, 4, shop.Count(`orders(filter: {search: "lestari"})`))
	assert.Equal(t, 3, shop.Count(fmt.Sprintf(`orders(filter: {updatedSince: %q})`, since)))
	assert.Equal(t, `[["Ayu L."]]`, values(shop, kept, "contact { name }"), "an order keeps what was given for it")
	assert.Equal(t, stays, call(shop.Caller, "customer", vars{"email": "ayu@example.com"}, "id").Data("it.id").Str)
	assert.Equal(t, goes, shop.Do(`{ events(types: ["customer.merged"]) { nodes { data } } }`).Data("events.nodes.0.data.mergedIds.0").Str)
	requireWholeChain(t, shop)
}

func TestAMergeNeedsTwoCustomersOfTheShop(t *testing.T) {
	shop := sandboxShop(t)
	ayu, bima, foreign := shop.Customer("Ayu"), shop.Customer("Bima"), shop.Server.B.Customer("Ayu")
	mergeCustomers(shop.KeyWith(models.RoleMember), ayu, bima).Fails("FORBIDDEN", "")
	mergeCustomers(shop.Caller, ayu, ayu).Fails("INVALID_INPUT", "into")
	mergeCustomers(shop.Caller, ayu, foreign).Fails("NOT_FOUND", "into")
	mergeCustomers(shop.Caller, foreign, ayu).Fails("NOT_FOUND", "id")

	// Two people merge the same pair the other way round, while a third sells to one of them.
	answers := apitest.Together(3, func(i int) *apitest.Answer {
		if i == 2 {
			return tryCreate(shop, "order", vars{"customerId": ayu, "items": []vars{apitest.Line("TEA", 1)}})
		}
		return mergeCustomers(shop.Caller, []string{ayu, bima}[i], []string{bima, ayu}[i])
	})
	require.Equal(t, map[string]int{"": 1, "NOT_FOUND": 1}, apitest.CountCodes(answers[:2]))
	left := shop.Do(`{ customers { nodes { orders { totalCount } } } }`).Data("customers.nodes.#.orders.totalCount").Raw
	assert.Equal(t, fmt.Sprintf("[%d]", strings.Count(answers[2].Body, "ord_")), left)
}
