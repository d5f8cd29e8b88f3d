// Package tenantscope is a GORM plugin that confines every statement to the
// tenant in its context, and refuses the statements that it cannot confine.
//
// It works in two steps. A callback (admit.go) refuses a statement by its
// shape. Clause builders (where.go, write.go, subquery.go) then add and check
// the tenant while the SQL is written, because GORM adds primary-key conditions
// and assignments only after the last callback that could see them.
//
// A few forms reach no callback, such as a subquery inside a string.
// lint_test.go keeps those out of the module's source.
package tenantscope

import (
	"context"
	"errors"
	"fmt"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

const (
	pluginName   = "tenantscope"
	tenantColumn = "tenant_id"
)

// Each of these errors is a bug in the calling code, never bad input.
var (
	// ErrNoTenant means that the statement's context did not come from WithTenant.
	ErrNoTenant = errors.New("tenantscope: no tenant in the context")
	// ErrCannotScope means that the statement's form cannot be confined to one tenant.
	ErrCannotScope = errors.New("tenantscope: cannot scope")
	// ErrForeignTenant means that a written row or a subquery names another tenant.
	ErrForeignTenant = errors.New("tenantscope: statement names another tenant")
)

func cannotScope(what string) error {
	return fmt.Errorf("%w %s", ErrCannotScope, what)
}

type tenantKey struct{}

// WithTenant returns a context whose statements are confined to the tenant.
// An empty id counts as no tenant.
func WithTenant(ctx context.Context, tenantID string) context.Context {
	return context.WithValue(ctx, tenantKey{}, tenantID)
}

func tenantOf(stmt *gorm.Statement) string {
	tenantID, _ := stmt.Context.Value(tenantKey{}).(string)
	return tenantID
}

// Plugin is installed with db.Use, on a *gorm.DB that serves only models with
// a field `TenantID string`.
type Plugin struct{}

// Name implements gorm.Plugin.
func (Plugin) Name() string { return pluginName }

// Initialize implements gorm.Plugin.
func (Plugin) Initialize(db *gorm.DB) error {
	for name, build := range clauseBuilders {
		if _, taken := db.ClauseBuilders[name]; taken {
			return fmt.Errorf("tenantscope: the %s clause already has a builder", name)
		}
		db.ClauseBuilders[name] = func(c clause.Clause, builder clause.Builder) {
			stmt := builder.(*gorm.Statement) // Statement.Build, the only caller, passes itself.
			// A failed statement is never sent, and a second error would hide the first from errors.Is.
			if stmt.Error == nil {
				_ = stmt.AddError(build(c, sqlWriter{stmt}))
			}
		}
	}
	db.Dialector = withoutSavePoints{db.Dialector}

	callbacks := db.Callback()
	return errors.Join(
		callbacks.Create().Before("*").Register(pluginName, admitThen(prepareInsert)),
		callbacks.Query().Before("*").Register(pluginName, admitThen(ensureWhere)),
		callbacks.Row().Before("*").Register(pluginName, admitThen(ensureWhere)),
		callbacks.Update().Before("*").Register(pluginName, admitThen(ensureWhere)),
		callbacks.Delete().Before("*").Register(pluginName, admitThen(ensureWhere)),
		callbacks.Raw().Before("*").Register(pluginName, refuseExec),
	)
}

// clauseBuilders lists every clause that can hold a value, and so a subquery.
var clauseBuilders = map[string]func(clause.Clause, sqlWriter) error{
	"WHERE":       buildWhere,
	"SET":         buildSet,
	"VALUES":      buildValues,
	"SELECT":      buildUnchanged,
	"GROUP BY":    buildUnchanged,
	"ORDER BY":    buildUnchanged,
	"ON CONFLICT": buildUnchanged,
}

func buildUnchanged(c clause.Clause, w sqlWriter) error { //nolint:unparam // clauseBuilders sets the signature
	c.Build(w)
	return nil
}
