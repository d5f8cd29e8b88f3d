package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"

	"github.com/niaga-api/niaga/internal/store/engine"
)

// connection talks to the driver directly, because database/sql takes as long as SQLite does to hand over a row.
type connection struct {
	pooled  *sql.Conn
	writing bool
}

func (c connection) Send(ctx context.Context, batch []engine.Statement) (failedAt int, err error) {
	if c.writing {
		// Interrupting a statement makes SQLite roll back the whole transaction.
		ctx = context.Background()
	}
	failedAt = -1
	err = c.pooled.Raw(func(raw any) error {
		var args []driver.NamedValue
		for i, statement := range batch {
			args = args[:0]
			for position, value := range statement.Args {
				args = append(args, driver.NamedValue{Ordinal: position + 1, Value: value})
			}
			if err := raw.(guardedConn).run(ctx, statement, args); err != nil {
				failedAt = i
				return err
			}
		}
		return nil
	})
	return failedAt, err
}

func (c guardedConn) run(ctx context.Context, statement engine.Statement, args []driver.NamedValue) error {
	if statement.Changed != nil {
		result, err := c.ExecContext(ctx, statement.Text, args)
		if err == nil {
			*statement.Changed, err = result.RowsAffected()
		}
		return err
	}
	// A query binds its arguments and runs in a single call into C, so writes are sent as queries too.
	rows, err := c.QueryContext(ctx, statement.Text, args)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // Next reports the same failure
	values := make([]driver.Value, len(rows.Columns()))
	for {
		err := rows.Next(values)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || !statement.Row(values) {
			return err
		}
	}
}

func (c connection) Release() {
	_ = c.pooled.Raw(func(raw any) error {
		if conn := raw.(guardedConn); !conn.AutoCommit() {
			if err := conn.run(context.Background(), engine.Statement{Text: "ROLLBACK"}, nil); err != nil {
				return driver.ErrBadConn // the transaction may still be open, so the pool must drop the connection
			}
		}
		return nil
	})
	_ = c.pooled.Close()
}
