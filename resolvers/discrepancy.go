package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/models"
)

func (query) Discrepancy(ctx context.Context, id string) (*discrepancies.Discrepancy, error) {
	return discrepancies.ByID(ctx, id)
}

func (query) Discrepancies(ctx context.Context, first *int, after *string, last *int, before *string, open *bool) (*graph.DiscrepancyConnection, error) {
	return discrepancies.List(ctx, open, pageRequest(ctx, first, after, last, before))
}

func (order) Discrepancies(ctx context.Context, of *models.Order) ([]*discrepancies.Discrepancy, error) {
	return discrepancies.Of(ctx, of)
}

func (mutation) DiscrepancyResolve(ctx context.Context, id string, resolution *string) (*discrepancies.Discrepancy, error) {
	return discrepancies.Resolve(ctx, id, resolution)
}
