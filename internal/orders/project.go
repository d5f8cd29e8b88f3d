package orders

import (
	"context"

	"github.com/niaga-api/niaga/internal/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// SetProject moves an order into a project, or out of one if the project is nil.
func SetProject(ctx context.Context, id string, projectID *string) (*models.Order, error) {
	before, err := load(ctx, id)
	if err != nil {
		return nil, err
	}
	order := clone(before)
	if err := setProject(ctx, order, projectID); err != nil {
		return nil, err
	}
	return order, audit.Update(ctx, "order.updated", id, before, order, "project_id")
}

func setProject(ctx context.Context, order *models.Order, projectID *string) (err error) {
	if order.ProjectID, order.Project = projectID, nil; projectID == nil {
		return nil
	}
	order.Project, err = store.Require[models.Project](ctx, "projectId", "project", *projectID)
	if err == nil && order.Project.Archived {
		return models.Invalid("projectId", "%q is archived", order.Project.Name)
	}
	return err
}

// AttachProjects loads the orders' projects.
func AttachProjects(ctx context.Context, orders []*models.Order) error {
	_, err := store.Attach(store.Scoped(ctx), orders,
		func(order *models.Order) (*string, **models.Project) { return order.ProjectID, &order.Project },
		func(project *models.Project) string { return project.ID })
	return err
}
