package requests

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/models"
)

const (
	// refusalCost is the least that a request costs if it ends in an error.
	refusalCost = 50
	// An operation that runs for longer than freeTime pays for the rest, whatever made it slow.
	// At the default rate limit, a tenant can so keep the database busy for a second each second.
	freeTime    = 20 * time.Millisecond
	timePerCost = 50 * time.Microsecond
)

// Account is a tenant's balance at the rate limit.
type Account interface {
	// Charge may leave the account in debt.
	Charge(cost int)
	// Pace runs the parts of a tenant's long answers one at a time. After one that cost more than was
	// prepaid, the next waits until the account has room for the tenant's other requests.
	Pace(ctx context.Context, part func() (overspent bool))
}

// Bill adds up what a request has used. The rate limit takes an operation's expected cost
// before it runs, and whatever the bill comes to beyond that when it is settled.
type Bill struct {
	// Account is nil when nothing limits the caller's rate.
	Account Account
	// Expected is the operation's cost as it was measured beforehand, and Prepaid what the account has given for it.
	Expected, Prepaid int

	work, timeCost int
}

// Add counts work, in the units of the rate limit.
func (b *Bill) Add(cost int) { b.work += cost }

// AddBytes counts text that was read or written.
func (b *Bill) AddBytes(size int) { b.work += size / budget.BytesPerCost }

// AddTime counts the time that one run has taken.
func (b *Bill) AddTime(since time.Time) {
	b.timeCost += int(max(0, time.Since(since)-freeTime) / timePerCost)
}

// ShowCost sets X-Query-Cost once an operation has been measured. It leaves time out, which differs from run to run.
func ShowCost(w http.ResponseWriter, r *http.Request) {
	if state := From(r.Context()); state.OperationKind != "" {
		w.Header().Set("X-Query-Cost", strconv.Itoa(max(state.Bill.Expected, state.Bill.work)))
	}
}

// settle charges what is not yet paid for, and reports whether there was any.
func (b *Bill) settle() bool {
	due := max(b.work, b.timeCost) - b.Prepaid
	if b.work, b.timeCost = 0, 0; due <= 0 || b.Account == nil {
		return false
	}
	b.Account.Charge(due)
	return true
}

// settle comes before the answer, so that the caller's next request already meets the new balance.
func (s *State) settle() {
	if s.Code != "" && s.Code != models.CodeRateLimited {
		s.Bill.work = max(s.Bill.work, refusalCost)
	}
	s.Bill.settle()
}

// Charge settles the bill of a route that writes its own answer.
func Charge(ctx context.Context, cost int) {
	bill := &From(ctx).Bill
	bill.Add(cost)
	bill.settle()
}

// Part makes one part of a long answer, such as an export's page or a stream's message, and pays for it.
// Send it after the call, so that a slow reader holds up no other.
func Part(ctx context.Context, makePart func() error) (err error) {
	state := From(ctx)
	state.Release()
	if state.Bill.Account == nil {
		return makePart()
	}
	state.Bill.Account.Pace(ctx, func() bool {
		err = makePart()
		return state.Bill.settle()
	})
	return err
}
