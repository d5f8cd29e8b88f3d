package tenantscope_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/niaga-api/niaga/internal/store/tenantscope"
)

// The pool only satisfies gorm.Open: a dry run sends nothing.
func TestPostgresSQL(t *testing.T) {
	dialector := postgres.New(postgres.Config{Conn: newFixture(t).pool})
	db := openAsOurTenant(t, dialector).Session(&gorm.Session{DryRun: true})

	for name, tc := range map[string]struct {
		result *gorm.DB
		sql    string
		vars   []any
	}{
		"query with a subquery": {
			db.Where("total > ?", 1).Or("customer_id IN (?)", customersNamed(db, "Ani")).Limit(5).Find(&[]Order{}),
			`SELECT * FROM "orders" WHERE (total > $1 OR customer_id IN ` +
				`(SELECT "id" FROM "customers" WHERE (name = $2) AND "customers"."tenant_id" = $3)) ` +
				`AND "orders"."tenant_id" = $4 LIMIT $5`,
			[]any{1, "Ani", ourTenant, ourTenant, 5},
		},
		"insert": {
			db.Create(&Counter{Value: 3}),
			`INSERT INTO "counters" ("tenant_id","value") VALUES ($1,$2)`,
			[]any{ourTenant, int64(3)},
		},
		"update never names tenant_id": {
			db.Updates(&Order{ID: "a1", TenantID: ourTenant, Total: 5}),
			`UPDATE "orders" SET "total"=$1 WHERE ("id" = $2) AND "orders"."tenant_id" = $3`,
			[]any{int64(5), "a1", ourTenant},
		},
		"delete": {
			db.Delete(&Order{ID: "a1"}),
			`DELETE FROM "orders" WHERE ("orders"."id" = $1) AND "orders"."tenant_id" = $2`,
			[]any{"a1", ourTenant},
		},
	} {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, tc.result.Error)
			assert.Equal(t, tc.sql, tc.result.Statement.SQL.String())
			assert.Equal(t, tc.vars, tc.result.Statement.Vars)
		})
	}
}

func TestTheScopeHoldsOnAWrappedTransaction(t *testing.T) {
	f := newFixture(t)
	before := f.snapshot(t)
	tx, err := f.pool.Begin()
	require.NoError(t, err)
	db := as(ourTenant, f.ours)
	db.Statement.ConnPool = struct{ gorm.ConnPool }{tx}

	assert.EqualValues(t, 2, db.Where("total > 0").Delete(&Order{}).RowsAffected)

	require.NoError(t, tx.Rollback())
	assert.Equal(t, before, f.snapshot(t))
}

func TestADBWithoutThePluginSeesEveryTenant(t *testing.T) {
	var count int64
	require.NoError(t, newFixture(t).crossTenant.Model(&Order{}).Count(&count).Error)
	assert.EqualValues(t, 4, count)
}

func TestInstallFailsRatherThanReplaceADriversBuilder(t *testing.T) {
	db := newFixture(t).crossTenant
	db.ClauseBuilders["WHERE"] = clause.Clause.Build
	assert.ErrorContains(t, db.Use(tenantscope.Plugin{}), "WHERE clause already has a builder")
}

// BenchmarkTake builds SQL without sending it, to show what the plugin adds.
func BenchmarkTake(b *testing.B) {
	f := newFixture(b)
	for name, db := range map[string]*gorm.DB{
		"plugin":  f.ours,
		"by hand": f.crossTenant.Where("tenant_id = ?", ourTenant),
	} {
		dryRun := db.Session(&gorm.Session{DryRun: true})
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := dryRun.Where("id = ?", "a1").Take(&Order{}).Error; err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
