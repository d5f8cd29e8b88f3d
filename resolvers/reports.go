package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/books/reports"
	"github.com/niaga-api/niaga/models"
)

type report struct{}

func (root) Reports() graph.ReportsResolver { return report{} }

func (query) Reports(context.Context) (*graph.Reports, error) { return &graph.Reports{}, nil }

func (report) SalesSummary(ctx context.Context, _ *graph.Reports, from, to models.Time, projectID *string) (*reports.SalesSummary, error) {
	return reports.Summary(ctx, reports.Scope{Period: models.Period{From: &from, To: &to}, ProjectID: projectID})
}

func (report) TopProducts(ctx context.Context, _ *graph.Reports, limit int, from, to *models.Time, projectID *string, net bool) ([]*reports.ProductSales, error) {
	return reports.TopProducts(ctx, reports.Scope{Period: models.Period{From: from, To: to}, ProjectID: projectID}, net, limit)
}

func (report) TopCustomers(ctx context.Context, _ *graph.Reports, limit int, from, to *models.Time, projectID *string, net bool) ([]*reports.CustomerSales, error) {
	return reports.TopCustomers(ctx, reports.Scope{Period: models.Period{From: from, To: to}, ProjectID: projectID}, net, limit)
}

func (report) SalesSeries(ctx context.Context, _ *graph.Reports, from, to models.Date, interval reports.Interval, projectID *string) ([]*reports.SalesPoint, error) {
	return reports.Series(ctx, from, to, interval, projectID)
}

func (report) CashFlow(ctx context.Context, _ *graph.Reports, from, to models.Date) (*reports.CashFlow, error) {
	return reports.Cash(ctx, from, to)
}

func (report) TaxSummary(ctx context.Context, _ *graph.Reports, from, to models.Date) ([]*reports.TaxTotal, error) {
	return reports.Tax(ctx, from, to)
}

func (report) LowStockProducts(ctx context.Context, _ *graph.Reports, threshold, limit int) ([]*models.Product, error) {
	return reports.LowStock(ctx, threshold, limit)
}
