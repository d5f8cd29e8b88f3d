package identity

import (
	"context"
	"errors"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// AddMember gives a user a role in the transaction's tenant.
func AddMember(ctx context.Context, user *models.User, role models.Role) error {
	existing, err := Member(ctx, user.ID)
	if err != nil {
		return err
	}
	if existing != nil {
		return models.AlreadyExists("email", user.ID, "%s is a member already", user.Email)
	}
	membership := &models.Membership{ID: models.NewID("mem"), UserID: user.ID, User: user, Role: role, CreatedAt: store.Now(ctx)}
	return audit.Create(ctx, "membership.created", membership.ID, membership)
}

// MembershipsOf returns a user's memberships in all tenants, oldest first. They are for that user's eyes only.
func MembershipsOf(ctx context.Context, user *models.User) ([]*models.Membership, error) {
	memberships, err := store.All[models.Membership](store.CrossTenant(ctx).Where("user_id = ?", user.ID).Order("id"))
	if err != nil {
		return nil, err
	}
	return memberships, store.Attach(ctx, memberships, store.With("tenant"))
}

// Member returns a user's membership of the transaction's tenant, or nil. It comes with the user, who is part of its snapshot.
func Member(ctx context.Context, userID string) (*models.Membership, error) {
	return store.First(store.Fetch[models.Membership](ctx, "user_id", []string{userID}, store.With("user")))()
}

// Members lists the tenant's memberships, oldest first.
func Members(ctx context.Context, page models.PageRequest) (*models.Page[models.Membership], error) {
	return store.ByCreation[models.Membership]("members").Page(ctx, store.Scoped(ctx), page)
}

// SetRole changes a member's role.
func SetRole(ctx context.Context, userID string, role models.Role) (*models.Membership, error) {
	before, err := memberWithinReach(ctx, userID)
	if err != nil {
		return nil, err
	}
	if err := models.CallerFrom(ctx).Require(role); err != nil {
		return nil, err
	}
	if role != models.RoleOwner {
		if err := checkAnOwnerRemains(ctx, before); err != nil {
			return nil, err
		}
	}
	membership := new(*before)
	membership.Role = role
	return membership, audit.Update(ctx, "membership.role_changed", membership.ID, before, membership)
}

// RemoveMember takes a user out of the tenant. Their account stays.
func RemoveMember(ctx context.Context, userID string) error {
	membership, err := memberWithinReach(ctx, userID)
	if err != nil {
		return err
	}
	if err := checkAnOwnerRemains(ctx, membership); err != nil {
		return err
	}
	if err := voidInvitations(ctx, membership.User.Email); err != nil {
		return err
	}
	return audit.Delete(ctx, "membership.removed", membership.ID, membership)
}

// Leave removes the caller, and returns their user id.
func Leave(ctx context.Context) (string, error) {
	user := models.CallerFrom(ctx).User
	if user == nil {
		return "", models.Invalid("", "an API key is not a member; revoke it instead")
	}
	err := RemoveMember(ctx, user.ID)
	if refusal, ok := errors.AsType[*models.Error](err); ok {
		err = refusal.At("") // there is no argument to blame
	}
	return user.ID, err
}

func memberWithinReach(ctx context.Context, userID string) (*models.Membership, error) {
	membership, err := Member(ctx, userID)
	if err != nil {
		return nil, err
	}
	if membership == nil {
		return nil, models.NotFound("userId", "member")
	}
	return membership, models.CallerFrom(ctx).Require(membership.Role)
}

// checkAnOwnerRemains holds against two requests at once, because a tenant's writes are serial.
func checkAnOwnerRemains(ctx context.Context, leaving *models.Membership) error {
	if leaving.Role != models.RoleOwner {
		return nil
	}
	other, err := store.Find[models.Membership](store.Scoped(ctx).Where("role = ? AND id <> ?", models.RoleOwner, leaving.ID))
	if err == nil && other == nil {
		return models.Invalid("userId", "%s is the last owner; make another one first", leaving.User.Email).
			Because("LAST_OWNER", models.Details{"email": leaving.User.Email})
	}
	return err
}
