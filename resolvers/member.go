package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/models"
)

func (query) Members(ctx context.Context, first *int, after *string, last *int, before *string) (*graph.MembershipConnection, error) {
	return identity.Members(ctx, pageRequest(ctx, first, after, last, before))
}

func (query) Member(ctx context.Context, userID string) (*models.Membership, error) {
	return identity.Member(ctx, userID)
}

func (query) Invitations(ctx context.Context, first *int, after *string, last *int, before *string, pendingOnly bool) (*graph.InvitationConnection, error) {
	return identity.Invitations(ctx, pendingOnly, pageRequest(ctx, first, after, last, before))
}

func (mutation) InvitationCreate(ctx context.Context, email string, role models.Role) (*identity.InvitationCreated, error) {
	return identity.Invite(ctx, email, role)
}

func (mutation) InvitationRevoke(ctx context.Context, id string) (*models.Invitation, error) {
	return identity.RevokeInvitation(ctx, id)
}

func (mutation) MemberSetRole(ctx context.Context, userID string, role models.Role) (*models.Membership, error) {
	return identity.SetRole(ctx, userID, role)
}

func (mutation) MemberRemove(ctx context.Context, userID string) (string, error) {
	return userID, identity.RemoveMember(ctx, userID)
}

func (mutation) MemberLeave(ctx context.Context) (string, error) { return identity.Leave(ctx) }
