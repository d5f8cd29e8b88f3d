package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/models"
)

func (query) Tenant(ctx context.Context) (*models.Tenant, error) {
	return models.CallerFrom(ctx).Tenant, nil
}
