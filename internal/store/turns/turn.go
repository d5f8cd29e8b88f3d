package turns

import (
	"slices"
	"time"
)

// Turn is the right to use one connection.
type Turn[Work any] struct {
	queue *Queue[Work]
	// served starts with the turn's own ticket, and ends with the one whose work is running.
	served             []*ticket[Work]
	started, chargedTo time.Time
}

// Age is the time since the turn began.
func (t *Turn[Work]) Age() time.Duration { return time.Since(t.started) }

// TakeAlong returns waiting work for this turn to do next, if there is any. Its sender waits until End.
// Those served so far wait for it too, so it is never that of a tenant who has used far more than one of them.
func (t *Turn[Work]) TakeAlong(ofOtherTenants bool) (work Work, found bool) {
	q := t.queue
	q.mutex.Lock()
	defer q.mutex.Unlock()
	t.charge()
	most := t.lightest().similar()
	place := q.leastUsed(func(other *tenant) bool {
		return other.used <= most && (ofOtherTenants || other == t.served[0].tenant)
	})
	if place < 0 {
		return work, false
	}
	next := q.take(place)
	t.served = append(t.served, next)
	return next.work, true
}

// End passes the turn on, and wakes the senders of the work that was taken along.
func (t *Turn[Work]) End() {
	q := t.queue
	q.mutex.Lock()
	defer q.mutex.Unlock()
	t.charge()
	q.running--
	t.served[0].tenant.running--
	for i, served := range t.served {
		q.members--
		served.tenant.members--
		if i > 0 {
			served.called <- false
		}
	}
	wasLong := t.Age() > longTurn
	if q.graceOwed && !wasLong {
		q.graceEnds, q.graceUsed = time.Now().Add(grace), t.lightest().similar()
		time.AfterFunc(grace, func() {
			q.mutex.Lock()
			defer q.mutex.Unlock()
			q.callNext()
		})
	}
	q.graceOwed = wasLong
	q.callNext()
}

func (t *Turn[Work]) charge() {
	now := time.Now()
	t.served[len(t.served)-1].tenant.used += now.Sub(t.chargedTo)
	t.chargedTo = now
}

func (t *Turn[Work]) lightest() *tenant {
	return slices.MinFunc(t.served, func(a, b *ticket[Work]) int { return int(a.tenant.used - b.tenant.used) }).tenant
}
