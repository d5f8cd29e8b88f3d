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
	return Change(ctx, order, func(order *models.Order) error { return setProject(ctx, order, projectID) })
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
	_, err := store.Attach(store.ByIDs[models.Project](store.Scoped(ctx)), orders,
		func(order *models.Order) (*string, **models.Project) { return order.ProjectID, &order.Project },
		func(project *models.Project) string { return project.ID })
	return err
}
