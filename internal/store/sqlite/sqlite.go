// Package sqlite is the store's engine for a SQLite file.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"

	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/internal/store/migrations"
)

const (
	busyTimeout = "10000"
	// The driver's defaults are synchronous=NORMAL, which can lose a commit, and no foreign keys.
	// database/sql gives a connection to one goroutine at a time, so SQLite need not lock it again.
	// With mode=rw, no connection makes a removed file again.
	commonOptions   = "mode=rw&_synchronous=FULL&_foreign_keys=1&_mutex=no&_stmt_cache_size=128&_busy_timeout=" + busyTimeout
	writerOptions   = commonOptions + "&_journal_mode=WAL&_txlock=immediate"
	readerOptions   = commonOptions + "&_query_only=1&_cache_size=-1000"
	observerOptions = "mode=ro&_mutex=no&_stmt_cache_size=1&_busy_timeout=" + busyTimeout
	// walKeeper does the checkpoints, and a log that once grew large shrinks again.
	writerPragmas = "PRAGMA cache_size = -6000; PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = 67108864"

	// lookUpConnections are beyond those for reads, so that authentication never waits for reports.
	lookUpConnections = 2
)

// Engine has one writing connection, because SQLite allows one writer, and a pool of readers.
type Engine struct {
	dialect
	writer, readers *sql.DB
	reads           int
	file            *fileGuard
	wal             *walKeeper
}

// Open makes the file if it is missing.
func Open(database string, log *slog.Logger) (*Engine, error) {
	path, err := filepath.Abs(database)
	if err != nil {
		return nil, err
	}
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	file, err := guardFile(path, log)
	if err != nil {
		return nil, err
	}
	reads := max(6, 2*runtime.GOMAXPROCS(0))
	writer := newPool(connector{path, writerOptions, writerPragmas + tempStorePragma(), file}, 1)
	readers := newPool(connector{path, readerOptions, "", file}, reads+lookUpConnections)
	return &Engine{dialect{readers}, writer, readers, reads, file, startWALKeeper(writer, file.checkpointer, file)}, nil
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

func (e *Engine) Migrate(ctx context.Context) error { return e.MigrateTo(ctx, migrations.Latest) }

// MigrateTo is Migrate, but stops at a format.
func (e *Engine) MigrateTo(ctx context.Context, format int64) error {
	if err := migrations.UpTo(ctx, goose.DialectSQLite3, e.writer, "sqlite", format); err != nil {
		return err
	}
	return pinStatistics(ctx, e.writer)
}

func (e *Engine) Connect(ctx context.Context, writing bool) (engine.Connection, error) {
	pool := e.readers
	if writing {
		pool = e.writer
	}
	pooled, err := pool.Conn(ctx)
	return connection{pooled, writing}, err
}

func (e *Engine) Capacity() engine.Capacity {
	return engine.Capacity{Reads: e.reads, ReadsPerTenant: e.reads - 2, Writes: 1, InProcess: true}
}

// Check looks at the file, because SQLite commits to a removed one without complaint.
func (e *Engine) Check() error { return e.file.check() }

// RefreshStatistics has nothing to do, because they are fixed.
func (*Engine) RefreshStatistics(context.Context) error { return nil }

// Readers is for copying the database.
func (e *Engine) Readers() *sql.DB { return e.readers }

func (e *Engine) Close() error {
	e.wal.close()
	return errors.Join(e.readers.Close(), e.writer.Close(), e.file.close())
}

// Unavailable reports whether the error says that the database cannot serve now.
func Unavailable(err error) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return errors.Is(err, errFileLost)
	}
	switch failure.Code {
	case sqlite3.ErrBusy, sqlite3.ErrLocked, sqlite3.ErrFull, sqlite3.ErrIoErr, sqlite3.ErrCantOpen, sqlite3.ErrNomem,
		sqlite3.ErrCorrupt, sqlite3.ErrNotADB: // what a read meets while the file is being overwritten
		return true
	}
	return false
}

// tempStorePragma lets a savepoint's journal spill to a temporary file. In memory it is a linked list that
// SQLite walks after each statement, so a large write takes quadratic time. That is kept for a
// machine without a temporary folder, where every write would otherwise fail.
func tempStorePragma() string {
	probe, err := os.MkdirTemp("", "niaga")
	if err != nil {
		return "; PRAGMA temp_store = MEMORY"
	}
	_ = os.Remove(probe)
	return ""
}
