package tenantscope_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type call = func(db *gorm.DB) *gorm.DB

// allowedWrites gives, for each call, our rows that it must remove and add.
var allowedWrites = map[string]struct {
	run            call
	removed, added []string
}{
	"Create": {
		run:   func(db *gorm.DB) *gorm.DB { return db.Create(&Order{ID: "n1", CustomerID: "c1"}) },
		added: []string{"n1 c1 0"},
	},
	"Create with our tenant preset": {
		run:   func(db *gorm.DB) *gorm.DB { return db.Create(&Customer{TenantID: ourTenant, ID: "c3", Name: "Eka"}) },
		added: []string{"c3 Eka"},
	},
	"Create a slice": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.Create(&[]Customer{{ID: "c3", Name: "E"}, {ID: "c4", Name: "F"}})
		},
		added: []string{"c3 E", "c4 F"},
	},
	"Create a slice of pointers": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.Create([]*Customer{{ID: "c3", Name: "E"}, {ID: "c4", Name: "F"}})
		},
		added: []string{"c3 E", "c4 F"},
	},
	"CreateInBatches": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.CreateInBatches([]Customer{{ID: "c3", Name: "E"}, {ID: "c4", Name: "F"}}, 1)
		},
		added: []string{"c3 E", "c4 F"},
	},
	"FirstOrCreate of a name that only they have": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.Where(Customer{ID: "c3", Name: "Dewi"}).FirstOrCreate(&Customer{})
		},
		added: []string{"c3 Dewi"},
	},
	"OnConflict DoNothing": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.Clauses(clause.OnConflict{DoNothing: true}).Create(&[]Order{{ID: "b1"}, {ID: "n1", CustomerID: "c1"}})
		},
		added: []string{"n1 c1 0"},
	},
	"Update": {
		run:     func(db *gorm.DB) *gorm.DB { return db.Model(&Order{ID: "a1"}).Update("total", 5) },
		removed: []string{"a1 c1 10"}, added: []string{"a1 c1 5"},
	},
	"Update their row": {
		run: func(db *gorm.DB) *gorm.DB { return db.Model(&Order{ID: "b1"}).Update("total", 5) },
	},
	"Update by a composite key that is theirs": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.Model(&Customer{TenantID: theirTenant, ID: "c1"}).Update("name", "X")
		},
	},
	"Update a row whose key is the tenant": {
		run:     func(db *gorm.DB) *gorm.DB { return db.Model(&Counter{TenantID: ourTenant}).Update("value", 2) },
		removed: []string{"counter 1"}, added: []string{"counter 2"},
	},
	"UpdateColumn with Or and an expression": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.Model(&Order{}).Where("total = 10").Or("total = 99").UpdateColumn("total", gorm.Expr("total + ?", 1))
		},
		removed: []string{"a1 c1 10"}, added: []string{"a1 c1 11"},
	},
	"Update from a subquery": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.Model(&Order{ID: "a1"}).Update("total", db.Model(&Order{}).Select("max(total)"))
		},
		removed: []string{"a1 c1 10"}, added: []string{"a1 c1 20"},
	},
	"Update with Returning": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.Model(&[]Order{}).Clauses(clause.Returning{}).Where("total = 10").Update("total", 5)
		},
		removed: []string{"a1 c1 10"}, added: []string{"a1 c1 5"},
	},
	"Updates with a map": {
		run:     func(db *gorm.DB) *gorm.DB { return db.Model(&Customer{ID: "c1"}).Updates(columns{"Name": "X"}) },
		removed: []string{"c1 Ani"}, added: []string{"c1 X"},
	},
	"Updates of selected columns": {
		run: func(db *gorm.DB) *gorm.DB {
			order := Order{ID: "a1", TenantID: ourTenant, CustomerID: "ignored"}
			return db.Model(&order).Select("total").Updates(&order)
		},
		removed: []string{"a1 c1 10"}, added: []string{"a1 c1 0"},
	},
	"Updates of all columns with TenantID empty": {
		run:     func(db *gorm.DB) *gorm.DB { return db.Select("*").Updates(&Order{ID: "a1", CustomerID: "c2"}) },
		removed: []string{"a1 c1 10"}, added: []string{"a1 c2 0"},
	},
	"Save our existing row": {
		run:     func(db *gorm.DB) *gorm.DB { return db.Save(&Order{ID: "a1", TenantID: ourTenant, CustomerID: "c2"}) },
		removed: []string{"a1 c1 10"}, added: []string{"a1 c2 0"},
	},
	"Delete": {
		run:     func(db *gorm.DB) *gorm.DB { return db.Delete(&Order{ID: "a1"}) },
		removed: []string{"a1 c1 10"},
	},
	"Delete their row": {
		run: func(db *gorm.DB) *gorm.DB { return db.Delete(&Order{ID: "b1"}) },
	},
	"Delete a slice": {
		run:     func(db *gorm.DB) *gorm.DB { return db.Delete(&[]Order{{ID: "a2"}, {ID: "b2"}}) },
		removed: []string{"a2 c2 20"},
	},
	"Delete with Or": {
		run:     func(db *gorm.DB) *gorm.DB { return db.Where("total = 10").Or("total = 99").Delete(&Order{}) },
		removed: []string{"a1 c1 10"},
	},
	"Delete by subquery": {
		run: func(db *gorm.DB) *gorm.DB {
			return db.Where("customer_id IN (?)", customersNamed(db, "Budi")).Delete(&Order{})
		},
		removed: []string{"a2 c2 20"},
	},
	"Delete with AllowGlobalUpdate": {
		run:     func(db *gorm.DB) *gorm.DB { return db.Session(&gorm.Session{AllowGlobalUpdate: true}).Delete(&Order{}) },
		removed: []string{"a1 c1 10", "a2 c2 20"},
	},
}

func TestWritesChangeOnlyOurRows(t *testing.T) {
	for name, tc := range allowedWrites {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			before := f.snapshot(t)

			require.NoError(t, tc.run(f.ours).Error)

			after := f.snapshot(t)
			assert.Equal(t, before.others, after.others)
			assert.ElementsMatch(t, tc.removed, without(before.ours, after.ours), "removed")
			assert.ElementsMatch(t, tc.added, without(after.ours, before.ours), "added")
		})
	}
}

func without(rows, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return slices.Contains(unwanted, row) })
}

func TestCreateStampsTheCallersStruct(t *testing.T) {
	order := Order{ID: "n1"}
	require.NoError(t, newFixture(t).ours.Create(&order).Error)
	assert.Equal(t, ourTenant, order.TenantID)
}
