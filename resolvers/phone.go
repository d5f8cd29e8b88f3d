package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

func (customer) InternationalPhone(ctx context.Context, of *models.Customer) (*string, error) {
	return input.InternationalPhone(of.Phone, models.CallerFrom(ctx).Tenant, of.Address), nil
}

func (order) InternationalPhone(ctx context.Context, of *models.Order) (*string, error) {
	return orders.InternationalPhone(ctx, of)
}
