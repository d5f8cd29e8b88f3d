package sqlite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup copies one moment of a SQLite database to a new file, while servers go on using it.
// It does not migrate, so it can come before an upgrade.
func Backup(ctx context.Context, database, to string) (err error) {
	if _, err := os.Stat(to); err == nil {
		return fmt.Errorf("%s exists already; give a new file's name", to)
	}
	// Under another name until it is whole, so that a backup that was cut off is never taken for one.
	partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".*.partial")
	if err != nil {
		return err
	}
	defer func() { _, _ = partial.Close(), os.Remove(partial.Name()) }()
	source := newPool(connector{path: database, options: commonOptions}, 1)
	_, err = source.ExecContext(ctx, "VACUUM INTO ?", partial.Name())
	if err := errors.Join(err, source.Close(), partial.Sync()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), to)
}
