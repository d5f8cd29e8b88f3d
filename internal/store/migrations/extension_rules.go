package migrations

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// check refuses a migration that has touched another's table, or left one of its own in which tenants could meet.
func (c Catalog) check(ctx context.Context, tx *sql.Tx, prefix string, before map[string][]string) error {
	after, partsErr := grouped(ctx, tx, c.Parts)
	keys, keysErr := grouped(ctx, tx, c.Keys)
	parents, parentsErr := grouped(ctx, tx, c.Parents)
	columns, columnsErr := grouped(ctx, tx, c.Columns)
	if err := errors.Join(partsErr, keysErr, parentsErr, columnsErr); err != nil {
		return err
	}
	for _, table := range slices.Concat(slices.Sorted(maps.Keys(after)), slices.Sorted(maps.Keys(before))) {
		var err error
		switch {
		case strings.HasPrefix(table, prefix):
			if after[table] != nil {
				err = checkOwn(prefix, columns[table], keys[table], parents[table])
			}
		case before[table] == nil:
			err = fmt.Errorf("must have a name that begins with %s", prefix)
		case !slices.Equal(before[table], after[table]):
			err = errors.New("is not the extension's own, and must stay as it is")
		}
		if err != nil {
			return fmt.Errorf("the table %s %w", table, err)
		}
	}
	return nil
}

func checkOwn(prefix string, columns, keys, parents []string) error {
	if !slices.Contains(keys, "primary:tenant_id,id") {
		return errors.New("needs the columns tenant_id TEXT NOT NULL and id TEXT NOT NULL, and PRIMARY KEY (tenant_id, id)")
	}
	for _, column := range columns {
		if _, sqlType, _ := strings.Cut(column, " "); !slices.Contains([]string{"TEXT", "BIGINT", "BOOLEAN", "BYTEA"}, sqlType) {
			return fmt.Errorf("has the column %s: use TEXT, BIGINT, BOOLEAN or BYTEA, which mean the same on both databases", column)
		}
	}
	for _, key := range keys {
		if !slices.Contains(strings.Split(strings.TrimPrefix(key, "primary:"), ","), "tenant_id") {
			return fmt.Errorf("has a unique key on (%s): add tenant_id to it, or one tenant's row would stop another's", key)
		}
	}
	for _, parent := range parents {
		if parent != "tenants" && !strings.HasPrefix(parent, prefix) {
			return fmt.Errorf("has a foreign key to %s: keep the id without one, so that Niaga still works when the extension is gone", parent)
		}
	}
	return nil
}
