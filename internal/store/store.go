// Package store owns the database: connections, migrations, transactions and the tenant scope.
//
// All work happens inside Read or Write, whose context carries the transaction. Scoped is the
// usual way to reach it. CrossTenant and SQL are the only two doors around the tenant scope.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/store/tenantscope"
	"github.com/niaga-api/niaga/models"
)

// NoTenant opens a transaction in which only CrossTenant works, until Enter names a tenant.
const NoTenant = ""

// Config says which database to open.
type Config struct {
	// Database is a postgres:// URL, or the path of a SQLite file, which is made if it and its key file are missing.
	Database string
	// MasterKey may be empty on SQLite: the key is then kept in a file beside the database.
	MasterKey string
	// PoolSize is that of each of PostgreSQL's two pools. 0 is the default.
	PoolSize int
	// Disposable lets a missing SQLite file be made again beside its key file.
	Disposable bool
	Clock      func() time.Time
	Log        *slog.Logger
}

// engine is what differs between databases.
type engine interface {
	dialector() gorm.Dialector
	migrate(ctx context.Context) error
	// read runs work on one unchanging snapshot.
	read(ctx context.Context, tenantID string, work func(querier) error) error
	// write runs work after every earlier write of the tenant, and returns once it is durable.
	write(ctx context.Context, tenantID string, work func(*sql.Tx) error) error
	// lock makes a NoTenant write the tenant's one write as well.
	lock(ctx context.Context, connection querier, tenantID string) error
	// rescope tells the database whose rows the next statements may touch.
	rescope(ctx context.Context, connection querier, scope string) error
	// alone prepares a read to run outside a transaction, with every tenant in scope.
	alone(statement string) (querier, string)
	// writesInProgress counts those running and waiting.
	writesInProgress() int
	// jobDriver is River on this database.
	jobDriver() riverdriver.Driver[*sql.Tx]
	// selectSealedColumns lists each column named sealed_*: its table, its name, and the primary key's columns.
	selectSealedColumns() string
	// anyOf completes a condition on a column, with placeholders from $2.
	anyOf(values []string) (condition string, args []any)
	// placeholders turns $1, $2 and so on into the database's own form.
	placeholders(statement string) string
	close() error
}

// Store is an open, migrated database.
type Store struct {
	engine           engine
	scoped, unscoped *gorm.DB
	key              *seal.Key
	jobs             *river.Client[*sql.Tx]
	clock            func() time.Time
	log              *slog.Logger
}

// Open connects, migrates, and checks the master key.
func Open(ctx context.Context, config Config) (*Store, error) {
	if !IsPostgres(config.Database) {
		unlock := lockStart(ctx, config.Database)
		defer unlock()
	}
	engine, err := openEngine(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	s := &Store{engine: engine, clock: config.Clock, log: config.Log}
	if err := s.prepare(ctx, config); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func openEngine(ctx context.Context, config Config) (engine, error) {
	switch {
	case IsPostgres(config.Database) && config.MasterKey == "":
		return nil, errors.New("missing master key: PostgreSQL needs NIAGA_MASTER_KEY, the same on every replica; make one with `openssl rand -base64 32`")
	case IsPostgres(config.Database):
		return openPostgres(ctx, config)
	case strings.Contains(config.Database, "://"):
		return nil, errors.New("give a file's path or a postgres:// URL")
	}
	return openSQLite(config)
}

func (s *Store) prepare(ctx context.Context, config Config) (err error) {
	if err := s.engine.migrate(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	if s.unscoped, err = s.openGORM(); err != nil {
		return err
	}
	if s.scoped, err = s.openGORM(); err != nil {
		return err
	}
	if err := s.scoped.Use(tenantscope.Plugin{}); err != nil {
		return err
	}
	if s.jobs, err = river.NewClient(s.engine.jobDriver(), &river.Config{Logger: s.log}); err != nil {
		return err
	}
	s.key, err = s.unlock(ctx, config)
	return err
}

func (s *Store) openGORM() (*gorm.DB, error) {
	// GORM's own log would print bound values, and some of those are secrets.
	return gorm.Open(s.engine.dialector(), &gorm.Config{SkipDefaultTransaction: true, Logger: logger.Discard})
}

// Close waits for the writes in progress.
func (s *Store) Close() error { return s.engine.close() }

// Read runs work on one read-only snapshot. It never waits for a write.
// A NoTenant read inside another transaction is part of that one.
func (s *Store) Read(ctx context.Context, tenantID string, work func(context.Context) error) error {
	if ctx.Value(handleKey{}) != nil && tenantID == NoTenant {
		return work(ctx)
	}
	return Explain(s.engine.read(ctx, tenantID, func(connection querier) error {
		return s.begin(ctx, connection).run(ctx, tenantID, work)
	}))
}

// Write runs work in a transaction, and returns once that is durable. An error rolls all of it back.
// A tenant's writes run one at a time, so nothing slow belongs in work.
func (s *Store) Write(ctx context.Context, tenantID string, work func(context.Context) error) error {
	if ctx.Value(handleKey{}) != nil {
		return errors.New("store: Write inside a transaction would wait for itself")
	}
	return Explain(s.engine.write(ctx, tenantID, func(tx *sql.Tx) error {
		// Interrupting a statement makes SQLite roll back other requests' work as well.
		return s.begin(context.WithoutCancel(ctx), tx).run(ctx, tenantID, func(ctx context.Context) error {
			// Check the master key here: a login encrypts a new secret without decrypting anything first,
			// so a wrong key would go unnoticed.
			if tenantID == NoTenant && s.key != nil {
				if err := checkMasterKey(ctx); err != nil {
					return err
				}
			}
			return work(ctx)
		})
	}))
}

// WritesInProgress counts this process's writes, running and waiting.
func (s *Store) WritesInProgress() int { return s.engine.writesInProgress() }

// MasterKey is for work outside a transaction.
func (s *Store) MasterKey() *seal.Key { return s.key }

// Now is for work outside a transaction.
func (s *Store) Now() models.Time { return models.TimeOf(s.clock()) }

// Ping fails when the database cannot be read, was replaced, or has been sealed under another master key.
func (s *Store) Ping(ctx context.Context) error {
	if sqlite, ok := s.engine.(*sqliteEngine); ok {
		if err := sqlite.file.check(); err != nil {
			return err
		}
	}
	return s.Read(ctx, NoTenant, checkMasterKey)
}

// Tenants returns every tenant, oldest first, for upkeep that visits them one by one.
func (s *Store) Tenants(ctx context.Context) (tenants []*models.Tenant, err error) {
	err = s.Read(ctx, NoTenant, func(ctx context.Context) error {
		return CrossTenant(ctx).Order("id").Find(&tenants).Error
	})
	return tenants, err
}
