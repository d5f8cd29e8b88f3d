// Package reports adds up sales. It only reads.
package reports

import (
	"context"
	"database/sql"
	"math"
	"strings"

	"github.com/niaga-api/niaga/internal/catalog"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Scope is which sales a report counts.
type Scope struct {
	models.Period
	ProjectID *string
}

// SalesSummary is the sales of one period.
type SalesSummary struct {
	Revenue    models.Money
	OrderCount int
}

// AverageOrderValue is rounded down, and 0 with no orders.
func (s *SalesSummary) AverageOrderValue() models.Money {
	if s.OrderCount == 0 {
		return 0
	}
	return s.Revenue / models.Money(s.OrderCount)
}

// ProductSales is one product's sales.
type ProductSales struct {
	productID string
	Product   *models.Product
	Quantity  int64
	Revenue   models.Money
}

// CustomerSales is one customer's purchases.
type CustomerSales struct {
	customerID string
	Customer   *models.Customer
	OrderCount int
	TotalSpent models.Money
}

// salesInPeriod selects the orders that count, placed from $2 to $3.
var salesInPeriod = `o.tenant_id = $1 AND o.placed_at BETWEEN $2 AND $3 AND (CAST($4 AS TEXT) IS NULL OR o.project_id = $4) AND o.status IN (` + quoted(models.SaleStatuses()) + `)`

var (
	selectSummary = store.MustSQL(`SELECT COALESCE(SUM(o.subtotal), 0), COUNT(*) FROM orders o WHERE ` + salesInPeriod)

	selectTopProducts = store.MustSQL(`
		SELECT i.product_id, SUM(i.quantity) AS quantity, SUM(i.total) AS revenue
		FROM orders o JOIN order_items i ON i.tenant_id = o.tenant_id AND i.order_id = o.id
		WHERE ` + salesInPeriod + `
		GROUP BY i.product_id ORDER BY 2 DESC, 3 DESC, 1 LIMIT $5`)

	selectTopCustomers = store.MustSQL(`
		SELECT o.customer_id, COUNT(*), SUM(o.subtotal)
		FROM orders o WHERE ` + salesInPeriod + ` AND o.customer_id IS NOT NULL
		GROUP BY o.customer_id ORDER BY 2 DESC, 3 DESC, 1 LIMIT $5`)
)

func quoted(statuses []models.OrderStatus) string {
	literals := make([]string, len(statuses))
	for i, status := range statuses {
		literals[i] = "'" + string(status) + "'"
	}
	return strings.Join(literals, ", ")
}

// Summary adds up the sales placed in the period.
func Summary(ctx context.Context, period Scope) (*SalesSummary, error) {
	if err := period.Check(); err != nil {
		return nil, err
	}
	from, to := ends(period.Period)
	summary := &SalesSummary{}
	if err := selectSummary.Scan(ctx, []any{&summary.Revenue, &summary.OrderCount}, from, to, period.ProjectID); err != nil {
		return nil, err
	}
	return summary, nil
}

// TopProducts ranks by quantity, then revenue, then id.
func TopProducts(ctx context.Context, period Scope, limit int) ([]*ProductSales, error) {
	ranking, err := rank(ctx, selectTopProducts, period, limit, func(row *ProductSales) []any {
		return []any{&row.productID, &row.Quantity, &row.Revenue}
	})
	if err != nil {
		return nil, err
	}
	return ranking, catalog.AttachProducts(ctx, ranking, func(row *ProductSales) (*string, **models.Product) {
		return &row.productID, &row.Product
	})
}

// TopCustomers ranks by number of orders, then spend, then id. Walk-in sales are left out.
func TopCustomers(ctx context.Context, period Scope, limit int) ([]*CustomerSales, error) {
	ranking, err := rank(ctx, selectTopCustomers, period, limit, func(row *CustomerSales) []any {
		return []any{&row.customerID, &row.OrderCount, &row.TotalSpent}
	})
	if err != nil {
		return nil, err
	}
	return ranking, catalog.AttachCustomers(ctx, ranking, func(row *CustomerSales) (*string, **models.Customer) {
		return &row.customerID, &row.Customer
	})
}

func rank[T any](ctx context.Context, statement store.SQL, period Scope, limit int, columns func(*T) []any) ([]*T, error) {
	if limit < 1 || limit > models.MaxPageSize {
		return nil, models.Invalid("limit", "must be between 1 and %d", models.MaxPageSize)
	}
	if err := period.Check(); err != nil {
		return nil, err
	}
	from, to := ends(period.Period)
	var ranking []*T
	err := statement.Each(ctx, func(rows *sql.Rows) error {
		row := new(T)
		ranking = append(ranking, row)
		return rows.Scan(columns(row)...)
	}, from, to, period.ProjectID, limit)
	return ranking, err
}

func ends(period models.Period) (from, to int64) {
	from, to = math.MinInt64, math.MaxInt64
	if period.From != nil {
		from = int64(*period.From)
	}
	if period.To != nil {
		to = int64(*period.To)
	}
	return from, to
}
