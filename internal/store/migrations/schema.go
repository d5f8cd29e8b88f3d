package migrations

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/store/engine"
)

const (
	ownHistory        = "goose_db_version"
	extensionsHistory = "extension_migrations"
)

// Schema describes a database of any format.
func (c Catalog) Schema(ctx context.Context, db *sql.DB) (*engine.Schema, error) {
	schema := &engine.Schema{}
	formatErr := db.QueryRowContext(ctx, "SELECT MAX(version_id) FROM "+ownHistory).Scan(&schema.Format)
	columns, columnsErr := grouped(ctx, db, c.StoredColumns)
	keys, keysErr := grouped(ctx, db, c.Keys)
	parents, parentsErr := grouped(ctx, db, c.Parents)
	err := errors.Join(formatErr, columnsErr, keysErr, parentsErr)
	if err == nil && columns[extensionsHistory] != nil {
		schema.Extensions, err = history(ctx, db)
	}
	if err != nil {
		return nil, err
	}
	var tables []engine.Table
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		if name != ownHistory && name != extensionsHistory {
			tables = append(tables, describe(name, columns[name], keys[name], parents[name]))
		}
	}
	schema.Tables, err = parentsFirst(tables)
	return schema, err
}

func describe(name string, columns, keys, parents []string) engine.Table {
	table := engine.Table{Name: name, Parents: slices.Sorted(slices.Values(parents))}
	for _, column := range slices.Sorted(slices.Values(columns)) {
		columnName, sqlType, _ := strings.Cut(column, " ")
		// An extension has no way to the master key, whatever it calls a column.
		sealed := strings.HasPrefix(columnName, "sealed_") && table.Extension() == ""
		table.Columns = append(table.Columns, engine.Column{Name: columnName, Type: sqlType, Sealed: sealed})
	}
	for _, key := range slices.Sorted(slices.Values(keys)) {
		list, primary := strings.CutPrefix(key, "primary:")
		names := strings.Split(strings.ReplaceAll(list, `"`, ""), ",")
		if primary {
			table.Key = names
		}
		table.Unique = append(table.Unique, names)
	}
	return table
}

func parentsFirst(waiting []engine.Table) (ordered []engine.Table, _ error) {
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(child engine.Table) bool {
			return !slices.ContainsFunc(waiting, func(other engine.Table) bool {
				return other.Name != child.Name && slices.Contains(child.Parents, other.Name)
			})
		})
		if next < 0 {
			return nil, errors.New("the database's foreign keys form a cycle")
		}
		ordered = append(ordered, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return ordered, nil
}
