package resolvers

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// selection is what the caller asked of one field, under each of its aliases.
// The sets are never joined, because gqlgen remembers the fields of a set by its address.
type selection struct {
	operation *graphql.OperationContext
	sets      []ast.SelectionSet
}

func selected(ctx context.Context) selection {
	return selection{graphql.GetOperationContext(ctx), []ast.SelectionSet{graphql.GetFieldContext(ctx).Field.Selections}}
}

// field returns what is asked of a field inside, and whether that field is asked for at all.
func (s selection) field(name string) (inner selection, asked bool) {
	inner.operation = s.operation
	for _, set := range s.sets {
		for _, field := range graphql.CollectFields(s.operation, set, nil) {
			if field.Name == name {
				inner.sets = append(inner.sets, field.Selections)
			}
		}
	}
	return inner, inner.sets != nil
}

func (s selection) has(name string) bool {
	_, asked := s.field(name)
	return asked
}

// nodes returns what is asked of a connection's nodes, by either route.
func (s selection) nodes() selection {
	direct, _ := s.field("nodes")
	edges, _ := s.field("edges")
	throughEdges, _ := edges.field("node")
	return selection{s.operation, slices.Concat(direct.sets, throughEdges.sets)}
}
