package outbox

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	// Lease is how long mail that was being sent at a crash waits before it is sent again.
	Lease = 90 * time.Second
	// messageLife is how long a message is tried.
	messageLife = 24 * time.Hour
)

// retryGaps ends with the gap that is repeated.
var retryGaps = []time.Duration{10 * time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute, 30 * time.Minute, time.Hour, 2 * time.Hour}

// Attempts is the schedule of a row.
type Attempts struct {
	ID       string
	Failures int
	// NextAttemptAt is also the end of a lease, and is nil once the row is finished.
	NextAttemptAt *models.Time
	CreatedAt     models.Time
}

func firstAttempt(ctx context.Context) Attempts {
	now := store.Now(ctx)
	return Attempts{ID: models.NewID("msg"), NextAttemptAt: &now, CreatedAt: now}
}

// Schedule gives generic code the fields.
func (a *Attempts) Schedule() *Attempts { return a }

// Mail is a pointer to a Message or a ResetRequest.
type Mail[Row any] interface {
	*Row
	Schedule() *Attempts
	table(context.Context) *gorm.DB
	deadline() models.Time
	admit(context.Context) (bool, error)
	finish()
}

func (*Message) table(ctx context.Context) *gorm.DB { return store.Scoped(ctx) }
func (m *Message) deadline() models.Time            { return m.CreatedAt.Add(messageLife) }
func (m *Message) finish()                          { m.NextAttemptAt, m.SealedToken = nil, nil }

func (*ResetRequest) table(ctx context.Context) *gorm.DB  { return store.CrossTenant(ctx) }
func (r *ResetRequest) deadline() models.Time             { return r.CreatedAt.Add(ResetLife) }
func (*ResetRequest) admit(context.Context) (bool, error) { return true, nil }
func (r *ResetRequest) finish()                           { r.NextAttemptAt = nil }

// Claim leases rows that are due, and finishes those that are too old or over their cap. more reports whether others may be due.
func Claim[Row any, M Mail[Row]](ctx context.Context, limit int) (claimed []M, more bool, err error) {
	now := store.Now(ctx)
	due, err := store.All[Row](M(nil).table(ctx).Where("next_attempt_at <= ?", now).Order("next_attempt_at").Limit(limit))
	for _, row := range due {
		before, mail := *row, M(row)
		fits := now <= mail.deadline()
		if fits {
			if fits, err = mail.admit(ctx); err != nil {
				return nil, false, err
			}
		}
		if fits {
			mail.Schedule().NextAttemptAt, claimed = new(now.Add(Lease)), append(claimed, mail)
		} else {
			mail.finish()
		}
		store.Update(ctx, &before, row)
	}
	return claimed, len(due) == limit, err
}

// Release ends a claim, for good or until a retry. It does nothing if another replica has taken the row meanwhile.
func Release[Row any, M Mail[Row]](ctx context.Context, claimed M, retry bool) (givenUp bool, err error) {
	row, err := store.ByID[Row](ctx, claimed.Schedule().ID)
	if row == nil {
		return false, err
	}
	mail, schedule := M(row), M(row).Schedule()
	if schedule.NextAttemptAt == nil || *schedule.NextAttemptAt != *claimed.Schedule().NextAttemptAt {
		return false, nil
	}
	next := store.Now(ctx).Add(retryGaps[min(schedule.Failures, len(retryGaps)-1)])
	givenUp = retry && next > mail.deadline()
	store.Change(ctx, row, func() {
		if retry && !givenUp {
			schedule.Failures, schedule.NextAttemptAt = schedule.Failures+1, &next
		} else {
			mail.finish()
		}
	})
	return givenUp, nil
}
