package tenantscope_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/niaga-api/niaga/internal/store/tenantscope"
)

const (
	ourTenant   = "ours"
	theirTenant = "theirs"
)

// Order has a key that is unique across tenants, so an upsert could take one over.
type Order struct {
	ID         string
	TenantID   string
	CustomerID string
	Total      int64
}

// Customer has a composite key, so both tenants can use the same id.
type Customer struct {
	TenantID string `gorm:"primaryKey"`
	ID       string `gorm:"primaryKey"`
	Name     string
}

// Counter has one row per tenant.
type Counter struct {
	TenantID string `gorm:"primaryKey"`
	Value    int64
}

// User belongs to no tenant.
type User struct{ ID string }

// Basket has an association that GORM manages.
type Basket struct {
	ID       string
	TenantID string
	Lines    []BasketLine
}

type BasketLine struct {
	ID       string
	TenantID string
	BasketID string
}

// columns is the map that Updates and Create accept.
type columns = map[string]any

// Our "c1" is Ani and theirs is Budi, so an unscoped subquery by name picks the wrong orders.
const seed = `
CREATE TABLE orders (id TEXT PRIMARY KEY, tenant_id TEXT, customer_id TEXT, total BIGINT);
CREATE TABLE customers (tenant_id TEXT, id TEXT, name TEXT, PRIMARY KEY (tenant_id, id));
CREATE TABLE counters (tenant_id TEXT PRIMARY KEY, value BIGINT);
CREATE TABLE users (id TEXT PRIMARY KEY);
CREATE TABLE baskets (id TEXT PRIMARY KEY, tenant_id TEXT);
CREATE TABLE basket_lines (id TEXT PRIMARY KEY, tenant_id TEXT, basket_id TEXT);
INSERT INTO orders VALUES
	('a1', 'ours', 'c1', 10), ('a2', 'ours', 'c2', 20),
	('b1', 'theirs', 'c1', 10), ('b2', 'theirs', 'c2', 99);
INSERT INTO customers VALUES
	('ours', 'c1', 'Ani'), ('ours', 'c2', 'Budi'),
	('theirs', 'c1', 'Budi'), ('theirs', 'c2', 'Citra'), ('theirs', 'c3', 'Dewi');
INSERT INTO counters VALUES ('ours', 1), ('theirs', 7);
INSERT INTO users VALUES ('u1');
INSERT INTO baskets VALUES ('ka', 'ours'), ('kb', 'theirs');
INSERT INTO basket_lines VALUES ('lb', 'theirs', 'kb');`

const everyRow = `
SELECT tenant_id, id || ' ' || customer_id || ' ' || total FROM orders
UNION ALL SELECT tenant_id, id || ' ' || name FROM customers
UNION ALL SELECT tenant_id, 'counter ' || value FROM counters
UNION ALL SELECT tenant_id, id FROM baskets
UNION ALL SELECT tenant_id, id || ' ' || basket_id FROM basket_lines
UNION ALL SELECT NULL, id FROM users
ORDER BY 2`

// fixture is a seeded database with two tenants.
type fixture struct {
	pool        *sql.DB
	ours        *gorm.DB
	crossTenant *gorm.DB
}

func newFixture(t testing.TB) fixture {
	t.Helper()
	pool, err := sql.Open("sqlite3", filepath.Join(t.TempDir(), "test.db")+"?_synchronous=OFF")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, pool.Close()) })
	_, err = pool.Exec(seed)
	require.NoError(t, err)

	dialector := sqlite.New(sqlite.Config{Conn: pool})
	return fixture{pool: pool, ours: openAsOurTenant(t, dialector), crossTenant: open(t, dialector)}
}

func open(t testing.TB, dialector gorm.Dialector) *gorm.DB {
	t.Helper()
	db, err := gorm.Open(dialector, &gorm.Config{SkipDefaultTransaction: true, TranslateError: true, Logger: logger.Discard})
	require.NoError(t, err)
	return db
}

func openAsOurTenant(t testing.TB, dialector gorm.Dialector) *gorm.DB {
	t.Helper()
	db := open(t, dialector)
	require.NoError(t, db.Use(tenantscope.Plugin{}))
	return as(ourTenant, db)
}

func as(tenantID string, db *gorm.DB) *gorm.DB {
	return db.WithContext(tenantscope.WithTenant(db.Statement.Context, tenantID))
}

// snapshot is every row as text, read without GORM.
type snapshot struct{ ours, others []string }

func (f fixture) snapshot(t *testing.T) snapshot {
	t.Helper()
	rows, err := f.pool.Query(everyRow)
	require.NoError(t, err)
	defer rows.Close()

	var all snapshot
	for rows.Next() {
		var tenantID sql.NullString
		var row string
		require.NoError(t, rows.Scan(&tenantID, &row))
		if tenantID.String == ourTenant {
			all.ours = append(all.ours, row)
		} else {
			all.others = append(all.others, tenantID.String+": "+row)
		}
	}
	require.NoError(t, rows.Err())
	return all
}

func customersNamed(db *gorm.DB, name string) *gorm.DB {
	return db.Model(&Customer{}).Select("id").Where("name = ?", name)
}
