package test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/models"
)

var updateGeneratedDocs = flag.Bool("update", false, "rewrite the generated pages in docs/")

const (
	roleMatrixPath    = "../docs/roles.md"
	roleMatrixCommand = "go test ./test -run TestRoleMatrix -update"
	roleMatrixIntro   = "# Roles\n\n" +
		"Who may use each field. This page is generated from the [schema](../schema.graphqls) by\n`" + roleMatrixCommand + "`.\n\n" +
		"- A read-only key runs no mutation, whatever its role.\n" +
		"- A sensitive field stays out of the debug log, and a [rotated key's old secret](administration.md#rotation) cannot run or replay it.\n" +
		"- `node` needs the role of the look-up for the id's type, so a `MEMBER` cannot read a voucher through it.\n" +
		"- Some rules depend on the data: cancelling a paid order needs `ADMIN`, and nobody grants, changes or removes a role above their own.\n"
)

func TestRoleMatrixMatchesTheSchema(t *testing.T) {
	t.Parallel()
	want := roleMatrixPage()
	if *updateGeneratedDocs {
		if err := os.WriteFile(roleMatrixPath, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(roleMatrixPath)
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Errorf("docs/roles.md is stale; run `%s`", roleMatrixCommand)
	}
}

func roleMatrixPage() string {
	page := roleMatrixIntro +
		roleMatrixTable("Queries", ownFields(schema.Query)) +
		roleMatrixTable("Mutations", ownFields(schema.Mutation)) +
		roleMatrixTable("Subscriptions", ownFields(schema.Subscription))
	return page +
		roleMatrixTable("Input fields that need a role when not null", fieldsWithOwnGuard(ast.InputObject)) +
		roleMatrixTable("Fields of results", fieldsWithOwnGuard(ast.Object))
}

// fieldsWithOwnGuard names each as Type.field, and leaves out the root types.
func fieldsWithOwnGuard(kind ast.DefinitionKind) (guarded ast.FieldList) {
	for _, name := range slices.Sorted(maps.Keys(schema.Types)) {
		definition := schema.Types[name]
		if definition.Kind != kind || slices.Contains([]*ast.Definition{schema.Query, schema.Mutation, schema.Subscription}, definition) {
			continue
		}
		for _, field := range definition.Fields {
			if slices.ContainsFunc(field.Directives, func(directive *ast.Directive) bool {
				return slices.Contains([]string{"hasRole", "operator", "sensitive"}, directive.Name)
			}) {
				guarded = append(guarded, &ast.FieldDefinition{Name: name + "." + field.Name, Directives: field.Directives})
			}
		}
	}
	return guarded
}

func roleMatrixTable(title string, fields ast.FieldList) string {
	if len(fields) == 0 {
		return ""
	}
	var table strings.Builder
	fmt.Fprintf(&table, "\n## %s\n\n| Field | `MEMBER` | `ADMIN` | `OWNER` | Operator | Sensitive |\n| --- |%s\n", title, strings.Repeat(" :-: |", 5))
	marks := map[bool]string{true: " ✓ |", false: " |"}
	for _, field := range fields {
		fmt.Fprintf(&table, "| `%s` |", field.Name)
		leastRole, operatorOnly := field.Directives.ForName("hasRole"), field.Directives.ForName("operator") != nil
		for _, role := range []models.Role{models.RoleMember, models.RoleAdmin, models.RoleOwner} {
			highEnough := leastRole == nil || role.AtLeast(models.Role(leastRole.Arguments.ForName("role").Value.Raw))
			table.WriteString(marks[highEnough && !operatorOnly])
		}
		table.WriteString(marks[leastRole == nil] + marks[field.Directives.ForName("sensitive") != nil] + "\n")
	}
	return table.String()
}
