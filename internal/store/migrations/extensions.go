package migrations

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"strings"

	"github.com/niaga-api/niaga/internal/store/engine"
)

// Catalog is the SQL with which one database describes its tables, and guards those of extensions.
type Catalog struct {
	// Lock keeps other servers from migrating meanwhile, and lets a migration reach every tenant's rows.
	Lock string
	// Parts lists each table with a text for each of its columns, indexes and triggers.
	Parts string
	// Keys lists each table with the columns of each unique key, joined by commas. The primary one begins with "primary:".
	Keys string
	// Columns lists each extension's tables with each column, as "name TYPE".
	Columns string
	// StoredColumns lists every table in the same way, without the columns that the database computes.
	StoredColumns string
	// Parents lists each table with each table that it refers to.
	Parents string
	// Adopt lists the statements that the extensions' tables lack to be like Niaga's own.
	Adopt string
}

// Extend runs those of an extension's migrations that the database lacks. They commit together, and only if they keep tenants apart.
// It returns the result of Columns.
func (c Catalog) Extend(ctx context.Context, db *sql.DB, extension string, steps []string) (map[string][]string, error) {
	if err := c.migrate(ctx, db, extension, steps); err != nil {
		return nil, err
	}
	return grouped(ctx, db, c.Columns)
}

func (c Catalog) migrate(ctx context.Context, db *sql.DB, extension string, steps []string) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if _, err := tx.ExecContext(ctx, c.Lock); err != nil {
		return err
	}
	done, err := history(ctx, tx)
	if err != nil {
		return err
	}
	if err := checkHistory(done[extension], steps); err != nil {
		return err
	}
	for i := len(done[extension]); i < len(steps); i++ {
		if err := c.run(ctx, tx, engine.ExtensionPrefix+extension+"_", steps[i]); err != nil {
			return fmt.Errorf("migration %d: %w", i+1, err)
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO extension_migrations VALUES ($1, $2, $3)", extension, i+1, steps[i]); err != nil {
			return err
		}
	}
	return tx.Commit()
}

// history returns the migrations that have run, by extension.
func history(ctx context.Context, db engine.Querier) (map[string][]string, error) {
	return grouped(ctx, db, "SELECT extension, text FROM extension_migrations ORDER BY number")
}

// Digest identifies an extension's migration, however it is spaced.
func Digest(step string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(strings.Fields(step), " "))))
}

func checkHistory(done, steps []string) error {
	if len(done) > len(steps) {
		return fmt.Errorf("the database has had %d of its migrations, and this build has %d: run a newer one", len(done), len(steps))
	}
	for i := range done {
		if Digest(done[i]) != Digest(steps[i]) {
			return fmt.Errorf("migration %d has changed since it ran: put it back, and make the change in a new one", i+1)
		}
	}
	return nil
}

func (c Catalog) run(ctx context.Context, tx *sql.Tx, prefix, step string) error {
	before, err := grouped(ctx, tx, c.Parts)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, step); err != nil {
		return err
	}
	if err := c.check(ctx, tx, prefix, before); err != nil {
		return err
	}
	lacking, err := grouped(ctx, tx, c.Adopt)
	for _, statements := range lacking {
		if _, err := tx.ExecContext(ctx, strings.Join(statements, "; ")); err != nil {
			return err
		}
	}
	return err
}

// grouped reads a result of two columns.
func grouped(ctx context.Context, db engine.Querier, statement string) (map[string][]string, error) {
	groups := map[string][]string{}
	return groups, engine.EachRow(ctx, db, statement, func(rows *sql.Rows) error {
		var key, value string
		err := rows.Scan(&key, &value)
		groups[key] = append(groups[key], value)
		return err
	})
}
