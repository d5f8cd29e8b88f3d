package tenantscope

import (
	"fmt"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/logger"
)

// sqlWriter is a clause.Builder that writes *gorm.DB arguments itself. GORM
// would paste in a Raw subquery unchecked, and would drop a subquery's error,
// leaving `NOT IN ()`, which SQLite finds true for every row.
type sqlWriter struct{ *gorm.Statement }

func (w sqlWriter) write(sql string) { w.SQL.WriteString(sql) }

// AddVar descends into whatever can hold a subquery, and leaves the rest to GORM.
func (w sqlWriter) AddVar(out clause.Writer, vars ...any) {
	for i, value := range vars {
		if i > 0 {
			w.write(",")
		}
		switch value := value.(type) {
		case *gorm.DB:
			_ = w.AddError(w.writeSubquery(value))
		case clause.Expression:
			_ = w.AddError(w.writeExpression(value))
		case []any:
			w.writeList(out, value)
		default:
			w.Statement.AddVar(out, vars[i:i+1]...)
		}
	}
}

// WriteQuoted covers an expression that stands where a column is expected.
func (w sqlWriter) WriteQuoted(field any) {
	if expression, ok := field.(clause.Expr); ok {
		expression.Build(w)
		return
	}
	w.Statement.WriteQuoted(field)
}

func (w sqlWriter) writeList(out clause.Writer, list []any) {
	if len(list) == 0 {
		w.write("(NULL)")
		return
	}
	w.write("(")
	w.AddVar(out, list...)
	w.write(")")
}

func (w sqlWriter) writeExpression(expression clause.Expression) error {
	start := w.SQL.Len()
	expression.Build(w)
	// A gorm.G chain writes only to GORM's own builder, and is silent otherwise.
	if w.SQL.Len() == start {
		return cannotScope(fmt.Sprintf("an argument of type %T", expression))
	}
	return nil
}

func (w sqlWriter) writeSubquery(query *gorm.DB) error {
	if _, scoped := query.Plugins[pluginName]; !scoped {
		return cannotScope("a subquery from a *gorm.DB without the plugin")
	}
	query = query.Session(&gorm.Session{DryRun: true, Initialized: true, Logger: logger.Discard})
	query.Statement.Vars = w.Vars // PostgreSQL's placeholders are numbered across both.
	query = query.Callback().Query().Execute(query)
	if query.Error != nil {
		return fmt.Errorf("subquery: %w", query.Error)
	}
	if tenantOf(query.Statement) != tenantOf(w.Statement) {
		return fmt.Errorf("subquery: %w", ErrForeignTenant)
	}
	w.write(query.Statement.SQL.String())
	w.Vars = query.Statement.Vars
	return nil
}
