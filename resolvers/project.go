package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/shop/catalog"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/models"
)

func (query) Project(ctx context.Context, id string) (*models.Project, error) {
	return catalog.Project(ctx, id)
}

func (query) Projects(ctx context.Context, first *int, after *string, last *int, before *string, archived *bool) (*graph.ProjectConnection, error) {
	return catalog.Projects(ctx, archived, pageRequest(ctx, first, after, last, before))
}

func (mutation) ProjectCreate(ctx context.Context, name string) (*models.Project, error) {
	return catalog.CreateProject(ctx, name)
}

func (mutation) ProjectRename(ctx context.Context, id, name string) (*models.Project, error) {
	return catalog.RenameProject(ctx, id, name)
}

func (mutation) ProjectArchive(ctx context.Context, id string, archived bool) (*models.Project, error) {
	return catalog.ArchiveProject(ctx, id, archived)
}

func (mutation) OrderSetProject(ctx context.Context, id string, projectID *string) (*models.Order, error) {
	return orders.SetProject(ctx, id, projectID)
}
