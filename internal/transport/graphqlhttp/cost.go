package graphqlhttp

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/models"
)

const (
	// A field that runs a statement costs more than one that reads a value already loaded.
	queryFieldCost    = budget.LookUpCost
	mutationFieldCost = 50
	// unpagedListSize is the assumed length of a list without a page size, such as an order's items.
	unpagedListSize = 4
	// ceiling keeps sums far from overflow, and is far above any limit.
	ceiling = math.MaxInt32
)

type size struct{ cost, depth, argumentBytes int }

func (s size) plus(other size) size {
	return size{min(s.cost+other.cost, ceiling), max(s.depth, other.depth), min(s.argumentBytes+other.argumentBytes, ceiling)}
}

// meter measures an operation before it runs.
type meter struct {
	variables map[string]any
	// These two keep the walk linear when fragments and variables are used many times.
	fragments     map[fragmentInPage]size
	variableSizes map[[2]string]size
	// problem is something that passes validation, and that gqlgen would panic on or get wrong.
	problem *models.Error
}

type fragmentInPage struct {
	name     string
	pageSize int
}

func measure(parsed *graphql.OperationContext) (size, error) {
	m := &meter{variables: parsed.Variables, fragments: map[fragmentInPage]size{}, variableSizes: map[[2]string]size{}}
	total := m.measure(parsed.Operation.SelectionSet, 0)
	switch {
	case m.problem != nil:
		return total, m.problem
	case total.argumentBytes > maxArgumentBytes:
		return total, tooComplex("the arguments come to over %d bytes, with each variable counted wherever it is used", maxArgumentBytes)
	}
	return total, nil
}

// measure is given the page size when the selections are a connection's, and otherwise 0.
func (m *meter) measure(selections ast.SelectionSet, pageSize int) (total size) {
	for _, selection := range selections {
		var part size
		switch selection := selection.(type) {
		case *ast.Field:
			m.checkDirectives(selection.Directives)
			part = m.measureField(selection, pageSize)
		case *ast.InlineFragment:
			m.checkDirectives(selection.Directives)
			part = m.measure(selection.SelectionSet, pageSize)
		case *ast.FragmentSpread:
			m.checkDirectives(selection.Directives)
			key := fragmentInPage{selection.Name, pageSize}
			if _, measured := m.fragments[key]; !measured {
				m.fragments[key] = m.measure(selection.Definition.SelectionSet, pageSize)
			}
			part = m.fragments[key]
		}
		total = total.plus(part)
	}
	return total
}

func (m *meter) measureField(field *ast.Field, enclosingPageSize int) size {
	var arguments size
	for _, argument := range field.Arguments {
		arguments = arguments.plus(m.measureLiteral(argument.Name, argument.Value))
	}
	own, copies, pageSize := weight(field), 1, 0
	switch fieldType := field.Definition.Type; {
	case strings.HasSuffix(fieldType.NamedType, "Connection"):
		own, pageSize = max(own, queryFieldCost), cmp.Or(m.count(field, "first"), m.count(field, "last"), models.DefaultPageSize)
	case fieldType.Elem != nil:
		copies = cmp.Or(enclosingPageSize, m.count(field, "limit"), unpagedListSize)
	}
	inner := m.measure(field.SelectionSet, pageSize)
	return arguments.plus(size{own + copies*inner.cost, inner.depth + 1, copies * inner.argumentBytes})
}

func (m *meter) checkDirectives(directives ast.DirectiveList) {
	for _, directive := range directives {
		if directive.Name == "defer" {
			m.problem = models.Errorf(models.CodeValidationFailed, "@defer is not supported: an answer is sent whole")
		} else if condition, _ := directive.Arguments.ForName("if").Value.Value(m.variables); condition == nil {
			m.problem = models.Errorf(models.CodeValidationFailed, "the condition of @%s must not be null", directive.Name)
		}
	}
}

func weight(field *ast.Field) int {
	if directive := field.Definition.Directives.ForName("cost"); directive != nil {
		weight, _ := strconv.Atoi(directive.Arguments.ForName("weight").Value.Raw) // the schema was validated
		return weight
	}
	switch field.ObjectDefinition.Name {
	case "Mutation":
		return mutationFieldCost
	case "Query":
		return queryFieldCost
	}
	return 1
}

// count returns 0 for an absent argument, and 1 for one that its resolver will refuse by name.
func (m *meter) count(field *ast.Field, name string) int {
	var value any
	if argument := field.Arguments.ForName(name); argument != nil {
		value, _ = argument.Value.Value(m.variables) // validation has read it
	}
	if definition := field.Definition.Arguments.ForName(name); value == nil && definition != nil {
		value, _ = definition.DefaultValue.Value(nil)
	}
	if value == nil {
		return 0
	}
	if count, err := graph.UnmarshalInt(value); err == nil && count >= 1 && count <= models.MaxPageSize {
		return count
	}
	return 1
}
