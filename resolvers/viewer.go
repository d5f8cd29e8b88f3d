package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/models"
)

type viewer struct{}

func (root) Viewer() graph.ViewerResolver { return viewer{} }

func (query) Viewer(ctx context.Context) (*graph.Viewer, error) {
	caller := models.CallerFrom(ctx)
	shown := &graph.Viewer{User: caller.User}
	if caller.Tenant != nil {
		shown.Role = &caller.Role
	}
	return shown, nil
}

func (viewer) Memberships(ctx context.Context, shown *graph.Viewer) ([]*models.Membership, error) {
	if shown.User == nil {
		return nil, nil
	}
	return identity.MembershipsOf(ctx, shown.User)
}
