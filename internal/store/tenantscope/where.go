package tenantscope

import (
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// ensureWhere adds an empty WHERE clause, since GORM calls a builder only for a
// clause that exists. The tenant condition is never stored in the statement, so
// a statement can be run twice, or used as a group condition in another.
func ensureWhere(stmt *gorm.Statement) error {
	if _, ok := stmt.Clauses["WHERE"]; !ok {
		stmt.Clauses["WHERE"] = clause.Clause{Name: "WHERE"}
	}
	return nil
}

// buildWhere writes `WHERE (existing) AND table.tenant_id = ?`. The parentheses
// are unconditional: GORM's own guess at when an OR needs them misses cases.
func buildWhere(c clause.Clause, w sqlWriter) error {
	where, _ := c.Expression.(clause.Where)

	// GORM's own guard is satisfied by the clause that ensureWhere added.
	isWrite := w.BuildClauses[0] != "SELECT"
	if isWrite && !w.AllowGlobalUpdate && !narrowsTenant(where, w.Statement) {
		return gorm.ErrMissingWhereClause
	}

	w.write("WHERE ")
	if len(where.Exprs) > 0 {
		w.write("(")
		where.Build(w)
		w.write(") AND ")
	}
	w.WriteQuoted(clause.Column{Table: clause.CurrentTable, Name: tenantColumn})
	w.write(" = ")
	w.AddVar(w, tenantOf(w.Statement))
	return nil
}

// narrowsTenant reports whether the conditions pick out less than the whole
// tenant. For a key of (tenant_id, id) and a model whose ID is empty, GORM
// makes a condition from the tenant alone, which does not.
func narrowsTenant(where clause.Where, stmt *gorm.Statement) bool {
	hasCompositeKey := len(stmt.Schema.PrimaryFields) > 1
	for _, condition := range where.Exprs {
		eq, isEq := condition.(clause.Eq)
		if !hasCompositeKey || !isEq || eq.Column != tenantColumn {
			return true
		}
	}
	return false
}
