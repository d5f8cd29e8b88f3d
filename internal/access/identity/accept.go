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
		return nil, models.Invalid("token", "is not an invitation; check that all of it was copied")
	case invitation.AcceptedAt != nil:
		return nil, models.Invalid("token", "the invitation was used already")
	case invitation.RevokedAt != nil:
		return nil, models.Invalid("token", "the invitation was withdrawn")
	case invitation.ExpiresAt <= store.Now(ctx):
		return nil, models.Invalid("token", "the invitation has expired; ask for a new one")
	}
	return invitation, nil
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
	inviterRole, err := currentRole(ctx, before.CreatedBy)
	if err != nil {
		return err
	}
	if !inviterRole.AtLeast(models.RoleAdmin) || !inviterRole.AtLeast(before.Role) {
		return models.Invalid("token", "whoever made the invitation can no longer give its role; ask for a new one")
	}
	invitation := new(*before)
	invitation.AcceptedAt = new(store.Now(ctx))
	if err := audit.Update(ctx, "invitation.accepted", invitation.ID, before, invitation); err != nil {
		return err
	}
	if existing, err := Member(ctx, user.ID); existing != nil || err != nil {
		return err
	}
	return AddMember(ctx, user, invitation.Role)
}

// currentRole is what an actor may do in the transaction's tenant now. It is empty once they may do nothing.
func currentRole(ctx context.Context, actor models.Actor) (models.Role, error) {
	switch actor.Kind {
	case models.ActorUser:
		membership, err := store.Find[models.Membership](store.Scoped(ctx).Where("user_id = ?", *actor.ID))
		if membership == nil {
			return "", err
		}
		return membership.Role, nil
	case models.ActorAPIKey:
		key, err := APIKey(ctx, *actor.ID)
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
