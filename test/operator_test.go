package test

import (
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

const (
	onboardTenant = `mutation($input: TenantCreateInput!) { tenantCreate(input: $input) {
		tenant { id code } apiKey { secret apiKey { key } } ownerInvitation { token } } }`
	ownSlug = `{ tenant { slug } }`
)

func onboarding(slug string, changes vars) vars {
	input := vars{"name": "Shop", "slug": slug, "currency": "IDR", "timeZone": "Asia/Jakarta", "ownerEmail": "owner@example.com"}
	maps.Copy(input, changes)
	return vars{"input": input}
}

func onboardShop(operator apitest.Caller, slug, owner string) *apitest.Shop {
	made := operator.Do(onboardTenant, onboarding(slug, vars{"ownerEmail": owner})).Data("tenantCreate")
	operator.Server.Accept(made.Get("ownerInvitation.token").Str, apitest.Password).OK()
	return operator.Server.Open(apitest.Tenant{
		ID: made.Get("tenant.id").Str, Slug: slug, OwnerEmail: owner, Key: made.Get("apiKey.apiKey.key").Str, Secret: made.Get("apiKey.secret").Str,
	})
}

func requireShutOut(caller apitest.Caller) {
	caller.Do(ownSlug).Refused(http.StatusUnauthorized, "TENANT_UNAUTHORIZED")
}

func TestOperatorKeysAreListedWithoutSecretsAndRevoked(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	revoked, kept := server.Operator(), server.Operator()
	_, err := server.Run("", "operator-key", "revoke", revoked.Key)
	require.NoError(t, err)
	_, err = server.Run("", "operator-key", "revoke", "po_unknown")
	assert.ErrorContains(t, err, "no such operator key")

	requireShutOut(revoked)
	assert.Equal(t, `["shop-a","shop-b"]`, kept.Do(`{ tenants { nodes { slug } } }`).Data("tenants.nodes.#.slug").Raw)
	listed, err := server.Run("", "operator-key", "list")
	require.NoError(t, err)
	assert.Contains(t, listed, revoked.Key+"  revoked")
	assert.Contains(t, listed, kept.Key+"  active")
	listed, err = server.Run("", "operator-key", "list", "--json")
	require.NoError(t, err)
	assert.Len(t, gjson.Parse(listed).Array(), 2)
	assert.NotContains(t, strings.ToLower(listed), "secret")
}

func TestOnboardingNamesTheFieldAtFault(t *testing.T) {
	t.Parallel()
	operator := apitest.Start(t).Operator()
	code := func(slug string, changes vars) string {
		return operator.Do(onboardTenant, onboarding(slug, changes)).Data("tenantCreate.tenant.code").Str
	}
	assert.Equal(t, "TSJL", code("toko-sinar-jaya-lestari", nil))
	assert.Regexp(t, `^TS[A-Z0-9]{2}$`, code("toko-sumber-jaya-lama", nil))
	assert.Equal(t, "AB12", code("given", vars{"code": "ab12"}))

	for _, bad := range []struct{ field, value, code string }{
		{"slug", "SHOP-A", "ALREADY_EXISTS"}, {"code", "tsjl", "ALREADY_EXISTS"}, {"slug", "a b", "INVALID_INPUT"}, {"code", "ABC", "INVALID_INPUT"},
		{"ownerEmail", "nobody", "INVALID_INPUT"}, {"currency", "RUP", "INVALID_INPUT"}, {"timeZone", "Local", "INVALID_INPUT"}, {"name", " ", "INVALID_INPUT"},
	} {
		operator.Do(onboardTenant, onboarding("new", vars{bad.field: bad.value})).Fails(bad.code, "input."+bad.field)
	}
	assert.EqualValues(t, 5, operator.Do(`{ tenants { totalCount } }`).Data("tenants.totalCount").Int())
	assert.Equal(t, map[string]int{"": 1, "ALREADY_EXISTS": 5}, apitest.CountCodes(apitest.Together(6, func(int) *apitest.Answer {
		return operator.Do(onboardTenant, onboarding("contested", nil))
	})))
}

func TestOperatorMutationsAreSignedIdempotentAndAudited(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	operator := server.Operator()
	request := operator.Request(onboardTenant, onboarding("new", nil))
	first := request.Send()
	requireReplayOf(t, first, request.Send())

	request.Body = operator.Request(onboardTenant, onboarding("other", nil)).Body
	assert.Equal(t, "IDEMPOTENCY_KEY_CONFLICT", request.Send().Code())
	request.Secret = "sk_wrong"
	request.Send().Refused(http.StatusUnauthorized, "INVALID_SIGNATURE")

	owner := server.Session(server.Accept(first.Data("tenantCreate.ownerInvitation.token").Str, apitest.Password))
	assert.Equal(t, "OPERATOR", owner.Do(`{ auditLog(filter: {action: "tenant.created"}) { nodes { actor { kind } } } }`).Data("auditLog.nodes.0.actor.kind").Str)
	owner.Do(`mutation { tenantUpdate(input: {name: "Renamed"}) { id } }`).OK()
	assert.Equal(t, "Renamed", operator.Do(`{ tenantBy(slug: "new") { name } }`).Data("tenantBy.name").Str)
}

func TestASuspendedTenantIsShutOutAndLosesNothing(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	operator, person := server.Operator(), server.LogIn(server.A.OwnerEmail)
	server.A.Product("TEA", 100, 7)
	token := server.A.Invite("late@example.com", "MEMBER")

	operator.Do(`mutation($id: ID!) { tenantSuspend(id: $id) { id } }`, vars{"id": server.A.ID}).OK()
	for _, caller := range []apitest.Caller{server.A.Caller, person, person.Unsigned(), person.In(server.A.Slug)} {
		requireShutOut(caller)
	}
	server.Accept(token, apitest.Password).Refused(http.StatusUnauthorized, "TENANT_UNAUTHORIZED")
	server.B.Do(ownSlug).OK()

	operator.Do(`mutation($id: ID!) { tenantResume(id: $id) { id } }`, vars{"id": server.A.ID}).OK()
	assert.Equal(t, 7, server.A.Stock("TEA"))
	person.Do(ownSlug).OK()
	server.Accept(token, apitest.Password).OK()
	assert.Equal(t, `["tenant.created","tenant.suspended","tenant.resumed"]`, auditEntries(server.A, vars{"entityType": "tenant"}).Get("#.action").Raw)
	assert.Len(t, auditEntries(server.B, vars{"entityType": "tenant"}).Array(), 1)
}

func TestAnOperatorKeyReachesNoBusinessData(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	operator := server.Operator()
	requireShutOut(operator.In(server.A.Slug))
	for _, field := range queriesAndMutations() {
		if field.Directives.ForName("hasRole") != nil {
			answer := operator.Do(field.document(), sample(field.inputs(), nil, ""))
			assert.Contains(t, []string{"FORBIDDEN", "TENANT_REQUIRED"}, answer.Code(), field.Name)
		}
	}
}
