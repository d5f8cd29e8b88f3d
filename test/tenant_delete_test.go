package test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/testing/pgtemp"
	"github.com/niaga-api/niaga/models"
)

func suspend(shop *apitest.Shop) {
	call(shop.Server.Operator(), "tenantSuspend", vars{"id": shop.ID}, "id").OK()
}

func deleteTenant(installation *apitest.Installation, typed string, flags ...string) error {
	_, err := installation.Run(typed, append([]string{"tenant", "delete", "--slug=shop-a"}, flags...)...)
	return err
}

func TestDeletingATenantLeavesNoRowOfItAndEveryRowOfOthers(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	addReplies(t, server.Installation)
	furnish(server.A)
	furnish(server.B)
	server.A.Admit(server.B.OwnerEmail, models.RoleAdmin)
	const staff = "staff@shop-a.example.com"
	traces := []string{server.A.ID, staff, memberID(server.A, staff), memberID(server.A, server.A.OwnerEmail)}
	assert.ErrorContains(t, deleteTenant(server.Installation, "", "--yes"), "shop-a is not suspended")
	suspend(server.A)
	server.Stop()
	db := server.SQL()
	_, err := db.Exec(`INSERT INTO reset_requests (id, email, failures, created_at) VALUES ('rst_1', $1, 0, 0)`, staff)
	require.NoError(t, err)

	before := storedRows(t, server.Installation)
	assert.ErrorContains(t, deleteTenant(server.Installation, ""), "nothing was deleted")
	assert.ErrorContains(t, deleteTenant(server.Installation, "shop-b\n"), "nothing was deleted")
	// A row that refers to an account fails the last step, after all else has gone.
	_, err = db.Exec(`CREATE TABLE in_the_way (user_id TEXT REFERENCES users); INSERT INTO in_the_way SELECT id FROM users`)
	require.NoError(t, err)
	assert.Regexp(t, "(?i)foreign key", deleteTenant(server.Installation, "shop-a\n"))
	_, err = db.Exec(`DROP TABLE in_the_way`)
	require.NoError(t, err)
	require.Equal(t, before, storedRows(t, server.Installation))

	const guards = `SELECT sql FROM sqlite_schema WHERE type = 'trigger'`
	var triggers []string
	if !apitest.OnPostgres() {
		triggers = column(t, db, guards)
	}
	require.NoError(t, deleteTenant(server.Installation, "shop-a\r\n"))
	ofOthers := slices.DeleteFunc(before, func(row string) bool {
		return slices.ContainsFunc(traces, func(trace string) bool { return strings.Contains(row, trace) })
	})
	assert.Equal(t, ofOthers, storedRows(t, server.Installation))
	if !apitest.OnPostgres() {
		assert.Equal(t, triggers, column(t, db, guards))
	}
	_, err = db.Exec(`DELETE FROM audit_entries`)
	assert.ErrorContains(t, err, "append-only")
	requireCheckPasses(t, server.Installation)
}

func TestARunningServerForgetsADeletedTenantAndTakesItBack(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 100, 10)
	link := linkOf(server.A, server.A.Order(apitest.Line("TEA", 1)))
	session, history := server.LogIn(server.A.OwnerEmail), everything(server.A)
	archive := exportTenant(t, server.Installation, "shop-a")
	suspend(server.A)
	// The other tests have the ordinary role. Row-level security does not confine this one.
	unconfined := server.MovedTo(strings.Replace(server.Database, pgtemp.Role+"@", pgtemp.Superuser+"@", 1))
	require.NoError(t, deleteTenant(unconfined, "", "--yes"))

	assert.Contains(t, server.A.Do(ownSlug).Body, "the key is unknown")
	session.Do(ownSlug).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	assert.Zero(t, numberBehind(server.A, link))
	server.B.Product("TEA", 100, 10)

	require.NoError(t, importTenant(unconfined, nil, archive))
	assert.Equal(t, history, everything(server.A))
	assert.EqualValues(t, 1, numberBehind(server.A, link))
	server.LogIn(server.A.OwnerEmail).Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))).OK()
	requireCheckPasses(t, server.Installation)
}

// A new table without a tenant_id needs a decision: whether it moves with a tenant, and whether it goes with one.
func TestEachTableThatNoTenantOwnsIsAccountedFor(t *testing.T) {
	t.Parallel()
	apitest.NeedSQLite(t)
	docs := string(readFile(t, "../docs/archives.md"))
	for _, table := range column(t, apitest.Install(t).SQL(), `SELECT name FROM sqlite_schema s WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
		AND NOT EXISTS (SELECT 1 FROM pragma_table_info(s.name) WHERE name = 'tenant_id')`) {
		assert.True(t, strings.Contains(docs, "`"+table+"`"), "docs/archives.md does not say what becomes of %s", table)
	}
}

func TestOnPostgresHistoryGoesOnlyWithItsWholeTenant(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	installation := apitest.Install(t)
	db := installation.SQL()
	as := func(tenant string) string {
		return `SELECT set_config('niaga.tenant', ` + tenant + `, true), set_config('niaga.deleting', ` + tenant + `, true); SET CONSTRAINTS ALL DEFERRED; `
	}
	asA := as(`(SELECT id FROM tenants WHERE slug = 'shop-a')`)
	withoutItsRow := asA + `DELETE FROM tenants WHERE slug = 'shop-a'; `
	before := storedRows(t, installation)
	for statements, cause := range map[string]string{
		asA + `DELETE FROM audit_entries`:                      "append-only",
		as(`'*'`) + `DELETE FROM audit_entries`:                "append-only",
		as(`'ten_nobody'`) + `TRUNCATE snapshots`:              "append-only",
		withoutItsRow + `UPDATE stock_movements SET delta = 1`: "append-only",
		withoutItsRow + `DELETE FROM audit_entries`:            "foreign key",
	} {
		_, err := db.Exec(statements)
		assert.ErrorContains(t, err, cause, statements)
	}
	_, err := db.Exec(as(`'ten_nobody'`) + `DELETE FROM audit_entries`)
	require.NoError(t, err)
	assert.Equal(t, before, storedRows(t, installation))
}

func TestOnPostgresADeletionStopsNoOtherTenantAndLeavesNoIndex(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	server := apitest.Start(t)
	addReplies(t, server.Installation)
	server.B.Product("TEA", 100, 10)
	suspend(server.A)
	db := server.SQL()
	// Enough rows for the replies' foreign key to need an index, the leftover of a deletion that was killed,
	// and a trigger that holds the deletion at its last step.
	_, err := db.Exec(`INSERT INTO ext_memo_replies (tenant_id, id) SELECT id, 's' || n FROM generate_series(1, 3000) n, tenants WHERE slug = 'shop-a';
		CREATE INDEX deleting_` + server.A.ID + `_0 ON orders (tenant_id, total);
		CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0 AS 'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NULL; END';
		CREATE TRIGGER hold BEFORE DELETE ON users FOR EACH STATEMENT EXECUTE FUNCTION hold()`)
	require.NoError(t, err)
	holder, err := db.Conn(t.Context())
	require.NoError(t, err)
	defer holder.Close()
	_, err = holder.ExecContext(t.Context(), `SELECT pg_advisory_lock(7)`)
	require.NoError(t, err)

	deleted := make(chan error, 1)
	go func() { deleted <- deleteTenant(server.Installation, "", "--yes") }()
	apitest.Eventually(t, "the deletion is at its last step", func() bool {
		return len(deleted) > 0 || len(column(t, db, `SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = 7 AND NOT granted`)) > 0
	})
	const spareIndexes = `SELECT tablename FROM pg_indexes WHERE starts_with(indexname, 'deleting_')`
	assert.Equal(t, []string{"ext_memo_replies"}, column(t, db, spareIndexes))
	server.LogIn(server.B.OwnerEmail).Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))).OK()
	_, err = holder.ExecContext(t.Context(), `SELECT pg_advisory_unlock(7)`)
	require.NoError(t, err)
	require.NoError(t, <-deleted)
	assert.Empty(t, column(t, db, spareIndexes))
}
