package store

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
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
)

const (
	// postgresWritesPerTenant is one write running and one ready at the lock. The rest hold no connection.
	postgresWritesPerTenant = 2
	defaultPoolSize         = 10
	connectTimeout          = 5 * time.Second

	// Advisory locks are held by a transaction, never by a session, which a pooler would not keep.
	lockMigrations   = `SELECT pg_advisory_xact_lock(1852399975, 1)`
	lockInstallation = `SELECT pg_advisory_xact_lock(1852399975, 2), set_config('niaga.tenant', '*', true), ` + limitWaiting + `, ` + steadyPlans
	// NO KEY UPDATE does not block the foreign-key checks of other transactions.
	lockTenant = `SELECT set_config('niaga.tenant', id, true), ` + limitWaiting + `, ` + steadyPlans + ` FROM tenants WHERE id = $1 FOR NO KEY UPDATE`
	// limitWaiting frees a lock whose replica has frozen or been cut off, and ends the wait for any later lock.
	limitWaiting = `set_config('idle_in_transaction_session_timeout', '30s', true), set_config('lock_timeout', '5s', true)`
)

// IsPostgres tells a PostgreSQL URL from the path of a SQLite file.
func IsPostgres(database string) bool {
	return strings.HasPrefix(database, "postgres://") || strings.HasPrefix(database, "postgresql://")
}

// postgresEngine has two pools, so that writes waiting for locks cannot hold up reads.
type postgresEngine struct {
	writers, readers *sql.DB
	writes, reads    *gate
}

func openPostgres(ctx context.Context, config Config) (*postgresEngine, error) {
	settings, err := pgx.ParseConfig(config.Database)
	if err != nil {
		return nil, err
	}
	if settings.ConnectTimeout == 0 {
		settings.ConnectTimeout = connectTimeout
	}
	if err := inspectServer(ctx, settings, config.Log); err != nil {
		return nil, err
	}
	size := cmp.Or(config.PoolSize, defaultPoolSize)
	pool := func() *sql.DB {
		pool := stdlib.OpenDB(*settings)
		pool.SetMaxOpenConns(size)
		pool.SetMaxIdleConns(size)
		return pool
	}
	return &postgresEngine{writers: pool(), readers: pool(), writes: newGate(postgresWritesPerTenant), reads: newGate((size + 1) / 2)}, nil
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

func (e *postgresEngine) dialector() gorm.Dialector {
	return postgres.New(postgres.Config{Conn: e.readers})
}

// migrate holds a lock on a spare connection, so that replicas that start together take turns.
func (e *postgresEngine) migrate(ctx context.Context) error {
	turn, err := e.readers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = turn.Rollback() }() // a broken connection frees the lock too
	if _, err := turn.ExecContext(ctx, lockMigrations); err != nil {
		return err
	}
	return migrate(ctx, goose.DialectPostgres, e.writers, "migrations/postgres", e.jobDriver())
}

// jobDriver polls, because LISTEN does not work through a pooler.
func (e *postgresEngine) jobDriver() riverdriver.Driver[*sql.Tx] {
	return riverdatabasesql.New(e.writers)
}

func (e *postgresEngine) read(ctx context.Context, tenantID string, work func(querier) error) error {
	return e.reads.pass(ctx, tenantID, func() error {
		return readSnapshot(ctx, e.readers, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; "+setScope(scopeOf(tenantID))+"; SELECT "+steadyPlans, work)
	})
}

func (e *postgresEngine) writesInProgress() int { return e.writes.inProgress() }

// anyOf passes an array, so that one prepared plan serves any number of values.
func (*postgresEngine) anyOf(values []string) (string, []any) {
	if len(values) == 1 {
		return " = $2", []any{values[0]}
	}
	return " = ANY($2)", []any{values}
}

// alone sets the scope within the statement. The lateral reference makes that happen first, and OFFSET keeps the planner from undoing it.
func (e *postgresEngine) alone(statement string) (querier, string) {
	return e.readers, `SELECT found.* FROM set_config('niaga.tenant', '*', true) AS scope,
		LATERAL (SELECT * FROM (` + statement + `) AS asked WHERE scope IS NOT NULL OFFSET 0) AS found`
}

// setScope holds a literal, because it shares a round trip with BEGIN.
func setScope(scope string) string {
	return "SET LOCAL niaga.tenant = E'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(scope) + "'"
}

func (*postgresEngine) rescope(ctx context.Context, connection querier, scope string) error {
	_, err := connection.ExecContext(ctx, setScope(scope))
	return err
}

func (e *postgresEngine) write(ctx context.Context, tenantID string, work func(*sql.Tx) error) error {
	return e.writes.pass(ctx, tenantID, func() error {
		connection, err := e.writers.Conn(ctx)
		if err != nil {
			return notStarted(ctx, err)
		}
		defer connection.Close()
		tx, err := connection.BeginTx(context.WithoutCancel(ctx), nil)
		if err != nil {
			return notStarted(ctx, err)
		}
		defer func() { _ = tx.Rollback() }() // does nothing after a commit
		if err := e.lock(ctx, tx, tenantID); err != nil {
			return notStarted(ctx, err)
		}
		if err := work(tx); err != nil {
			return err
		}
		if err := tx.Commit(); err != nil {
			return databaseUnavailable(err)
		}
		return nil
	})
}

func notStarted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return overloaded()
	}
	return databaseUnavailable(err)
}

func (*postgresEngine) lock(ctx context.Context, connection querier, tenantID string) (err error) {
	if tenantID == NoTenant {
		_, err = connection.ExecContext(ctx, lockInstallation)
	} else {
		_, err = connection.ExecContext(ctx, lockTenant, tenantID)
	}
	return err
}

func (*postgresEngine) selectSealedColumns() string {
	return `SELECT c.relname, a.attname, (
			SELECT string_agg(k.attname, ',' ORDER BY array_position(p.conkey, k.attnum))
			FROM pg_attribute k WHERE k.attrelid = c.oid AND k.attnum = ANY(p.conkey))
		FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid JOIN pg_constraint p ON p.conrelid = c.oid AND p.contype = 'p'
		WHERE c.relnamespace = current_schema()::text::regnamespace AND starts_with(a.attname, 'sealed_')`
}

func (*postgresEngine) placeholders(statement string) string { return statement }

func (e *postgresEngine) close() error { return errors.Join(e.readers.Close(), e.writers.Close()) }

func postgresUnavailable(err error) bool {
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
