package store

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/models"
)

// Keyset is the order of a list. Pages continue from a position and not from an offset,
// so the last page is as quick as the first, and a new row shifts nothing.
type Keyset[T any] struct {
	// Name ties cursors to this list.
	Name string
	// NumberColumn and IDColumn are the sort columns, in that order. One of them may be empty.
	NumberColumn, IDColumn string
	Descending             bool
	// asked is optional, and is about each row.
	asked Selection
}

// ByCreation is the order of ids: oldest first.
func ByCreation[T any](name string) Keyset[T] { return Keyset[T]{Name: name, IDColumn: "id"} }

// For is the same list for a caller who may need only some of each row. The selection is that of a page, and may be nil.
func (k Keyset[T]) For(page Selection) Keyset[T] {
	if page != nil {
		k.asked, _ = page.Field("Nodes")
	}
	return k
}

// Reversed is the same list from its other end.
func (k Keyset[T]) Reversed() Keyset[T] {
	k.Descending = !k.Descending
	return k
}

// Page returns the requested part of the query's rows.
func (k Keyset[T]) Page(ctx context.Context, query *gorm.DB, request models.PageRequest) (*models.Page[T], error) {
	return k.pageOfParts(ctx, []*gorm.DB{query}, request)
}

// pageOfParts is Page for the rows of several queries, which have no row in common.
func (k Keyset[T]) pageOfParts(ctx context.Context, parts []*gorm.DB, request models.PageRequest) (*models.Page[T], error) {
	size, err := pageSize(request)
	if err != nil {
		return nil, err
	}
	k.Name += " of " + TenantID(ctx)
	windows := make([]*gorm.DB, len(parts))
	for i := range parts {
		parts[i] = parts[i].Session(&gorm.Session{})
		if windows[i], err = k.past(parts[i], "after", request.After); err != nil {
			return nil, err
		}
		if windows[i], err = k.Reversed().past(windows[i], "before", request.Before); err != nil {
			return nil, err
		}
	}

	backward := request.Last != nil || (request.First == nil && request.Before != nil)
	reading := k
	if backward {
		reading = k.Reversed()
	}
	rows, more, err := reading.firstOf(ctx, windows, size)
	if err != nil {
		return nil, err
	}
	page := &models.Page[T]{
		Nodes:  rows,
		Cursor: func(row *T) string { return encodeCursor(k.Name, k.position(row)) },
	}
	if backward {
		slices.Reverse(page.Nodes)
		page.HasPrevious, page.HasNext = more, request.Before != nil
	} else {
		page.HasPrevious, page.HasNext = request.After != nil, more
	}
	if request.Count {
		page.TotalCount, err = countAll[T](parts)
	}
	return page, err
}

// maxPageBytes ends a page of very large rows early.
const maxPageBytes = 8 << 20

// firstOf returns the first rows of all the queries together, and whether more follow.
func (k Keyset[T]) firstOf(ctx context.Context, queries []*gorm.DB, size int) (first []*T, more bool, _ error) {
	view := tableFor[T]().viewFor(ctx, k.asked, k.NumberColumn, k.IDColumn)
	for _, query := range queries {
		if more && len(first) > 0 {
			query = k.Reversed().beyond(query, k.position(first[len(first)-1]))
		}
		rows, cut, err := viewUpTo[T](k.sort(query).Limit(size+1), view, maxPageBytes/len(queries))
		if err != nil {
			return nil, false, err
		}
		if cut { // what this query has left may come before the later rows of the others
			first = slices.DeleteFunc(first, func(row *T) bool { return k.compare(row, rows[len(rows)-1]) > 0 })
		}
		first = append(first, rows...)
		if len(queries) > 1 {
			slices.SortFunc(first, k.compare)
		}
		more = more || cut || len(first) > size
		first = first[:min(size, len(first))]
	}
	return first, more, nil
}

func (k Keyset[T]) position(row *T) (at Position) {
	fields := reflect.ValueOf(row).Elem()
	for _, c := range tableFor[T]().columns {
		switch c.name {
		case k.NumberColumn:
			at.Number = fields.FieldByIndex(c.index).Int()
		case k.IDColumn:
			at.ID = c.text(fields)
		}
	}
	return at
}

// compare agrees with both databases, which sort text by its bytes.
func (k Keyset[T]) compare(a, b *T) int {
	if k.Descending {
		a, b = b, a
	}
	x, y := k.position(a), k.position(b)
	return cmp.Or(cmp.Compare(x.Number, y.Number), cmp.Compare(x.ID, y.ID))
}

func countAll[T any](queries []*gorm.DB) (total int, _ error) {
	for _, query := range queries {
		count, err := Count[T](query)
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}

func pageSize(request models.PageRequest) (int, error) {
	field, size := "first", request.First
	if request.Last != nil {
		if size != nil {
			return 0, models.Invalid("last", "give first or last, not both")
		}
		field, size = "last", request.Last
	}
	if size == nil {
		return models.DefaultPageSize, nil
	}
	if *size < 0 || *size > models.MaxPageSize {
		return 0, models.Invalid(field, "must be between 0 and %d", models.MaxPageSize)
	}
	return *size, nil
}

// past keeps the rows that come after the cursor in this order.
func (k Keyset[T]) past(query *gorm.DB, field string, cursor *string) (*gorm.DB, error) {
	if cursor == nil {
		return query, nil
	}
	position, ok := decodeCursor(k.Name, *cursor)
	if !ok {
		return nil, models.Invalid(field, "is not a cursor of this list").Because("NOT_A_CURSOR", nil)
	}
	return k.beyond(query, position), nil
}

func (k Keyset[T]) beyond(query *gorm.DB, position Position) *gorm.DB {
	comparison := " > "
	if k.Descending {
		comparison = " < "
	}
	switch {
	case k.IDColumn == "":
		return query.Where(k.NumberColumn+comparison+"?", position.Number)
	case k.NumberColumn == "":
		return query.Where(k.IDColumn+comparison+"?", position.ID)
	}
	return query.Where("("+k.NumberColumn+", "+k.IDColumn+")"+comparison+"(?, ?)", position.Number, position.ID)
}

func (k Keyset[T]) sort(query *gorm.DB) *gorm.DB {
	direction := ""
	if k.Descending {
		direction = " DESC"
	}
	for _, column := range []string{k.NumberColumn, k.IDColumn} {
		if column != "" {
			query = query.Order(column + direction)
		}
	}
	return query
}
