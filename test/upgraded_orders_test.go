package test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The first release made these orders, each of 3 TEA at Rp 10,000, 2 JAM at Rp 19,999.50 and a free gift. An externalId says what became of it.
// Most have a discount of Rp 3,333.33, shipping of Rp 9,000 and tax of Rp 7,333.50.
func TestOrdersOfTheFirstReleaseCanBeEditedShippedAndReturned(t *testing.T) {
	t.Parallel()
	stored, installation := restoreFixture(t, "testdata/format-1-refunds")
	server := installation.Serve()
	shop := server.Open(stored.Tenants[0])
	order := func(externalID string) string {
		return call(shop.Caller, "order", vars{"externalId": externalID}, "id").Data("it.id").Str
	}
	for externalID, want := range map[string]string{
		"pending":                 `[false,[[142833,0,0],[190500,0,0],[0,0,0]]]`,
		"unit refunded":           `[true,[[142833,0,1],[190500,0,0],[0,0,0]]]`,
		"all units refunded":      `[false,[[0,0,3],[0,0,2],[0,0,1]]]`,
		"all money refunded":      `[false,[[142833,0,0],[190500,0,0],[0,0,0]]]`,
		"refunded after shipping": `[false,[[142833,3,0],[190500,2,0],[0,1,0]]]`,
	} {
		assert.Equal(t, want, values(shop, order(externalID), "readyToShip items { discount quantityShipped quantityDropped }"), externalID)
	}

	pending := order("pending")
	editOrder(shop.Caller, pending, vars{"items": units(shop, pending, 1)}).OK()
	assert.Equal(t, `[333333,900000,733350,2300017]`, values(shop, pending, "discount shipping tax total"))
	shop.Move(order("unit refunded"), "orderShip")
	assert.Equal(t, `[[[[[2],[2],[1]]]]]`, values(shop, order("unit refunded"), "shipments { lines { quantity } }"))

	shipped, stock := order("refunded after shipping"), shop.Stock("TEA")
	create(shop, "return", vars{"orderId": shipped, "lines": units(shop, shipped, 3)})
	assert.Equal(t, stock+2, shop.Stock("TEA"), "the refund had restocked one")
	refundUnits(shop, shipped, true, 2).OK()
	assert.Equal(t, stock+2, shop.Stock("TEA"))
	requireBooksAgree(t, server)
}
