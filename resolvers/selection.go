package resolvers

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// selection is what the caller asked of one field, merged across aliases and fragments.
// It ignores @skip and @include: loading too much is harmless.
type selection ast.SelectionSet

func selected(ctx context.Context) selection {
	return selection(graphql.GetFieldContext(ctx).Field.Selections)
}

// field returns what is asked of a field inside, and whether that field is asked for at all.
func (s selection) field(name string) (inner selection, asked bool) {
	for _, part := range s {
		var more selection
		var found bool
		switch part := part.(type) {
		case *ast.Field:
			if found = part.Name == name; found {
				more = selection(part.SelectionSet)
			}
		case *ast.InlineFragment:
			more, found = selection(part.SelectionSet).field(name)
		case *ast.FragmentSpread:
			more, found = selection(part.Definition.SelectionSet).field(name)
		}
		inner, asked = append(inner, more...), asked || found
	}
	return inner, asked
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
	return append(direct, throughEdges...)
}
