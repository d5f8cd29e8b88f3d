// Package engine is what the store needs from a database. Packages sqlite and postgres provide it.
package engine

import (
	"context"
	"database/sql"
	"database/sql/driver"

	"gorm.io/gorm"
)

// EveryTenant is the scope in which all rows can be reached. Any other scope is a tenant's id.
const EveryTenant = "*"

// Engine is an open database.
type Engine interface {
	Dialect
	Migrate(ctx context.Context) error
	// Extend runs those of an extension's migrations that the database lacks.
	// It returns the columns of every extension's tables, each as "name TYPE".
	Extend(ctx context.Context, extension string, steps []string) (map[string][]string, error)
	Schema(ctx context.Context) (*Schema, error)
	// AroundDeletion prepares for the write that deletes a tenant, runs it, and tidies up.
	AroundDeletion(ctx context.Context, tenantID string, deletion func() error) error
	// Connect takes a connection from the pool for writes or from that for reads.
	Connect(ctx context.Context, writing bool) (Connection, error)
	Capacity() Capacity
	// Check fails if nothing that is committed now could be trusted to stay.
	Check() error
	// RefreshStatistics keeps the planner up with tables that grow.
	RefreshStatistics(ctx context.Context) error
	Close() error
}

// Capacity says how many transactions may run at once.
type Capacity struct {
	Reads, ReadsPerTenant, Writes int
	// InProcess means that statements run on this server's processors, and that sending one costs no round trip.
	InProcess bool
}

// Dialect is the SQL that differs between databases.
type Dialect interface {
	Dialector() gorm.Dialector
	// Begin starts a transaction in a scope. A write also takes the scope's lock.
	Begin(scope string, writing bool) []Statement
	// Lock takes one more tenant's lock, and moves to its scope.
	Lock(tenantID string) []Statement
	// Rescope tells the database whose rows the next statements may touch.
	Rescope(scope string) []Statement
	// Placeholders turns $1, $2 and so on into the database's own form.
	Placeholders(statement string) string
	// InList and InSubquery complete a condition on a column. The argument of InList comes from List.
	InList() string
	InSubquery() string
	// List packs a []string or an []int64 into one argument.
	List(values any) driver.Value
	// DeferForeignKeys has them checked at the commit.
	DeferForeignKeys() string
	// SelectGuards lists pairs of statements for the write that deletes a tenant. The first of each lets that write
	// delete the tenant's history, and the second comes after the deletion. No other transaction sees either.
	SelectGuards() string
}

// Connection is not safe for concurrent use.
type Connection interface {
	// Send runs statements in order, in one round trip, and stops at the first that fails.
	// failedAt is its index, or -1 if the fault is not that of any one statement.
	Send(ctx context.Context, batch []Statement) (failedAt int, err error)
	// Release rolls back what is not committed, and returns the connection to its pool.
	Release()
}

// Statement is SQL with its arguments, and what to do with its result.
type Statement struct {
	Text string
	Args []driver.Value
	// Row is given each row, and returns false to skip the rest. Values are nil, int64, float64,
	// bool, string or []byte. It may keep them, but not the slice.
	Row func(values []driver.Value) bool
	// Changed receives the number of rows that the statement changed.
	Changed *int64
}

// EachRow is for an engine's own upkeep, outside the store's transactions.
func EachRow(ctx context.Context, db Querier, statement string, scan func(*sql.Rows) error) error {
	rows, err := db.QueryContext(ctx, statement)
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

// Querier is a *sql.DB or a *sql.Tx.
type Querier interface {
	QueryContext(ctx context.Context, statement string, args ...any) (*sql.Rows, error)
}
