// Package graph holds the executor that gqlgen generates from schema.graphqls, and the scalars.
// It is exported for gqlgen's sake, and is no part of Niaga's stable Go API.
package graph

import (
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/models"
)

// Viewer is the caller, as the schema shows it.
type Viewer struct {
	User *models.User
	Role *models.Role
}

// Node is any entity that the schema's Node covers. It has no methods, so that the entities need none for it.
type Node any

// Reports only groups fields.
type Reports struct{}

// RoleOf returns the role that a field's @hasRole demands.
func RoleOf(field *ast.FieldDefinition) models.Role {
	return models.Role(field.Directives.ForName("hasRole").Arguments.ForName("role").Value.Raw)
}
