package test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

const wrongGuess = "a wrong password"

// behindProxy lets a test name its senders. Their addresses are only header text, from a range kept for documentation.
var behindProxy = apitest.Config{Flags: []string{"--trusted-proxies=127.0.0.0/8"}}

func loginFrom(server *apitest.Server, sender int, email, password string) *apitest.Request {
	request := server.Anonymous().Post("/auth/login", apitest.Vars{"email": email, "password": password})
	request.Header.Set("X-Forwarded-For", fmt.Sprintf("203.0.113.%d", sender))
	return request
}

// waitAskedBy returns how long a refusal says to wait, in its header and its message alike.
func waitAskedBy(t *testing.T, refusal *apitest.Answer) time.Duration {
	t.Helper()
	refusal.Refused(http.StatusTooManyRequests, "RATE_LIMITED")
	seconds, err := strconv.Atoi(refusal.Header.Get("Retry-After"))
	require.NoError(t, err)
	assert.Contains(t, refusal.Get("error.message").Str, fmt.Sprintf("try again in %d second", seconds))
	return time.Duration(seconds) * time.Second
}

// guessUntilHeld makes the waits as long as they get, so that none runs out during the rest of a test.
func guessUntilHeld(t *testing.T, server *apitest.Server, guess *apitest.Request) {
	t.Helper()
	for range 15 {
		server.Clock.Advance(time.Minute)
		guess.Send().Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	}
	waitAskedBy(t, guess.Send())
}

func TestCorrectLoginsAtOnceAllSucceed(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	logins := apitest.Together(50, func(int) *apitest.Answer { return server.TryLogIn(server.A.OwnerEmail, apitest.Password) })
	assert.Equal(t, map[string]int{"": 50}, apitest.CountCodes(logins))
}

func TestGuessesAtOnceCannotPassTheThrottle(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	guesses := apitest.Together(25, func(i int) *apitest.Answer {
		return server.TryLogIn(strings.ToUpper(server.A.OwnerEmail[:i%5])+server.A.OwnerEmail[i%5:], wrongGuess)
	})
	assert.Equal(t, map[string]int{"UNAUTHORIZED": 10, "RATE_LIMITED": 15}, apitest.CountCodes(guesses))

	wait := waitAskedBy(t, server.TryLogIn(server.A.OwnerEmail, apitest.Password))
	assert.LessOrEqual(t, wait, 5*time.Second)
	server.LogIn(server.B.OwnerEmail)
	server.Clock.Advance(wait)
	server.LogIn(server.A.OwnerEmail)
}

func TestTheWaitDoublesUpToAMinuteAndIsForgottenAfterADay(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	guess := loginFrom(server, 1, server.A.OwnerEmail, wrongGuess)
	for range 2 {
		for range 9 {
			guess.Send().Refused(http.StatusUnauthorized, "UNAUTHORIZED")
		}
		for _, seconds := range []time.Duration{5, 10, 20, 40, 60, 60} {
			now := server.Clock.Now()
			guess.Send().Refused(http.StatusUnauthorized, "UNAUTHORIZED")
			server.Clock.Set(now)
			wait := waitAskedBy(t, guess.Send())
			assert.InDelta(t, float64(seconds), wait.Seconds(), 2)
			server.Clock.Advance(wait)
		}
		server.Clock.Advance(24 * time.Hour)
	}
}

func TestStrangersWhoKeepGuessingDoNotHoldAnOwnerElsewhere(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, behindProxy)
	email := server.A.OwnerEmail
	for stranger := range 3 {
		guessUntilHeld(t, server, loginFrom(server, stranger, email, wrongGuess))
	}
	loginFrom(server, 100, email, "a slip of the owner's").Send().Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	loginFrom(server, 100, email, apitest.Password).Send().OK()
	waitAskedBy(t, loginFrom(server, 0, email, apitest.Password).Send())
}

func TestABrowserThatLoggedInBeforeIsNotHeldByAStrangerAtItsAddress(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	cookieOf := func(email string) string {
		cookie, err := http.ParseSetCookie(server.TryLogIn(email, apitest.Password).Header.Get("Set-Cookie"))
		require.NoError(t, err)
		assert.True(t, cookie.HttpOnly)
		return cookie.Name + "=" + cookie.Value
	}
	logInWith := func(cookie, password string) *apitest.Request {
		request := loginFrom(server, 1, server.A.OwnerEmail, password)
		request.Header.Set("Cookie", cookie)
		return request
	}
	own, stolen, ofAnotherAccount := cookieOf(server.A.OwnerEmail), cookieOf(server.A.OwnerEmail), cookieOf(server.B.OwnerEmail)
	guessUntilHeld(t, server, logInWith(stolen, wrongGuess))
	guessUntilHeld(t, server, loginFrom(server, 1, server.A.OwnerEmail, wrongGuess))
	waitAskedBy(t, logInWith(ofAnotherAccount, apitest.Password).Send())
	logInWith(own, apitest.Password).Send().OK()
}

func TestGuessesSpreadOverManyAddressesAreSlowedToo(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, behindProxy)
	for _, email := range []string{server.A.OwnerEmail, "nobody@example.com"} {
		guesses := apitest.Together(60, func(i int) *apitest.Answer { return loginFrom(server, i, email, wrongGuess).Send() })
		assert.Equal(t, map[string]int{"UNAUTHORIZED": 20, "RATE_LIMITED": 40}, apitest.CountCodes(guesses), email)
	}
	loginFrom(server, 1, server.B.OwnerEmail, apitest.Password).Send().OK()
	server.Clock.Advance(5 * time.Second)
	loginFrom(server, 100, server.A.OwnerEmail, apitest.Password).Send().OK()
}

func TestAResetPasswordLetsTheOwnerInAtOnce(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	guessUntilHeld(t, server, loginFrom(server, 1, server.A.OwnerEmail, wrongGuess))
	_, err := server.Run("a new password\n", "user", "reset-password", "--password-cost=4", "--email", server.A.OwnerEmail)
	require.NoError(t, err)
	server.TryLogIn(server.A.OwnerEmail, "a new password").OK()
}

func TestASessionHasItsOwnAllowanceForChangingThePassword(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	change := func(session apitest.Caller, current string) *apitest.Request {
		return session.Unsigned().Post("/auth/password", apitest.Vars{"currentPassword": current, "newPassword": "a new password"})
	}
	own, stolen := server.LogIn(server.A.OwnerEmail), server.LogIn(server.A.OwnerEmail)
	guessUntilHeld(t, server, change(stolen, wrongGuess))
	guessUntilHeld(t, server, loginFrom(server, 1, server.A.OwnerEmail, wrongGuess))
	change(own, apitest.Password).Send().OK()
	server.TryLogIn(server.A.OwnerEmail, "a new password").OK()
}

func TestAFloodOfLoginsLeavesRoomForOthers(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t, behindProxy)
	answers := apitest.Together(400, func(i int) *apitest.Answer {
		if i%100 == 99 {
			return loginFrom(server, 2, server.B.OwnerEmail, apitest.Password).Send()
		}
		return loginFrom(server, 1, fmt.Sprintf("guess%d@example.com", i), wrongGuess).Send()
	})
	for i, answer := range answers {
		if i%100 == 99 {
			answer.OK()
		} else if answer.Code() != "UNAUTHORIZED" {
			assert.Contains(t, answer.Body, "try again in "+answer.Header.Get("Retry-After")+" second")
		}
	}
	server.TryLogIn(server.A.OwnerEmail, strings.Repeat("p", 17<<10)).Refused(http.StatusRequestEntityTooLarge, "REQUEST_TOO_LARGE")
}
