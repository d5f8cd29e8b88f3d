package store

import (
	"cmp"
	"math"
	"slices"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/models"
)

// These run a query that was started with Scoped or CrossTenant.

func selecting(query *gorm.DB, t *table, maxBytes int) Later[loaded] {
	return written(query, func(db *gorm.DB) *gorm.DB { return finishSelect(selectRows(db, t)) }).load(t, maxBytes)
}

// All returns the query's rows.
func All[T any](query *gorm.DB) ([]*T, error) {
	found, _, err := UpTo[T](query, math.MaxInt)
	return found, err
}

// UpTo reads the query's rows until they come to so many bytes. cut reports whether any were left.
func UpTo[T any](query *gorm.DB, maxBytes int) (found []*T, cut bool, _ error) {
	return viewUpTo[T](query, tableFor[T](), maxBytes)
}

func viewUpTo[T any](query *gorm.DB, view *table, maxBytes int) (found []*T, cut bool, _ error) {
	result, err := selecting(query, view, maxBytes)()
	return typed[T](result.rows), result.cut, err
}

// Find returns the query's first row, or nil.
func Find[T any](query *gorm.DB) (*T, error) { return FindLater[T](query)() }

// FindLater queues Find.
func FindLater[T any](query *gorm.DB) Later[*T] {
	wait := selecting(query.Limit(1), tableFor[T](), math.MaxInt)
	return First(func() ([]*T, error) {
		result, err := wait()
		return typed[T](result.rows), err
	})
}

// In returns the query's rows whose column holds one of the values. With no values it runs nothing.
func In[T any, K Key](query *gorm.DB, column string, values []K) ([]*T, error) {
	if len(values) == 0 {
		return nil, nil
	}
	return All[T](OneOf(query, column, values))
}

// Each visits the rows of a query that has a Model and says what to Select. It holds one at a time.
func Each(query *gorm.DB, visit func(Row) error) error {
	return written(query, finishSelect).each(visit)()
}

// Scan is Each for a result of at most one row. With no row, the targets keep their values.
func Scan(query *gorm.DB, targets ...any) error {
	return Each(query, func(row Row) error { return row.Scan(targets...) })
}

// Values is Each for a result of one column.
func Values[V any](query *gorm.DB) (values []V, err error) {
	err = Each(query, func(row Row) error {
		values = append(values, *new(V))
		return row.Scan(&values[len(values)-1])
	})
	return values, err
}

// Count returns the number of the query's rows.
func Count[T any](query *gorm.DB) (count int, err error) {
	err = Scan(query.Model(new(T)).Select("COUNT(*)"), &count)
	return count, err
}

// Key is the type of a column that rows are looked up by.
type Key interface{ string | int64 }

// OneOf narrows a query to the rows whose column holds one of the values. They go as one argument,
// so a planner assumes a handful, and reads them by key instead of walking a list in its order.
func OneOf[K Key](query *gorm.DB, column string, values []K) *gorm.DB {
	dialect := handleFrom(query.Statement.Context).store.engine
	return query.Where(column+dialect.InList(), packedList{dialect.List(distinct(values))})
}

// distinct never returns nil, which would be NULL.
func distinct[K cmp.Ordered](values []K) []K {
	sorted := append([]K{}, values...)
	slices.Sort(sorted)
	return slices.Compact(sorted)
}

// During narrows a query to the rows whose column is in the period.
func During(query *gorm.DB, column string, period models.Period) *gorm.DB {
	if period.From != nil {
		query = query.Where(column+" >= ?", *period.From)
	}
	if period.To != nil {
		query = query.Where(column+" <= ?", *period.To)
	}
	return query
}

// Equal narrows a query to the rows whose column holds the value. A nil value keeps every row.
func Equal[T any](query *gorm.DB, column string, value *T) *gorm.DB {
	if value == nil {
		return query
	}
	// A flag is spelled as in a partial index, which a plan cannot use for a value that it does not see.
	switch any(*value) {
	case true:
		return query.Where(column)
	case false:
		return query.Where("NOT " + column)
	}
	return query.Where(column+" = ?", *value)
}
