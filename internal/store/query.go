package store

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/models"
)

// Find returns the query's first row, or nil.
func Find[T any](query *gorm.DB) (*T, error) {
	var row T
	result := query.Limit(1).Find(&row)
	if result.Error != nil || result.RowsAffected == 0 {
		return nil, result.Error
	}
	_, err := spend(query.Statement.Context, &row)
	return &row, err
}

// ByID returns the tenant's row with that id, or nil.
func ByID[T any](ctx context.Context, id string) (*T, error) {
	return Find[T](Scoped(ctx).Where("id = ?", id))
}

// Require is ByID for a mutation's argument: a missing row is NOT_FOUND at that field.
func Require[T any](ctx context.Context, field, noun, id string) (*T, error) {
	row, err := ByID[T](ctx, id)
	if err == nil && row == nil {
		return nil, models.NotFound(field, noun)
	}
	return row, err
}

// maxInList stays below both databases' limits on the arguments of one statement.
const maxInList = 30000

// In returns the query's rows whose column holds one of the values. With no values it runs nothing.
func In[T any, V cmp.Ordered](query *gorm.DB, column string, values []V) ([]*T, error) {
	query = query.Session(&gorm.Session{})
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	var all []*T
	for chunk := range slices.Chunk(distinct, maxInList) {
		rows, _, err := UpTo[T](query.Where(column+" IN ?", chunk), math.MaxInt)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// ByIDs is a loader for Attach.
func ByIDs[T any](query *gorm.DB) func([]string) ([]*T, error) {
	return func(ids []string) ([]*T, error) { return In[T](query, "id", ids) }
}

// Attach loads, in one statement, the rows that the parents refer to by id. link returns a
// parent's reference, which may be nil, and the field to put the row in, which is skipped when it
// is already filled. Attach returns the loaded rows.
func Attach[Parent, Child any](
	load func(ids []string) ([]*Child, error), parents []*Parent, link func(*Parent) (*string, **Child), idOf func(*Child) string,
) ([]*Child, error) {
	targets := map[string][]**Child{}
	for _, parent := range parents {
		if id, target := link(parent); id != nil && *target == nil {
			targets[*id] = append(targets[*id], target)
		}
	}
	children, err := load(slices.Collect(maps.Keys(targets)))
	for _, child := range children {
		for _, target := range targets[idOf(child)] {
			*target = child
		}
	}
	return children, err
}

// AttachMany loads, in one statement and oldest first, the rows whose column holds a parent's id.
// link returns that id and the list to fill. AttachMany returns the loaded rows.
func AttachMany[Parent, Child any](
	ctx context.Context, parents []*Parent, column string, link func(*Parent) (string, *[]*Child), parentOf func(*Child) string,
) ([]*Child, error) {
	targets := map[string][]*[]*Child{}
	for _, parent := range parents {
		id, target := link(parent)
		*target, targets[id] = nil, append(targets[id], target)
	}
	children, err := In[Child](Scoped(ctx).Order(column+", id"), column, slices.Collect(maps.Keys(targets)))
	for _, child := range children {
		for _, target := range targets[parentOf(child)] {
			*target = append(*target, child)
		}
	}
	return children, err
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

// Update writes the named columns of one of the tenant's rows, zero values included.
func Update[T any](ctx context.Context, row *T, columns ...string) error {
	return Scoped(ctx).Model(row).Select(columns).Updates(row).Error
}
