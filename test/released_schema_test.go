package test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

// fits reports whether every value of one type is also a value of another.
func fits(value, into *ast.Type) bool {
	if (into.NonNull && !value.NonNull) || value.NamedType != into.NamedType {
		return false
	}
	return value.Elem == nil || fits(value.Elem, into.Elem)
}

// breakingChanges names what would stop a program that was written against the old schema.
func breakingChanges(old, current *ast.Schema) (broken []string) {
	for name, before := range old.Types {
		after := current.Types[name]
		switch {
		case before.BuiltIn:
		case after == nil || after.Kind != before.Kind:
			broken = append(broken, name+" is gone")
		case before.Kind == ast.InputObject:
			broken = append(broken, brokenInputs(name, before.Fields, after.Fields)...)
		default:
			for _, value := range before.EnumValues {
				if after.EnumValues.ForName(value.Name) == nil {
					broken = append(broken, name+"."+value.Name+" is gone")
				}
			}
			for _, field := range ownFields(before) {
				broken = append(broken, brokenOutput(name+"."+field.Name, field, after.Fields.ForName(field.Name))...)
			}
		}
	}
	return broken
}

func brokenOutput(name string, before, after *ast.FieldDefinition) []string {
	switch {
	case after == nil:
		return []string{name + " is gone"}
	case !fits(after.Type, before.Type):
		return []string{name + " has another type"}
	case needsMore(before, after):
		return []string{name + " needs more rights"}
	}
	return brokenInputs(name, entryPoint{FieldDefinition: before}.inputs().Fields, entryPoint{FieldDefinition: after}.inputs().Fields)
}

func needsMore(before, after *ast.FieldDefinition) bool {
	return !leastRole(before).AtLeast(leastRole(after)) || len(after.Directives.ForNames("operator")) != len(before.Directives.ForNames("operator"))
}

func brokenInputs(owner string, old, current ast.FieldList) (broken []string) {
	for _, before := range old {
		switch after := current.ForName(before.Name); {
		case after == nil:
			broken = append(broken, owner+"."+before.Name+" is gone")
		case !fits(before.Type, after.Type) || before.DefaultValue.String() != after.DefaultValue.String():
			broken = append(broken, owner+"."+before.Name+" has another type or default")
		case needsMore(before, after):
			broken = append(broken, owner+"."+before.Name+" needs more rights")
		}
	}
	for _, after := range current {
		if old.ForName(after.Name) == nil && after.Type.NonNull && after.DefaultValue == nil {
			broken = append(broken, owner+"."+after.Name+" is new and required")
		}
	}
	return broken
}

func schemasByFile() map[string]*ast.Schema {
	return map[string]*ast.Schema{"schema.graphqls": schema, "storefront.graphqls": buyersSchema}
}

func TestTheSchemasKeepEveryReleasedOneWorking(t *testing.T) {
	t.Parallel()
	for name, current := range schemasByFile() {
		released, err := filepath.Glob("testdata/*/" + name)
		require.NoError(t, err)
		require.NotEmpty(t, released)
		for _, path := range released {
			assert.Empty(t, breakingChanges(gqlparser.MustLoadSchema(&ast.Source{Input: string(readFile(t, path))}), current), path)
		}
	}
}

func TestBreakingChangesAreToldFromAdditions(t *testing.T) {
	t.Parallel()
	load := func(text string) *ast.Schema {
		return gqlparser.MustLoadSchema(&ast.Source{Input: `directive @hasRole(role: String) on FIELD_DEFINITION ` + text})
	}
	old := load(`enum E { A B } input I { x: Int! y: Int = 1 } type T { id: ID }
		type Query { a: Int! b: [Int] c(n: Int): E d(i: I): T e: Int @hasRole(role: "MEMBER") f: Int }`)

	assert.Empty(t, breakingChanges(old, load(`enum E { A B C } input I { x: Int y: Int = 1 z: Int! = 2 } type T { id: ID! }
		type Query { a: Int! b: [Int!]! c(n: Int, m: Int): E d(i: I): T e: Int f: Int @deprecated g: Int }`)))
	assert.ElementsMatch(t, []string{
		"E.B is gone", "I.y has another type or default", "I.z is new and required", "T is gone", "Query.a has another type", "Query.b has another type",
		"Query.c.n has another type or default", "Query.d has another type", "Query.e needs more rights", "Query.f is gone",
	}, breakingChanges(old, load(`enum E { A } input I { x: Int! y: Int = 2 z: Int! } type U { id: ID }
		type Query { a: Int b: Int c(n: Int!): E d(i: I): U e: Int @hasRole(role: "ADMIN") }`)))
}
