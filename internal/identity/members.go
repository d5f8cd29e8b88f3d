package identity

import (
	"context"

	"github.com/niaga-api/niaga/internal/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// AddMember gives a user a role in the transaction's tenant.
func AddMember(ctx context.Context, user *models.User, role models.Role) error {
	membership := &models.Membership{ID: models.NewID("mem"), UserID: user.ID, User: user, Role: role, CreatedAt: store.Now(ctx)}
	if err := store.Scoped(ctx).Create(membership).Error; err != nil {
		return err
	}
	return audit.Record(ctx, "membership.created", membership.ID, nil, membership)
}

// MembershipsOf returns a user's memberships in all tenants, oldest first. They are for that user's eyes only.
func MembershipsOf(ctx context.Context, user *models.User) (memberships []*models.Membership, err error) {
	if err := store.CrossTenant(ctx).Where("user_id = ?", user.ID).Order("id").Find(&memberships).Error; err != nil {
		return nil, err
	}
	_, err = store.Attach(store.CrossTenant(ctx), memberships, func(membership *models.Membership) (*string, **models.Tenant) {
		membership.User = user
		return &membership.TenantID, &membership.Tenant
	}, tenantID)
	return memberships, err
}
