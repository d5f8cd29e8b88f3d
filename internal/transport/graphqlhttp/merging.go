package graphqlhttp

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/models"
)

// checkMerging is GraphQL's rule that the fields under one name in an answer are the same field with the same
// arguments. gqlparser compares every pair, again for each fragment around them, which takes seconds on a
// short document. This compares each with the first, which is enough while no field is of an interface or a union.
func (v *validation) checkMerging(sets []ast.SelectionSet) {
	fields := fieldsByAlias{namesakes: map[string][]*ast.Field{}, spread: map[string]bool{}}
	for _, set := range sets {
		v.collect(&fields, set, 1)
	}
	for _, alias := range fields.aliases {
		first := fields.namesakes[alias][0]
		var inner []ast.SelectionSet
		for _, field := range fields.namesakes[alias] {
			if field.Name != first.Name || !v.sameArguments(field.Arguments, first.Arguments) {
				v.stop(models.Errorf(models.CodeValidationFailed, "Fields %q conflict because they are different fields or have differing arguments. "+
					"Use different aliases on the fields to fetch both if this was intentional.", alias),
					gqlerror.Location{Line: field.Position.Line, Column: field.Position.Column})
			}
			if field.SelectionSet != nil {
				inner = append(inner, field.SelectionSet)
			}
		}
		if inner != nil {
			v.checkMerging(inner)
		}
	}
}

type fieldsByAlias struct {
	aliases   []string
	namesakes map[string][]*ast.Field
	spread    map[string]bool
}

// collect counts a field once for each fragment around it, since gqlgen copies it out through each.
func (v *validation) collect(fields *fieldsByAlias, set ast.SelectionSet, level int) {
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			if v.step(level); fields.namesakes[selection.Alias] == nil {
				fields.aliases = append(fields.aliases, selection.Alias)
			}
			fields.namesakes[selection.Alias] = append(fields.namesakes[selection.Alias], selection)
		case *ast.InlineFragment:
			v.collect(fields, selection.SelectionSet, level+1)
		case *ast.FragmentSpread:
			if v.step(1); !fields.spread[selection.Name] {
				fields.spread[selection.Name] = true
				v.collect(fields, selection.Definition.SelectionSet, level+1)
			}
		}
	}
}

func (v *validation) sameArguments(some, others ast.ArgumentList) bool {
	return len(some) == len(others) && !slices.ContainsFunc(some, func(argument *ast.Argument) bool {
		other := others.ForName(argument.Name)
		return other == nil || !v.sameValue(argument.Value, other.Value)
	})
}

// sameValue takes an object's members in any order.
func (v *validation) sameValue(one, other *ast.Value) bool {
	if one == other {
		return true
	}
	if v.step(1 + len(one.Raw)/maxExplainedBytes); other == nil || one.Kind != other.Kind || one.Raw != other.Raw || len(one.Children) != len(other.Children) {
		return false
	}
	for i, child := range one.Children {
		counterpart := other.Children[i].Value
		if one.Kind == ast.ObjectValue {
			counterpart = other.Children.ForName(child.Name)
		}
		if !v.sameValue(child.Value, counterpart) {
			return false
		}
	}
	return true
}
