//go:build unix

package sqlite

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// LockStart makes processes that start on one SQLite file take turns, so that only one runs each migration.
// It locks the folder, because on some systems a lock on the file would meet SQLite's own.
// Where the folder cannot be locked, the start goes ahead.
func LockStart(ctx context.Context, database string) (unlock func()) {
	folder, err := os.Open(filepath.Dir(database))
	if err != nil {
		return func() {}
	}
	for ctx.Err() == nil && errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		time.Sleep(10 * time.Millisecond)
	}
	return func() { _ = folder.Close() }
}
