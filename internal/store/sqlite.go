package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

const (
	sqliteBusyTimeout = "10000"
	// The driver's defaults are synchronous=NORMAL, which can lose a commit, and no foreign keys.
	// database/sql gives a connection to one goroutine at a time, so SQLite need not lock it again.
	// With mode=rw, no connection makes a removed file again.
	sqliteOptions         = "mode=rw&_synchronous=FULL&_foreign_keys=1&_mutex=no&_stmt_cache_size=128&_busy_timeout=" + sqliteBusyTimeout
	sqliteWriterOptions   = sqliteOptions + "&_journal_mode=WAL&_txlock=immediate"
	sqliteReaderOptions   = sqliteOptions + "&_query_only=1&_cache_size=-1000"
	sqliteObserverOptions = "mode=ro&_mutex=no&_stmt_cache_size=1&_busy_timeout=" + sqliteBusyTimeout
	// A savepoint's journal stays in memory, walKeeper does the checkpoints, and a log that once grew large shrinks again.
	sqliteWriterPragmas = "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -6000; PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = 67108864"

	// sqliteLookUpConnections are kept from snapshots, so that authentication never waits for reports.
	sqliteLookUpConnections = 2
	quickRead               = 5 * time.Millisecond
	// sqliteWritesPerTenant is how much of the writer's queue one tenant may fill.
	sqliteWritesPerTenant = 16
)

// sqliteEngine has one writing connection, because SQLite allows one writer, and a pool of readers.
type sqliteEngine struct {
	writer, readers *sql.DB
	file            *fileGuard
	writes, reads   *gate
	// snapshots has a turn for each connection that a read may use, and processors one for each processor.
	snapshots, processors turns
	commits               *groupCommitter
	wal                   *walKeeper
}

func openSQLite(config Config) (*sqliteEngine, error) {
	if err := CheckNotMissing(config.Database); err != nil && !config.Disposable {
		return nil, err
	}
	path, err := filepath.Abs(config.Database)
	if err != nil {
		return nil, err
	}
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	file, err := guardFile(path, config.Log)
	if err != nil {
		return nil, err
	}
	writer := sqlitePool(sqliteConnector{path, sqliteWriterOptions, sqliteWriterPragmas, file}, 1)
	snapshots := max(6, 2*runtime.GOMAXPROCS(0))
	readers := sqlitePool(sqliteConnector{path, sqliteReaderOptions, "", file}, snapshots+sqliteLookUpConnections)
	return &sqliteEngine{
		writer: writer, readers: readers, file: file,
		commits: startGroupCommitter(writer, file), wal: startWALKeeper(writer, file.checkpointer, file),
		writes: newGate(sqliteWritesPerTenant), reads: newGate(snapshots - 2),
		snapshots: make(turns, snapshots), processors: make(turns, runtime.GOMAXPROCS(0)),
	}, nil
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

func (e *sqliteEngine) dialector() gorm.Dialector {
	return sqliteDialector{&sqlite.Dialector{Conn: e.readers}}
}

// opaquePlaceholder hides a value from the planner behind a plus that does nothing. The planner peeks at
// a bare "?", and then compiles the statement again on every use, which defeats the statement cache.
const opaquePlaceholder = "+?"

type sqliteDialector struct{ *sqlite.Dialector }

func (sqliteDialector) BindVarTo(writer clause.Writer, _ *gorm.Statement, _ any) {
	_, _ = writer.WriteString(opaquePlaceholder) // it writes to memory
}

func (e *sqliteEngine) migrate(ctx context.Context) error {
	return migrate(ctx, goose.DialectSQLite3, e.writer, "migrations/sqlite", e.jobDriver())
}

// jobDriver shares the writer, because on a pool of its own River starves.
func (e *sqliteEngine) jobDriver() riverdriver.Driver[*sql.Tx] { return riversqlite.New(e.writer) }

// read runs in this process, so more quick reads at once than processors would only make each one's time less even.
func (e *sqliteEngine) read(ctx context.Context, tenantID string, work func(querier) error) error {
	return e.reads.pass(ctx, tenantID, func() error {
		return e.processors.takeBriefly(ctx, quickRead, func() error {
			return e.snapshots.take(ctx, func() error { return readSnapshot(ctx, e.readers, "BEGIN", work) })
		})
	})
}

func (e *sqliteEngine) writesInProgress() int { return e.writes.inProgress() }

// anyOf has a placeholder for each value, since SQLite has no arrays.
func (*sqliteEngine) anyOf(values []string) (string, []any) {
	slots, args := make([]string, len(values)), make([]any, len(values))
	for i, value := range values {
		slots[i], args[i] = "$"+strconv.Itoa(i+2), value
	}
	return " IN (" + strings.Join(slots, ",") + ")", args
}

func (e *sqliteEngine) write(ctx context.Context, tenantID string, work func(*sql.Tx) error) error {
	return e.writes.pass(ctx, tenantID, func() error { return e.commits.submit(ctx, work) })
}

func (e *sqliteEngine) alone(statement string) (querier, string) { return e.readers, statement }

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
	return strings.ReplaceAll(statement, "$", opaquePlaceholder)
}

func (e *sqliteEngine) close() error {
	e.commits.stop()
	e.wal.close()
	return errors.Join(e.readers.Close(), e.writer.Close(), e.file.close())
}

func sqliteUnavailable(err error) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return false
	}
	switch failure.Code {
	case sqlite3.ErrBusy, sqlite3.ErrLocked, sqlite3.ErrFull, sqlite3.ErrIoErr, sqlite3.ErrCantOpen, sqlite3.ErrNomem,
		sqlite3.ErrCorrupt, sqlite3.ErrNotADB: // what a read meets while the file is being overwritten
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
