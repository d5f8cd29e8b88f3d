package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/store/tenantscope"
	"github.com/niaga-api/niaga/models"
)

// querier is what a connection and a database transaction have in common.
type querier = gorm.ConnPool

// transaction is one Read or Write. It is not safe for concurrent use.
type transaction struct {
	store      *Store
	connection querier
	// statementContext bounds every statement, whichever context the service passed.
	statementContext context.Context
	now              models.Time
	// scope is the one that the database was last told.
	scope string
	// failure is the first statement's error. The database may have rolled back because of
	// it, and a later statement would then commit by itself, so none is sent.
	failure error
}

// handle is a transaction as seen by one tenant.
type handle struct {
	*transaction
	tenantID string
	scoped   *gorm.DB
}

type handleKey struct{}

// everyTenant is the scope of CrossTenant. Any other scope is a tenant's id.
const everyTenant = "*"

func scopeOf(tenantID string) string { return cmp.Or(tenantID, everyTenant) }

func (s *Store) begin(statementContext context.Context, connection querier) *transaction {
	return &transaction{store: s, connection: connection, statementContext: statementContext, now: models.TimeOf(s.clock())}
}

func (t *transaction) run(ctx context.Context, tenantID string, work func(context.Context) error) error {
	t.scope = scopeOf(tenantID)
	if err := work(t.as(ctx, tenantID)); err != nil {
		return err
	}
	return t.failure
}

func (t *transaction) as(ctx context.Context, tenantID string) context.Context {
	return context.WithValue(ctx, handleKey{}, &handle{transaction: t, tenantID: tenantID})
}

func handleFrom(ctx context.Context) *handle {
	h, ok := ctx.Value(handleKey{}).(*handle)
	if !ok {
		panic("store: used outside Read and Write")
	}
	return h
}

func (t *transaction) session(ctx context.Context, base *gorm.DB, scope string) *gorm.DB {
	session := base.Session(&gorm.Session{NewDB: true, Context: ctx})
	session.Statement.ConnPool = statements{t, scope}
	return session
}

// Scoped returns GORM confined to the transaction's tenant.
func Scoped(ctx context.Context) *gorm.DB {
	h := handleFrom(ctx)
	if h.scoped == nil {
		h.scoped = h.session(tenantscope.WithTenant(h.statementContext, h.tenantID), h.store.scoped, h.tenantID)
	}
	// An operation's budget starts after its transaction has.
	if used := budget.From(ctx); used != budget.From(h.scoped.Statement.Context) {
		h.scoped = h.session(tenantscope.WithTenant(budget.With(h.statementContext, used), h.tenantID), h.store.scoped, h.tenantID)
	}
	return h.scoped
}

// CrossTenant returns GORM with no tenant scope. It is for tables that no tenant owns,
// and for finding out which tenant a credential belongs to.
func CrossTenant(ctx context.Context) *gorm.DB {
	h := handleFrom(ctx)
	return h.session(h.statementContext, h.store.unscoped, everyTenant)
}

// Enter continues a NoTenant write inside one tenant.
func Enter(ctx context.Context, tenantID string) (context.Context, error) {
	h := handleFrom(ctx)
	if h.tenantID != NoTenant && h.tenantID != tenantID {
		return nil, errors.New("store: one tenant's transaction cannot enter another tenant")
	}
	if h.failure == nil {
		h.failure, h.scope = h.store.engine.lock(h.statementContext, h.connection, tenantID), tenantID
	}
	return h.as(ctx, tenantID), h.failure
}

// TenantID returns the transaction's tenant.
func TenantID(ctx context.Context) string { return handleFrom(ctx).tenantID }

// Now returns the one time that everything in the transaction is stamped with.
func Now(ctx context.Context) models.Time { return handleFrom(ctx).now }

// MasterKey returns the key that secrets are sealed under.
func MasterKey(ctx context.Context) *seal.Key { return handleFrom(ctx).store.key }

// statements is the path that every statement of a transaction takes.
type statements struct {
	*transaction
	neededScope string
}

func (s statements) before(statement string) error {
	if log := s.store.log; log.Enabled(s.statementContext, slog.LevelDebug) {
		log.Debug("sql", "request_id", models.RequestIDFrom(s.statementContext), "statement", statement)
	}
	if s.failure == nil && s.scope != s.neededScope {
		s.failure, s.scope = s.store.engine.rescope(s.statementContext, s.connection, s.neededScope), s.neededScope
	}
	return s.failure
}

func (s statements) ExecContext(ctx context.Context, statement string, args ...any) (result sql.Result, _ error) {
	if err := s.before(statement); err != nil {
		return nil, err
	}
	result, s.failure = s.connection.ExecContext(ctx, statement, args...)
	return result, s.failure
}

func (s statements) QueryContext(ctx context.Context, statement string, args ...any) (rows *sql.Rows, _ error) {
	if err := s.before(statement); err != nil {
		return nil, err
	}
	rows, s.failure = s.connection.QueryContext(ctx, statement, args...)
	return rows, s.failure
}

// QueryRowContext cannot report a refusal, so GORM's Row, its only caller, is forbidden.
func (statements) QueryRowContext(context.Context, string, ...any) *sql.Row {
	panic("store: use Take or Scan instead of Row")
}

func (statements) PrepareContext(context.Context, string) (*sql.Stmt, error) {
	return nil, errors.New("store: the driver caches statements, so nothing prepares them")
}
