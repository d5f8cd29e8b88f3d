package test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func TestEverythingInTheSchemaIsDescribed(t *testing.T) {
	t.Parallel()
	assertDescribed(t, schema)
	assertDescribed(t, buyersSchema)
}

func assertDescribed(t *testing.T, schema *ast.Schema) {
	described := func(description string, name ...string) {
		assert.NotEmpty(t, description, "%s has no description", strings.Join(name, "."))
	}
	for _, definition := range schema.Types {
		if definition.BuiltIn {
			continue
		}
		described(definition.Description, definition.Name)
		for _, value := range definition.EnumValues {
			described(value.Description, definition.Name, value.Name)
		}
		for _, field := range ownFields(definition) {
			described(field.Description, definition.Name, field.Name)
			for _, argument := range field.Arguments {
				described(argument.Description, definition.Name, field.Name, argument.Name)
			}
		}
	}
	for _, directive := range schema.Directives {
		described(directive.Description, directive.Name)
	}
}

func TestEveryRootFieldSaysWhoMayUseIt(t *testing.T) {
	t.Parallel()
	for _, field := range append(queriesAndMutations(), entryPoints("subscription", "", schema.Subscription)...) {
		guards := 0
		for _, name := range []string{"hasRole", "operator", "authenticated"} {
			guards += len(field.Directives.ForNames(name))
		}
		assert.Equal(t, 1, guards, field.Name)
	}
}

func TestNoMutationRunsUnsignedOrWithoutAKey(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	bearer, entries := server.LogIn(server.A.OwnerEmail).Unsigned(), server.A.Count("auditLog")

	for _, field := range entryPoints("mutation", "", schema.Mutation) {
		document, variables := field.document(), sample(field.inputs(), nil, "")
		server.Anonymous().Do(document, variables).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
		bearer.Do(document, variables).Refused(http.StatusUnauthorized, "SIGNATURE_REQUIRED")
		keyless := server.A.Request(document, variables)
		keyless.IdempotencyKey = ""
		keyless.Send().Refused(http.StatusBadRequest, "IDEMPOTENCY_KEY_REQUIRED")
	}
	assert.Equal(t, entries, server.A.Count("auditLog"))
}

func leastRole(field *ast.FieldDefinition) models.Role {
	if directive := field.Directives.ForName("hasRole"); directive != nil {
		return models.Role(directive.Arguments.ForName("role").Value.Raw)
	}
	return ""
}

const operator models.Role = "operator"

func mayUse(role models.Role, field *ast.FieldDefinition) bool {
	if field.Directives.ForName("operator") != nil {
		return role == operator
	}
	return role.AtLeast(leastRole(field))
}

func TestNoRootFieldRunsBelowItsRole(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Admit("both@example.com", models.RoleOwner)
	callers := map[models.Role]apitest.Caller{
		"":                server.B.Admit("both@example.com", models.RoleOwner).In(""), // no tenant chosen
		models.RoleMember: server.A.KeyWith(models.RoleMember),
		models.RoleAdmin:  server.A.KeyWith(models.RoleAdmin),
		models.RoleOwner:  server.A.Caller,
		operator:          server.Operator(),
	}
	for _, field := range queriesAndMutations() {
		for role, caller := range callers {
			answer := caller.Do(field.document(), sample(field.inputs(), nil, ""))
			if mayUse(role, field.FieldDefinition) {
				assert.NotContains(t, []string{"FORBIDDEN", "INTERNAL", "GRAPHQL_VALIDATION_FAILED"}, answer.Code(), "%s as %q: %s", field.Name, role, answer.Body)
			} else {
				assert.Equal(t, "FORBIDDEN", answer.Code(), "%s as %q: %s", field.Name, role, answer.Body)
			}
		}
	}
}

func TestPricesAndHistoryNeedAnAdmin(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 1000, 10)
	member := server.A.KeyWith(models.RoleMember)
	order := func(unitPrice, placedAt any) vars {
		return vars{"input": vars{"placedAt": placedAt, "items": []vars{{"sku": "TEA", "quantity": 1, "unitPrice": unitPrice}}}}
	}

	member.Do(apitest.PlaceOrder, order(1, nil)).Fails("FORBIDDEN", "input.items.0.unitPrice")
	member.Do(apitest.PlaceOrder, order(nil, "2026-01-01T00:00:00Z")).Fails("FORBIDDEN", "input.placedAt")
	assert.EqualValues(t, 1000, member.Do(apitest.PlaceOrder, order(nil, nil)).Data("orderCreate.total").Int())

	paid := server.A.Do(apitest.PlaceOrder, order(7, "2026-01-01T00:00:00Z")).Data("orderCreate")
	assert.EqualValues(t, 7, paid.Get("total").Int())
	server.A.Move(paid.Get("id").Str, "orderMarkPaid")
	member.Do(`mutation($id: ID!) { orderCancel(id: $id) { id } }`, vars{"id": paid.Get("id").Str}).Fails("FORBIDDEN", "")
}
