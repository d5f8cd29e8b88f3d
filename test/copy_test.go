package test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func sqliteInstallation(t *testing.T) *apitest.Installation {
	return apitest.At(t, filepath.Join(t.TempDir(), "niaga.db")).WithTenants()
}

func copyInstallation(from, to *apitest.Installation) (progress string, err error) {
	_, progress, err = apitest.Command("", []string{"copy", "--from", from.Database, "--to", to.Database, "--master-key", from.MasterKey})
	return progress, err
}

func TestCopyMovesAnInstallationWhole(t *testing.T) {
	t.Parallel()
	cluster := apitest.NeedPostgres(t)
	before := sqliteInstallation(t).Serve()
	furnish(before.A)
	furnish(before.B)
	person := before.LogIn(before.A.OwnerEmail)
	request := before.A.Request(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1)))
	answer, history := request.Send(), everything(before.A)
	before.Stop()

	// A table that no code knows of, and that sorts before its parent.
	moved := before.MovedTo(cluster.Database(t))
	_, err := moved.Run("", "migrate")
	require.NoError(t, err)
	const later = `CREATE TABLE a_later_table (owner TEXT REFERENCES users, flag BOOLEAN);`
	_, err = before.SQL().Exec(later + `INSERT INTO a_later_table SELECT id, TRUE FROM users`)
	require.NoError(t, err)
	_, err = copyInstallation(before.Installation, moved)
	require.ErrorContains(t, err, "no place for the tables [a_later_table]")
	_, err = moved.SQL().Exec(later)
	require.NoError(t, err)

	progress, err := copyInstallation(before.Installation, moved)
	require.NoError(t, err)
	assert.Contains(t, progress, "a_later_table: 4 rows")

	after := moved.Serve()
	assert.Equal(t, history, everything(after.A))
	request.Server = after
	assert.Equal(t, answer.Body, request.Send().Body)
	assert.Equal(t, answer.Data("orderCreate.number").Int()+1,
		person.At(after).Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))).Data("orderCreate.number").Int())
	requireWholeChain(t, after.A)
	assert.Empty(t, column(t, moved.SQL(), tenantTables+` AND NOT c.relforcerowsecurity`))

	_, err = copyInstallation(before.Installation, moved)
	assert.ErrorContains(t, err, "not empty")
	_, err = copyInstallation(before.MovedTo(filepath.Join(t.TempDir(), "typo.db")), moved)
	assert.ErrorContains(t, err, "no such file")
}

func TestACopyThatDiffersIsUndone(t *testing.T) {
	t.Parallel()
	source := sqliteInstallation(t)
	moved := source.MovedTo(apitest.NeedPostgres(t).Database(t))
	_, err := moved.Run("", "migrate")
	require.NoError(t, err)
	_, err = moved.SQL().Exec(`
		CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
		CREATE TRIGGER lose BEFORE INSERT ON memberships FOR EACH ROW EXECUTE FUNCTION lose()`)
	require.NoError(t, err)

	_, err = copyInstallation(source, moved)
	assert.ErrorContains(t, err, "rows in memberships: 2 in the source and 0 in the copy")
	assert.Empty(t, column(t, moved.SQL(), `SELECT id FROM tenants`))
}

func TestBothDatabasesHaveTheSameColumns(t *testing.T) {
	t.Parallel()
	apitest.NeedPostgres(t)
	onSQLite := column(t, sqliteInstallation(t).SQL(), `
		SELECT s.name || '.' || c.name || CASE WHEN c."notnull" OR c.pk > 0 THEN '!' ELSE '' END FROM sqlite_schema s, pragma_table_info(s.name) c
		WHERE s.type = 'table' AND s.name NOT GLOB 'sqlite_*' AND s.name NOT GLOB 'goose_*'`)
	onPostgres := column(t, apitest.Install(t).SQL(), `
		SELECT table_name || '.' || column_name || CASE WHEN is_nullable = 'NO' THEN '!' ELSE '' END FROM information_schema.columns
		WHERE table_schema = 'public' AND table_name !~ '^goose_'`)
	assert.True(t, slices.Contains(onSQLite, "orders.total!"))
	assert.ElementsMatch(t, onSQLite, onPostgres)
}
