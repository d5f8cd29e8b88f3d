package test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestTheDatabaseItselfRefusesBrokenRows(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for _, shop := range []*apitest.Shop{server.A, server.B} {
		shop.Product("TEA", 1000, 5)
		shop.Customer("Ayu")
		shop.Move(shop.Order(apitest.Line("TEA", 1)), "orderMarkPaid")
	}
	db := server.SQL()
	const (
		user       = `INSERT INTO users (id, email, password_hash, created_at) VALUES `
		membership = `INSERT INTO memberships (tenant_id, id, user_id, role, created_at) SELECT tenant_id, 'mem_new', `
		ofA        = ` WHERE tenant_id = (SELECT id FROM tenants WHERE slug = 'shop-a')`
		ofB        = ` WHERE tenant_id = (SELECT id FROM tenants WHERE slug = 'shop-b')`
	)
	_, err := db.ExecContext(t.Context(), user+`('usr_budi', 'budi@example.com', 'x', 0)`)
	require.NoError(t, err)

	refusals := map[string]string{
		membership + `user_id, 'MEMBER', 0 FROM memberships` + ofA:        "unique",
		membership + `'usr_budi', 'supervisor', 0 FROM memberships` + ofA: "check",
		membership + `'usr_nobody', 'MEMBER', 0 FROM memberships` + ofA:   "foreign key",
		user + `('usr_new', 'BUDI@example.com', 'x', 0)`:                  "unique",
		`UPDATE tenants SET slug = 'shop-a' WHERE slug = 'shop-b'`:        "unique",
		`UPDATE products SET stock = -1`:                                  "check",
		`UPDATE orders SET total = total + 1`:                             "check",

		`UPDATE orders SET customer_id = (SELECT id FROM customers` + ofB + `)` + ofA:    "foreign key",
		`UPDATE order_items SET product_id = (SELECT id FROM products` + ofB + `)` + ofA: "foreign key",
		`UPDATE order_items SET order_id = (SELECT id FROM orders` + ofB + `)` + ofA:     "foreign key",
		`INSERT INTO stock_movements (tenant_id, product_id, id, delta, reason, created_at)
			SELECT tenant_id, (SELECT id FROM products` + ofB + `), 'stk_new', 1, 'ADJUSTMENT', 0 FROM products` + ofA: "foreign key",

		`UPDATE audit_entries SET action = 'x'`: "append-only",
		`DELETE FROM audit_entries`:             "append-only",
		`UPDATE stock_movements SET delta = 9`:  "append-only",
		`DELETE FROM stock_movements`:           "append-only",
		`DELETE FROM payments`:                  "append-only",
	}
	for _, table := range []string{"memberships", "api_keys", "idempotency_records", "products", "customers", "orders", "order_items"} {
		refusals[`UPDATE `+table+` SET tenant_id = (SELECT id FROM tenants WHERE slug = 'shop-b')`+ofA] = "tenant_id cannot change"
	}
	for statement, cause := range refusals {
		_, err := db.ExecContext(t.Context(), statement)
		require.Error(t, err, statement)
		assert.Contains(t, strings.ToLower(err.Error()), cause, statement)
	}
}

func TestNoRowOnSQLiteCanChangeItsTenant(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	assert.Empty(t, column(t, apitest.Install(t).SQL(), `
		SELECT s.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table' AND c.name = 'tenant_id' AND NOT EXISTS (
			SELECT 1 FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = s.name AND (sql LIKE '%BEFORE UPDATE OF tenant_id%' OR sql LIKE '%BEFORE UPDATE ON%'))`))
}
