package orders

import (
	"context"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// SetProject moves an order into a project, or out of one if the project is nil.
func SetProject(ctx context.Context, id string, projectID *string) (*models.Order, error) {
	order, err := Load(ctx, "id", id)
	if err != nil {
		return nil, err
	}
	return Change(ctx, order, func(order *models.Order) (err error) {
		order.ProjectID = projectID
		order.Project, err = openProject(ctx, projectID)()
		return err
	})
}

// openProject refuses an archived project, and gives nil for no id.
func openProject(ctx context.Context, id *string) store.Later[*models.Project] {
	if id == nil {
		return store.Ready[*models.Project](nil, nil)
	}
	found := store.RequireLater[models.Project](ctx, "projectId", "project", *id)
	return func() (*models.Project, error) {
		project, err := found()
		if err == nil && project.Archived {
			return nil, models.Invalid("projectId", "%q is archived", project.Name).Because("ARCHIVED", models.Details{"name": project.Name})
		}
		return project, err
	}
}
