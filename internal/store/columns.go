package store

import (
	"context"
	"database/sql"
	"slices"
)

// Columns reads one of the busiest tables without GORM, whose reflection takes longer than the database does.
type Columns[T any] struct {
	Table, Names string
	// Fields returns a pointer for each of the names.
	Fields func(*T) []any
}

// In returns the tenant's rows whose column holds one of the values, by that column and then by id.
func (c Columns[T]) In(ctx context.Context, column string, values ...string) (all []*T, err error) {
	for chunk := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(values))), maxInList) {
		condition, args := handleFrom(ctx).store.engine.anyOf(chunk)
		statement := SQL{"SELECT " + c.Names + " FROM " + c.Table + " WHERE tenant_id = $1 AND " + column + condition + " ORDER BY " + column + ", id"}
		err := statement.Each(ctx, func(rows *sql.Rows) error {
			all = append(all, new(T))
			if err := rows.Scan(c.Fields(all[len(all)-1])...); err != nil {
				return err
			}
			_, err := spend(ctx, all[len(all)-1])
			return err
		}, args...)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// One returns the tenant's row whose unique column holds the value, or nil.
func (c Columns[T]) One(ctx context.Context, column, value string) (*T, error) {
	rows, err := c.In(ctx, column, value)
	if len(rows) == 0 {
		return nil, err
	}
	return rows[0], err
}

// ByIDs is a loader for Attach.
func (c Columns[T]) ByIDs(ctx context.Context) func([]string) ([]*T, error) {
	return func(ids []string) ([]*T, error) { return c.In(ctx, "id", ids...) }
}
