package identity

import (
	"fmt"
	"math"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/niaga-api/niaga/models"
)

const (
	firstWait      = 5 * time.Second
	failuresLast   = 24 * time.Hour
	maxFailureRows = 50_000
	// firstTries is how many wrong passwords for an account a network sends before it counts as persistent.
	firstTries = 3
)

// allowance is a number of wrong passwords that cost nothing. The last of them, and each
// one after it, starts a wait that doubles up to longestWait.
type allowance struct {
	name        string
	free        int
	longestWait time.Duration
}

// failures are those of one allowance in one day.
type failures struct {
	count         int
	since, resume time.Time
}

// throttle slows guessing down. It keeps a row only for a wrong password, so a sender
// has to pay with a bcrypt comparison for each row that it pushes out.
type throttle struct {
	clock func() time.Time
	rows  *lru.Cache[string, failures]
}

func newThrottle(clock func() time.Time) *throttle {
	rows, _ := lru.New[string, failures](maxFailureRows) // fails only on a size below 1
	return &throttle{clock: clock, rows: rows}
}

// allowances returns those that an attempt draws on.
func (t *throttle) allowances(a attempt) []allowance {
	if a.device != "" {
		return []allowance{{"device " + a.device, 10, time.Minute}}
	}
	pair := allowance{"pair " + a.network + " " + a.account, 10, time.Minute}
	// Networks that keep guessing share an allowance of their own, so they cannot use up the one that the owner needs.
	group := "newcomers "
	if t.failuresOf(pair).count >= firstTries {
		group = "persistent "
	}
	return []allowance{pair, {group + a.account, 20, time.Minute}, {"network " + a.network, 100, 10 * time.Second}}
}

func (t *throttle) failuresOf(a allowance) failures {
	now := t.clock()
	if row, ok := t.rows.Get(a.name); ok && now.Sub(row.since) < failuresLast {
		return row
	}
	return failures{since: now}
}

// check refuses an attempt that comes during a wait. A refusal does not make the wait longer.
func (t *throttle) check(a attempt) error {
	var wait time.Duration
	for _, allowance := range t.allowances(a) {
		wait = max(wait, t.failuresOf(allowance).resume.Sub(t.clock()))
	}
	if wait > 0 {
		return tryAgainIn(wait, models.CodeRateLimited, "too many wrong passwords").Because("TOO_MANY_GUESSES", nil)
	}
	return nil
}

// countFailure must run in the attempt's turn, which keeps other attempts from the same rows.
func (t *throttle) countFailure(a attempt) {
	for _, allowance := range t.allowances(a) {
		row := t.failuresOf(allowance)
		row.count++
		if doublings := row.count - allowance.free; doublings >= 0 {
			row.resume = t.clock().Add(min(firstWait<<min(doublings, 10), allowance.longestWait))
		}
		t.rows.Add(allowance.name, row)
	}
}

func tryAgainIn(wait time.Duration, code models.Code, cause string) *models.Error {
	seconds, unit := int(math.Ceil(wait.Seconds())), "seconds"
	if seconds == 1 {
		unit = "second"
	}
	return &models.Error{Code: code, Message: fmt.Sprintf("%s; try again in %d %s", cause, seconds, unit), RetryAfter: wait}
}
