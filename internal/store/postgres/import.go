package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/niaga-api/niaga/internal/store/engine"
)

const copyProgressEvery = 100_000

const selectAuditHeads = `
	SELECT 'audit head of ' || slug, COALESCE((SELECT hash FROM audit_entries WHERE tenant_id = tenants.id ORDER BY sequence DESC LIMIT 1), '')
	FROM tenants`

// Import copies a SQLite installation into an empty PostgreSQL database, in one transaction
// that commits only if row counts and audit heads agree.
func Import(ctx context.Context, source *sql.DB, schema *engine.Schema, to string, log *slog.Logger, progress func(table string, rows int64)) (err error) {
	destination, err := Open(ctx, to, 0, log)
	if err != nil {
		return fmt.Errorf("open the destination: %w", err)
	}
	tables, err := destination.prepareFor(ctx, schema)
	if err := errors.Join(err, destination.Close()); err != nil {
		return fmt.Errorf("migrate the destination: %w", err)
	}
	connection, err := pgx.Connect(ctx, to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, connection.Close(ctx)) }()
	return pgx.BeginFunc(ctx, connection, func(tx pgx.Tx) error {
		return copier{source: source, destination: tx, progress: progress}.run(ctx, tables)
	})
}

// prepareFor also makes the tables of every extension that the source has had. It returns the tables to fill, parents first.
func (e *Engine) prepareFor(ctx context.Context, source *engine.Schema) ([]engine.Table, error) {
	if err := e.Migrate(ctx); err != nil {
		return nil, err
	}
	for extension, steps := range source.Extensions {
		if _, err := e.Extend(ctx, extension, steps); err != nil {
			return nil, fmt.Errorf("the extension %s: %w", extension, err)
		}
	}
	own, err := e.Schema(ctx)
	if err != nil {
		return nil, err
	}
	var missing []string
	for _, table := range source.Tables {
		if _, found := own.Table(table.Name); !found {
			missing = append(missing, table.Name)
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("it has no place for the tables %v", missing)
	}
	return slices.DeleteFunc(own.Tables, func(table engine.Table) bool {
		_, found := source.Table(table.Name)
		return !found
	}), nil
}

type copier struct {
	source      *sql.DB
	destination pgx.Tx
	progress    func(table string, rows int64)
}

// unprepared keeps the copy working through a pooler.
const unprepared = pgx.QueryExecModeExec

func (c copier) run(ctx context.Context, tables []engine.Table) error {
	err := c.inSnapshot(ctx, func(snapshot *sql.Tx) error {
		if err := c.requireEmpty(ctx, tables); err != nil {
			return err
		}
		for _, table := range tables {
			if err := c.copyTable(ctx, snapshot, table); err != nil {
				return fmt.Errorf("copy %s: %w", table.Name, err)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	// A second snapshot, so that a write to the source during the copy shows as a difference.
	return c.inSnapshot(ctx, func(snapshot *sql.Tx) error { return c.compare(ctx, snapshot, tables) })
}

func (c copier) inSnapshot(ctx context.Context, work func(*sql.Tx) error) error {
	snapshot, err := c.source.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }() // it was only read from
	return work(snapshot)
}

func (c copier) requireEmpty(ctx context.Context, tables []engine.Table) error {
	// Opening an empty database adopts a master key. The source's takes its place.
	if _, err := c.destination.Exec(ctx, "SET LOCAL niaga.tenant = '*'; DELETE FROM installation"); err != nil {
		return err
	}
	for _, table := range tables {
		var used bool
		if err := c.destination.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+engine.Quoted(table.Name)+")", unprepared).Scan(&used); err != nil {
			return err
		}
		if used {
			return fmt.Errorf("the destination is not empty: it has %s", table.Name)
		}
	}
	return nil
}

func (c copier) copyTable(ctx context.Context, snapshot *sql.Tx, table engine.Table) error {
	rows, err := snapshot.QueryContext(ctx, "SELECT "+engine.Quoted(table.ColumnNames()...)+" FROM "+engine.Quoted(table.Name))
	if err != nil {
		return err
	}
	defer rows.Close()
	var copied int64
	nextRow := func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		if copied++; copied%copyProgressEvery == 0 {
			c.progress(table.Name, copied)
		}
		return scanRow(table, rows)
	}
	// COPY refuses a table whose policies apply. The change is undone before anyone else can see it.
	if err := c.force(ctx, table, "NO FORCE"); err != nil {
		return err
	}
	if _, err := c.destination.CopyFrom(ctx, pgx.Identifier{table.Name}, table.ColumnNames(), pgx.CopyFromFunc(nextRow)); err != nil {
		return err
	}
	c.progress(table.Name, copied)
	return c.force(ctx, table, "FORCE")
}

// force also gathers statistics, without which the foreign-key checks of later tables are planned blind.
func (c copier) force(ctx context.Context, table engine.Table, setting string) error {
	statement := "ANALYZE " + engine.Quoted(table.Name)
	if table.IsOwned() {
		statement += "; ALTER TABLE " + engine.Quoted(table.Name) + " " + setting + " ROW LEVEL SECURITY"
	}
	_, err := c.destination.Exec(ctx, statement)
	return err
}

func scanRow(t engine.Table, rows *sql.Rows) ([]any, error) {
	values, targets := make([]any, len(t.Columns)), make([]any, len(t.Columns))
	for i := range values {
		targets[i] = &values[i]
	}
	err := rows.Scan(targets...)
	for i, value := range values {
		if number, ok := value.(int64); ok && t.Columns[i].Type == "BOOLEAN" {
			values[i] = number != 0
		}
	}
	return values, err
}

func (c copier) compare(ctx context.Context, snapshot *sql.Tx, tables []engine.Table) error {
	statement := selectAuditHeads
	for _, table := range tables {
		statement += fmt.Sprintf(" UNION ALL SELECT 'rows in %s', CAST(COUNT(*) AS TEXT) FROM %s", table.Name, engine.Quoted(table.Name))
	}
	var name, value string
	wanted, got := map[string]string{}, map[string]string{}
	err := engine.EachRow(ctx, snapshot, statement, func(rows *sql.Rows) error {
		err := rows.Scan(&name, &value)
		wanted[name] = value
		return err
	})
	if err != nil {
		return err
	}
	rows, _ := c.destination.Query(ctx, statement, unprepared) // ForEachRow returns the error
	if _, err := pgx.ForEachRow(rows, []any{&name, &value}, func() error { got[name] = value; return nil }); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if wanted[name] != got[name] {
			return fmt.Errorf("%s: %s in the source and %s in the copy, which was undone; stop every server on the source and copy again", name, wanted[name], got[name])
		}
	}
	return nil
}
