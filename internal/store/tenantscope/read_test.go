package tenantscope_test

import (
	"database/sql"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// finishers are the ways to run a query. Each returns the ids that it read.
var finishers = map[string]func(*testing.T, *gorm.DB) []string{
	"Find": func(t *testing.T, query *gorm.DB) (ids []string) {
		var orders []Order
		require.NoError(t, query.Find(&orders).Error)
		for _, order := range orders {
			ids = append(ids, order.ID)
		}
		return ids
	},
	"Find into maps": func(t *testing.T, query *gorm.DB) (ids []string) {
		var rows []columns
		require.NoError(t, query.Find(&rows).Error)
		for _, row := range rows {
			ids = append(ids, row["id"].(string))
		}
		return ids
	},
	"Pluck": func(t *testing.T, query *gorm.DB) (ids []string) {
		require.NoError(t, query.Pluck("id", &ids).Error)
		return ids
	},
	"Scan": func(t *testing.T, query *gorm.DB) (ids []string) {
		require.NoError(t, query.Select("id").Scan(&ids).Error)
		return ids
	},
	"Rows": func(t *testing.T, query *gorm.DB) (ids []string) {
		rows, err := query.Select("id").Rows()
		require.NoError(t, err)
		defer rows.Close()
		for rows.Next() {
			var id string
			require.NoError(t, rows.Scan(&id))
			ids = append(ids, id)
		}
		require.NoError(t, rows.Err())
		return ids
	},
	"Count, then Pluck on the same statement": func(t *testing.T, query *gorm.DB) (ids []string) {
		var count int64
		require.NoError(t, query.Count(&count).Pluck("id", &ids).Error)
		assert.Len(t, ids, int(count))
		return ids
	},
}

func TestQueriesReadOnlyOurRows(t *testing.T) {
	db := newFixture(t).ours
	orders := db.Model(&Order{}).Session(&gorm.Session{})
	budi := customersNamed(db, "Budi")

	for name, tc := range map[string]struct {
		query *gorm.DB
		want  []string
	}{
		"no condition":          {orders, []string{"a1", "a2"}},
		"our id":                {orders.Where("id = ?", "a1"), []string{"a1"}},
		"their id":              {orders.Where("id = ?", "b1"), nil},
		"their tenant":          {orders.Where("tenant_id = ?", theirTenant), nil},
		"IN":                    {orders.Where("id IN ?", []string{"a2", "b2"}), []string{"a2"}},
		"IN a mixed list":       {orders.Where("id IN ?", []any{"a1", "a2", "b2"}), []string{"a1", "a2"}},
		"IN an empty list":      {orders.Where("id IN ?", []any{}), nil},
		"row value":             {orders.Where("(total, id) < (?, ?)", 20, "a2"), []string{"a1"}},
		"struct":                {orders.Where(&Order{Total: 10}), []string{"a1"}},
		"map":                   {orders.Where(columns{"total": 10}), []string{"a1"}},
		"named argument":        {orders.Where("total = @n OR total > @n", sql.Named("n", 20)), []string{"a2"}},
		"Where then Or":         {orders.Where("total = 10").Or("total = 99"), []string{"a1"}},
		"Or alone":              {orders.Or("total = 10"), []string{"a1"}},
		"OR after a newline":    {orders.Where("total = 10\nOR total = 99"), []string{"a1"}},
		"Not":                   {orders.Not("total = 20"), []string{"a1"}},
		"group condition":       {orders.Where(db.Where("total = 10").Or("total = 99")), []string{"a1"}},
		"Unscoped":              {orders.Unscoped(), []string{"a1", "a2"}},
		"SkipHooks":             {orders.Session(&gorm.Session{SkipHooks: true}), []string{"a1", "a2"}},
		"locking":               {orders.Where("total = 10").Clauses(clause.Locking{Strength: "UPDATE"}), []string{"a1"}},
		"subquery":              {orders.Where("total > ? AND customer_id IN (?) AND total < ?", 0, budi, 50), []string{"a2"}},
		"negated subquery":      {orders.Where("customer_id NOT IN (?)", budi), []string{"a1"}},
		"subquery in gorm.Expr": {orders.Where("customer_id IN ?", gorm.Expr("(?)", budi)), []string{"a2"}},
		"nested subquery":       {orders.Where("id IN (?)", orders.Select("id").Where("customer_id IN (?)", budi)), []string{"a2"}},
	} {
		for finisher, run := range finishers {
			t.Run(name+"/"+finisher, func(t *testing.T) {
				assert.ElementsMatch(t, tc.want, run(t, tc.query.Session(&gorm.Session{})))
			})
		}
	}
}

func TestTheirRowLooksLikeAMissingRow(t *testing.T) {
	db := newFixture(t).ours
	for name, load := range map[string]func(id string) error{
		"Take":            func(id string) error { return db.Where("id = ?", id).Take(&Order{}).Error },
		"First":           func(id string) error { return db.Where("id = ?", id).First(&Order{}).Error },
		"Last":            func(id string) error { return db.Where("id = ?", id).Last(&Order{}).Error },
		"key in the dest": func(id string) error { return db.Take(&Order{ID: id}).Error },
		"key and Or":      func(id string) error { return db.Where("total < 0").Or("total > 0").Take(&Order{ID: id}).Error },
	} {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, load("a1"))
			assert.ErrorIs(t, load("b1"), gorm.ErrRecordNotFound)
		})
	}
}

func TestAggregatesCoverOnlyOurRows(t *testing.T) {
	db := newFixture(t).ours
	orders := db.Model(&Order{}).Session(&gorm.Session{})
	customerCount := db.Model(&Customer{}).Select("count(*)")

	for name, tc := range map[string]struct {
		query *gorm.DB
		want  int64
	}{
		"sum":                {orders.Select("sum(total)"), 30},
		"Order and Limit":    {orders.Select("total").Order("total DESC").Limit(1), 20},
		"Group and Having":   {orders.Select("sum(total)").Group("customer_id").Having("customer_id = ? OR 1 = 0", "c2"), 20},
		"subquery in Select": {orders.Select("(?)", customerCount).Limit(1), 2},
	} {
		t.Run(name, func(t *testing.T) {
			var got int64
			require.NoError(t, tc.query.Row().Scan(&got))
			assert.Equal(t, tc.want, got)
		})
	}
}

func TestAReusedStatementFollowsItsNewContext(t *testing.T) {
	var ids []string
	query := newFixture(t).ours.Model(&Order{}).Where("total = 10")

	require.NoError(t, query.Pluck("id", &ids).Error)
	assert.Equal(t, []string{"a1"}, ids)
	require.NoError(t, as(theirTenant, query).Pluck("id", &ids).Error)
	assert.Equal(t, []string{"b1"}, ids)
}
