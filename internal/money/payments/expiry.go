package payments

import (
	"context"
	"errors"

	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const expiriesPerTenant = 200

// ExpiryReason is the cancelReason of an order whose time was up.
const ExpiryReason = "It was not paid in time."

// ExpireOrders cancels the unpaid orders whose time is up. It takes some of every tenant's,
// so that orders which cannot be cancelled hold up no other tenant.
func (s *Service) ExpireOrders(ctx context.Context) error {
	var due []models.Order
	err := s.Store.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		// The lower bound and the concatenation keep PostgreSQL on the index of expiries: it would
		// otherwise expect a third of the orders to be due, and read them all in the tenants' order.
		ranked := store.CrossTenant(ctx).Model(&models.Order{}).
			Where("status = 'PENDING' AND expires_at BETWEEN 0 AND ?", store.Now(ctx)).
			Select("tenant_id, id, ROW_NUMBER() OVER (PARTITION BY tenant_id || '' ORDER BY expires_at) AS place")
		first := store.CrossTenant(ctx).Table("(?) AS ranked", ranked).Select("tenant_id, id").Where("place <= ?", expiriesPerTenant).Order("place")
		return store.Each(first, func(row store.Row) error {
			var order models.Order
			err := row.Scan(&order.TenantID, &order.ID)
			due = append(due, order)
			return err
		})
	})
	for _, order := range due {
		err = errors.Join(err, s.expireOrder(ctx, order.TenantID, order.ID))
	}
	return err
}

func (s *Service) expireOrder(ctx context.Context, tenantID, id string) error {
	ctx, err := s.Store.AsSystem(ctx, tenantID, "order expiry")
	if err != nil {
		return err
	}
	return s.Store.WriteAsCaller(ctx, func(ctx context.Context) error {
		order, err := orders.ByID(ctx, id, nil)
		if err == nil && order.Status == models.OrderPending {
			_, err = CancelOrder(ctx, id, new(ExpiryReason))
		}
		return err
	})
}
