package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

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
	Position               func(*T) Position
	// Columns, if set, reads the rows in place of GORM.
	Columns *Columns[T]
}

// ByCreation is the order of ids: oldest first.
func ByCreation[T any](name string, idOf func(*T) string) Keyset[T] {
	return Keyset[T]{Name: name, IDColumn: "id", Position: func(row *T) Position { return Position{ID: idOf(row)} }}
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
		parts[i] = parts[i].Model(new(T)).Session(&gorm.Session{})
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
	rows, more, err := reading.firstOf(windows, size)
	if err != nil {
		return nil, err
	}
	page := &models.Page[T]{
		Nodes:  rows,
		Cursor: func(row *T) string { return encodeCursor(k.Name, k.Position(row)) },
	}
	if backward {
		slices.Reverse(page.Nodes)
		page.HasPrevious, page.HasNext = more, request.Before != nil
	} else {
		page.HasPrevious, page.HasNext = request.After != nil, more
	}
	if request.Count {
		page.TotalCount, err = countAll(parts)
	}
	return page, err
}

// maxPageBytes ends a page of very large rows early.
const maxPageBytes = 8 << 20

// firstOf returns the first rows of all the queries together, and whether more follow.
func (k Keyset[T]) firstOf(queries []*gorm.DB, size int) (first []*T, more bool, _ error) {
	for _, query := range queries {
		if more && len(first) > 0 {
			query = k.Reversed().beyond(query, k.Position(first[len(first)-1]))
		}
		rows, cut, err := k.read(k.sort(query).Limit(size+1), maxPageBytes/len(queries))
		if err != nil {
			return nil, false, err
		}
		if cut { // what this query has left may come before the later rows of the others
			first = slices.DeleteFunc(first, func(row *T) bool { return k.compare(row, rows[len(rows)-1]) > 0 })
		}
		first = append(first, rows...)
		slices.SortFunc(first, k.compare)
		more = more || cut || len(first) > size
		first = first[:min(size, len(first))]
	}
	return first, more, nil
}

// compare agrees with both databases, which sort text by its bytes.
func (k Keyset[T]) compare(a, b *T) int {
	if k.Descending {
		a, b = b, a
	}
	x, y := k.Position(a), k.Position(b)
	return cmp.Or(cmp.Compare(x.Number, y.Number), cmp.Compare(x.ID, y.ID))
}

func countAll(queries []*gorm.DB) (total int, _ error) {
	for _, query := range queries {
		var count int64
		if err := query.Count(&count).Error; err != nil {
			return 0, err
		}
		total += int(count)
	}
	return total, nil
}

func (k Keyset[T]) read(query *gorm.DB, maxBytes int) (found []*T, cut bool, _ error) {
	if k.Columns == nil {
		return UpTo[T](query, maxBytes)
	}
	query = query.Clauses(clause.Select{Expression: clause.Expr{SQL: k.Columns.Names}})
	return readUpTo(query, maxBytes, func(rows *sql.Rows, row *T) error { return rows.Scan(k.Columns.Fields(row)...) })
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
		return nil, models.Invalid(field, "is not a cursor of this list")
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
