package identity

import (
	"context"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Onboarding describes a tenant that the operator makes through the API.
type Onboarding struct {
	TenantInput
	OwnerEmail string
}

// TenantCreated is a new tenant with its first credentials.
type TenantCreated struct {
	Tenant          *models.Tenant
	APIKey          *APIKeyWithSecret
	OwnerInvitation *InvitationCreated
}

// Onboard invites the owner instead of adding them, since an address does not prove who holds its account.
func Onboard(ctx context.Context, in Onboarding) (*TenantCreated, error) {
	if _, err := accountEmail("ownerEmail", in.OwnerEmail); err != nil {
		return nil, err
	}
	ctx, tenant, err := CreateTenant(ctx, in.TenantInput)
	if err != nil {
		return nil, err
	}
	created := &TenantCreated{Tenant: tenant}
	if created.APIKey, err = CreateFirstKey(ctx); err != nil {
		return nil, err
	}
	created.OwnerInvitation, err = Invite(ctx, in.OwnerEmail, models.RoleOwner)
	return created, err
}

// CreateFirstKey makes the OWNER key that a new tenant starts with.
func CreateFirstKey(ctx context.Context) (*APIKeyWithSecret, error) {
	return CreateAPIKey(ctx, APIKeyInput{Name: "First key", Role: models.RoleOwner})
}

// Tenants lists all tenants, oldest first.
func Tenants(ctx context.Context, page models.PageRequest) (*models.Page[models.Tenant], error) {
	return store.ByCreation[models.Tenant]("tenants").Page(ctx, store.CrossTenant(ctx), page)
}

// SetActive suspends or resumes a tenant, from a NoTenant write.
func SetActive(ctx context.Context, id string, active bool) (*models.Tenant, error) {
	tenant, err := TenantByID(ctx, id)
	if err != nil {
		return nil, err
	}
	if tenant == nil {
		return nil, models.NotFound("id", "tenant")
	}
	if ctx, err = EnterTenant(ctx, tenant); err != nil {
		return nil, err
	}
	action := "tenant.suspended"
	if active {
		action = "tenant.resumed"
	}
	return changeTenant(ctx, action, func(tenant *models.Tenant) error {
		tenant.Active = active
		return nil
	})
}

// changeTenant reads the row again, since the caller's copy is from before the tenant's lock was held.
func changeTenant(ctx context.Context, action string, change func(*models.Tenant) error) (*models.Tenant, error) {
	before, err := TenantByID(ctx, store.TenantID(ctx))
	if err != nil {
		return nil, err
	}
	tenant := new(*before)
	if err := change(tenant); err != nil {
		return nil, err
	}
	return tenant, audit.Update(ctx, action, tenant.ID, before, tenant)
}
