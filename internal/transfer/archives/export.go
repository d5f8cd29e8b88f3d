package archives

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/internal/store/migrations"
)

// ExportOptions are all optional.
type ExportOptions struct {
	Passphrase       string
	WithoutPasswords bool
}

// Export writes a tenant as it was at one moment. It takes no lock.
func Export(ctx context.Context, database *store.Store, tenantID string, file io.Writer, options ExportOptions) (summary *Summary, _ error) {
	schema, err := database.Schema(ctx)
	if err != nil {
		return nil, err
	}
	archive, err := newWriter(file, options.Passphrase)
	if err != nil {
		return nil, err
	}
	var to sink = archive
	if options.WithoutPasswords {
		to = &passwordFilter{sink: archive}
	}
	err = database.Read(ctx, tenantID, func(ctx context.Context) (err error) {
		if summary, err = summarise(ctx); err != nil {
			return err
		}
		if err := writeLine(archive, header{formatName, formatVersion, schema.Format, store.Now(ctx), tenantID, extensionDigests(schema)}); err != nil {
			return err
		}
		return readTenant(ctx, schema, to)
	})
	if err != nil {
		return nil, err
	}
	later, err := database.Schema(ctx)
	if err != nil {
		return nil, err
	}
	if !reflect.DeepEqual(schema, later) {
		return nil, errors.New("the database was migrated meanwhile; export again")
	}
	return summary, archive.finish()
}

func extensionDigests(schema *engine.Schema) map[string][]string {
	digests := map[string][]string{}
	for name, steps := range schema.Extensions {
		for _, step := range steps {
			digests[name] = append(digests[name], migrations.Digest(step))
		}
	}
	return digests
}

// readTenant runs in a read of the tenant. It leaves out the tables in which that has no row.
func readTenant(ctx context.Context, schema *engine.Schema, to sink) error {
	for _, table := range store.TenantTables(schema) {
		begun := false
		err := store.EachWholeRow(ctx, table, func(row store.Row) error {
			if !begun {
				begun = true
				if err := beginTable(table, to); err != nil {
					return err
				}
			}
			return to.add(row)
		})
		if err != nil {
			return fmt.Errorf("read %s: %w", table.Name, err)
		}
	}
	return nil
}

func beginTable(table engine.Table, to sink) error {
	columns, err := columnsOf(table)
	if err != nil {
		return err
	}
	return to.begin(table.Name, columns)
}

// passwordFilter empties the accounts' hashes.
type passwordFilter struct {
	sink
	table   string
	columns []column
}

func (f *passwordFilter) begin(table string, columns []column) error {
	f.table, f.columns = table, columns
	return f.sink.begin(table, columns)
}

func (f *passwordFilter) add(row store.Row) error {
	for i, column := range f.columns {
		if f.table == store.AccountsTable && column.Name == "password_hash" {
			row[i] = ""
		}
	}
	return f.sink.add(row)
}
