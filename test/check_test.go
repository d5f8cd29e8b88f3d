package test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func requireBooksAgree(t *testing.T, server *apitest.Server, flags ...string) {
	t.Helper()
	stdout, err := server.Run("", append([]string{"check"}, flags...)...)
	require.NoError(t, err, stdout)
	require.Contains(t, stdout, "shop-a: the books agree")
}

// checkedShop has one order, which was paid through a channel and partly refunded.
func checkedShop(t *testing.T) (shop *apitest.Shop, order string) {
	shop = sandboxShop(t)
	input := vars{"items": []vars{apitest.Line("TEA", 3)}, "customerId": shop.Customer("Ayu"), "projectId": newProject(shop, "Bazaar")}
	order = shop.Do(apitest.PlaceOrder, vars{"input": input}).Data("orderCreate.id").Str
	shop.SandboxPay(shop.Charge(order, "sandbox_qris"))
	askRefund(shop, vars{"orderId": order, "amount": 50_000}).OK()
	requireBooksAgree(t, shop.Server)
	return shop, order
}

func differencesInBooks(t *testing.T, server *apitest.Server) string {
	t.Helper()
	stdout, err := server.Run("", "check")
	require.EqualError(t, err, "shop-a: the books do not agree", stdout)
	require.Contains(t, stdout, "shop-b: the books agree")
	return stdout
}

func TestCheckNamesEachFigureThatWasTamperedWith(t *testing.T) {
	shop, order := checkedShop(t)
	db := shop.Server.SQL()
	db.SetMaxOpenConns(1) // the pragma holds for one connection
	allowWrongTotal := "PRAGMA ignore_check_constraints = ON"
	if apitest.OnPostgres() {
		allowWrongTotal = "ALTER TABLE orders DROP CONSTRAINT " + column(t, db,
			`SELECT conname FROM pg_constraint WHERE conrelid = 'orders'::regclass AND pg_get_constraintdef(oid) LIKE '%(total =%'`)[0]
	}
	exec := func(statement string) {
		_, err := db.ExecContext(t.Context(), statement)
		require.NoError(t, err, statement)
	}
	exec(allowWrongTotal)
	for _, c := range []struct{ table, figure, says string }{
		{"products", "stock", "is 8, and by its ledger it should be 7"},
		{"orders", "subtotal", order + ": subtotal is 300001, and by its items it should be 300000"},
		{"orders", "total", "total is 300001, and by its parts it should be 300000"},
		{"orders", "amount_paid", "amount_paid is 300001, and by its payments it should be 300000"},
		{"orders", "amount_refunded", "amount_refunded is 50001, and by its refunds it should be 50000"},
		{"orders", "-amount_credited", "amount_credited is 49999, and by its refunds it should be 50000"},
		{"orders", "amount_refund_pending", "amount_refund_pending is 1, and by its refunds it should be 0"},
		{"orders", "amount_due", "amount_due is 1, and by its balance it should be 0"},
		{"orders", "amount_due", "amount_due is 1, and by its status it should be 0"},
		{"orders", "refund_due", "refund_due is 1, and by its balance it should be 0"},
		{"payment_requests", "amount_received", "amount_received is 300001, and by its payments it should be 300000"},
		{"refunds", "amount", "is 50001, and by its payout it should be 50000"},
		{"order_items", "-stock_taken", order + ": the stock that it holds differs from the ledger by -1"},
		{"sales_totals", "tax", "sales_totals is wrong for the quarter-hour"},
		{"product_totals", "quantity", "product_totals is wrong for the day"},
		{"customer_totals", "revenue", "customer_totals is wrong for the month"},
		{"cash_totals", "reversed", "cash_totals is wrong for the year"},
		{"turnovers", "amount", "turnovers: the amount differs from the orders by 1"},
	} {
		figure, by := c.figure, 1
		if figure[0] == '-' {
			figure, by = figure[1:], -1
		}
		const shift = "UPDATE %s SET %s = %[2]s + %d"
		exec(fmt.Sprintf(shift, c.table, figure, by))
		assert.Contains(t, differencesInBooks(t, shop.Server), c.says)
		exec(fmt.Sprintf(shift, c.table, figure, -by))
	}
	requireBooksAgree(t, shop.Server)

	tamperWithAuditLog(t, shop, "UPDATE audit_entries SET actor_label = 'x'", 3)
	assert.Contains(t, differencesInBooks(t, shop.Server), "shop-a: the audit log is broken at entry 3")
	stdout, err := shop.Server.Run("", "check", "--tenant=shop-b")
	require.NoError(t, err)
	assert.Equal(t, "shop-b: the books agree\n", stdout)
	_, err = shop.Server.Run("", "check", "--tenant=nobody")
	assert.ErrorContains(t, err, "--tenant")
}

func TestCheckRebuildsReportsAndHidesNothingElse(t *testing.T) {
	shop, _ := checkedShop(t)
	server := shop.Server
	figures := func() string {
		return shop.Do(`{ reports { topProducts { quantity revenue } topCustomers { totalSpent } cashFlow(from: "2000-01-01", to: "2999-01-01") { net }
			salesSummary(from: "2000-01-01T00:00:00Z", to: "2999-01-01T00:00:00Z") { netRevenue } } }`).OK().Raw
	}
	want := figures()
	for _, damage := range []string{
		"DELETE FROM sales_totals", "DELETE FROM customer_totals WHERE project_id <> ''", "UPDATE product_totals SET quantity = 9",
		"INSERT INTO cash_totals SELECT tenant_id, project_id, unit, 1577836800000000, subject, 1, 0, 0, 0, 0 FROM cash_totals",
	} {
		changeRows(t, server, damage)
		assert.Contains(t, differencesInBooks(t, server), "_totals is wrong", damage)
		requireBooksAgree(t, server, "--rebuild-reports")
		assert.Equal(t, want, figures(), damage)
	}
	changeRows(t, server, "DELETE FROM turnovers")
	assert.Contains(t, differencesInBooks(t, server), "turnovers: the amount differs from the orders by -300000")
	requireBooksAgree(t, server, "--rebuild-reports")
	changeRows(t, server, "UPDATE products SET stock = 99")
	_, err := server.Run("", "check", "--rebuild-reports")
	assert.ErrorContains(t, err, "do not agree")
}

func TestCheckComparesRefundedUnitsWithTheLinesOfRefunds(t *testing.T) {
	shop := sandboxShop(t)
	refunded := func(quantities ...int) (order, item string) {
		order = discountedPaidOrder(shop, 0, apitest.Line("TEA", 4))
		item = gjson.Get(shop.OrderFields(order, "items { id }"), "items.0.id").Str
		for _, quantity := range quantities {
			askRefund(shop, refundOfUnits(order, item, quantity)).OK()
		}
		return order, item
	}
	firstOrder, first := refunded(1, 2)
	lastOrder, last := refunded(1)
	requireBooksAgree(t, shop.Server)
	says := func(item, order string, stored, expected int) string {
		return fmt.Sprintf("shop-a: order_items %s of %s: quantity_refunded is %d, and by its refunds and returns it should be %d\n", item, order, stored, expected)
	}

	changeRows(t, shop.Server, "UPDATE order_items SET quantity_refunded = quantity_refunded - 1")
	assert.Equal(t, says(first, firstOrder, 2, 3)+says(last, lastOrder, 0, 1)+"shop-b: the books agree\n", differencesInBooks(t, shop.Server))
	changeRows(t, shop.Server, "UPDATE order_items SET quantity_refunded = quantity_refunded + 1")

	changeRows(t, shop.Server, "UPDATE refunds SET status = 'FAILED' WHERE order_id = $1", lastOrder)
	assert.Contains(t, differencesInBooks(t, shop.Server), says(last, lastOrder, 1, 0))
}
