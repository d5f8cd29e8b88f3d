package sqlite

import (
	"context"
	"errors"
	"os"

	"github.com/niaga-api/niaga/internal/store/newfile"
)

// Backup copies one moment of a SQLite database to a new file, while servers go on using it.
// It does not migrate, so it can come before an upgrade.
func Backup(ctx context.Context, database, to string) error {
	return newfile.Write(to, func(partial *os.File) error {
		source := newPool(connector{path: database, options: commonOptions}, 1)
		_, err := source.ExecContext(ctx, "VACUUM INTO ?", partial.Name())
		return errors.Join(err, source.Close())
	})
}
