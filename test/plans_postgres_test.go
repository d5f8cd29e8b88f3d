package test

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/testing/pgtemp"
)

type postgresPlanner struct {
	t            *testing.T
	installation *apitest.Installation
}

// A sequential scan names only its table, so each primary key is listed under that name too.
func (p postgresPlanner) indexes() map[string]index {
	return readIndexes(p.t, p.installation.SQL(), `
		SELECT name || '|' || indrelid::regclass || '|' ||
			(SELECT string_agg(pg_get_indexdef(indexrelid, n, true), ',' ORDER BY n) FROM generate_series(1, indnkeyatts) n) || '|' ||
			COALESCE(pg_get_expr(indpred, indrelid), '')
		FROM pg_index, unnest(ARRAY[indexrelid, CASE WHEN indisprimary THEN indrelid END]::regclass[]) name
		WHERE name IS NOT NULL AND indrelid::regclass::text IN (`+tenantTables+`)`)
}

// hiddenStatements are the checks of foreign keys, which are planned like any other statement.
func (p postgresPlanner) hiddenStatements() []string {
	return column(p.t, p.installation.SQL(), `
		SELECT DISTINCT format('SELECT 1 FROM ONLY %s x WHERE %s FOR KEY SHARE OF x', confrelid::regclass, (
			SELECT string_agg(format('%s = $%s', attname, array_position(confkey, attnum)), ' AND ')
			FROM pg_attribute WHERE attrelid = confrelid AND attnum = ANY(confkey)))
		FROM pg_constraint WHERE contype = 'f'`)
}

// superuser skips triggers and foreign keys, and may change the statistics.
func (p postgresPlanner) superuser() (db *sql.DB, exec func(statement string)) {
	url := strings.Replace(p.installation.Database, pgtemp.Role+"@", pgtemp.Superuser+"@", 1)
	db = p.installation.MovedTo(url + "&session_replication_role=replica").SQL()
	exec = func(statement string) {
		_, err := db.Exec(statement)
		require.NoError(p.t, err, statement)
	}
	for _, table := range column(p.t, db, tenantTables) {
		exec("ALTER TABLE " + table + " SET (autovacuum_enabled = false)")
	}
	return db, exec
}

const (
	ownRelations = `SELECT oid FROM pg_class WHERE relnamespace = 'public'::regnamespace`
	// forgetStatistics takes the number of rows to record: -1 for a table that was never analysed.
	forgetStatistics = `DELETE FROM pg_statistic WHERE starelid IN (` + ownRelations + `);
		UPDATE pg_class SET relpages = 0, relallvisible = 0, reltuples = %d WHERE oid IN (` + ownRelations + `)`
)

func (p postgresPlanner) underEachState(grow func(*sql.DB), read func(string, func(string) plan)) {
	db, exec := p.superuser()
	indexes, settings := p.indexes(), p.serverSettings()
	analyse := "ANALYZE " + strings.Join(column(p.t, db, tenantTables), ", ")
	readAs := func(state, tenantID string) {
		session := p.installation.SQL()
		session.SetMaxOpenConns(1)
		// The log has no arguments, so only a generic plan can be read. serverSettings checks that the server uses those.
		_, err := session.Exec(settings + "; SET plan_cache_mode = force_generic_plan; SET niaga.tenant = '" + tenantID + "'")
		require.NoError(p.t, err)
		read(state, func(statement string) plan { return p.explain(session, indexes, statement) })
	}
	tenantID := column(p.t, db, "SELECT id FROM tenants WHERE slug = 'shop-a'")[0]

	exec(analyse)
	grow(db)
	readAs("from tiny tables", tenantID)
	exec(fmt.Sprintf(forgetStatistics, 0))
	readAs("from empty tables", tenantID)
	exec(fmt.Sprintf(forgetStatistics, -1))
	readAs("missing", tenantID)
	exec(analyse)
	readAs("fresh", tenantID)
	readAs("older than the tenant", "ten_new")
}

// serverSettings returns statements that set what the store sets for the planner, in reads and writes alike.
func (p postgresPlanner) serverSettings() string {
	selectSettings := store.MustSQL(`SELECT COALESCE(string_agg(format('SET %I = %L', name, setting), '; ' ORDER BY name), '')
		FROM pg_settings WHERE source = 'session' AND category LIKE 'Query Tuning%' AND $1 <> ''`)
	database := openStore(p.t, p.installation, slog.DiscardHandler)
	tenants, err := database.Tenants(p.t.Context())
	require.NoError(p.t, err)
	var reading, writing string
	require.NoError(p.t, database.Read(p.t.Context(), tenants[0].ID, func(ctx context.Context) error { return selectSettings.Scan(ctx, []any{&reading}) }))
	require.NoError(p.t, database.Write(p.t.Context(), tenants[0].ID, func(ctx context.Context) error { return selectSettings.Scan(ctx, []any{&writing}) }))
	assert.Equal(p.t, reading, writing)
	assert.Contains(p.t, reading, "force_generic_plan")
	return reading
}

func (p postgresPlanner) explain(session *sql.DB, indexes map[string]index, statement string) (found plan) {
	_, err := session.Exec("DEALLOCATE ALL; PREPARE asked AS " + statement)
	require.NoError(p.t, err, statement)
	var text string
	explain := "EXPLAIN (FORMAT JSON) EXECUTE asked" + parenthesised(slices.Repeat([]string{"NULL"}, countPlaceholders(statement)))
	require.NoError(p.t, session.QueryRow(explain, pgx.QueryExecModeSimpleProtocol).Scan(&text), statement)
	found.addPostgresStep(gjson.Get(text, "0.Plan"), indexes, false)
	return found
}

func (p *plan) addPostgresStep(step gjson.Result, indexes map[string]index, repeated bool) {
	kind, condition := step.Get("Node Type").Str, step.Get("Index Cond").Str
	name := cmp.Or(step.Get("Index Name").Str, step.Get("Relation Name").Str)
	p.text += fmt.Sprintf("    %s %s %s\n", kind, name, condition)
	p.sorts = p.sorts || kind == "Sort"
	if kind == "Seq Scan" || step.Get("Index Name").Exists() {
		p.accesses = append(p.accesses, indexes[name].reach(condition, repeated))
	}
	for _, child := range step.Get("Plans").Array() {
		role := child.Get("Parent Relationship").Str
		// A hashed subquery is read once.
		perRow := role == "SubPlan" && !strings.Contains(step.Raw, "hashed "+child.Get("Subplan Name").Str)
		p.addPostgresStep(child, indexes, repeated || perRow || (role == "Inner" && kind == "Nested Loop"))
	}
}

func TestATableThatOutgrowsItsStatisticsIsAnalysed(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	server := apitest.Start(t)
	db, exec := postgresPlanner{t, server.Installation}.superuser()
	exec(`INSERT INTO customers (tenant_id, id, name, search_text, created_at)
		SELECT t.id, 'cus_' || n, 'Ayu', 'ayu', 0 FROM tenants t, generate_series(1, 1000) n`)
	apitest.Eventually(t, "the customers are counted", func() bool {
		return column(t, db, "SELECT reltuples::text FROM pg_class WHERE relname = 'customers'")[0] == "2000"
	})
}
