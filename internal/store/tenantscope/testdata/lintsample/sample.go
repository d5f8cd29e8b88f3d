// Package lintsample is input for the lint test. It is never run.
package lintsample

import (
	"fmt"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type order struct{ ID string }

type wrapper struct{ *gorm.DB }

const inCustomers = "customer_id IN (select id from customers)"

func forbidden(db *gorm.DB, wrapped wrapper, id, column string) {
	db.Where("id IN (SELECT id FROM orders)")                       // want subquery in a string
	db.Or(inCustomers)                                              // want subquery in a string
	db.Where(column+" IN (SELECT id FROM orders) AND total > ?", 1) // want subquery in a string
	db.Order(fmt.Sprintf("(SELECT max(%s) FROM orders)", column))   // want subquery in a string
	db.Select("id", "(SELECT count(*) FROM orders)")                // want subquery in a string
	db.Select([]string{"(SELECT count(*) FROM orders)"})            // want subquery in a string
	db.Update("total", gorm.Expr("(SELECT 1)"))                     // want subquery in a string
	db.Where(clause.Expr{SQL: inCustomers})                         // want subquery in a string

	db.Find(&order{}, id)             // want inline condition
	db.Delete(&order{}, "id = ?", id) // want inline condition
	wrapped.First(&order{}, id)       // want inline condition
	db.Where(id)                      // want variable condition
	db.Not("id = " + id)              // want variable condition

	db.DB()                   // want connection
	_ = db.Statement.ConnPool // want connection
	db.Row()                  // want Row
	db.SavePoint("s")         // want transaction
	db.Transaction(nil)       // want transaction
	_ = db.RollbackTo         // want transaction
	gorm.G[order](db)         // want generics
}

type notGORM struct{}

func (notGORM) DB()              {}
func (notGORM) Find(_, _ string) {}

func allowed(db *gorm.DB, wrapped wrapper, other notGORM, id, column string) {
	db.Where("id = ?", id).Take(&order{})
	db.Where("note = ?", "select one from the table")
	db.Where(column+" < ?", id).Order(column)
	db.Where("valid_from IS NOT DISTINCT FROM selected_at")
	db.Where("id IN (?)", db.Model(&order{}).Select("id"))
	db.Where(&order{ID: id}).Delete(&order{})
	db.Where(clause.Eq{Column: "note", Value: "from a friend"})
	wrapped.DB.Find(&order{})
	other.DB()
	other.Find(id, id)
}
