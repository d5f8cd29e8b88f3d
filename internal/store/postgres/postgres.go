// Package postgres is the store's engine for PostgreSQL.
package postgres

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/internal/store/migrations"
)

const (
	defaultPoolSize = 10
	connectTimeout  = 5 * time.Second
)

// Engine has two pools, so that writes waiting for locks cannot hold up reads.
type Engine struct {
	dialect
	writers, readers *sql.DB
	poolSize         int
}

// Open connects. A pool size of 0 is the default.
func Open(ctx context.Context, url string, poolSize int, log *slog.Logger) (*Engine, error) {
	settings, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	if settings.ConnectTimeout == 0 {
		settings.ConnectTimeout = connectTimeout
	}
	if err := inspectServer(ctx, settings, log); err != nil {
		return nil, err
	}
	size := cmp.Or(poolSize, defaultPoolSize)
	pool := func() *sql.DB {
		pool := stdlib.OpenDB(*settings)
		pool.SetMaxOpenConns(size)
		pool.SetMaxIdleConns(size)
		return pool
	}
	readers := pool()
	return &Engine{dialect{readers}, pool(), readers, size}, nil
}

// inspectServer warns of a login that skips row-level security, and adapts the settings to a pooler.
func inspectServer(ctx context.Context, settings *pgx.ConnConfig, log *slog.Logger) error {
	connection, err := pgx.ConnectConfig(ctx, settings)
	if err != nil {
		return err
	}
	defer func() { _ = connection.Close(ctx) }() // it was only read from
	var bypassesPolicies bool
	var backend uint32
	var encoding string
	err = connection.QueryRow(ctx, `SELECT rolsuper OR rolbypassrls, pg_backend_pid(), getdatabaseencoding() FROM pg_roles WHERE rolname = current_user`,
		pgx.QueryExecModeExec).Scan(&bypassesPolicies, &backend, &encoding)
	if err != nil {
		return err
	}
	if encoding != "UTF8" {
		return errors.New("its encoding is " + encoding + ", and Niaga needs UTF8")
	}
	if bypassesPolicies {
		log.Warn("this PostgreSQL login is a superuser or has BYPASSRLS, so row-level security does not apply; use an ordinary role", "role", settings.User)
	}
	// A pooler gives out a process id of its own, and may move each transaction to another connection.
	if backend != connection.PgConn().PID() && !strings.Contains(settings.ConnString(), "default_query_exec_mode") {
		log.Info("found a connection pooler, so statements are not prepared")
		settings.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return nil
}

// Migrate holds a lock on a spare connection, so that replicas that start together take turns.
func (e *Engine) Migrate(ctx context.Context) error {
	turn, err := e.readers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = turn.Rollback() }() // a broken connection frees the lock too
	if _, err := turn.ExecContext(ctx, lockMigrations); err != nil {
		return err
	}
	return migrations.UpTo(ctx, goose.DialectPostgres, e.writers, "postgres", migrations.Latest)
}

func (e *Engine) Connect(ctx context.Context, writing bool) (engine.Connection, error) {
	pool := e.readers
	if writing {
		pool = e.writers
	}
	pooled, err := pool.Conn(ctx)
	return connection{pooled}, err
}

func (e *Engine) Capacity() engine.Capacity {
	return engine.Capacity{Reads: e.poolSize, ReadsPerTenant: (e.poolSize + 1) / 2, Writes: e.poolSize}
}

// Check has nothing to do, because the server answers for its own commits.
func (*Engine) Check() error { return nil }

func (e *Engine) Close() error { return errors.Join(e.readers.Close(), e.writers.Close()) }

// Unavailable reports whether the error says that the database cannot serve now.
func Unavailable(err error) bool {
	if _, refused := errors.AsType[*pgconn.ConnectError](err); refused {
		return true
	}
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection, rollback, resources, shutdown, system; then a standby after a failover, and limitWaiting.
		for _, class := range []string{"08", "40", "53", "57", "58", "25006", "25P03", "55P03"} {
			if strings.HasPrefix(failure.Code, class) {
				return true
			}
		}
		return false
	}
	_, network := errors.AsType[*net.OpError](err)
	return network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, driver.ErrBadConn) || errors.Is(err, sql.ErrConnDone)
}
