package store

import (
	"context"
	"database/sql/driver"
	"math"
	"reflect"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/models"
)

// These read rows by the value of one column: the tenant's rows, if the model has a TenantID.

// By returns the row whose unique column holds the value, or nil.
func By[T any](ctx context.Context, column, value string) (*T, error) {
	return First(Fetch[T](ctx, column, []string{value}, nil))()
}

// ByID returns the row with that id, or nil.
func ByID[T any](ctx context.Context, id string) (*T, error) { return By[T](ctx, "id", id) }

// Require is ByID for a mutation's argument: a missing row is NOT_FOUND at that field.
// The row comes with the relations that are named.
func Require[T any](ctx context.Context, field, noun, id string, relations ...string) (*T, error) {
	return RequireLater[T](ctx, field, noun, id, relations...)()
}

// RequireLater queues Require.
func RequireLater[T any](ctx context.Context, field, noun, id string, relations ...string) Later[*T] {
	found := First(Fetch[T](ctx, "id", []string{id}, With(relations...)))
	return func() (*T, error) {
		row, err := found()
		if err == nil && row == nil {
			return nil, models.NotFound(field, noun)
		}
		return row, err
	}
}

// Fetch queues a read of the rows whose column holds one of the values, with the relations that are
// asked for, if any. With no values it runs nothing.
func Fetch[T any, K Key](ctx context.Context, column string, values []K, asked Selection) Later[[]*T] {
	if len(values) == 0 {
		return Ready[[]*T](nil, nil)
	}
	wait := fetch(ctx, tableFor[T](), newKeys(ctx, column, values), asked)
	return func() ([]*T, error) {
		rows, err := wait()
		if err == nil {
			err = attach(ctx, rows, asked)
		}
		return typed[T](rows), err
	}
}

// keys picks the rows whose column holds a value, or one of a list.
type keys struct {
	column   string
	argument driver.Value
	// comparison completes the condition on the column.
	comparison string
}

func newKeys[K Key](ctx context.Context, column string, values []K) keys {
	values = distinct(values)
	if len(values) == 1 {
		return keys{column, values[0], " = ?"}
	}
	dialect := handleFrom(ctx).store.engine
	return keys{column, dialect.List(values), dialect.InList()}
}

// fetch queues a read, together with those of its relations that can be read without waiting for it.
func fetch(ctx context.Context, t *table, by keys, asked Selection) Later[[]reflect.Value] {
	own := selectKeyed(ctx, t, by, nil, t.viewFor(ctx, asked, by.column))
	related := map[*link]Later[[]reflect.Value]{}
	for relation, inner := range askedLinks(t.model, asked) {
		if relation.to == "" {
			continue
		}
		child := tableOf(relation.child)
		if to := child.columnOf(relation.to); t.columnOf(relation.from) == by.column {
			related[relation] = fetch(ctx, child, keys{to, by.argument, by.comparison}, inner)
		} else {
			related[relation] = selectKeyed(ctx, t, by, relation, child.viewFor(ctx, inner, to))
		}
	}
	return func() ([]reflect.Value, error) {
		rows, err := own()
		for relation, wait := range related {
			children, err := wait()
			if err != nil {
				return nil, err
			}
			relation.fill(ctx, rows, children)
		}
		return rows, err
	}
}

// selectKeyed reads the table's rows with those keys or, through a relation, the rows that they refer to.
// read has the columns to read of them.
func selectKeyed(ctx context.Context, t *table, by keys, via *link, read *table) Later[[]reflect.Value] {
	key := shapeKey{table: read, kind: by.comparison, column: by.column, via: via}
	wait := shaped(ctx, key, []driver.Value{by.argument}, func(builder func(*table) *gorm.DB) *gorm.Statement {
		query := builder(t).Where(by.column+by.comparison, slot(0))
		if via != nil {
			among := handleFrom(ctx).store.engine.InSubquery()
			query = builder(read).Where(tableOf(via.child).columnOf(via.to)+among, query.Select(t.columnOf(via.from)))
		}
		return finishSelect(selectRows(query, read)).Statement
	}).load(read, math.MaxInt)
	return func() ([]reflect.Value, error) {
		result, err := wait()
		return result.rows, err
	}
}
