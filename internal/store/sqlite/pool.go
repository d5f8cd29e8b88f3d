package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"path/filepath"

	"github.com/mattn/go-sqlite3"
)

func newPool(source connector, size int) *sql.DB {
	pool := sql.OpenDB(source)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool
}

// connector runs the pragmas that the driver has no option for.
type connector struct {
	path, options, pragmas string
	// file, if set, ends the pool's service once the database file is lost.
	file *fileGuard
}

func (connector) Driver() driver.Driver { return &sqlite3.SQLiteDriver{} }

func (c connector) Connect(context.Context) (driver.Conn, error) {
	// A new connection goes by name, so it would open a replacement together with the old file's log.
	if c.file != nil {
		if err := c.file.check(); err != nil {
			return nil, err
		}
	}
	location := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(c.path), RawQuery: c.options}
	opened, err := c.Driver().Open(location.String())
	if err != nil {
		return nil, err
	}
	connection := guardedConn{opened.(*sqlite3.SQLiteConn), c.file}
	if c.pragmas != "" {
		if _, err := connection.Exec(c.pragmas, nil); err != nil {
			return nil, errors.Join(err, connection.Close())
		}
	}
	return connection, nil
}

type guardedConn struct {
	*sqlite3.SQLiteConn
	file *fileGuard
}

// ResetSession runs before each use. A bad connection makes the pool ask Connect for another, which refuses.
func (c guardedConn) ResetSession(context.Context) error {
	if c.file != nil && c.file.lost.Load() {
		return driver.ErrBadConn
	}
	return nil
}
