// Package reports adds up sales and cash. It only reads.
package reports

import (
	"context"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Scope is which sales a report counts.
type Scope = totals.Scope

// SalesSummary is the sales of one period.
type SalesSummary struct {
	OrderCount                                 int
	Revenue, Discounts, Shipping, Tax, Refunds models.Money
	// NetSales is what the products' net revenues add up to.
	NetSales models.Money
}

// AverageOrderValue is rounded down, and 0 with no orders.
func (s *SalesSummary) AverageOrderValue() models.Money {
	if s.OrderCount <= 0 { // late cancellations can outnumber a period's own orders
		return 0
	}
	return s.Revenue / models.Money(s.OrderCount)
}

// NetRevenue is what is left of the revenue.
func (s *SalesSummary) NetRevenue() models.Money { return s.Revenue - s.Discounts - s.Refunds }

// Summary adds up the sales placed in the period.
func Summary(ctx context.Context, scope Scope) (*SalesSummary, error) {
	totals, err := totals.Sales.Top(ctx, scope, totals.ByFirstMeasures, 1)
	if len(totals) == 0 {
		return &SalesSummary{}, err
	}
	money := func(i int) models.Money { return models.Money(totals[0].Values[i]) }
	return &SalesSummary{int(totals[0].Values[0]), money(1), money(2), money(3), money(4), money(5), money(1) - money(6)}, err
}

// ProductSales is one product's sales.
type ProductSales struct {
	ProductID             string
	Product               *models.Product `join:"ProductID=ID"`
	Quantity, NetQuantity int64
	Revenue, NetRevenue   models.Money
}

// TopProducts ranks by quantity, then revenue, then id: the net figures, or those before discounts and refunds.
func TopProducts(ctx context.Context, scope Scope, net bool, limit int) (ranking []*ProductSales, err error) {
	ranked, err := top(ctx, totals.Products, scope, net, totals.ProductsByNet, limit)
	for _, total := range ranked {
		quantity, revenue, undone, deductions := total.Values[0], total.Values[1], total.Values[2], total.Values[3]
		ranking = append(ranking, &ProductSales{
			ProductID: total.Subject, Quantity: quantity, NetQuantity: quantity - undone, Revenue: models.Money(revenue), NetRevenue: models.Money(revenue - deductions),
		})
	}
	return ranking, err
}

// CustomerSales is one customer's purchases.
type CustomerSales struct {
	CustomerID           string
	Customer             *models.Customer `join:"CustomerID=ID"`
	OrderCount           int
	TotalSpent, NetSpent models.Money
}

// TopCustomers ranks by number of orders, then spend, or else by net spend first. Walk-in sales are left out.
func TopCustomers(ctx context.Context, scope Scope, net bool, limit int) (ranking []*CustomerSales, err error) {
	ranked, err := top(ctx, totals.Customers, scope, net, totals.CustomersByNet, limit)
	for _, total := range ranked {
		orders, spent, deductions := total.Values[0], total.Values[1], total.Values[2]
		ranking = append(ranking, &CustomerSales{CustomerID: total.Subject, OrderCount: int(orders), TotalSpent: models.Money(spent), NetSpent: models.Money(spent - deductions)})
	}
	return ranking, err
}

func top(ctx context.Context, table totals.Table, scope Scope, net bool, byNet totals.Ranking, limit int) ([]totals.Total, error) {
	if err := checkLimit(limit); err != nil {
		return nil, err
	}
	if net {
		return table.Top(ctx, scope, byNet, limit)
	}
	return table.Top(ctx, scope, totals.ByFirstMeasures, limit)
}

func checkLimit(limit int) error {
	if limit < 1 || limit > models.MaxPageSize {
		return models.Invalid("limit", "must be between 1 and %d", models.MaxPageSize)
	}
	return nil
}

// LowStock returns the products on sale with at most so many units, fewest first.
func LowStock(ctx context.Context, threshold, limit int) ([]*models.Product, error) {
	if err := checkLimit(limit); err != nil {
		return nil, err
	}
	if threshold < 0 {
		return nil, models.Invalid("threshold", "must not be negative")
	}
	return store.All[models.Product](store.Scoped(ctx).Where("stock <= ? AND NOT archived", threshold).Order("stock, id").Limit(limit))
}
