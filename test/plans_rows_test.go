package test

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// With no statistics, PostgreSQL prefers a shop's rows to a list of keys until a table has several thousand rows.
const rowsInAGrownTable = 10_000

// multiplyRows fills every growing table with copies of its rows, which differ in their keys and times.
func multiplyRows(t *testing.T, db *sql.DB, indexes map[string]index) {
	indexed := map[string][]string{}
	for _, index := range indexes {
		indexed[index.table] = append(indexed[index.table], index.columns...)
	}
	for table, keys := range indexed {
		if slices.Contains(smallTables, table) {
			continue
		}
		rows, err := db.Query("SELECT * FROM " + table + " LIMIT 0")
		require.NoError(t, err)
		columns, err := rows.ColumnTypes()
		require.NoError(t, cmp.Or(err, rows.Err(), rows.Close())) //nolint:sqlclosecheck // the connection is needed again in this loop
		values := make([]string, len(columns))
		for i, column := range columns {
			switch values[i] = column.Name(); {
			case !slices.Contains(keys, column.Name()) || !isKey(column.Name()) || column.Name() == "digest":
			case column.DatabaseTypeName() == "TEXT":
				values[i] += " || '-' || CAST(n AS TEXT)"
			default:
				values[i] += " + n * 10007"
			}
		}
		_, err = db.Exec(fmt.Sprintf(`INSERT INTO %[1]s WITH RECURSIVE copies(n) AS (
				SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n * (SELECT COUNT(*) + 1 FROM %[1]s) < %[2]d)
			SELECT %[3]s FROM copies, %[1]s`, table, rowsInAGrownTable, strings.Join(values, ", ")))
		require.NoError(t, err, table)
	}
}
