package identity

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const invitationLife = 7 * 24 * time.Hour

// InvitationCreated is an invitation at the one moment when its token is shown.
type InvitationCreated struct {
	Invitation *models.Invitation
	Token      string
	ExpiresAt  models.Time
	Mailed     bool
}

// Invite does not reveal whether the address has an account, unless that is a member of this tenant.
func Invite(ctx context.Context, email string, role models.Role) (*InvitationCreated, error) {
	email, err := accountEmail("email", email)
	if err != nil {
		return nil, err
	}
	if err := models.CallerFrom(ctx).Require(role); err != nil {
		return nil, err
	}
	if err := checkIsNoPromotion(ctx, email, role); err != nil {
		return nil, err
	}
	token, now := newSecret(invitationPrefix), store.Now(ctx)
	invitation := &models.Invitation{
		ID: models.NewID("inv"), TokenHash: hashToken(token), Email: email, Role: role,
		CreatedBy: models.CallerFrom(ctx).Actor, CreatedAt: now, ExpiresAt: now.Add(invitationLife).WholeSeconds(),
	}
	mailed, err := outbox.QueueInvitation(ctx, invitation, token)
	if err != nil {
		return nil, err
	}
	return &InvitationCreated{invitation, token, invitation.ExpiresAt, mailed}, audit.Create(ctx, "invitation.created", invitation.ID, invitation)
}

// checkIsNoPromotion refuses an invitation that promises a member a higher role, which accepting it would not give.
func checkIsNoPromotion(ctx context.Context, email string, role models.Role) error {
	user, err := UserByEmail(ctx, "email", email)
	if user == nil {
		return err
	}
	member, err := Member(ctx, user.ID)
	if member == nil || member.Role.AtLeast(role) {
		return err
	}
	return models.AlreadyExists("email", user.ID, "%s is a member already; use memberSetRole", email).
		Because("MEMBER_ALREADY", models.Details{"email": email, "role": member.Role})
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
		return nil, models.Invalid("id", "the invitation was accepted already; remove the member instead").Because("INVITATION_USED", nil)
	}
	return revoke(ctx, before)
}

func revoke(ctx context.Context, before *models.Invitation) (*models.Invitation, error) {
	invitation := new(*before)
	invitation.RevokedAt = new(store.Now(ctx))
	return invitation, audit.Update(ctx, "invitation.revoked", before.ID, before, invitation)
}

const isPending = "accepted_at IS NULL AND revoked_at IS NULL AND expires_at > ?"

// PendingInvitation returns nil for one that is used, withdrawn or expired.
func PendingInvitation(ctx context.Context, id string) (*models.Invitation, error) {
	return store.Find[models.Invitation](store.Scoped(ctx).Where("id = ?", id).Where(isPending, store.Now(ctx)))
}

// voidInvitations withdraws all that are waiting for an address, so that no forgotten link lets it back in.
func voidInvitations(ctx context.Context, email string) error {
	waiting, err := store.All[models.Invitation](store.Scoped(ctx).Where("email = ?", email).Where(isPending, store.Now(ctx)))
	for _, invitation := range waiting {
		if _, err := revoke(ctx, invitation); err != nil {
			return err
		}
	}
	return err
}

// Invitations lists the tenant's invitations, newest first.
func Invitations(ctx context.Context, pendingOnly bool, page models.PageRequest) (*models.Page[models.Invitation], error) {
	query := store.Scoped(ctx)
	if pendingOnly {
		query = query.Where(isPending, store.Now(ctx))
	}
	return store.ByCreation[models.Invitation]("invitations").Reversed().Page(ctx, query, page)
}
