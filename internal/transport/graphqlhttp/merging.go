package graphqlhttp

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/models"
)

// checkMerging is GraphQL's rule that the fields under one name in an answer are the same field with the same
// arguments. gqlparser compares every pair, again for each fragment around them, which takes seconds on a
// short document. This compares each with the first of those that can be asked of one object.
// Fields that never meet in one object need only the same shape, which is all that is checked if they are apart.
func (v *validation) checkMerging(sets []ast.SelectionSet, apart bool) {
	fields := fieldsByAlias{namesakes: map[string][]*ast.Field{}, spread: map[string]bool{}}
	for _, set := range sets {
		v.collect(&fields, set, 1)
	}
	for _, alias := range fields.aliases {
		namesakes := fields.namesakes[alias]
		var groups [][]*ast.Field
		if !apart {
			groups = v.byObjectType(namesakes)
		}
		for _, group := range groups {
			v.checkAlike(group, false)
		}
		if len(groups) != 1 {
			v.checkAlike(namesakes, true)
		}
	}
}

// byObjectType puts a field of an interface into every group, since it is asked of them all.
func (v *validation) byObjectType(fields []*ast.Field) (groups [][]*ast.Field) {
	var types []*ast.Definition
	for _, field := range fields {
		if parent := field.ObjectDefinition; !parent.IsAbstractType() && !slices.Contains(types, parent) {
			types = append(types, parent)
		}
	}
	if len(types) < 2 {
		return [][]*ast.Field{fields}
	}
	for _, own := range types {
		v.step(len(fields))
		groups = append(groups, slices.DeleteFunc(slices.Clone(fields), func(field *ast.Field) bool {
			return field.ObjectDefinition != own && !field.ObjectDefinition.IsAbstractType()
		}))
	}
	return groups
}

func (v *validation) checkAlike(fields []*ast.Field, apart bool) {
	first := fields[0]
	var inner []ast.SelectionSet
	for _, field := range fields {
		switch {
		case !apart && (field.Name != first.Name || !v.sameArguments(field.Arguments, first.Arguments)):
			v.conflict(field, "are different fields or have differing arguments")
		case !sameShape(field.Definition.Type, first.Definition.Type, field.SelectionSet == nil || first.SelectionSet == nil):
			v.conflict(field, "return conflicting types")
		}
		if field.SelectionSet != nil {
			inner = append(inner, field.SelectionSet)
		}
	}
	if inner != nil {
		v.checkMerging(inner, apart)
	}
}

func (v *validation) conflict(field *ast.Field, why string) {
	v.stop(models.Errorf(models.CodeValidationFailed, "Fields %q conflict because they %s. "+
		"Use different aliases on the fields to fetch both if this was intentional.", field.Alias, why),
		gqlerror.Location{Line: field.Position.Line, Column: field.Position.Column})
}

// sameShape leaves the types of objects to the check of their fields.
func sameShape(one, other *ast.Type, isLeaf bool) bool {
	switch {
	case one.NonNull != other.NonNull || (one.Elem == nil) != (other.Elem == nil):
		return false
	case one.Elem != nil:
		return sameShape(one.Elem, other.Elem, isLeaf)
	}
	return !isLeaf || one.NamedType == other.NamedType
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
