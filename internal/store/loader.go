package store

import (
	"cmp"
	"context"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/store/engine"
)

const (
	valuesPerInsert = 500
	// maxUnsentBytes bounds a Loader's memory, whether its rows are pictures or search terms.
	maxUnsentBytes = 1 << 20
	bytesPerValue  = 16
)

// Loader puts rows, as EachWholeRow gives them, into one of TenantTables. It works in a write of a tenant that need not exist yet.
type Loader struct {
	ctx   context.Context
	table engine.Table
	scope string
	// owner is the place of the column that names the tenant, or -1 for accounts.
	owner int
	// shared has the places of the columns whose values are unique among all tenants.
	shared []int

	rowsPerInsert int
	insertMany    string
	waiting       []driver.Value
	unsentBytes   int
}

// NewLoader returns a loader, whose last rows need Flush.
func NewLoader(ctx context.Context, table engine.Table) *Loader {
	l := &Loader{ctx: ctx, table: table, scope: TenantID(ctx), owner: table.Place("tenant_id"), rowsPerInsert: max(1, valuesPerInsert/len(table.Columns))}
	if table.Name == TenantsTable {
		// The write found no row to lock, and so is in no scope yet. Leaving its own makes it enter that again.
		l.scope, l.owner = engine.EveryTenant, table.Place("id")
	}
	for _, key := range table.Unique {
		if place := table.Place(key[0]); len(key) == 1 && key[0] != "tenant_id" && place >= 0 {
			l.shared = append(l.shared, place)
		}
	}
	if slices.Contains(table.Parents, table.Name) { // a row may come before the one that it refers to
		queueVerbatim(ctx, handleFrom(ctx).store.engine.DeferForeignKeys())
	}
	l.insertMany = l.insert(l.rowsPerInsert)
	return l
}

func (l *Loader) insert(rows int) string {
	lists, slots := make([]string, rows), make([]string, len(l.table.Columns))
	for row := range lists {
		for i := range slots {
			slots[i] = fmt.Sprint("$", row*len(slots)+i+1)
		}
		lists[row] = "(" + strings.Join(slots, ", ") + ")"
	}
	text := fmt.Sprintf("INSERT INTO %s (%s) VALUES %s", engine.Quoted(l.table.Name), engine.Quoted(l.table.ColumnNames()...), strings.Join(lists, ", "))
	return handleFrom(l.ctx).store.engine.Placeholders(text)
}

// Add refuses a row of another tenant, and one with a value that another tenant has taken. It may change the row.
func (l *Loader) Add(row Row) error {
	if l.owner >= 0 && row[l.owner] != TenantID(l.ctx) {
		return fmt.Errorf("a row belongs to another tenant, %q", fmt.Sprint(row[l.owner]))
	}
	for _, place := range l.shared {
		if err := l.checkIsFree(l.table.Columns[place].Name, row[place]); err != nil {
			return err
		}
	}
	key := MasterKey(l.ctx)
	if err := convertSealed(l.table, row, func(owner string, open []byte) ([]byte, error) { return key.Seal(owner, open), nil }); err != nil {
		return err
	}
	for i, value := range row {
		if number, isNumber := value.(int64); isNumber && l.table.Columns[i].Type == "BOOLEAN" {
			value = number != 0
		}
		text, _ := value.(string)
		bytes, _ := value.([]byte)
		l.waiting, l.unsentBytes = append(l.waiting, value), l.unsentBytes+bytesPerValue+len(text)+len(bytes)
	}
	if len(l.waiting) == l.rowsPerInsert*len(row) {
		l.queue(l.insertMany, l.waiting)
		l.waiting = make([]driver.Value, 0, len(l.waiting))
	}
	if l.unsentBytes > maxUnsentBytes {
		return l.Flush()
	}
	return nil
}

func (l *Loader) checkIsFree(column string, value driver.Value) error {
	statement := fmt.Sprintf("SELECT 1 FROM %s WHERE %s = $1", engine.Quoted(l.table.Name), engine.Quoted(column))
	return handWritten(l.ctx, engine.EveryTenant, statement, value).each(func(Row) error {
		return fmt.Errorf("the %s %q is in this installation already", column, fmt.Sprint(value))
	})()
}

func (l *Loader) queue(statement string, values []driver.Value) {
	request{l.ctx, l.scope, engine.Statement{Text: statement, Args: values}}.run()
}

// Flush sends all the rows so far.
func (l *Loader) Flush() error {
	insertOne := l.insert(1)
	for row := range slices.Chunk(l.waiting, len(l.table.Columns)) {
		l.queue(insertOne, row)
	}
	l.waiting, l.unsentBytes = nil, 0
	return cmp.Or(handleFrom(l.ctx).flush(), l.ctx.Err())
}
