package store

import (
	"context"
	"database/sql"
	"reflect"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/budget"
)

// spend charges the operation for a row that it has loaded, and returns the row's size in bytes.
func spend[T any](ctx context.Context, row *T) (int, error) {
	size := 0
	for _, field := range reflect.ValueOf(row).Elem().Fields() {
		if field = reflect.Indirect(field); field.Kind() == reflect.String {
			size += field.Len()
		}
		size += 8
	}
	return size, budget.From(ctx).Spend(budget.RowBytes, size)
}

// UpTo reads the query's rows until they come to so many bytes. cut reports whether any were left.
func UpTo[T any](query *gorm.DB, maxBytes int) (found []*T, cut bool, _ error) {
	query = query.Model(new(T))
	return readUpTo(query, maxBytes, func(rows *sql.Rows, row *T) error { return query.ScanRows(rows, row) })
}

func readUpTo[T any](query *gorm.DB, maxBytes int, scan func(*sql.Rows, *T) error) (found []*T, cut bool, _ error) {
	rows, err := query.Rows()
	if err != nil {
		return nil, false, err
	}
	defer rows.Close()
	for rows.Next() {
		if maxBytes <= 0 {
			return found, true, nil
		}
		row := new(T)
		if err := scan(rows, row); err != nil {
			return nil, false, err
		}
		size, err := spend(query.Statement.Context, row)
		if err != nil {
			return nil, false, err
		}
		found, maxBytes = append(found, row), maxBytes-size
	}
	return found, false, rows.Err()
}
