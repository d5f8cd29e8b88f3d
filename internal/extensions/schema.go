package extensions

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/graph"
)

const (
	queryType, mutationType = "Query", "Mutation"
	roleDirective           = "hasRole"
)

// sharedTypes may be declared again, like the scalars, since gqlgen needs each schema to be whole.
var sharedTypes = []string{"Role", "PageInfo"}

// merged is Niaga's schema with the extensions' types and root fields.
type merged struct {
	schema *ast.Schema
	// owners has the extension of each added root field, as "Query.name", and of each added type.
	owners map[string]*extension.Extension
}

// mergeSchemas returns nil if no extension has a schema.
func mergeSchemas(all []extension.Extension) (*merged, error) {
	var m *merged
	for i := range all {
		if e := &all[i]; e.Schema != nil {
			if m == nil {
				m = &merged{graph.NewExecutableSchema(graph.Config{}).Schema(), map[string]*extension.Extension{}}
			}
			if err := m.add(e); err != nil {
				return nil, blame(e.Name, err)
			}
		}
	}
	return m, nil
}

// add writes both schemas out and loads them as one, so that gqlparser validates the whole.
func (m *merged) add(e *extension.Extension) (err error) {
	own, added := e.Schema.Schema(), &ast.SchemaDocument{}
	if own.Subscription != nil {
		return errors.New("its schema has subscriptions: keep to queries and mutations")
	}
	for _, name := range slices.Sorted(maps.Keys(own.Types)) {
		if err := m.addType(e, own.Types[name], added); err != nil {
			return err
		}
	}
	for name, directive := range own.Directives {
		if m.schema.Directives[name] != nil {
			continue
		}
		if slices.ContainsFunc(directive.Locations, isInOperations) {
			return fmt.Errorf("the directive @%s is for use in operations: make it an argument", name)
		}
		added.Directives = append(added.Directives, directive)
	}
	var text strings.Builder
	formatter.NewFormatter(&text).FormatSchema(m.schema)
	formatter.NewFormatter(&text).FormatSchemaDocument(added)
	m.schema, err = gqlparser.LoadSchema(&ast.Source{Name: "the merged schema", Input: text.String()})
	if problem, located := errors.AsType[*gqlerror.Error](err); located {
		return errors.New(problem.Message) // its line is in a text that the author has never seen
	}
	return err
}

func isInOperations(location ast.DirectiveLocation) bool {
	return slices.Contains([]ast.DirectiveLocation{
		ast.LocationQuery, ast.LocationMutation, ast.LocationSubscription, ast.LocationField, ast.LocationVariableDefinition,
		ast.LocationFragmentDefinition, ast.LocationFragmentSpread, ast.LocationInlineFragment,
	}, location)
}

func (m *merged) addType(e *extension.Extension, definition *ast.Definition, added *ast.SchemaDocument) error {
	own, taken := e.Schema.Schema(), m.schema.Types[definition.Name]
	isRoot := definition == own.Query || definition == own.Mutation
	if err := checkFields(definition, isRoot); err != nil || definition.BuiltIn {
		return err
	}
	switch {
	case isRoot:
		return m.addRootFields(e, definition, added)
	case taken == nil:
		added.Definitions, m.owners[definition.Name] = append(added.Definitions, definition), e
	case taken.Kind == definition.Kind && (taken.Kind == ast.Scalar || (slices.Contains(sharedTypes, taken.Name) && membersOf(taken) == membersOf(definition))):
	default:
		return m.clash("type", definition.Name)
	}
	return nil
}

func (m *merged) addRootFields(e *extension.Extension, root *ast.Definition, added *ast.SchemaDocument) error {
	if root.Name != queryType && root.Name != mutationType {
		return fmt.Errorf("its root type %s must be named Query or Mutation", root.Name)
	}
	more := &ast.Definition{Kind: ast.Object, Name: root.Name}
	for _, field := range root.Fields {
		switch name := root.Name + "." + field.Name; {
		case strings.HasPrefix(field.Name, "__"):
		case m.schema.Types[root.Name].Fields.ForName(field.Name) != nil:
			return m.clash("field", name)
		default:
			more.Fields, m.owners[name] = append(more.Fields, field), e
		}
	}
	if more.Fields != nil {
		added.Extensions = append(added.Extensions, more)
	}
	return nil
}

func (m *merged) clash(kind, name string) error {
	holder := "Niaga"
	if other := m.owners[name]; other != nil {
		holder = "the extension " + other.Name
	}
	return fmt.Errorf("%s has the %s %s already: rename this one", holder, kind, name)
}

func membersOf(definition *ast.Definition) string {
	var members []string
	for _, field := range definition.Fields {
		members = append(members, field.Name+":"+field.Type.String())
	}
	for _, value := range definition.EnumValues {
		members = append(members, value.Name)
	}
	slices.Sort(members)
	return strings.Join(members, " ")
}

// checkFields refuses a field that would be open to all, and a role that Niaga would not enforce.
func checkFields(definition *ast.Definition, isRoot bool) error {
	for _, field := range definition.Fields {
		name, guard := definition.Name+"."+field.Name, field.Directives.ForName(roleDirective)
		switch {
		case strings.HasPrefix(field.Name, "__"):
		case guard == nil && isRoot:
			return fmt.Errorf("the field %s has no role: add @hasRole(role: MEMBER), or ADMIN or OWNER", name)
		case guard != nil && (guard.Arguments.ForName("role") == nil || !isRole(graph.RoleOf(field))):
			return fmt.Errorf("the role of the field %s must be MEMBER, ADMIN or OWNER", name)
		case guard != nil && definition.Kind != ast.Object:
			return fmt.Errorf("the field %s has a role: move it to the field of an object type", name)
		case field.Type.Name() == queryType || field.Type.Name() == mutationType:
			return fmt.Errorf("the field %s returns a root type: give it a type of its own", name)
		}
	}
	return nil
}
