package archives

import (
	"context"
	"fmt"
	"slices"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/engine"
)

// tableFiller is the sink that fills a database, in a write of the tenant.
// Names in SQL come from the database's schema, and never from the archive.
type tableFiller struct {
	ctx context.Context
	// waiting are the tables that may still come.
	waiting []engine.Table
	table   engine.Table
	loader  *store.Loader
}

func newTableFiller(ctx context.Context, schema *engine.Schema) *tableFiller {
	return &tableFiller{ctx: ctx, waiting: store.TenantTables(schema)}
}

func (f *tableFiller) begin(name string, columns []column) error {
	if err := f.flush(); err != nil {
		return err
	}
	place := slices.IndexFunc(f.waiting, func(table engine.Table) bool { return table.Name == name })
	switch {
	case f.loader == nil && name != store.TenantsTable:
		return fmt.Errorf("the archive begins with the table %q, and not with its tenant", name)
	case place < 0:
		return fmt.Errorf("the archive has the table %q twice, or this installation has no such table for a tenant", name)
	}
	f.table = f.waiting[place]
	f.waiting = slices.Delete(f.waiting, place, place+1)
	own, err := columnsOf(f.table)
	if err == nil && !slices.Equal(own, columns) {
		err = fmt.Errorf("the archive has the columns %q, and this installation has %q", columns, own)
	}
	f.loader = store.NewLoader(f.ctx, f.table)
	return f.blame(err)
}

func (f *tableFiller) add(row store.Row) error { return f.blame(f.loader.Add(row)) }

func (f *tableFiller) flush() error {
	if f.loader == nil {
		return nil
	}
	return f.blame(f.loader.Flush())
}

func (f *tableFiller) blame(err error) error {
	if err != nil {
		return fmt.Errorf("table %s: %w", f.table.Name, err)
	}
	return nil
}

// text reads a column of a row of the current table. NULL is empty.
func (f *tableFiller) text(row store.Row, column string) string {
	text, _ := row[f.table.Place(column)].(string)
	return text
}
