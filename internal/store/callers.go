package store

import (
	"context"
	"errors"

	"github.com/niaga-api/niaga/models"
)

// Tenants returns every tenant, oldest first, for upkeep that visits them one by one.
func (s *Store) Tenants(ctx context.Context) (tenants []*models.Tenant, err error) {
	err = s.Read(ctx, NoTenant, func(ctx context.Context) (err error) {
		tenants, err = All[models.Tenant](CrossTenant(ctx).Order("id"))
		return err
	})
	return tenants, err
}

// ErrNoSuchTenant is AsSystem's error for an unknown id.
var ErrNoSuchTenant = errors.New("no such tenant")

// AsSystem returns a context that acts in a tenant, suspended or not, for work that no member asked for.
func (s *Store) AsSystem(ctx context.Context, tenantID, label string) (context.Context, error) {
	var tenant *models.Tenant
	err := s.Read(ctx, NoTenant, func(ctx context.Context) (err error) {
		tenant, err = ByID[models.Tenant](ctx, tenantID)
		return err
	})
	if err == nil && tenant == nil {
		err = ErrNoSuchTenant
	}
	return models.WithCaller(ctx, models.SystemCaller(tenant, label)), err
}

// ReadAsCaller is Read in the caller's tenant.
func (s *Store) ReadAsCaller(ctx context.Context, work func(context.Context) error) error {
	return s.Read(ctx, models.CallerFrom(ctx).TenantID(), work)
}

// WriteAsCaller is Write in the caller's tenant.
func (s *Store) WriteAsCaller(ctx context.Context, work func(context.Context) error) error {
	return s.Write(ctx, models.CallerFrom(ctx).TenantID(), work)
}

// queueOf has a shop's buyers wait for turns as if they were a tenant of their own, so that a crowd waits behind itself.
func queueOf(ctx context.Context, tenantID string) string {
	if caller := models.CallerFrom(ctx); caller != nil && caller.Buyer {
		return "buyers of " + tenantID
	}
	return tenantID
}
