package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"reflect"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/logger"

	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/internal/store/tenantscope"
)

// GORM writes the SQL, with the tenant scope, and the store sends it.

func openBuilder(dialect engine.Dialect) (*gorm.DB, error) {
	db, err := gorm.Open(dialect.Dialector(), &gorm.Config{SkipDefaultTransaction: true, Logger: logger.Discard})
	if err == nil {
		db.ConnPool, db.Statement.ConnPool = noConnection{}, noConnection{}
	}
	return db, err
}

// Scoped starts a query that is confined to the transaction's tenant.
func Scoped(ctx context.Context) *gorm.DB {
	h := handleFrom(ctx)
	return h.store.scoped.WithContext(tenantscope.WithTenant(ctx, h.tenantID))
}

// CrossTenant starts a query with no tenant scope. It is for tables that no tenant owns,
// for sweeps, and for finding out which tenant a credential belongs to.
func CrossTenant(ctx context.Context) *gorm.DB {
	return handleFrom(ctx).store.unscoped.WithContext(ctx)
}

// request is a statement that is ready to be queued.
type request struct {
	ctx   context.Context
	scope string
	engine.Statement
}

// written takes the SQL that a GORM call would have sent. A query that the scope refuses fails the unit.
func written(query *gorm.DB, finish func(dryRun *gorm.DB) *gorm.DB) request {
	ctx := query.Statement.Context
	h, scope := handleFrom(ctx), engine.EveryTenant
	if _, confined := query.Plugins[tenantscope.Plugin{}.Name()]; confined {
		scope = h.tenantID
	}
	done := finish(query.Session(&gorm.Session{DryRun: true}))
	h.fail(done.Error)
	return request{ctx, scope, engine.Statement{Text: done.Statement.SQL.String(), Args: plainArgs(done.Statement.Vars)}}
}

func selectRows(query *gorm.DB, t *table) *gorm.DB {
	return query.Model(t.newRow()).Clauses(clause.Select{Expression: clause.Expr{SQL: t.selectList}})
}

func (t *table) newRow() any { return reflect.New(t.model).Interface() }

// finishSelect ends a chain that has a Model.
func finishSelect(query *gorm.DB) *gorm.DB { return query.Callback().Query().Execute(query.Clauses()) }

// A shape is the SQL of a statement that differs only in its values, such as every insert of an order.
// GORM takes longer to write a statement than the database takes to run it, so each is written once.
type shape struct {
	text string
	// slots says which value goes to each placeholder.
	slots []slot
}

// slot stands for a value while a shape is written, as tenantMark does for the tenant.
type slot int

const (
	tenantSlot slot = -1
	tenantMark      = "the transaction's tenant"
)

// shapeKey tells a table's shapes apart.
type shapeKey struct {
	table *table
	// kind is the sort of statement, and the other fields are whatever it varies by.
	kind, column string
	number       uint64
	via          *link
}

// shaped returns a statement on a table. write is called only the first time, with slots in place of values.
func shaped(ctx context.Context, key shapeKey, values []driver.Value, write func(builder func(*table) *gorm.DB) *gorm.Statement) request {
	h := handleFrom(ctx)
	known, ok := h.store.shapes.Load(key)
	if !ok {
		statement := write(h.store.shapeBuilder)
		if statement.Error != nil {
			h.fail(statement.Error)
			return request{ctx: ctx}
		}
		known, _ = h.store.shapes.LoadOrStore(key, shapeOf(statement))
	}
	found := known.(shape)
	made := request{ctx, anyScope, engine.Statement{Text: found.text, Args: make([]driver.Value, len(found.slots))}}
	for i, slot := range found.slots {
		if slot != tenantSlot {
			made.Args[i] = values[slot]
			continue
		}
		made.scope, made.Args[i] = h.tenantID, h.tenantID
		if h.tenantID == NoTenant {
			h.fail(errNeedsTenant)
		}
	}
	return made
}

var errNeedsTenant = errors.New("store: this needs a transaction with a tenant")

func (s *Store) shapeBuilder(t *table) *gorm.DB {
	db := s.unscoped
	if t.tenant != nil {
		db = s.scoped
	}
	return db.Session(&gorm.Session{DryRun: true, Context: tenantscope.WithTenant(context.Background(), tenantMark)}).Model(t.newRow())
}

func shapeOf(statement *gorm.Statement) shape {
	made := shape{text: statement.SQL.String()}
	for _, value := range statement.Vars {
		if value == tenantMark {
			value = tenantSlot
		}
		made.slots = append(made.slots, value.(slot))
	}
	return made
}

// fromClauses writes a statement from its clauses, which the tenant scope checks and completes.
func fromClauses(db *gorm.DB, clauses ...clause.Interface) *gorm.Statement {
	statement := db.Statement
	_ = db.AddError(statement.Parse(statement.Model))
	for _, part := range clauses {
		statement.AddClause(part)
		statement.BuildClauses = append(statement.BuildClauses, part.Name())
	}
	statement.Build(statement.BuildClauses...)
	return statement
}

// noConnection makes GORM's own Find, Create and the like fail, since they would pass the queue.
type noConnection struct{}

var errBuilderOnly = errors.New("store: GORM only writes SQL here; run a query with store.Find, store.All and the like")

func (noConnection) PrepareContext(context.Context, string) (*sql.Stmt, error) {
	return nil, errBuilderOnly
}

func (noConnection) ExecContext(context.Context, string, ...any) (sql.Result, error) {
	return nil, errBuilderOnly
}

func (noConnection) QueryContext(context.Context, string, ...any) (*sql.Rows, error) {
	return nil, errBuilderOnly
}

func (noConnection) QueryRowContext(context.Context, string, ...any) *sql.Row { panic(errBuilderOnly) }
