package test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// These read and write archives from docs/archives.md, with none of the program's code.

func exportTenant(t *testing.T, from *apitest.Installation, slug string, flags ...string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), slug+".niaga")
	_, err := from.Run("", append([]string{"tenant", "export", "--slug", slug, path}, flags...)...)
	require.NoError(t, err)
	return path
}

func importTenant(to *apitest.Installation, options []app.Option, args ...string) error {
	_, err := to.RunWith(options, "", append([]string{"tenant", "import"}, args...)...)
	return err
}

func readFile(t *testing.T, path string) []byte {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

func fileWith(t *testing.T, content []byte) (path string) {
	path = filepath.Join(t.TempDir(), "made.niaga")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func gzipped(t *testing.T, text string) (path string) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, text)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return fileWith(t, packed.Bytes())
}

func checksumLine(text string) string {
	return fmt.Sprintf("{\"sha256\":\"%x\"}\n", sha256.Sum256([]byte(text)))
}

func archiveOf(t *testing.T, text string) (path string) { return gzipped(t, text+checksumLine(text)) }

// archiveText returns all but the last line, once that has been checked.
func archiveText(t *testing.T, path string) string {
	reader, err := gzip.NewReader(bytes.NewReader(readFile(t, path)))
	require.NoError(t, err)
	content, err := io.ReadAll(reader)
	require.NoError(t, err)
	text := string(content[:bytes.LastIndex(content, []byte("\n{"))+1])
	require.Equal(t, checksumLine(text), string(content[len(text):]))
	return text
}

// archivedRows has each table's lines.
func archivedRows(t *testing.T, path string) map[string][]string {
	rows, table := map[string][]string{}, ""
	for line := range strings.Lines(archiveText(t, path)) {
		if line[0] == '{' {
			table = gjson.Get(line, "table").Str
		} else {
			rows[table] = append(rows[table], line)
		}
	}
	return rows
}

func jsonLine(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text) + "\n"
}

func eachStoredRow(t *testing.T, db *sql.DB, statement string, visit func(columns []string, values []any), args ...any) {
	rows, err := db.Query(statement, args...)
	require.NoError(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	require.NoError(t, err)
	for rows.Next() {
		values, targets := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			targets[i] = &values[i]
		}
		require.NoError(t, rows.Scan(targets...))
		visit(columns, values)
	}
	require.NoError(t, rows.Err())
}

// storedRows has every row of every table, as its table's name and its values, in order.
func storedRows(t *testing.T, installation *apitest.Installation) (all []string) {
	db, tables := installation.SQL(), `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_stat*'`
	if store.IsPostgres(installation.Database) {
		tables = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	}
	for _, table := range column(t, db, tables) {
		eachStoredRow(t, db, "SELECT * FROM "+table, func(_ []string, values []any) { all = append(all, table+" "+jsonLine(t, values)) })
	}
	slices.Sort(all)
	return all
}
