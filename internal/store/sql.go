package store

import (
	"context"
	"database/sql"
	"errors"
	"regexp"
	"time"
)

// SQL is a hand-written statement, for reports and hot paths. $1 is always the transaction's
// tenant, which the store supplies; the caller's arguments start at $2.
type SQL struct{ text string }

var tenantPlaceholder = regexp.MustCompile(`\$1\b`)

// MustSQL is for package-level variables: a statement that ignores the tenant stops start-up.
func MustSQL(text string) SQL {
	if !tenantPlaceholder.MatchString(text) {
		panic("store: hand-written SQL must use $1, the tenant: " + text)
	}
	return SQL{text: text}
}

func (q SQL) bind(ctx context.Context, args []any) (*handle, string, []any, error) {
	h := handleFrom(ctx)
	if h.tenantID == NoTenant {
		return nil, "", nil, errors.New("store: hand-written SQL needs a tenant")
	}
	return h, h.store.engine.placeholders(q.text), append([]any{h.tenantID}, args...), nil
}

// Exec runs the statement and returns the number of rows that it changed.
func (q SQL) Exec(ctx context.Context, args ...any) (int64, error) {
	h, text, args, err := q.bind(ctx, args)
	if err != nil {
		return 0, err
	}
	result, err := statements{h.transaction, h.tenantID}.ExecContext(h.statementContext, text, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Each calls scan for every row of the result.
func (q SQL) Each(ctx context.Context, scan func(*sql.Rows) error, args ...any) error {
	h, text, args, err := q.bind(ctx, args)
	if err != nil {
		return err
	}
	return eachRow(h.statementContext, statements{h.transaction, h.tenantID}, text, scan, args...)
}

func eachRow(ctx context.Context, connection querier, statement string, scan func(*sql.Rows) error, args ...any) error {
	rows, err := connection.QueryContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // Err reports the same failure
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Scan reads a result of at most one row. With no row, the targets keep their values.
func (q SQL) Scan(ctx context.Context, targets []any, args ...any) error {
	return q.Each(ctx, func(rows *sql.Rows) error { return rows.Scan(targets...) }, args...)
}

// deleteBatch keeps each write short, since the tenant's orders wait behind it.
const deleteBatch = 1000

// DeleteOlderThan runs a statement in every tenant until it has nothing left to delete, and returns
// the number of rows. The statement's $2 is the time that is that long ago, and $3 the rows to take.
// It may take more, if they are equally old.
func (s *Store) DeleteOlderThan(ctx context.Context, statement SQL, age time.Duration) (total int64, err error) {
	tenants, err := s.Tenants(ctx)
	for _, tenant := range tenants {
		for deleted := int64(deleteBatch); deleted >= deleteBatch; total += deleted {
			err := s.Write(ctx, tenant.ID, func(ctx context.Context) (err error) {
				deleted, err = statement.Exec(ctx, Now(ctx).Add(-age), deleteBatch)
				return err
			})
			if err != nil {
				return total, err
			}
		}
	}
	return total, err
}

// LookUp reads at most one row across tenants, and reports whether there was one. It is for finding a
// credential, which every request does, so outside a transaction it takes a single round trip.
func (s *Store) LookUp(ctx context.Context, statement string, targets []any, args ...any) (found bool, err error) {
	connection, statement := s.engine.alone(s.engine.placeholders(statement))
	if h, inside := ctx.Value(handleKey{}).(*handle); inside {
		ctx, connection = h.statementContext, statements{h.transaction, everyTenant}
	}
	err = eachRow(ctx, connection, statement, func(rows *sql.Rows) error {
		found = true
		return rows.Scan(targets...)
	}, args...)
	return found, Explain(err)
}
