package test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// archiveOfFixture writes a released database's first tenant as that release would have, without migrating it.
func archiveOfFixture(t *testing.T, folder string) (stored fixture, path string) {
	require.NoError(t, json.Unmarshal(readFile(t, folder+"/sqlite.json"), &stored))
	reader, err := gzip.NewReader(bytes.NewReader(readFile(t, folder+"/sqlite.db.gz")))
	require.NoError(t, err)
	content, err := io.ReadAll(reader)
	require.NoError(t, err)
	key, err := seal.ParseKey(stored.MasterKey)
	require.NoError(t, err)
	db, tenant := apitest.At(t, fileWith(t, content)).SQL(), stored.Tenants[0].ID

	schema := json.Number(column(t, db, `SELECT MAX(version_id) FROM goose_db_version`)[0])
	text := jsonLine(t, vars{"format": "niaga-tenant-archive", "version": 1, "schema": schema, "tenantId": tenant})
	conditions := map[string]string{"tenants": "id = $1", "users": "id IN (SELECT user_id FROM memberships WHERE tenant_id = $1)"}
	// Each migration makes a table after those that it refers to.
	owned := column(t, db, `SELECT s.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table' AND c.name = 'tenant_id' ORDER BY s.rowid`)
	for _, table := range append([]string{"tenants", "users"}, owned...) {
		var names []string
		var columns []vars
		eachStoredRow(t, db, `SELECT name, replace(lower(type), 'blob', 'bytes') FROM pragma_table_info($1) ORDER BY name`, func(_ []string, described []any) {
			names, columns = append(names, described[0].(string)), append(columns, vars{"name": described[0], "type": described[1]})
		}, table)
		text += jsonLine(t, vars{"table": table, "columns": columns})
		condition, special := conditions[table]
		if !special {
			condition = "tenant_id = $1"
		}
		eachStoredRow(t, db, "SELECT "+strings.Join(names, ", ")+" FROM "+table+" WHERE "+condition, func(_ []string, values []any) {
			for i, name := range names {
				if sealed, _ := values[i].([]byte); strings.HasPrefix(name, "sealed_") && len(sealed) > 0 {
					values[i], err = key.Open(values[slices.Index(names, "id")].(string), sealed)
					require.NoError(t, err)
				}
			}
			text += jsonLine(t, values)
		}, tenant)
	}
	return stored, archiveOf(t, text)
}

func TestAnArchiveOfEveryReleasedFormatOpensWhole(t *testing.T) {
	t.Parallel()
	folders, err := filepath.Glob("testdata/format-*")
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		stored, archive := archiveOfFixture(t, folder)
		to := apitest.Empty(t)
		to.Clock.Set(stored.MadeAt)
		require.NoError(t, importTenant(to, nil, archive))
		assert.Empty(t, column(t, to.SQL(), `SELECT tenant_id FROM pending_upgrades`))
		stored.serveAndCompare(t, to, folder)
		requireCheckPasses(t, to)
	}
}

// In a thread of replies, a row may refer to one with a later key.
const replyTable = `CREATE TABLE ext_memo_replies (
	tenant_id TEXT NOT NULL REFERENCES tenants ON DELETE RESTRICT, id TEXT NOT NULL, "order" BIGINT, parent_id TEXT, sealed_with BYTEA,
	PRIMARY KEY (tenant_id, id), FOREIGN KEY (tenant_id, parent_id) REFERENCES ext_memo_replies (tenant_id, id))`

func memosAfter(steps ...string) []app.Option {
	return memos(extension.Extension{Migrations: steps}).Options
}

func addReplies(t *testing.T, installation *apitest.Installation) {
	_, err := installation.RunWith(memosAfter(replyTable), "", "migrate")
	require.NoError(t, err)
	_, err = installation.SQL().Exec(`INSERT INTO ext_memo_replies
		WITH RECURSIVE s(n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM s WHERE n < 350)
		SELECT id, 'r' || n, 9007199254740993, 'r350', $1 FROM s, tenants WHERE slug = 'shop-a'`, []byte("wax"))
	require.NoError(t, err)
	_, err = installation.SQL().Exec(`UPDATE ext_memo_replies SET sealed_with = substr(sealed_with, 1, 0) WHERE id = 'r100'`)
	require.NoError(t, err)
}

func TestAnExtensionsRowsGoOnlyWhereItsMigrationsHaveRun(t *testing.T) {
	t.Parallel()
	from, to := apitest.Install(t), apitest.Empty(t)
	addReplies(t, from)
	archive := exportTenant(t, from, "shop-a")
	assert.NotContains(t, archiveText(t, archive), "CREATE")

	assert.ErrorContains(t, importTenant(to, nil, archive), `"memo", which this installation does not have`)
	assert.ErrorContains(t, importTenant(to, nil, archive, "--without-extension=memos"), `no extension "memos"`)
	require.NoError(t, importTenant(to, nil, exportTenant(t, from, "shop-b")), "it has no rows of the extension")
	assert.ErrorContains(t, importTenant(to, memosAfter(), archive), "2 migrations there and 1 here")

	later := memosAfter(replyTable, `ALTER TABLE ext_memo_replies ADD COLUMN mood TEXT; UPDATE ext_memo_replies SET mood = 'calm'`)
	require.NoError(t, importTenant(to, later, archive))
	assert.Equal(t, []string{"250"}, column(t, to.SQL(),
		`SELECT COUNT(*) FROM ext_memo_replies WHERE mood = 'calm' AND "order" = 9007199254740993 AND sealed_with = $1`, []byte("wax")))
	assert.Equal(t, []string{"r100"}, column(t, to.SQL(), `SELECT id FROM ext_memo_replies WHERE length(sealed_with) = 0`), "empty is not NULL")

	other := emptySQLite(t)
	assert.ErrorContains(t, importTenant(other, memosAfter(`SELECT 1`), archive), "whose migrations differ")
	require.NoError(t, importTenant(other, nil, archive, "--without-extension=memo"))
	requireCheckPasses(t, other)
}
