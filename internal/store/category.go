package store

import (
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/models"
)

// Category is a column with few values, such as a status, by which a list can be filtered.
//
// Its index is on (tenant_id, Column, the list's order), and has a condition that only Indexed repeats. So a
// planner with poor statistics cannot take that index for a look-up that merely mentions a status.
type Category struct {
	Column string
	// Common values are left out of the index to save space. The list's own order soon finds a page of them.
	Common []string
}

// Indexed narrows a query to the rows in the category's index. The migration must spell the condition the same way.
func (c Category) Indexed(query *gorm.DB) *gorm.DB {
	if len(c.Common) == 0 {
		return query.Where("length(" + c.Column + ") > 0")
	}
	return query.Where(c.Column + " NOT IN ('" + strings.Join(c.Common, "', '") + "')")
}

// Choices turns a filter's values into the argument of PageAmong, without repeats.
func Choices[V ~string](values ...V) (choices []string) {
	for _, value := range values {
		choices = append(choices, string(value))
	}
	slices.Sort(choices)
	return slices.Compact(choices)
}

// Choice is Choices for an optional value.
func Choice[V ~string](value *V) []string {
	if value == nil {
		return nil
	}
	return Choices(*value)
}

// Among narrows a query to the rows whose column holds one of the values. No values keeps every row.
func Among(query *gorm.DB, column string, values []string) *gorm.DB {
	if len(values) == 0 {
		return query
	}
	return query.Where(column+" IN ?", values)
}

// PageAmong is Page for the rows that have one of the values, however rare those are. No values keeps every row.
func (k Keyset[T]) PageAmong(ctx context.Context, query *gorm.DB, category Category, values []string, request models.PageRequest) (*models.Page[T], error) {
	if len(values) == 0 || slices.ContainsFunc(values, func(value string) bool { return slices.Contains(category.Common, value) }) {
		return k.Page(ctx, Among(query, category.Column, values), request)
	}
	// An index is in the list's order only within one value, so each is read by itself.
	query = category.Indexed(query).Session(&gorm.Session{})
	parts := make([]*gorm.DB, len(values))
	for i, value := range values {
		parts[i] = query.Where(category.Column+" = ?", value)
	}
	return k.pageOfParts(ctx, parts, request)
}
