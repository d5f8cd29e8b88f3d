package store

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/store/engine"
)

// SQL is a hand-written statement, for reports, checks and sweeps. $1 is always the transaction's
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

func (q SQL) bind(ctx context.Context, args []any) request {
	tenantID := TenantID(ctx)
	if tenantID == NoTenant {
		handleFrom(ctx).fail(errNeedsTenant)
	}
	return handWritten(ctx, tenantID, q.text, append([]any{tenantID}, args...)...)
}

func handWritten(ctx context.Context, scope, text string, args ...any) request {
	return request{ctx, scope, engine.Statement{Text: handleFrom(ctx).store.engine.Placeholders(text), Args: plainArgs(args)}}
}

// AnyOf is OneOf for hand-written SQL. The comparison follows a column, and has the argument at the placeholder.
func AnyOf[K Key](ctx context.Context, placeholder string, values []K) (comparison string, argument any) {
	dialect := handleFrom(ctx).store.engine
	return strings.Replace(dialect.InList(), "?", placeholder, 1), packedList{dialect.List(distinct(values))}
}

// Queue adds the statement to the write, as Insert does.
func (q SQL) Queue(ctx context.Context, args ...any) { q.bind(ctx, args).run() }

// Exec runs the statement now, and returns the number of rows that it changed.
func (q SQL) Exec(ctx context.Context, args ...any) (int64, error) {
	return q.bind(ctx, args).count()()
}

// Each visits every row of the result.
func (q SQL) Each(ctx context.Context, visit func(Row) error, args ...any) error {
	return q.bind(ctx, args).each(visit)()
}

// Scan reads a result of at most one row. With no row, the targets keep their values.
func (q SQL) Scan(ctx context.Context, targets []any, args ...any) error {
	return q.Each(ctx, func(row Row) error { return row.Scan(targets...) }, args...)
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

// LookUp reads across tenants. It is for finding a credential, which every request does, so unless
// it is inside a transaction it starts none, waits for no turn, and takes a single round trip.
func (s *Store) LookUp(ctx context.Context, statement string, visit func(Row) error, args ...any) error {
	lookUp := func(ctx context.Context) error {
		return handWritten(ctx, engine.EveryTenant, statement, args...).each(visit)()
	}
	if InTransaction(ctx) {
		return Explain(lookUp(ctx))
	}
	alone := &transaction{store: s, ctx: ctx}
	defer alone.release()
	return Explain((&unit{transaction: alone}).run(ctx, lookUp))
}
