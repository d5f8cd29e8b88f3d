package identity

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const invitationLife = 7 * 24 * time.Hour

// InvitationCreated is an invitation at the one moment when its token is shown.
type InvitationCreated struct {
	Invitation *models.Invitation
	Token      string
	ExpiresAt  models.Time
}

// Invite never looks at accounts, so it cannot reveal whether the address has one.
func Invite(ctx context.Context, email string, role models.Role) (*InvitationCreated, error) {
	email, err := accountEmail("email", email)
	if err != nil {
		return nil, err
	}
	if err := models.CallerFrom(ctx).Require(role); err != nil {
		return nil, err
	}
	token, now := newSecret(invitationPrefix), store.Now(ctx)
	invitation := &models.Invitation{
		ID: models.NewID("inv"), TokenHash: hashToken(token), Email: email, Role: role,
		CreatedBy: models.CallerFrom(ctx).Actor, CreatedAt: now, ExpiresAt: now.Add(invitationLife).WholeSeconds(),
	}
	return &InvitationCreated{invitation, token, invitation.ExpiresAt}, audit.Create(ctx, "invitation.created", invitation.ID, invitation)
}

// RevokeInvitation withdraws an invitation. Revoking it again changes nothing.
func RevokeInvitation(ctx context.Context, id string) (*models.Invitation, error) {
	before, err := store.Require[models.Invitation](ctx, "id", "invitation", id)
	if err != nil {
		return nil, err
	}
	if err := models.CallerFrom(ctx).Require(before.Role); err != nil || before.RevokedAt != nil {
		return before, err
	}
	if before.AcceptedAt != nil {
		return nil, models.Invalid("id", "the invitation was accepted already; remove the member instead")
	}
	invitation := new(*before)
	invitation.RevokedAt = new(store.Now(ctx))
	return invitation, audit.Update(ctx, "invitation.revoked", id, before, invitation)
}

// Invitations lists the tenant's invitations, newest first.
func Invitations(ctx context.Context, pendingOnly bool, page models.PageRequest) (*models.Page[models.Invitation], error) {
	query := store.Scoped(ctx)
	if pendingOnly {
		query = query.Where("accepted_at IS NULL AND revoked_at IS NULL AND expires_at > ?", store.Now(ctx))
	}
	return store.ByCreation[models.Invitation]("invitations").Reversed().Page(ctx, query, page)
}
