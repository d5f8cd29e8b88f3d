package identity

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Accept uses an invitation and logs in. The password is the account's, or becomes that of a new one.
func (s *Service) Accept(ctx context.Context, token, password string, from Sender) (login *Login, err error) {
	token = strings.TrimSpace(token)
	var invitation *models.Invitation
	var user *models.User
	err = s.readFor(ctx, from, func(ctx context.Context) (err error) {
		if invitation, err = openInvitation(ctx, token); err == nil {
			user, err = UserByEmail(ctx, "token", invitation.Email)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	attempt := s.newAttempt(invitation.Email, user, from)
	var newHash string
	// A password that no new account could have fails alike with and without an account,
	// or the holder of an invitation could ask which addresses have one.
	if unfit := checkNewPassword("password", password); user != nil || unfit != nil {
		err = s.checkPassword(ctx, attempt, password)
		if refusal, ok := errors.AsType[*models.Error](err); ok && refusal.Code == models.CodeUnauthorized {
			err = cmp.Or(unfit, err)
		}
	} else {
		newHash, err = s.hashPassword(ctx, attempt, "password", password)
	}
	if err != nil {
		return nil, err
	}
	err = s.store.Write(ctx, store.NoTenant, func(ctx context.Context) (err error) {
		if user == nil {
			if user, err = createInvitedUser(ctx, token, newHash); err != nil {
				return err
			}
		}
		if err := join(asUser(ctx, user), invitation.TenantID, token); err != nil {
			return err
		}
		login, err = s.startSession(ctx, user, from)
		return err
	})
	return login, err
}

func createInvitedUser(ctx context.Context, token, passwordHash string) (*models.User, error) {
	invitation, err := openInvitation(ctx, token)
	if err != nil {
		return nil, err
	}
	return CreateUser(ctx, "token", invitation.Email, passwordHash)
}

func openInvitation(ctx context.Context, token string) (*models.Invitation, error) {
	invitation, err := store.Find[models.Invitation](store.CrossTenant(ctx).Where("token_hash = ?", hashToken(token)))
	switch {
	case err != nil:
		return nil, err
	case invitation == nil:
		return nil, models.Invalid("token", "is not an invitation; check that all of it was copied").Because("INVITATION_UNKNOWN", nil)
	case invitation.AcceptedAt != nil:
		return nil, models.Invalid("token", "the invitation was used already").Because("INVITATION_USED", nil)
	case invitation.RevokedAt != nil:
		return nil, models.Invalid("token", "the invitation was withdrawn").Because("INVITATION_WITHDRAWN", nil)
	case invitation.ExpiresAt <= store.Now(ctx):
		return nil, models.Invalid("token", "the invitation has expired; ask for a new one").Because("INVITATION_EXPIRED", nil)
	}
	return invitation, nil
}

// Offer is what the holder of an invitation's token may know before accepting it.
type Offer struct {
	Email      string      `json:"email"`
	Role       models.Role `json:"role"`
	TenantName string      `json:"tenantName"`
	TenantSlug string      `json:"tenantSlug"`
	TestMode   bool        `json:"testMode"`
	ExpiresAt  models.Time `json:"expiresAt"`
}

// ReadInvitation refuses a token just as Accept would, and does not say whether the address has an account.
func (s *Service) ReadInvitation(ctx context.Context, token string, from Sender) (offer *Offer, err error) {
	err = s.readFor(ctx, from, func(ctx context.Context) error {
		invitation, err := openInvitation(ctx, strings.TrimSpace(token))
		if err != nil {
			return err
		}
		tenant, err := TenantByID(ctx, invitation.TenantID)
		if err != nil {
			return err
		}
		offer = &Offer{invitation.Email, invitation.Role, tenant.Name, tenant.Slug, tenant.TestMode, invitation.ExpiresAt}
		return cmp.Or(checkActive(tenant), checkInviter(ctx, invitation))
	})
	return offer, err
}

func checkInviter(ctx context.Context, invitation *models.Invitation) error {
	inviterRole, err := currentRole(ctx, invitation.TenantID, invitation.CreatedBy)
	if err != nil {
		return err
	}
	if !inviterRole.AtLeast(models.RoleAdmin) || !inviterRole.AtLeast(invitation.Role) {
		return models.Invalid("token", "whoever made the invitation can no longer give its role; ask for a new one").Because("INVITER_GONE", nil)
	}
	return nil
}

// join checks the invitation again, now under the tenant's lock.
func join(ctx context.Context, tenantID, token string) error {
	user := models.CallerFrom(ctx).User
	tenant, err := TenantByID(ctx, tenantID)
	if err != nil {
		return err
	}
	if err := checkActive(tenant); err != nil {
		return err
	}
	if ctx, err = EnterTenant(ctx, tenant); err != nil {
		return err
	}
	before, err := openInvitation(ctx, token)
	if err != nil {
		return err
	}
	if err := checkInviter(ctx, before); err != nil {
		return err
	}
	invitation := new(*before)
	invitation.AcceptedAt = new(store.Now(ctx))
	if err := audit.Update(ctx, "invitation.accepted", invitation.ID, before, invitation); err != nil {
		return err
	}
	if err := voidInvitations(ctx, invitation.Email); err != nil {
		return err
	}
	if existing, err := Member(ctx, user.ID); existing != nil || err != nil {
		return err
	}
	return AddMember(ctx, user, invitation.Role)
}

// currentRole is what an actor may do in a tenant now. It is empty once they may do nothing.
func currentRole(ctx context.Context, tenantID string, actor models.Actor) (models.Role, error) {
	switch actor.Kind {
	case models.ActorUser:
		membership, err := store.Find[models.Membership](store.CrossTenant(ctx).Where("tenant_id = ? AND user_id = ?", tenantID, *actor.ID))
		if membership == nil {
			return "", err
		}
		return membership.Role, nil
	case models.ActorAPIKey:
		key, err := store.Find[models.APIKey](store.CrossTenant(ctx).Where("tenant_id = ? AND id = ?", tenantID, *actor.ID))
		if key == nil || key.RevokedAt != nil {
			return "", err
		}
		return key.Role, nil
	case models.ActorOperator:
		if key, err := liveOperatorKey(ctx, "id", *actor.ID); key == nil {
			return "", err
		}
	}
	return models.RoleOwner, nil
}
