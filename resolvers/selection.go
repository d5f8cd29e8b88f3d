package resolvers

import (
	"context"
	"iter"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/store"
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
			if strings.EqualFold(field.Name, name) {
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

// Field makes a selection a store.Selection. A connection's nodes can be asked for by two routes.
func (s selection) Field(name string) (store.Selection, bool) {
	inner, _ := s.field(name)
	if name == "Nodes" {
		edges, _ := s.field("edges")
		throughEdges, _ := edges.field("node")
		inner.sets = append(inner.sets, throughEdges.sets...)
	}
	return inner, inner.sets != nil
}

// Names makes a selection a store.FieldList.
func (s selection) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, set := range s.sets {
			for _, field := range graphql.CollectFields(s.operation, set, nil) {
				if field.Name != "__typename" && !yield(field.Name) {
					return
				}
			}
		}
	}
}

// LoadRelations wraps every resolver, and loads what the caller asked of its result.
func LoadRelations(ctx context.Context, resolve graphql.Resolver) (any, error) {
	result, err := resolve(ctx)
	if err != nil {
		return nil, err
	}
	return result, store.Attach(ctx, result, selected(ctx))
}
