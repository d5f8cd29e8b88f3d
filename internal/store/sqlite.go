package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
)

const (
	// The driver's defaults are synchronous=NORMAL, which can lose a commit, and no foreign keys.
	sqliteOptions       = "_synchronous=FULL&_foreign_keys=1&_busy_timeout=10000&_stmt_cache_size=128"
	sqliteWriterOptions = sqliteOptions + "&_journal_mode=WAL&_txlock=immediate"
	sqliteReaderOptions = sqliteOptions + "&_query_only=1"

	// sqliteWritesPerTenant is how much of the writer's queue one tenant may fill.
	sqliteWritesPerTenant = 16
)

// sqliteEngine has one writing connection, because SQLite allows one writer, and a pool of readers.
type sqliteEngine struct {
	writer, readers *sql.DB
	gate            *gate
	commits         *groupCommitter
}

func openSQLite(path string) (*sqliteEngine, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	writer, err := sqlitePool(path, sqliteWriterOptions, 1)
	if err != nil {
		return nil, err
	}
	readers, err := sqlitePool(path, sqliteReaderOptions, max(8, 2*runtime.GOMAXPROCS(0)))
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	return &sqliteEngine{writer, readers, newGate(sqliteWritesPerTenant), startGroupCommitter(writer)}, nil
}

// createPrivately makes a missing file unreadable to other users. It leaves an existing one
// unopened, since closing any descriptor of a file drops the process's locks on it.
func createPrivately(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func sqlitePool(path, options string, size int) (*sql.DB, error) {
	location := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: options}
	pool, err := sql.Open("sqlite3", location.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool, nil
}

func (e *sqliteEngine) dialector() gorm.Dialector { return sqlite.New(sqlite.Config{Conn: e.readers}) }

func (e *sqliteEngine) migrate(ctx context.Context) error {
	return migrate(ctx, goose.DialectSQLite3, e.writer, "migrations/sqlite", e.jobDriver())
}

// jobDriver shares the writer, because on a pool of its own River starves.
func (e *sqliteEngine) jobDriver() riverdriver.Driver[*sql.Tx] { return riversqlite.New(e.writer) }

func (e *sqliteEngine) read(ctx context.Context, _ string, work func(querier) error) error {
	return readSnapshot(ctx, e.readers, "BEGIN", work)
}

func (e *sqliteEngine) write(ctx context.Context, tenantID string, work func(*sql.Tx) error) error {
	return e.gate.pass(ctx, tenantID, func() error { return e.commits.submit(ctx, work) })
}

// lock has nothing to do, as there is only one writer.
func (*sqliteEngine) lock(context.Context, querier, string) error { return nil }

// rescope has nothing to do, as SQLite has no row-level security.
func (*sqliteEngine) rescope(context.Context, querier, string) error { return nil }

func (*sqliteEngine) selectSealedColumns() string {
	return `SELECT s.name, c.name, (SELECT group_concat(name, ',' ORDER BY pk) FROM pragma_table_info(s.name) WHERE pk > 0)
		FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table' AND c.name GLOB 'sealed_*'`
}

// placeholders uses ?1, because SQLite numbers $1 by where it first appears.
func (*sqliteEngine) placeholders(statement string) string {
	return strings.ReplaceAll(statement, "$", "?")
}

func (e *sqliteEngine) close() error {
	e.commits.stop()
	return errors.Join(e.readers.Close(), e.writer.Close())
}

func sqliteUnavailable(err error) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return false
	}
	switch failure.Code {
	case sqlite3.ErrBusy, sqlite3.ErrLocked, sqlite3.ErrFull, sqlite3.ErrIoErr, sqlite3.ErrCantOpen, sqlite3.ErrNomem:
		return true
	}
	return false
}

// readSnapshot spells the transaction out, which spares the goroutine that sql.Tx starts.
func readSnapshot(ctx context.Context, pool *sql.DB, begin string, work func(querier) error) error {
	connection, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() {
		if _, err := connection.ExecContext(context.WithoutCancel(ctx), "ROLLBACK"); err != nil {
			// The snapshot may still be open, so the connection must not be used again.
			_ = connection.Raw(func(any) error { return driver.ErrBadConn })
		}
		_ = connection.Close()
	}()
	if _, err := connection.ExecContext(context.WithoutCancel(ctx), begin); err != nil {
		return err
	}
	return work(connection)
}
