package store

import (
	"cmp"
	"database/sql/driver"
	"errors"
	"reflect"

	"github.com/niaga-api/niaga/internal/budget"
)

// errEnough ends a result early, and is no failure.
var errEnough = errors.New("store: enough rows")

// each queues the statement, and returns a function that waits until its rows have been visited.
func (r request) each(visit func(Row) error) (wait func() error) {
	h := handleFrom(r.ctx)
	var stopped error
	r.Row = func(values []driver.Value) bool {
		stopped = visit(values)
		return stopped == nil
	}
	h.enqueue(r.ctx, r.scope, r.Statement)
	queuedAt := h.sendings
	return func() error {
		if err := cmp.Or(h.flushIfUnsent(queuedAt), stopped); !errors.Is(err, errEnough) {
			return err
		}
		return nil
	}
}

// count queues a statement that changes rows.
func (r request) count() Later[int64] {
	h := handleFrom(r.ctx)
	r.Changed = new(int64)
	h.enqueue(r.ctx, r.scope, r.Statement)
	queuedAt := h.sendings
	return func() (int64, error) {
		err := h.flushIfUnsent(queuedAt)
		return *r.Changed, err
	}
}

// run queues a statement whose result nobody needs.
func (r request) run() { handleFrom(r.ctx).enqueue(r.ctx, r.scope, r.Statement) }

// loaded is rows of one table, as pointers to structs.
type loaded struct {
	rows []reflect.Value
	// cut means that more rows followed than there were bytes for.
	cut bool
}

// load queues a statement that selects a table's rows, and charges the operation's budget for them.
func (r request) load(t *table, maxBytes int) Later[loaded] {
	var result loaded
	used := budget.From(r.ctx)
	wait := r.each(func(values Row) error {
		if maxBytes <= 0 {
			result.cut = true
			return errEnough
		}
		row := reflect.New(t.model)
		size, err := t.scan(row.Elem(), values)
		result.rows, maxBytes = append(result.rows, row), maxBytes-size
		return cmp.Or(err, used.Spend(budget.RowBytes, size))
	})
	return func() (loaded, error) {
		if err := wait(); err != nil {
			return loaded{}, err
		}
		return result, nil
	}
}

func typed[T any](rows []reflect.Value) []*T {
	if len(rows) == 0 {
		return nil
	}
	result := make([]*T, len(rows))
	for i, row := range rows {
		result[i] = row.Interface().(*T)
	}
	return result
}

// First turns a result into its first row, or nil.
func First[T any](rows Later[[]*T]) Later[*T] {
	return func() (*T, error) {
		found, err := rows()
		if len(found) == 0 {
			return nil, err
		}
		return found[0], err
	}
}
