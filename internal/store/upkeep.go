package store

import (
	"context"
	"errors"
	"os"

	"github.com/niaga-api/niaga/internal/store/postgres"
	"github.com/niaga-api/niaga/internal/store/sqlite"
)

// Backup copies a SQLite database to a new file.
func Backup(ctx context.Context, database, to string) error {
	if IsPostgres(database) {
		return errors.New("backup is for SQLite; docs/operations.md says how to use pg_dump")
	}
	if err := checkExists(database); err != nil {
		return err
	}
	return sqlite.Backup(ctx, database, to)
}

// Copy moves a SQLite installation into an empty PostgreSQL database.
func Copy(ctx context.Context, from Config, to string, progress func(table string, rows int64)) error {
	if IsPostgres(from.Database) || !IsPostgres(to) {
		return errors.New("copy goes from a SQLite file to a postgres:// URL")
	}
	if err := checkExists(from.Database); err != nil {
		return err
	}
	source, err := Open(ctx, from)
	if err != nil {
		return err
	}
	schema, err := source.Schema(ctx)
	if err == nil {
		err = postgres.Import(ctx, source.engine.(*sqlite.Engine).Readers(), schema, to, from.Log, progress)
	}
	return errors.Join(err, source.Close())
}

func checkExists(database string) error {
	if err := CheckNotMissing(database); err != nil {
		return err
	}
	_, err := os.Stat(database)
	return err
}

// RefreshStatistics keeps the planner up with tables that grow.
func (s *Store) RefreshStatistics(ctx context.Context) error { return s.engine.RefreshStatistics(ctx) }
