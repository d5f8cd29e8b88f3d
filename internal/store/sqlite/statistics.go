package sqlite

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/internal/store/engine"
)

// SQLite plans from the table sqlite_stat1. Without it, it takes tenant_id to narrow a table to ten rows, and
// measured figures are wrong as soon as a shop outgrows them. So the figures are fixed, and describe one large
// shop. See "Fixed results of ANALYZE" in https://sqlite.org/lang_analyze.html.
const (
	assumedRows = 1_000_000
	// assumedRowsInGroup share a value of one of the groupColumns, or are in a partial index.
	assumedRowsInGroup = 100_000
	// assumedRowsPerKey share a value of any other column.
	assumedRowsPerKey = 4
)

// groupColumns have few values in a shop, so any other indexed column is a better way to a row.
var groupColumns = []string{"status", "type", "action", "unit", "project_id", "actor_id", "endpoint_id"}

const selectTenantIndexes = `
	SELECT t.name, i.name, i."unique", i.partial, (SELECT group_concat(COALESCE(name, ''), ',' ORDER BY seqno) FROM pragma_index_info(i.name))
	FROM sqlite_schema t, pragma_index_list(t.name) i
	WHERE t.type = 'table' AND EXISTS (SELECT 1 FROM pragma_table_info(t.name) WHERE name = 'tenant_id')`

type tableIndex struct{ table, name string }

// pinStatistics writes only if the figures differ, so that opening a database seldom needs the write lock.
func pinStatistics(ctx context.Context, writer *sql.DB) error {
	wanted, err := assumedStatistics(ctx, writer)
	if err != nil {
		return err
	}
	// Reading fails if there is no such table yet. Any other failure shows again below.
	if stored, err := storedStatistics(ctx, writer); err == nil && maps.Equal(stored, wanted) {
		return nil
	}
	tx, err := writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	// Analysing the schema table measures nothing. It makes sqlite_stat1, and loads it into this connection.
	const load = "ANALYZE sqlite_schema"
	if _, err := tx.ExecContext(ctx, load+"; DELETE FROM sqlite_stat1"); err != nil {
		return err
	}
	for index, figures := range wanted {
		if _, err := tx.ExecContext(ctx, "INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", index.table, index.name, figures); err != nil {
			return err
		}
	}
	if _, err := tx.ExecContext(ctx, load); err != nil {
		return err
	}
	return tx.Commit()
}

func storedStatistics(ctx context.Context, db *sql.DB) (map[tableIndex]string, error) {
	stored := map[tableIndex]string{}
	return stored, engine.EachRow(ctx, db, "SELECT tbl, COALESCE(idx, ''), stat FROM sqlite_stat1", func(rows *sql.Rows) error {
		var index tableIndex
		var figures string
		err := rows.Scan(&index.table, &index.name, &figures)
		stored[index] = figures
		return err
	})
}

func assumedStatistics(ctx context.Context, db *sql.DB) (map[tableIndex]string, error) {
	assumed := map[tableIndex]string{}
	return assumed, engine.EachRow(ctx, db, selectTenantIndexes, func(rows *sql.Rows) error {
		var index tableIndex
		var unique, partial bool
		var columns string
		err := rows.Scan(&index.table, &index.name, &unique, &partial, &columns)
		assumed[index] = assumedFigures(strings.Split(columns, ","), unique, partial)
		return err
	})
}

// assumedFigures gives the rows in an index, then the rows that share its first column, its first two, and so on.
func assumedFigures(columns []string, unique, partial bool) string {
	rows := assumedRows
	if partial {
		rows = assumedRowsInGroup
	}
	figures := strconv.Itoa(rows)
	for i, column := range columns {
		switch {
		case unique && i == len(columns)-1:
			rows = 1
		case slices.Contains(groupColumns, column):
			rows = max(1, rows/(assumedRows/assumedRowsInGroup))
		case column != "tenant_id":
			rows = max(1, min(rows/2, assumedRowsPerKey))
		}
		figures += " " + strconv.Itoa(rows)
	}
	// These figures suggest a single tenant, which would make stepping through all tenants look free.
	return figures + " noskipscan"
}
