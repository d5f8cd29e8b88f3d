package test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

const passwordAfterReset = "a password to remember"

func forgot(server *apitest.Server, email string) *apitest.Request {
	return server.Anonymous().Post("/auth/forgot", vars{"email": email})
}

var resetLink = regexp.MustCompile(`\nhttps://niaga\.example\.com/console/reset#(\S+)\n`)

func (p *postOffice) resetToken(email string) string {
	p.T().Helper()
	forgot(p.Server, email).Send().OK()
	mail := p.deliveredOne()
	require.Equal(p.T(), strings.ToLower(email), mail.To)
	return resetLink.FindStringSubmatch(mail.Body)[1]
}

func (p *postOffice) reset(token, password string) *apitest.Answer {
	return p.Anonymous().Post("/auth/reset", vars{"token": token, "password": password}).Send()
}

func (p *postOffice) requireDead(token string) {
	p.T().Helper()
	refusal := p.reset(token, "never the password").Refused(http.StatusBadRequest, "INVALID_INPUT")
	require.Equal(p.T(), "RESET_LINK_DEAD", refusal.Get("error.reason").Str)
}

func TestAResetByMailSetsThePasswordOnceAndEndsSessionsAndWaits(t *testing.T) {
	t.Parallel()
	office := startWithMail(t, debugLog)
	email := office.A.OwnerEmail
	session, otherOwner := office.LogIn(email), office.LogIn(office.B.OwnerEmail)
	guessUntilHeld(t, office.Server, office.Anonymous().Post("/auth/login", vars{"email": email, "password": "a wrong guess"}))
	token := office.resetToken(strings.ToUpper(email))
	session.Do(ownSlug).OK()

	assert.Equal(t, "password", office.reset(token, "short").Field())
	answers := apitest.Together(4, func(int) *apitest.Answer { return office.reset(token, passwordAfterReset) })
	assert.Equal(t, map[string]int{"": 1, "INVALID_INPUT": 3}, apitest.CountCodes(answers))

	office.TryLogIn(email, passwordAfterReset).OK()
	office.TryLogIn(email, apitest.Password).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	assert.Equal(t, http.StatusUnauthorized, session.Do(ownSlug).Status)
	otherOwner.Do(ownSlug).OK()

	const audited = `{ auditLog(filter: {action: "user.password_changed"}) { nodes { actor { label } } } }`
	assert.JSONEq(t, `["password reset by mail"]`, office.A.Do(audited).Data("auditLog.nodes.#.actor.label").Raw)
	assert.Empty(t, office.B.Do(audited).Data("auditLog.nodes").Array())
	assert.NotContains(t, office.Log.String(), token)
	assert.NotContains(t, office.Log.String(), passwordAfterReset)
}

func TestAResetLinkIsForOneAccountOnePasswordAndOneHour(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	ofA, ofB := office.resetToken(office.A.OwnerEmail), office.resetToken(office.B.OwnerEmail)
	_, proofOfA, _ := strings.Cut(ofA, ".")
	userOfB, _, _ := strings.Cut(ofB, ".")
	for _, token := range []string{"", "rt_\x00.a", "rt_usr_nobody." + proofOfA, userOfB + "." + proofOfA, ofA[:len(ofA)-4]} {
		office.requireDead(token)
	}

	change := vars{"currentPassword": apitest.Password, "newPassword": apitest.Password}
	office.LogIn(office.A.OwnerEmail).Unsigned().Post("/auth/password", change).Send().OK()
	office.requireDead(ofA)

	ofA = office.resetToken(office.A.OwnerEmail)
	office.Clock.Advance(58 * time.Minute)
	office.reset(ofA, passwordAfterReset).OK()
	office.Clock.Advance(2 * time.Minute)
	office.requireDead(ofB)
}

func TestAskingForAResetRevealsNoAccountAndFloodsNobody(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	ask := func(network int, email string) *apitest.Answer {
		request := forgot(office.Server, email)
		request.Header.Set("X-Forwarded-For", fmt.Sprint("192.0.2.", network))
		request.Header.Set("X-Forwarded-Host", "elsewhere.example.com")
		return request.Send()
	}
	for range 5 {
		known, unknown := ask(1, office.A.OwnerEmail), ask(1, "nobody@example.com")
		assert.Equal(t, known.OK().Raw, unknown.OK().Raw)
	}
	ask(1, office.B.OwnerEmail).Refused(http.StatusTooManyRequests, "RATE_LIMITED")
	ask(2, office.A.OwnerEmail).OK()
	assert.Equal(t, "email", ask(2, "no address").Field())
	delivered := office.delivered()
	require.Len(t, delivered, 3)
	for _, mail := range delivered {
		assert.Equal(t, office.A.OwnerEmail, mail.To)
		assert.Equal(t, `"Niaga" <orders@niaga.example.com>`, mail.Header.Get("From"))
		assert.Regexp(t, resetLink, mail.Body)
	}

	office.Clock.Advance(time.Hour)
	ask(1, office.A.OwnerEmail).OK()
	ask(1, office.A.OwnerEmail).OK()
	assert.Len(t, office.delivered(), 1, "the earlier links have expired")

	refusal := forgot(office.Serve(), office.A.OwnerEmail).Send().Refused(http.StatusForbidden, "FORBIDDEN")
	assert.Equal(t, "NO_MAIL", refusal.Get("error.reason").Str)
}

func TestTheHolderOfASquattedAddressTakesItBackByMail(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	const email = "sari@example.com"
	squatter := office.B.Admit(email, models.RoleMember)
	squatter.Do(`mutation { memberLeave }`).OK()
	invitation := office.A.Invite(email, models.RoleAdmin)
	office.Accept(invitation, passwordAfterReset).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	office.delivered()

	office.refuseAll(451)
	forgot(office.Server, email).Send().OK()
	office.awaitFailures(1)
	office.relay.Handle(takeMail)
	office.Clock.Advance(time.Minute)
	office.reset(resetLink.FindStringSubmatch(office.deliveredOne().Body)[1], passwordAfterReset).OK()
	office.Accept(invitation, passwordAfterReset).OK()
	assert.Equal(t, http.StatusUnauthorized, squatter.In(office.A.Slug).Do(ownSlug).Status)
}
