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

func TestLogoutEndsOneSessionsTokenAndKey(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	session, other := server.LogIn(" "+strings.ToUpper(server.A.OwnerEmail)+" "), server.LogIn(server.A.OwnerEmail)
	assert.Equal(t, server.A.OwnerEmail, session.Unsigned().Do(`{viewer{user{email}}}`).Data("viewer.user.email").Str)
	session.Do(addWalkIn).OK()

	logout := session.Unsigned().Post("/auth/logout", apitest.Vars{})
	assert.True(t, logout.Send().Get("success").Bool())

	for _, request := range []*apitest.Request{logout, session.Request(askTenantSlug), session.Unsigned().Request(askTenantSlug)} {
		request.Send().Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	}
	other.Do(askTenantSlug).OK()
}

func TestSessionExpiresWhenLoginSaid(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	login := server.TryLogIn(server.A.OwnerEmail, apitest.Password)
	session, expiry := server.Session(login), login.Data("expiresAt").Time()
	assert.WithinDuration(t, server.Clock.Now().Add(12*time.Hour), expiry, time.Minute)

	for _, caller := range []apitest.Caller{session, session.Unsigned()} {
		server.Clock.Set(expiry.Add(-time.Minute))
		caller.Do(askTenantSlug).OK()
		server.Clock.Set(expiry.Add(time.Millisecond))
		caller.Do(askTenantSlug).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	}
}

func TestLoginGivesNoHintOfWhichEmailsExist(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	guess := func(email string) (bodies []string) {
		for attempt := range 11 {
			answer := server.TryLogIn(email, "a wrong password")
			if attempt < 10 {
				answer.Refused(http.StatusUnauthorized, "UNAUTHORIZED")
			} else {
				answer.Refused(http.StatusTooManyRequests, "RATE_LIMITED")
			}
			bodies = append(bodies, strings.ReplaceAll(answer.Body, answer.Get("error.requestId").Str, ""))
		}
		return bodies
	}
	assert.Equal(t, guess(server.A.OwnerEmail), guess("nobody@example.com"))
}

func TestPasswordThatBcryptConfusesWithTheRightOneIsRefused(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	longest := strings.Repeat("p", 72)
	_, err := server.Run(longest+"\n", "tenant", "create", "--password-cost=4", "--name=Long", "--slug=long",
		"--owner-email=long@example.com", "--currency=IDR", "--time-zone=Asia/Jakarta")
	require.NoError(t, err)

	server.TryLogIn("long@example.com", longest).OK()
	assert.Equal(t, "UNAUTHORIZED", server.TryLogIn("long@example.com", longest+"x").Code(), "past 72 bytes")
	assert.Equal(t, "UNAUTHORIZED", server.TryLogIn(server.A.OwnerEmail, apitest.Password+"\x00"+apitest.Password).Code(), "repeated after a NUL")
}

func TestLoginThrottleBelievesOnlyATrustedProxy(t *testing.T) {
	t.Parallel()
	// The addresses are only header text, from the ranges kept for documentation.
	for name, test := range map[string]struct {
		flags         []string
		anotherSender string
	}{
		"no proxy":      {nil, "RATE_LIMITED"},
		"trusted proxy": {[]string{"--trusted-proxies=127.0.0.0/8"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := apitest.Start(t, apitest.Config{Flags: test.flags})
			logIn := func(email, forwardedFor string) string {
				request := server.Anonymous().Post("/auth/login", apitest.Vars{"email": email, "password": apitest.Password})
				request.Header.Set("X-Forwarded-For", forwardedFor)
				return request.Send().Code()
			}
			for i := range 100 {
				// A sender can write any entry but the last, which the proxy adds.
				require.Equal(t, "UNAUTHORIZED", logIn(fmt.Sprintf("guess%d@example.com", i), fmt.Sprintf("198.51.100.%d, 203.0.113.1", i)))
			}
			assert.Equal(t, "RATE_LIMITED", logIn(server.A.OwnerEmail, "203.0.113.1"))
			assert.Equal(t, test.anotherSender, logIn(server.A.OwnerEmail, "203.0.113.2"))
		})
	}
}

func TestSessionChoosesAmongItsOwnTenants(t *testing.T) {
	t.Parallel()
	const whereAmI = `{tenant{slug} viewer{role}}`
	server := apitest.Start(t)
	dewi := server.A.Admit("dewi@example.com", models.RoleMember).In("").Unsigned()
	assert.Equal(t, "shop-a", dewi.Do(whereAmI).Data("tenant.slug").Str, "one membership needs no choice")
	for _, slug := range []string{"shop-b", "no-such-shop"} {
		dewi.In(slug).Do(whereAmI).Refused(http.StatusUnauthorized, "TENANT_UNAUTHORIZED")
	}

	server.B.Admit("dewi@example.com", models.RoleAdmin)
	assert.JSONEq(t, `{"tenant":{"slug":"shop-a"},"viewer":{"role":"MEMBER"}}`, dewi.In("shop-a").Do(whereAmI).OK().Raw)
	assert.JSONEq(t, `{"tenant":{"slug":"shop-b"},"viewer":{"role":"ADMIN"}}`, dewi.In("shop-b").Do(whereAmI).OK().Raw)
	assert.Contains(t, dewi.Do(whereAmI).Fails("FORBIDDEN", "").Body, "?tenant=SLUG")
	assert.JSONEq(t, `["shop-a","shop-b"]`, dewi.Do(`{viewer{memberships{tenant{slug}}}}`).Data("viewer.memberships.#.tenant.slug").Raw)

	changeRows(t, server, `DELETE FROM memberships WHERE tenant_id = $1 AND role = 'ADMIN'`, server.B.ID)
	dewi.In("shop-b").Do(whereAmI).Refused(http.StatusUnauthorized, "TENANT_UNAUTHORIZED")
}
