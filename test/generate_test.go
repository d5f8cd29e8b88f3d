package test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/resolvers"
)

// This file writes operations from the schema, so that new fields are tested without anyone remembering.

var schema = resolvers.Schema(nil, nil).Schema()

// entryPoint is a root field, or a field of Reports.
type entryPoint struct {
	*ast.FieldDefinition
	kind, parent string
}

func ownFields(definition *ast.Definition) ast.FieldList {
	if definition == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(definition.Fields), func(field *ast.FieldDefinition) bool { return strings.HasPrefix(field.Name, "__") })
}

func entryPoints(kind, parent string, definition *ast.Definition) (found []entryPoint) {
	for _, field := range ownFields(definition) {
		found = append(found, entryPoint{field, kind, parent})
	}
	return found
}

func queriesAndMutations() []entryPoint {
	return slices.Concat(entryPoints("query", "", schema.Query), entryPoints("mutation", "", schema.Mutation))
}

func (e entryPoint) document() string { return e.selecting(selectionOf(e.Type, 2)) }

// selecting declares a variable for each argument.
func (e entryPoint) selecting(selection string) string {
	var declared, passed []string
	for _, argument := range e.Arguments {
		declaration := fmt.Sprintf("$%s: %s", argument.Name, argument.Type)
		if argument.DefaultValue != nil {
			declaration += " = " + argument.DefaultValue.String()
		}
		declared, passed = append(declared, declaration), append(passed, argument.Name+": $"+argument.Name)
	}
	call := e.Name + parenthesised(passed) + selection
	if e.parent != "" {
		call = e.parent + " { " + call + " }"
	}
	return e.kind + parenthesised(declared) + " { " + call + " }"
}

func parenthesised(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func selectionOf(fieldType *ast.Type, depth int) string {
	definition := schema.Types[fieldType.Name()]
	if definition.IsLeafType() {
		return ""
	}
	names := []string{"__typename"}
	for _, field := range definition.Fields {
		if len(field.Arguments) == 0 && (depth > 1 || schema.Types[field.Type.Name()].IsLeafType()) {
			names = append(names, field.Name+selectionOf(field.Type, depth-1))
		}
	}
	return " { " + strings.Join(names, " ") + " }"
}

// inputs treats a field's arguments as an input object.
func (e entryPoint) inputs() *ast.Definition {
	object := &ast.Definition{Name: e.Name, Kind: ast.InputObject}
	for _, argument := range e.Arguments {
		object.Fields = append(object.Fields, &ast.FieldDefinition{Name: argument.Name, Type: argument.Type, DefaultValue: argument.DefaultValue})
	}
	return object
}

// leafPaths lists every place in an input, however deep, that takes a value of one of the types, or of any if none is named.
func leafPaths(object *ast.Definition, types ...string) (paths [][]string) {
	for _, field := range object.Fields {
		definition := schema.Types[field.Type.Name()]
		if definition.IsLeafType() && (types == nil || slices.Contains(types, definition.Name)) {
			paths = append(paths, []string{field.Name})
		}
		for _, rest := range leafPaths(definition, types...) {
			paths = append(paths, append([]string{field.Name}, rest...))
		}
	}
	return paths
}

const unknownID = "unknown"

var (
	samplesByType = vars{"String": "Sample", "ID": unknownID, "Int": 1, "Money": 100, "Boolean": true, "DateTime": "2026-01-01T00:00:00Z"}
	// otherSamples are for the field that is being tried, so that an update differs from what was created.
	otherSamples  = vars{"String": "Other", "Int": 2, "Money": 200}
	samplesByName = vars{"to": "2099-01-01T00:00:00Z", "url": "http://127.0.0.1:1/", "channel": "sandbox_va", "email": "sample@example.com", "country": "ID", "key": "SALES"}
	// companions are optional fields without which an input is refused before its ids are looked up.
	companions = map[string]vars{"OrderItemInput": {"sku": "TEA"}, "OrderEditItemInput": {"sku": "TEA"}}
	// alwaysGiven are optional fields of which an input needs one.
	alwaysGiven = map[string]vars{"VoucherInput": {"freeShipping": true}, "ImageInput": {"url": "https://pictures.example/tea.jpg"}}
)

// sample fills an input's required fields, and the one at the path, if one is given. An ID there gets the id.
func sample(object *ast.Definition, path []string, id string) vars {
	filled := vars{}
	maps.Copy(filled, alwaysGiven[object.Name])
	if len(path) != 1 {
		maps.Copy(filled, companions[object.Name])
	}
	for _, field := range object.Fields {
		var rest []string
		onPath := len(path) > 0 && path[0] == field.Name
		if onPath {
			rest = path[1:]
		} else if !field.Type.NonNull || field.DefaultValue != nil {
			continue
		}
		var value any
		switch definition := schema.Types[field.Type.Name()]; {
		case definition.Kind == ast.InputObject:
			value = sample(definition, rest, id)
		case definition.Kind == ast.Enum:
			value = definition.EnumValues[len(definition.EnumValues)-1].Name
		case onPath && definition.Name == "ID":
			value = id
		case definition.Name == "Date" && field.Name == "to":
			value = time.Now().AddDate(0, 0, 2).Format(time.DateOnly)
		case definition.Name == "Date":
			value = time.Now().AddDate(0, 0, -2).Format(time.DateOnly)
		case samplesByName[field.Name] != nil:
			value = samplesByName[field.Name]
		case onPath && otherSamples[definition.Name] != nil:
			value = otherSamples[definition.Name]
		default:
			value = samplesByType[definition.Name]
		}
		if filled[field.Name] = value; field.Type.Elem != nil {
			filled[field.Name] = []any{value}
		}
	}
	return filled
}
