package catalog

import (
	"context"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// CreateProject adds a project.
func CreateProject(ctx context.Context, name string) (*models.Project, error) {
	project := &models.Project{ID: models.NewID("prj"), CreatedAt: store.Now(ctx)}
	if err := nameProject(ctx, project, name); err != nil {
		return nil, err
	}
	return project, audit.Create(ctx, "project.created", project.ID, project)
}

// RenameProject changes a project's name.
func RenameProject(ctx context.Context, id, name string) (*models.Project, error) {
	return changeProject(ctx, id, func(project *models.Project) error { return nameProject(ctx, project, name) })
}

// ArchiveProject closes a project to new orders, or opens it again.
func ArchiveProject(ctx context.Context, id string, archived bool) (*models.Project, error) {
	return changeProject(ctx, id, func(project *models.Project) error {
		project.Archived = archived
		return nil
	})
}

func changeProject(ctx context.Context, id string, change func(*models.Project) error) (*models.Project, error) {
	before, err := store.Require[models.Project](ctx, "id", "project", id)
	if err != nil {
		return nil, err
	}
	project := new(*before)
	if err := change(project); err != nil {
		return nil, err
	}
	return project, audit.Update(ctx, "project.updated", id, before, project)
}

func nameProject(ctx context.Context, project *models.Project, name string) (err error) {
	if project.Name, err = input.Line("name", name, input.MaxName); err != nil {
		return err
	}
	project.NameKey = input.Fold(project.Name)
	holder, err := store.Find[models.Project](store.Scoped(ctx).Where("name_key = ? AND id <> ?", project.NameKey, project.ID))
	if holder != nil {
		return models.AlreadyExists("name", holder.ID, "project %s already has this name", holder.ID).
			Because("NAME_TAKEN", models.Details{"name": holder.Name})
	}
	return err
}

// Project returns nil for an unknown id.
func Project(ctx context.Context, id string) (*models.Project, error) {
	return store.ByID[models.Project](ctx, id)
}

// Projects lists projects, oldest first. A nil archived lists both kinds.
func Projects(ctx context.Context, archived *bool, page models.PageRequest) (*models.Page[models.Project], error) {
	return store.ByCreation[models.Project]("projects").Page(ctx, store.Equal(store.Scoped(ctx), "archived", archived), page)
}
