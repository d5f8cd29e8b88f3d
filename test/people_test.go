package test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

const (
	setMemberRole = `mutation($id: ID!, $role: Role!) { memberSetRole(userId: $id, role: $role) { role } }`
	removeMember  = `mutation($id: ID!) { memberRemove(userId: $id) }`
	leaveTenant   = `mutation { memberLeave }`
	inviteMember  = `mutation($email: String!, $role: Role!) { invitationCreate(email: $email, role: $role) { token invitation { id } } }`
	revokeInvite  = `mutation($id: ID!) { invitationRevoke(id: $id) { id } }`
	listMembers   = `{ members { nodes { role user { id email } } } }`
)

func memberID(shop *apitest.Shop, email string) string {
	return shop.Do(listMembers).Data(fmt.Sprintf(`members.nodes.#(user.email==%q).user.id`, email)).Str
}

func rosterOf(caller apitest.Caller) string {
	return caller.Do(listMembers).Data("members.nodes.#.[user.email,role]").Raw
}

func requireBadAccept(t *testing.T, answer *apitest.Answer, field, says string) {
	t.Helper()
	require.Equal(t, field, answer.Refused(http.StatusBadRequest, "INVALID_INPUT").Field())
	require.Contains(t, answer.Body, says)
}

func TestDewiReachesOnlyTheStudioAndNoHigherThanAdmin(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	operator := server.Operator()
	melati := onboardShop(operator, "toko-bunga-melati", "budi@example.com")
	studio := onboardShop(operator, "studio-foto-cendrawasih", "siti@example.com")
	member, admin := melati.Admit("dewi@example.com", models.RoleMember), studio.Admit("dewi@example.com", models.RoleAdmin)
	melati.Admit("rudi@example.com", models.RoleMember).Do(leaveTenant).OK()
	dewi, siti := memberID(studio, "dewi@example.com"), memberID(studio, "siti@example.com")

	server.B.Admit("siti@example.com", models.RoleMember)
	seen := admin.Do(`{ members { nodes` + selectionOf(schema.Types["MembershipConnection"].Fields.ForName("nodes").Type, 3) + ` } }`).OK().Raw
	assert.Contains(t, seen, studio.ID)
	assert.NotContains(t, seen, melati.ID)
	assert.NotContains(t, seen, server.B.ID)

	ownerInvitation := studio.Do(inviteMember, vars{"email": "x@example.com", "role": "OWNER"}).Data("invitationCreate.invitation.id").Str
	ownerKey := vars{"id": apiKeyID(studio, studio.Caller)}
	for _, caller := range []apitest.Caller{admin, studio.KeyWith(models.RoleAdmin)} {
		for _, answer := range []*apitest.Answer{
			caller.Do(setMemberRole, vars{"id": dewi, "role": "OWNER"}), caller.Do(setMemberRole, vars{"id": siti, "role": "MEMBER"}),
			caller.Do(removeMember, vars{"id": siti}), caller.Do(inviteMember, vars{"email": "x@example.com", "role": "OWNER"}),
			caller.Do(revokeInvite, vars{"id": ownerInvitation}), caller.Do(rotateAPIKey, ownerKey), caller.Do(revokeAPIKey, ownerKey),
			caller.Do(`mutation { apiKeyCreate(input: {name: "Mine", role: OWNER}) { secret } }`),
		} {
			answer.Fails("FORBIDDEN", "")
		}
	}
	member.Do(setMemberRole, vars{"id": dewi, "role": "ADMIN"}).Fails("FORBIDDEN", "")
	assert.Equal(t, `[["siti@example.com","OWNER"],["dewi@example.com","ADMIN"]]`, rosterOf(admin))
	assert.Equal(t, `[["budi@example.com","OWNER"],["dewi@example.com","MEMBER"]]`, rosterOf(member))
	rudi := server.LogIn("rudi@example.com")
	requireShutOut(rudi.In(melati.Slug))
	requireShutOut(rudi.In(studio.Slug))

	db := server.SQL()
	for statement, says := range map[string]string{
		`UPDATE memberships SET user_id = '` + siti + `' WHERE role = 'ADMIN'`:         "unique",
		`UPDATE memberships SET role = 'supervisor'`:                                   "check",
		`UPDATE tenants SET slug = 'toko-bunga-melati' WHERE slug = 'shop-a'`:          "unique",
		`UPDATE memberships SET user_id = 'usr_nobody' WHERE role = 'ADMIN'`:           "foreign key",
		`UPDATE users SET email = 'BUDI@example.com' WHERE email = 'rudi@example.com'`: "constraint",
	} {
		_, err := db.Exec(statement)
		assert.Contains(t, strings.ToLower(fmt.Sprint(err)), says, statement)
	}
}

func TestAnInvitationWorksOnceUntilItExpiresOrIsRevoked(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	shop.Do(inviteMember, vars{"email": "nobody", "role": "MEMBER"}).Fails("INVALID_INPUT", "email")
	used, late := shop.Invite("used@example.com", models.RoleMember), shop.Invite("late@example.com", models.RoleMember)
	revoked := shop.Do(inviteMember, vars{"email": "revoked@example.com", "role": "MEMBER"}).Data("invitationCreate")
	shop.Do(revokeInvite, vars{"id": revoked.Get("invitation.id").Str}).OK()

	requireBadAccept(t, server.Accept(used, "short"), "password", "at least 8")
	requireBadAccept(t, server.Accept(used, strings.Repeat("é", 37)), "password", "72")
	assert.Equal(t, 1, apitest.CountCodes(apitest.Together(4, func(int) *apitest.Answer { return server.Accept(used, apitest.Password) }))[""])
	requireBadAccept(t, server.Accept(used, apitest.Password), "token", "used already")
	requireBadAccept(t, server.Accept(revoked.Get("token").Str, apitest.Password), "token", "withdrawn")
	requireBadAccept(t, server.Accept("it_unknown", apitest.Password), "token", "not an invitation")
	assert.Equal(t, `[["late@example.com","First key"]]`,
		shop.Do(`{ invitations(pendingOnly: true) { nodes { email createdBy { label } } } }`).Data("invitations.nodes.#.[email,createdBy.label]").Raw)

	server.Clock.Advance(7 * 24 * time.Hour)
	requireBadAccept(t, server.Accept(late, apitest.Password), "token", "expired")
	assert.Zero(t, shop.Count("invitations(pendingOnly: true)"))
	assert.Equal(t, 3, shop.Count("invitations"))
	assert.Equal(t, 2, shop.Count("members"))
}

func TestInvitingAnExistingAccountRevealsAndChangesNothing(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shape := func(email string) string {
		answer := server.A.Do(`mutation($email: String!) { invitationCreate(email: $email, role: MEMBER) {
			invitation { role acceptedAt revokedAt createdBy { id } } } }`, vars{"email": email})
		return answer.OK().Raw
	}
	assert.Equal(t, shape("stranger@example.com"), shape(server.B.OwnerEmail))
	assert.Equal(t, shape("stranger@example.com"), shape(server.A.OwnerEmail))

	server.A.Admit("staff@example.com", models.RoleMember)
	before := rosterOf(server.A.Caller)
	server.A.Admit(server.A.OwnerEmail, models.RoleMember)
	server.A.Do(inviteMember, vars{"email": "STAFF@example.com", "role": "OWNER"}).Fails("ALREADY_EXISTS", "email")
	assert.Equal(t, before, rosterOf(server.A.Caller))
}

func TestJoiningOrLeavingVoidsTheOtherInvitationsOfThatAddressAndTenant(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	const ayu, password = "ayu@example.com", "a long password"
	forgotten, elsewhere := server.A.Invite("AYU@example.com", models.RoleAdmin), server.B.Invite(ayu, models.RoleMember)
	another := server.A.Invite("other@example.com", models.RoleMember)
	server.Session(server.Accept(server.A.Invite(ayu, models.RoleMember), password))
	requireBadAccept(t, server.Accept(forgotten, password), "token", "withdrawn")

	later := server.A.Invite(ayu, models.RoleMember)
	server.A.Do(removeMember, vars{"id": memberID(server.A, ayu)}).OK()
	requireBadAccept(t, server.Accept(later, password), "token", "withdrawn")
	server.Session(server.Accept(elsewhere, password))
	server.Session(server.Accept(another, password))
}

func TestAnInvitationCanBeReadOnlyWhileItWouldBeAccepted(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	read := func(token string) *apitest.Answer {
		return server.Anonymous().Post("/auth/invitation", vars{"token": token}).Send()
	}
	maker := server.A.KeyWith(models.RoleAdmin)
	token, orphan := server.A.Invite("ayu@example.com", models.RoleAdmin), maker.Invite("eko@example.com", models.RoleMember)
	assert.JSONEq(t, fmt.Sprintf(`["ayu@example.com","ADMIN",%q]`, server.A.Slug), read(token).Get("data.[email,role,tenantSlug]").Raw)
	assert.Equal(t, "eko@example.com", read(orphan).Get("data.email").Str)

	server.Session(server.Accept(token, "a long password"))
	server.A.Do(revokeAPIKey, vars{"id": apiKeyID(server.A, maker)}).OK()
	for token, reason := range map[string]string{token: "INVITATION_USED", orphan: "INVITER_GONE", "nonsense": "INVITATION_UNKNOWN"} {
		assert.Equal(t, reason, read(token).Refused(http.StatusBadRequest, "INVALID_INPUT").Get("error.reason").Str)
	}
}

func TestAcceptingNeedsTheAccountsPasswordAndSharesLoginsThrottle(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	token := server.A.Invite(server.B.OwnerEmail, models.RoleMember)
	requireBadAccept(t, server.Accept(token, "short"), "password", "at least 8") // as for an address with no account
	server.Accept(token, "another password").Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	for range 30 {
		server.Accept(token, "another password")
	}
	assert.Equal(t, http.StatusTooManyRequests, server.TryLogIn(server.B.OwnerEmail, apitest.Password).Status)
	assert.Equal(t, http.StatusTooManyRequests, server.Accept(token, apitest.Password).Status)
	assert.Equal(t, 1, server.A.Count("members"))
	server.Clock.Advance(24 * time.Hour)
	server.Accept(token, apitest.Password).OK()
}

func TestAnInvitationFailsOnceItsMakerHasLostTheRole(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop, key := server.A, server.A.KeyWith(models.RoleAdmin)
	tokens := []string{
		shop.Admit("demoted@example.com", models.RoleOwner).Invite("new@example.com", models.RoleOwner),
		shop.Admit("removed@example.com", models.RoleAdmin).Invite("new@example.com", models.RoleMember),
		key.Invite("new@example.com", models.RoleMember),
	}
	shop.Do(setMemberRole, vars{"id": memberID(shop, "demoted@example.com"), "role": "ADMIN"}).OK()
	shop.Do(removeMember, vars{"id": memberID(shop, "removed@example.com")}).OK()
	shop.Do(revokeAPIKey, vars{"id": apiKeyID(shop, key)}).OK()
	for _, token := range tokens {
		requireBadAccept(t, server.Accept(token, apitest.Password), "token", "no longer")
	}
	server.TryLogIn("new@example.com", apitest.Password).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
}

func TestANewPasswordEndsOtherSessionsAndAResetEndsAll(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	email := server.A.OwnerEmail
	kept, other := server.LogIn(email), server.LogIn(email)
	change := func(current, next string) *apitest.Answer {
		return kept.Unsigned().Post("/auth/password", vars{"currentPassword": current, "newPassword": next}).Send()
	}
	change("not the password", "second password").Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	requireBadAccept(t, change(apitest.Password, "short"), "newPassword", "at least 8")
	change(apitest.Password, "second password").OK()
	kept.Do(ownSlug).OK()
	other.Do(ownSlug).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	other.Unsigned().Do(ownSlug).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	server.TryLogIn(email, "second password").OK()

	_, err := server.Run("third password\n", "user", "reset-password", "--password-cost=4", "--email", email)
	require.NoError(t, err)
	kept.Do(ownSlug).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	server.TryLogIn(email, "second password").Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	server.TryLogIn(email, "third password").OK()
	assert.Len(t, auditEntries(server.A, vars{"action": "user.password_changed"}).Array(), 2)
}

func TestTheLastOwnerStaysEvenAgainstTwoRequestsAtOnce(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	owners, ids := []apitest.Caller{server.LogIn(shop.OwnerEmail)}, []string{memberID(shop, shop.OwnerEmail)}
	owners[0].Do(leaveTenant).Fails("INVALID_INPUT", "")
	shop.Do(removeMember, vars{"id": ids[0]}).Fails("INVALID_INPUT", "userId")
	shop.Do(setMemberRole, vars{"id": ids[0], "role": "ADMIN"}).Fails("INVALID_INPUT", "userId")

	owners, ids = append(owners, shop.Admit("second@example.com", models.RoleOwner)), append(ids, memberID(shop, "second@example.com"))
	race := func(send func(int) *apitest.Answer) {
		for _, id := range ids {
			shop.Do(setMemberRole, vars{"id": id, "role": "OWNER"}).OK()
		}
		require.Equal(t, 1, apitest.CountCodes(apitest.Together(2, send))[""])
		require.Equal(t, 1, strings.Count(rosterOf(shop.Caller), "OWNER"))
	}
	for range 10 {
		race(func(i int) *apitest.Answer { return owners[i].Do(setMemberRole, vars{"id": ids[1-i], "role": "ADMIN"}) })
		race(func(i int) *apitest.Answer { return shop.Do(setMemberRole, vars{"id": ids[i], "role": "ADMIN"}) })
	}
	race(func(i int) *apitest.Answer { return owners[i].Do(leaveTenant) })
}
