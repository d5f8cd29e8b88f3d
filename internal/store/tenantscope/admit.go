package tenantscope

import (
	"reflect"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
	"gorm.io/gorm/schema"
)

// admitThen returns a callback that runs prepare on the statements that can be
// scoped and fails the others.
func admitThen(prepare func(*gorm.Statement) error) func(*gorm.DB) {
	return func(db *gorm.DB) {
		if db.Error != nil {
			return
		}
		// Clause builders report to Statement.DB. After a scope that returns a
		// Session, that is not the DB whose error stops the statement.
		db.Statement.DB = db

		err := admit(db.Statement)
		if err == nil {
			err = prepare(db.Statement)
		}
		_ = db.AddError(err)
	}
}

func refuseExec(db *gorm.DB) {
	_ = db.AddError(cannotScope("Exec"))
}

func admit(stmt *gorm.Statement) error {
	switch {
	case tenantOf(stmt) == "":
		return ErrNoTenant
	case stmt.SQL.Len() > 0:
		return cannotScope("Raw")
	case stmt.TableExpr != nil || stmt.Schema == nil:
		return cannotScope("Table: use Model")
	case len(stmt.Joins) > 0:
		return cannotScope("Joins: pass a *gorm.DB subquery to Where")
	}
	if err := admitModel(stmt.Schema); err != nil {
		return err
	}
	for name, c := range stmt.Clauses {
		if !staysInTenant(c.Expression) {
			return cannotScope("this " + name + " clause")
		}
	}
	return nil
}

func admitModel(model *schema.Schema) error {
	field := model.FieldsByDBName[tenantColumn]
	if field == nil || field.FieldType != reflect.TypeFor[string]() {
		return cannotScope(model.Name + ": it has no field `TenantID string`")
	}
	// GORM saves associations with upserts and reads some with joins.
	if len(model.Relationships.Relations) > 0 {
		return cannotScope(model.Name + ": tag its associations `gorm:\"-\"`")
	}
	return nil
}

// staysInTenant is false for a clause that brings in another table, or that
// lets an insert overwrite a row: the row it collides with may be anyone's.
func staysInTenant(expression clause.Expression) bool {
	switch c := expression.(type) {
	case clause.From:
		return len(c.Tables) == 0 && len(c.Joins) == 0
	case clause.OnConflict:
		return c.DoNothing
	case clause.Insert:
		return c == clause.Insert{}
	case clause.Update:
		return c == clause.Update{}
	case clause.Delete:
		return c == clause.Delete{}
	default:
		return true
	}
}
