package tenantscope

import (
	"reflect"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// prepareInsert stamps the tenant on each row that has none. buildValues
// refuses the rows that came with another.
func prepareInsert(stmt *gorm.Statement) error {
	rows := stmt.ReflectValue
	if kind := rows.Kind(); kind != reflect.Slice && kind != reflect.Array {
		return stamp(stmt, rows)
	}
	for i := range rows.Len() {
		if err := stamp(stmt, reflect.Indirect(rows.Index(i))); err != nil {
			return err
		}
	}
	return nil
}

func stamp(stmt *gorm.Statement, row reflect.Value) error {
	if !row.CanAddr() || row.Type() != stmt.Schema.ModelType {
		return cannotScope("Create of anything but a pointer to " + stmt.Schema.Name + " or a slice of them")
	}
	field := stmt.Schema.FieldsByDBName[tenantColumn].ReflectValueOf(stmt.Context, row)
	if field.String() == "" {
		field.SetString(tenantOf(stmt))
	}
	return nil
}

// buildValues checks the rows as they will be sent, after hooks, Select and
// Omit have had their say.
func buildValues(c clause.Clause, w sqlWriter) error {
	values, _ := c.Expression.(clause.Values)
	position := slices.Index(values.Columns, clause.Column{Name: tenantColumn})
	if position < 0 {
		return cannotScope("a Create that leaves out " + tenantColumn)
	}
	tenantID := tenantOf(w.Statement)
	for _, row := range values.Values {
		if row[position] != tenantID {
			return ErrForeignTenant
		}
	}
	c.Build(w)
	return nil
}

// buildSet never writes tenant_id. Updating from a whole struct assigns it the
// current tenant or nothing, which is harmless; any other value is refused.
func buildSet(c clause.Clause, w sqlWriter) error {
	set, _ := c.Expression.(clause.Set)
	kept := make(clause.Set, 0, len(set))
	for _, assignment := range set {
		switch name := assignment.Column.Name; {
		case w.Schema.FieldsByDBName[name] == nil:
			// The database may read it as tenant_id in another spelling.
			return cannotScope("an update of " + name + ": it is not a column of " + w.Schema.Name)
		case name != tenantColumn:
			kept = append(kept, assignment)
		case assignment.Value != "" && assignment.Value != tenantOf(w.Statement):
			return ErrForeignTenant
		}
	}
	c.Expression = kept
	c.Build(w)
	return nil
}
