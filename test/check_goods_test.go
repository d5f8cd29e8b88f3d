package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestCheckCatchesEachAlteredPriceAndCountOfGoods(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	order := place(shop, with(workedExample(shop), vars{"cashOnDelivery": true, "customerId": shop.Customer("Ayu")}))
	create(shop, "shipment", vars{"orderId": order, "lines": units(shop, order, 2, 1, 2)})
	call(shop.Caller, "orderMarkPaid", vars{"id": order, "amount": 200_000 * rp}, "id").OK()
	refundUnits(shop, order, true, 1).OK()
	create(shop, "return", vars{"orderId": order, "lines": units(shop, order, 1)})
	requireBooksAgree(t, server)

	exec := func(statement string) {
		_, err := server.SQL().ExecContext(t.Context(), statement)
		require.NoError(t, err, statement)
	}
	for table, figures := range map[string]string{
		"orders":          "voucher_discount tax_included shipping_tax shipping_tax_basis_points amount_waived other_tax_credited",
		"order_items":     "discount tax tax_basis_points weight_grams amount_waived amount_undone tax_credited quantity_shipped quantity_dropped quantity_returned quantity_waived",
		"vouchers":        "uses",
		"returns":         "amount_waived",
		"tax_totals":      "collected base refunded",
		"product_totals":  "undone deductions",
		"sales_totals":    "deductions",
		"customer_totals": "deductions",
	} {
		for figure := range strings.FieldsSeq(figures) {
			by := 1
			if figure == "weight_grams" {
				by = 1000 // only a started kilogram has a price
			}
			const shift = "UPDATE %s SET %s = %[2]s + %d"
			exec(fmt.Sprintf(shift, table, figure, by))
			_, err := server.Run("", "check")
			assert.EqualError(t, err, "shop-a: the books do not agree", "%s.%s", table, figure)
			exec(fmt.Sprintf(shift, table, figure, -by))
		}
	}
	for _, c := range []struct{ table, change, undo, says string }{
		{"orders", "ready_to_ship = NOT ready_to_ship", "ready_to_ship = NOT ready_to_ship", "ready_to_ship is true"},
		{"orders", "own_shipping = 0", "own_shipping = NULL", "shipping is 2100000, and by its prices it should be 0"},
		{"orders", "own_tax = 0", "own_tax = NULL", "tax is 3383200, and by its prices it should be 0"},
		{"shipments", `lines = REPLACE(lines, ':1}', ':7}')`, `lines = REPLACE(lines, ':7}', ':1}')`, "quantity_shipped is 1, and by its shipments it should be 7"},
		{"returns", `lines = REPLACE(lines, ':1,', ':7,')`, `lines = REPLACE(lines, ':7,', ':1,')`, "quantity_returned is 1, and by its refunds and returns it should be 7"},
	} {
		exec("UPDATE " + c.table + " SET " + c.change)
		assert.Contains(t, differencesInBooks(t, server), c.says)
		exec("UPDATE " + c.table + " SET " + c.undo)
	}
	requireBooksAgree(t, server)
}
