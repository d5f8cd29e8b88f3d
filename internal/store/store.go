// Package store owns the database: transactions, rows and the tenant scope.
//
// All work happens inside Read or Write, whose context carries it. Scoped starts a query, and
// functions such as Find, By, Insert and Update run it. CrossTenant, LookUp and SQL are the only
// ways around the tenant scope.
package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/internal/store/jobs"
	"github.com/niaga-api/niaga/internal/store/postgres"
	"github.com/niaga-api/niaga/internal/store/sqlite"
	"github.com/niaga-api/niaga/internal/store/tenantscope"
	"github.com/niaga-api/niaga/internal/store/turns"
	"github.com/niaga-api/niaga/internal/tracing"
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
	// Format, if set, leaves a SQLite database in that earlier format, in which only Schema, Extend and a Loader work.
	Format int64
	Clock  func() time.Time
	Log    *slog.Logger
}

// Store is an open, migrated database.
type Store struct {
	// Jobs is woken by writes.
	Jobs jobs.Runner
	// Hooks is set before the first write, if there are extensions.
	Hooks Hooks

	engine           engine.Engine
	inProcess        bool
	scoped, unscoped *gorm.DB
	shapes           sync.Map
	key              *seal.Key
	clock            func() time.Time
	log              *slog.Logger

	// extensionColumns has the name and type of each column of the extensions' tables.
	extensionColumns map[string][]string

	reads      *turns.Queue[struct{}]
	writes     *turns.Queue[*write]
	processors turns.Processors
	// open is shared by the writes in progress, and taken by Close.
	open sync.RWMutex
}

// IsPostgres tells a PostgreSQL URL from the path of a SQLite file.
func IsPostgres(database string) bool {
	return strings.HasPrefix(database, "postgres://") || strings.HasPrefix(database, "postgresql://")
}

// Open connects, migrates, and checks the master key.
func Open(ctx context.Context, config Config) (*Store, error) {
	if !IsPostgres(config.Database) {
		unlock := sqlite.LockStart(ctx, config.Database)
		defer unlock()
	}
	opened, err := openEngine(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	capacity := opened.Capacity()
	s := &Store{
		engine: opened, inProcess: capacity.InProcess, clock: config.Clock, log: config.Log, processors: turns.NewProcessors(),
		reads: turns.New[struct{}](capacity.Reads, capacity.ReadsPerTenant), writes: turns.New[*write](capacity.Writes, 1),
	}
	if err := s.prepare(ctx, config); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func openEngine(ctx context.Context, config Config) (engine.Engine, error) {
	switch {
	case IsPostgres(config.Database) && config.MasterKey == "":
		return nil, errors.New("missing master key: PostgreSQL needs NIAGA_MASTER_KEY, the same on every replica; make one with `openssl rand -base64 32`")
	case IsPostgres(config.Database):
		return postgres.Open(ctx, config.Database, config.PoolSize, config.Log)
	case strings.Contains(config.Database, "://"):
		return nil, errors.New("give a file's path or a postgres:// URL")
	}
	if err := CheckNotMissing(config.Database); err != nil && !config.Disposable {
		return nil, err
	}
	return sqlite.Open(config.Database, config.Log)
}

func (s *Store) prepare(ctx context.Context, config Config) (err error) {
	if err := s.migrate(ctx, config.Format); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	if s.unscoped, err = openBuilder(s.engine); err != nil {
		return err
	}
	if s.scoped, err = openBuilder(s.engine); err != nil {
		return err
	}
	if err := s.scoped.Use(tenantscope.Plugin{}); err != nil {
		return err
	}
	s.key, err = s.unlock(ctx, config)
	return err
}

func (s *Store) migrate(ctx context.Context, format int64) error {
	defer s.showSignsOfLife("upgrading tables")()
	if file, ok := s.engine.(*sqlite.Engine); ok && format != 0 {
		return file.MigrateTo(ctx, format)
	}
	return s.engine.Migrate(ctx)
}

// showSignsOfLife logs every few seconds until it is stopped, for long work that cannot say how far it is.
func (s *Store) showSignsOfLife(work string) (stop func()) {
	started, ticker, stopped := time.Now(), time.NewTicker(5*time.Second), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				s.log.Info(work, "seconds", int(time.Since(started).Seconds()))
			case <-stopped:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		close(stopped)
	}
}

// Close waits for the writes in progress.
func (s *Store) Close() error {
	s.open.Lock()
	defer s.open.Unlock()
	return s.engine.Close()
}

// Read runs work on one read-only snapshot. It never waits for a write.
// A NoTenant read inside another transaction is part of that one.
func (s *Store) Read(ctx context.Context, tenantID string, work func(context.Context) error) error {
	if InTransaction(ctx) && tenantID == NoTenant {
		return work(ctx)
	}
	_, waiting := tracing.Start(ctx, "wait for a reader")
	defer waiting.End()
	turn, err := s.reads.Wait(ctx, queueOf(ctx, tenantID), struct{}{})
	if err != nil {
		return Explain(err)
	}
	defer turn.End()
	read := func() error {
		waiting.End()
		t := s.begin(ctx, tenantID, false)
		defer t.release()
		return t.newUnit(tenantID).run(ctx, work)
	}
	if s.inProcess {
		return Explain(s.processors.Run(ctx, read))
	}
	return Explain(read())
}

// MasterKey is for work outside a transaction.
func (s *Store) MasterKey() *seal.Key { return s.key }

// Now is for work outside a transaction.
func (s *Store) Now() models.Time { return models.TimeOf(s.clock()) }

// Ping fails when the database cannot be read, was replaced, or has been sealed under another master key.
func (s *Store) Ping(ctx context.Context) error {
	if err := s.engine.Check(); err != nil {
		return err
	}
	return s.Read(ctx, NoTenant, checkMasterKey)
}
