package tenantscope_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/niaga-api/niaga/internal/store/tenantscope"
)

// assertRefused checks that each call fails with want and changes no row.
func assertRefused(t *testing.T, want error, calls map[string]call) {
	t.Helper()
	for name, run := range calls {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			before := f.snapshot(t)

			result := run(f.ours)

			assert.ErrorIs(t, result.Error, want)
			assert.Zero(t, result.RowsAffected)
			assert.Equal(t, before, f.snapshot(t))
		})
	}
}

func TestEveryOperationNeedsATenant(t *testing.T) {
	anonymous := func(db *gorm.DB) *gorm.DB { return db.WithContext(context.Background()) }
	assertRefused(t, tenantscope.ErrNoTenant, map[string]call{
		"Find":     func(db *gorm.DB) *gorm.DB { return anonymous(db).Find(&[]Order{}) },
		"Count":    func(db *gorm.DB) *gorm.DB { return anonymous(db).Model(&Order{}).Count(new(int64)) },
		"Scan":     func(db *gorm.DB) *gorm.DB { return anonymous(db).Model(&Order{}).Scan(&[]Order{}) },
		"Create":   func(db *gorm.DB) *gorm.DB { return anonymous(db).Create(&Order{ID: "n1", TenantID: ourTenant}) },
		"Update":   func(db *gorm.DB) *gorm.DB { return anonymous(db).Model(&Order{ID: "a1"}).Update("total", 5) },
		"Delete":   func(db *gorm.DB) *gorm.DB { return anonymous(db).Delete(&Order{ID: "a1"}) },
		"empty id": func(db *gorm.DB) *gorm.DB { return as("", db).Find(&[]Order{}) },
	})
}

func TestUnscopableSourcesAreRefused(t *testing.T) {
	customers := clause.Table{Name: "customers"}
	assertRefused(t, tenantscope.ErrCannotScope, map[string]call{
		"Raw, Scan":        func(db *gorm.DB) *gorm.DB { return db.Raw("SELECT * FROM orders").Scan(&[]Order{}) },
		"Raw, Find":        func(db *gorm.DB) *gorm.DB { return db.Raw("SELECT * FROM orders").Find(&[]Order{}) },
		"Raw, Delete":      func(db *gorm.DB) *gorm.DB { return db.Raw("DELETE FROM orders").Delete(&Order{}) },
		"Exec":             func(db *gorm.DB) *gorm.DB { return db.Exec("DELETE FROM orders") },
		"Table into maps":  func(db *gorm.DB) *gorm.DB { return db.Table("orders").Find(&[]columns{}) },
		"Table with model": func(db *gorm.DB) *gorm.DB { return db.Table("orders, customers").Find(&[]Order{}) },
		"Table, Update":    func(db *gorm.DB) *gorm.DB { return db.Table("orders").Where("total > 0").Update("total", 0) },
		"string Joins":     func(db *gorm.DB) *gorm.DB { return db.Joins("JOIN customers").Find(&[]Order{}) },
		"association Joins": func(db *gorm.DB) *gorm.DB {
			return db.Joins("Lines").Find(&[]Basket{})
		},
		"join in a From clause": func(db *gorm.DB) *gorm.DB {
			return db.Clauses(clause.From{Joins: []clause.Join{{Table: customers}}}).Find(&[]Order{})
		},
		"table in a From clause": func(db *gorm.DB) *gorm.DB {
			return db.Clauses(clause.From{Tables: []clause.Table{customers}}).Model(&Order{ID: "a1"}).Update("total", 5)
		},
		"Update clause with a modifier": func(db *gorm.DB) *gorm.DB {
			return db.Clauses(clause.Update{Modifier: "OR REPLACE"}).Model(&Order{ID: "a1"}).Update("id", "b1")
		},
		"Delete clause with a modifier": func(db *gorm.DB) *gorm.DB {
			return db.Clauses(clause.Delete{Modifier: "FROM orders --"}).Delete(&Order{ID: "a1"})
		},
		"Find without tenant_id":   func(db *gorm.DB) *gorm.DB { return db.Find(&[]User{}) },
		"Create without tenant_id": func(db *gorm.DB) *gorm.DB { return db.Create(&User{ID: "u2"}) },
		"Delete without tenant_id": func(db *gorm.DB) *gorm.DB { return db.Delete(&User{ID: "u1"}) },
		"TenantID of another type": func(db *gorm.DB) *gorm.DB {
			type Order struct{ TenantID *string }
			return db.Create(&Order{})
		},
	})
}

func TestUnscopableWritesAreRefused(t *testing.T) {
	assertRefused(t, tenantscope.ErrCannotScope, map[string]call{
		"Create a map":           func(db *gorm.DB) *gorm.DB { return db.Model(&Order{}).Create(columns{"id": "n1"}) },
		"Create maps":            func(db *gorm.DB) *gorm.DB { return db.Model(&Order{}).Create(&[]columns{{"id": "n1"}}) },
		"Create a struct value":  func(db *gorm.DB) *gorm.DB { return db.Create(Order{ID: "n1"}) },
		"Create a nil element":   func(db *gorm.DB) *gorm.DB { return db.Create([]*Order{{ID: "n1"}, nil}) },
		"Create omits tenant_id": func(db *gorm.DB) *gorm.DB { return db.Omit("TenantID").Create(&Order{ID: "n1"}) },
		"Create selects only id": func(db *gorm.DB) *gorm.DB { return db.Select("id").Create(&Order{ID: "n1"}) },
		"Save their row":         func(db *gorm.DB) *gorm.DB { return db.Save(&Order{ID: "b1"}) },
		"Save a slice":           func(db *gorm.DB) *gorm.DB { return db.Save(&[]Order{{ID: "b1"}}) },
		"tenant_id in quotes":    func(db *gorm.DB) *gorm.DB { return db.Model(&Order{ID: "a1"}).Update("`tenant_id`", theirTenant) },
		"OnConflict UpdateAll": func(db *gorm.DB) *gorm.DB {
			return db.Clauses(clause.OnConflict{UpdateAll: true}).Create(&Order{ID: "b1"})
		},
		"OnConflict DoUpdates": func(db *gorm.DB) *gorm.DB {
			return db.Clauses(clause.OnConflict{DoUpdates: clause.AssignmentColumns([]string{"total"})}).Create(&Order{ID: "b1"})
		},
		"INSERT OR REPLACE": func(db *gorm.DB) *gorm.DB {
			return db.Clauses(clause.Insert{Modifier: "OR REPLACE"}).Create(&Order{ID: "b1"})
		},
	})
}

func TestAssociationsAreRefused(t *testing.T) {
	assertRefused(t, tenantscope.ErrCannotScope, map[string]call{
		"nested Create": func(db *gorm.DB) *gorm.DB { return db.Create(&Basket{ID: "n1", Lines: []BasketLine{{ID: "lb"}}}) },
		"nested Delete": func(db *gorm.DB) *gorm.DB { return db.Select("Lines").Delete(&Basket{ID: "kb"}) },
		"Preload":       func(db *gorm.DB) *gorm.DB { return db.Preload("Lines").Find(&[]Basket{}) },
		"Append": func(db *gorm.DB) *gorm.DB {
			return &gorm.DB{Error: db.Model(&Basket{ID: "ka"}).Association("Lines").Append(&BasketLine{ID: "lb"})}
		},
		"Replace": func(db *gorm.DB) *gorm.DB {
			return &gorm.DB{Error: db.Model(&Basket{ID: "kb"}).Association("Lines").Replace(&BasketLine{ID: "n1"})}
		},
	})
}

func TestWritingAnotherTenantsIDIsRefused(t *testing.T) {
	ourOrder := func(db *gorm.DB) *gorm.DB { return db.Model(&Order{ID: "a1"}) }
	assertRefused(t, tenantscope.ErrForeignTenant, map[string]call{
		"Create":            func(db *gorm.DB) *gorm.DB { return db.Create(&Order{ID: "n1", TenantID: theirTenant}) },
		"Create a slice":    func(db *gorm.DB) *gorm.DB { return db.Create(&[]Order{{ID: "n1"}, {ID: "n2", TenantID: theirTenant}}) },
		"Update":            func(db *gorm.DB) *gorm.DB { return ourOrder(db).Update("tenant_id", theirTenant) },
		"upper case":        func(db *gorm.DB) *gorm.DB { return ourOrder(db).Update("TENANT_ID", theirTenant) },
		"UpdateColumn":      func(db *gorm.DB) *gorm.DB { return ourOrder(db).UpdateColumn("TenantID", theirTenant) },
		"an expression":     func(db *gorm.DB) *gorm.DB { return ourOrder(db).Update("tenant_id", gorm.Expr("'theirs'")) },
		"Updates, a map":    func(db *gorm.DB) *gorm.DB { return ourOrder(db).Updates(columns{"total": 1, "tenant_id": theirTenant}) },
		"Updates, a struct": func(db *gorm.DB) *gorm.DB { return ourOrder(db).Updates(Order{TenantID: theirTenant}) },
		"Save":              func(db *gorm.DB) *gorm.DB { return db.Save(&Order{ID: "a1", TenantID: theirTenant}) },
		"a Set clause": func(db *gorm.DB) *gorm.DB {
			return ourOrder(db).Clauses(clause.Assignments(columns{"tenant_id": theirTenant})).Updates(columns{})
		},
	})
}

func TestWritesNeedACondition(t *testing.T) {
	assertRefused(t, gorm.ErrMissingWhereClause, map[string]call{
		"Delete":               func(db *gorm.DB) *gorm.DB { return db.Delete(&Order{}) },
		"Delete, empty slice":  func(db *gorm.DB) *gorm.DB { return db.Delete(&[]Order{}) },
		"Delete, empty struct": func(db *gorm.DB) *gorm.DB { return db.Where(&Order{}).Delete(&Order{}) },
		"Delete after Count": func(db *gorm.DB) *gorm.DB {
			return &gorm.DB{Error: db.Model(&Order{}).Count(new(int64)).Delete(&Order{}).Error}
		},
		"Update":               func(db *gorm.DB) *gorm.DB { return db.Model(&Order{}).Update("total", 0) },
		"Update by half a key": func(db *gorm.DB) *gorm.DB { return db.Model(&Customer{TenantID: ourTenant}).Update("name", "X") },
		"a scope that returns a Session": func(db *gorm.DB) *gorm.DB {
			return db.Scopes(func(db *gorm.DB) *gorm.DB { return db.Session(&gorm.Session{}) }).Delete(&Order{})
		},
	})
}

func TestSavePointsFailAloud(t *testing.T) {
	for name, run := range map[string]func(tx *gorm.DB) error{
		"SavePoint":          func(tx *gorm.DB) error { return tx.SavePoint("s").Error },
		"RollbackTo":         func(tx *gorm.DB) error { return tx.RollbackTo("s").Error },
		"nested Transaction": func(tx *gorm.DB) error { return tx.Transaction(func(*gorm.DB) error { return nil }) },
	} {
		t.Run(name, func(t *testing.T) {
			assert.ErrorIs(t, newFixture(t).ours.Transaction(run), tenantscope.ErrCannotScope)
		})
	}
}

func TestOrdinaryErrorsComeThrough(t *testing.T) {
	db := newFixture(t).ours
	require.ErrorIs(t, db.Create(&[]Order{}).Error, gorm.ErrEmptySlice)
	require.ErrorIs(t, db.Create(&Order{ID: "a1"}).Error, gorm.ErrDuplicatedKey)
}
