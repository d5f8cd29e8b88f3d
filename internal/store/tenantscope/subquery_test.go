package tenantscope_test

import (
	"database/sql"
	"testing"

	"github.com/stretchr/testify/assert"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/niaga-api/niaga/internal/store/tenantscope"
)

// subqueryPlaces runs a statement with the subquery in each place that can hold one.
var subqueryPlaces = map[string]func(db, subquery *gorm.DB) *gorm.DB{
	"Where":  func(db, sub *gorm.DB) *gorm.DB { return db.Where("customer_id NOT IN (?)", sub).Find(&[]Order{}) },
	"Delete": func(db, sub *gorm.DB) *gorm.DB { return db.Where("customer_id NOT IN (?)", sub).Delete(&Order{}) },
	"Update": func(db, sub *gorm.DB) *gorm.DB { return db.Model(&Order{ID: "a1"}).Update("customer_id", sub) },
	"Select": func(db, sub *gorm.DB) *gorm.DB { return db.Model(&Order{}).Select("(?)", sub).Scan(&[]string{}) },
	"Having": func(db, sub *gorm.DB) *gorm.DB { return db.Group("id").Having("id NOT IN (?)", sub).Find(&[]Order{}) },
	"Order": func(db, sub *gorm.DB) *gorm.DB {
		return db.Order(clause.OrderBy{Expression: gorm.Expr("id IN (?)", sub)}).Find(&[]Order{})
	},
	"named argument": func(db, sub *gorm.DB) *gorm.DB {
		return db.Where("id NOT IN (@ids)", sql.Named("ids", sub)).Find(&[]Order{})
	},
	"gorm.Expr": func(db, sub *gorm.DB) *gorm.DB {
		return db.Where("id NOT IN ?", gorm.Expr("(?)", sub)).Find(&[]Order{})
	},
	"as a column": func(db, sub *gorm.DB) *gorm.DB {
		return db.Where(clause.Eq{Column: gorm.Expr("(?)", sub), Value: "c1"}).Find(&[]Order{})
	},
	"another subquery": func(db, sub *gorm.DB) *gorm.DB {
		return db.Where("id IN (?)", db.Model(&Order{}).Select("id").Where("id NOT IN (?)", sub)).Find(&[]Order{})
	},
}

func TestAScopedSubqueryWorksInEveryPlace(t *testing.T) {
	for place, run := range subqueryPlaces {
		t.Run(place, func(t *testing.T) {
			db := newFixture(t).ours
			assert.NoError(t, run(db, customersNamed(db, "Ani")).Error)
		})
	}
}

func TestASubquerysRefusalFailsTheStatement(t *testing.T) {
	f := newFixture(t)
	before := f.snapshot(t)

	for name, tc := range map[string]struct {
		subquery *gorm.DB
		want     error
	}{
		"Raw":                {f.ours.Raw("SELECT id FROM customers"), tenantscope.ErrCannotScope},
		"Table":              {f.ours.Table("customers").Select("id"), tenantscope.ErrCannotScope},
		"no tenant_id":       {f.ours.Model(&User{}).Select("id"), tenantscope.ErrCannotScope},
		"without the plugin": {customersNamed(as(ourTenant, f.crossTenant), "Budi"), tenantscope.ErrCannotScope},
		"no tenant":          {customersNamed(as("", f.ours), "Budi"), tenantscope.ErrNoTenant},
		"their tenant":       {customersNamed(as(theirTenant, f.ours), "Budi"), tenantscope.ErrForeignTenant},
	} {
		for place, run := range subqueryPlaces {
			t.Run(name+"/"+place, func(t *testing.T) {
				assert.ErrorIs(t, run(f.ours, tc.subquery).Error, tc.want)
				assert.Equal(t, before, f.snapshot(t))
			})
		}
	}
}

func TestAGenericSubqueryIsRefused(t *testing.T) {
	db := newFixture(t).ours
	subquery := gorm.G[Customer](db).Select("id")
	assert.ErrorIs(t, db.Where("customer_id NOT IN (?)", subquery).Find(&[]Order{}).Error, tenantscope.ErrCannotScope)
}
