package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/internal/store/migrations"
)

const copyProgressEvery = 100_000

// table is read from PostgreSQL's catalog, so a table added by a later migration needs no code here.
type table struct {
	Name     string
	Columns  []string
	Booleans []bool
	Parents  []string
	Policed  bool
}

const selectTables = `
	SELECT c.relname,
		ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum),
		ARRAY(SELECT atttypid = 'boolean'::regtype FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum),
		ARRAY(SELECT p.relname::text FROM pg_constraint k JOIN pg_class p ON p.oid = k.confrelid WHERE k.conrelid = c.oid AND p.oid <> c.oid),
		c.relforcerowsecurity
	FROM pg_class c
	WHERE c.relnamespace = current_schema()::text::regnamespace AND c.relkind = 'r' AND c.relname = ANY($1)
	ORDER BY 1`

// Migration history is the destination's own.
const selectSQLiteTables = `
	SELECT name FROM sqlite_schema
	WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'goose_*' AND name <> 'extension_migrations'`

const selectAuditHeads = `
	SELECT 'audit head of ' || slug, COALESCE((SELECT hash FROM audit_entries WHERE tenant_id = tenants.id ORDER BY sequence DESC LIMIT 1), '')
	FROM tenants`

// Import copies a SQLite installation into an empty PostgreSQL database, in one transaction
// that commits only if row counts and audit heads agree.
func Import(ctx context.Context, source *sql.DB, to string, log *slog.Logger, progress func(table string, rows int64)) (err error) {
	destination, err := Open(ctx, to, 0, log)
	if err != nil {
		return fmt.Errorf("open the destination: %w", err)
	}
	if err := errors.Join(destination.migrateLike(ctx, source), destination.Close()); err != nil {
		return fmt.Errorf("migrate the destination: %w", err)
	}
	connection, err := pgx.Connect(ctx, to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, connection.Close(ctx)) }()
	return pgx.BeginFunc(ctx, connection, func(tx pgx.Tx) error {
		return copier{source: source, destination: tx, progress: progress}.run(ctx)
	})
}

// migrateLike also makes the tables of every extension that the source has had.
func (e *Engine) migrateLike(ctx context.Context, source *sql.DB) error {
	if err := e.Migrate(ctx); err != nil {
		return err
	}
	done, err := migrations.Done(ctx, source)
	for extension, steps := range done {
		if _, err := e.Extend(ctx, extension, steps); err != nil {
			return fmt.Errorf("the extension %s: %w", extension, err)
		}
	}
	return err
}

type copier struct {
	source      *sql.DB
	destination pgx.Tx
	progress    func(table string, rows int64)
}

// unprepared keeps the copy working through a pooler.
const unprepared = pgx.QueryExecModeExec

func (c copier) run(ctx context.Context) error {
	var tables []table
	err := c.inSnapshot(ctx, func(snapshot *sql.Tx) (err error) {
		if tables, err = c.tables(ctx, snapshot); err != nil {
			return err
		}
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

// tables returns each table after those that it refers to.
func (c copier) tables(ctx context.Context, snapshot *sql.Tx) ([]table, error) {
	var names []string
	err := engine.EachRow(ctx, snapshot, selectSQLiteTables, func(rows *sql.Rows) error {
		names = append(names, "")
		return rows.Scan(&names[len(names)-1])
	})
	if err != nil {
		return nil, err
	}
	rows, _ := c.destination.Query(ctx, selectTables, unprepared, names) // CollectRows returns the error
	waiting, err := pgx.CollectRows(rows, pgx.RowToStructByPos[table])
	if err != nil {
		return nil, err
	}
	var ordered []table
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(candidate table) bool {
			return !slices.ContainsFunc(waiting, func(other table) bool { return slices.Contains(candidate.Parents, other.Name) })
		})
		if next < 0 {
			return nil, errors.New("the destination's foreign keys form a cycle")
		}
		ordered, names = append(ordered, waiting[next]), slices.DeleteFunc(names, func(name string) bool { return name == waiting[next].Name })
		waiting = slices.Delete(waiting, next, next+1)
	}
	if len(names) > 0 {
		return nil, fmt.Errorf("the destination has no place for the tables %v", names)
	}
	return ordered, nil
}

func (c copier) requireEmpty(ctx context.Context, tables []table) error {
	// Opening an empty database adopts a master key. The source's takes its place.
	if _, err := c.destination.Exec(ctx, "SET LOCAL niaga.tenant = '*'; DELETE FROM installation"); err != nil {
		return err
	}
	for _, table := range tables {
		var used bool
		if err := c.destination.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+quoted(table.Name)+")", unprepared).Scan(&used); err != nil {
			return err
		}
		if used {
			return fmt.Errorf("the destination is not empty: it has %s", table.Name)
		}
	}
	return nil
}

func (c copier) copyTable(ctx context.Context, snapshot *sql.Tx, table table) error {
	rows, err := snapshot.QueryContext(ctx, "SELECT "+quoted(table.Columns...)+" FROM "+quoted(table.Name))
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
		return table.scan(rows)
	}
	// COPY refuses a table whose policies apply. The change is undone before anyone else can see it.
	if err := c.force(ctx, table, "NO FORCE"); err != nil {
		return err
	}
	if _, err := c.destination.CopyFrom(ctx, pgx.Identifier{table.Name}, table.Columns, pgx.CopyFromFunc(nextRow)); err != nil {
		return err
	}
	c.progress(table.Name, copied)
	return c.force(ctx, table, "FORCE")
}

// force also gathers statistics, without which the foreign-key checks of later tables are planned blind.
func (c copier) force(ctx context.Context, table table, setting string) error {
	statement := "ANALYZE " + quoted(table.Name)
	if table.Policed {
		statement += "; ALTER TABLE " + quoted(table.Name) + " " + setting + " ROW LEVEL SECURITY"
	}
	_, err := c.destination.Exec(ctx, statement)
	return err
}

func (t table) scan(rows *sql.Rows) ([]any, error) {
	values, targets := make([]any, len(t.Columns)), make([]any, len(t.Columns))
	for i := range values {
		targets[i] = &values[i]
	}
	err := rows.Scan(targets...)
	for i, value := range values {
		if number, ok := value.(int64); ok && t.Booleans[i] {
			values[i] = number != 0
		}
	}
	return values, err
}

func (c copier) compare(ctx context.Context, snapshot *sql.Tx, tables []table) error {
	statement := selectAuditHeads
	for _, table := range tables {
		statement += fmt.Sprintf(" UNION ALL SELECT 'rows in %s', CAST(COUNT(*) AS TEXT) FROM %s", table.Name, quoted(table.Name))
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

func quoted(names ...string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = pgx.Identifier{name}.Sanitize()
	}
	return strings.Join(quoted, ", ")
}
