package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/reports"
	"github.com/niaga-api/niaga/models"
)

type report struct{}

func (root) Reports() graph.ReportsResolver { return report{} }

func (query) Reports(context.Context) (*graph.Reports, error) { return &graph.Reports{}, nil }

func (report) SalesSummary(ctx context.Context, _ *graph.Reports, from, to models.Time) (*reports.SalesSummary, error) {
	return reports.Summary(ctx, models.Period{From: &from, To: &to})
}

func (report) TopProducts(ctx context.Context, _ *graph.Reports, limit int, from, to *models.Time) ([]*reports.ProductSales, error) {
	return reports.TopProducts(ctx, models.Period{From: from, To: to}, limit)
}

func (report) TopCustomers(ctx context.Context, _ *graph.Reports, limit int, from, to *models.Time) ([]*reports.CustomerSales, error) {
	return reports.TopCustomers(ctx, models.Period{From: from, To: to}, limit)
}
