// Package migrations holds the schema's history, with a folder for each database.
package migrations

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"math"

	"github.com/pressly/goose/v3"
)

//go:embed sqlite postgres
var folders embed.FS

// Latest stands for this release's format.
const Latest = math.MaxInt64

// UpTo runs those that the database lacks of a format, and refuses a database from a newer release.
func UpTo(ctx context.Context, dialect goose.Dialect, db *sql.DB, folder string, format int64) error {
	files, err := fs.Sub(folders, folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := provider.UpTo(ctx, format); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("it has format %d, and this niaga knows formats up to %d: run a newer release", stored, known)
	}
	return err
}
