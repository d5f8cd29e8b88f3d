package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"reflect"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/niaga-api/niaga/internal/store/tenantscope"
)

// These queue a change, and return no error: one that fails makes the whole Write fail.
// A row's values are taken at the call. A model with a TenantID belongs to the transaction's tenant.

// An insert has one of a few sizes, so that both databases can keep each prepared.
const (
	fewRows  = 8
	manyRows = 64
)

// Insert adds rows.
func Insert[T any](ctx context.Context, rows ...*T) {
	t := tableFor[T]()
	if t.stamp != nil {
		for _, row := range rows {
			t.restamp(ctx, reflect.ValueOf(row).Elem())
		}
	}
	insert(ctx, rows)
	if t.searchText != nil {
		for _, row := range rows {
			reindex(ctx, searched{}, t.searched(reflect.ValueOf(row).Elem()))
		}
	}
}

// InsertIfNew adds a row unless there is one with its key.
func InsertIfNew[T any](ctx context.Context, row *T) {
	insert(ctx, []*T{row}, clause.OnConflict{DoNothing: true})
}

func insert[T any](ctx context.Context, rows []*T, onConflict ...clause.Interface) {
	t := tableFor[T]()
	key := shapeKey{table: t, kind: "insert"}
	if onConflict != nil {
		key.kind = "insert if new"
	}
	for len(rows) > 0 {
		count := min(len(rows), fewRows)
		if len(rows) >= manyRows {
			count = manyRows
		}
		values := make([]driver.Value, 0, count*len(t.columns))
		for _, row := range rows[:count] {
			values = appendValues(values, t.columns, t.adopt(ctx, row))
		}
		key.number, rows = uint64(count), rows[count:]
		shaped(ctx, key, values, func(builder func(*table) *gorm.DB) *gorm.Statement {
			return fromClauses(builder(t), slices.Concat([]clause.Interface{clause.Insert{}, t.valuesClause(count)}, onConflict)...)
		}).run()
	}
}

func (t *table) valuesClause(count int) (values clause.Values) {
	for _, c := range t.columns {
		values.Columns = append(values.Columns, clause.Column{Name: c.name})
	}
	for row := range count {
		slots := make([]any, len(t.columns))
		for i, c := range t.columns {
			slots[i] = slot(row*len(t.columns) + i)
			if t.tenant != nil && c.name == t.tenant.name {
				slots[i] = tenantMark
			}
		}
		values.Values = append(values.Values, slots)
	}
	return values
}

// adopt gives a row the transaction's tenant, and fails the unit if the row has another.
func (t *table) adopt(ctx context.Context, pointer any) reflect.Value {
	row := reflect.ValueOf(pointer).Elem()
	if t.tenant != nil {
		h, field := handleFrom(ctx), row.FieldByIndex(t.tenant.index)
		if field.String() == "" {
			field.SetString(h.tenantID)
		}
		if field.String() != h.tenantID {
			h.fail(tenantscope.ErrForeignTenant)
		}
	}
	return row
}

func appendValues(values []driver.Value, columns []column, row reflect.Value) []driver.Value {
	for _, c := range columns {
		values = append(values, c.value(row))
	}
	return values
}

// Update writes the columns in which a changed copy differs from the row as it was loaded, and reports whether there were any.
func Update[T any](ctx context.Context, before, after *T) (changed bool) {
	t := tableFor[T]()
	was, is := reflect.ValueOf(before).Elem(), t.adopt(ctx, after)
	if before == after {
		handleFrom(ctx).fail(errors.New("store: Update needs the row as it was, and a changed copy"))
	}
	key, values := shapeKey{table: t, kind: "update"}, appendValues(nil, t.key, was)
	var set clause.Set
	assign := func(name string, value driver.Value) {
		set = append(set, clause.Assignment{Column: clause.Column{Name: name}, Value: slot(len(values))})
		values = append(values, value)
	}
	for i, c := range t.columns {
		if value := c.value(is); c.name != "tenant_id" && !reflect.DeepEqual(value, c.value(was)) {
			key.number |= 1 << i
			changed = true
			if t.stamp == nil || c.name != t.stamp.name {
				assign(c.name, value)
			}
		}
	}
	if !changed {
		return false
	}
	if t.stamp != nil {
		t.restamp(ctx, is)
		assign(t.stamp.name, t.stamp.value(is))
	}
	shaped(ctx, key, values, func(builder func(*table) *gorm.DB) *gorm.Statement {
		return fromClauses(builder(t), clause.Update{}, set, t.whereKey())
	}).run()
	if t.searchText != nil {
		reindex(ctx, t.searched(was), t.searched(is))
	}
	return true
}

// Change edits a row in place, and writes the difference.
func Change[T any](ctx context.Context, row *T, edit func()) {
	before := *row
	edit()
	Update(ctx, &before, row)
}

// Delete removes a row.
func Delete[T any](ctx context.Context, row *T) {
	t := tableFor[T]()
	was := t.adopt(ctx, row)
	shaped(ctx, shapeKey{table: t, kind: "delete"}, appendValues(nil, t.key, was), func(builder func(*table) *gorm.DB) *gorm.Statement {
		return fromClauses(builder(t), clause.Delete{}, clause.From{}, t.whereKey())
	}).run()
	if t.searchText != nil {
		reindex(ctx, t.searched(was), searched{})
	}
}

func (t *table) whereKey() (where clause.Where) {
	for i, c := range t.key {
		where.Exprs = append(where.Exprs, clause.Eq{Column: c.name, Value: slot(i)})
	}
	return where
}

// UpdateAll sets one column in the query's rows. It is for bookkeeping that is neither audited nor searched.
func UpdateAll[T any](query *gorm.DB, column string, value any) Later[int64] {
	return written(query, func(db *gorm.DB) *gorm.DB { return db.Model(new(T)).UpdateColumn(column, value) }).count()
}

// DeleteAll removes the query's rows. It is for bookkeeping too.
func DeleteAll[T any](query *gorm.DB) Later[int64] {
	return written(query, func(db *gorm.DB) *gorm.DB { return db.Delete(new(T)) }).count()
}
