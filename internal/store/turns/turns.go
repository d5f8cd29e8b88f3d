// Package turns shares a database's connections among tenants by the time that each has used.
package turns

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	// Past these numbers of reads or of writes in progress, another is refused at once rather than queued.
	maxPerTenant = 256
	maxInAll     = 1024

	// halfLife is how soon used time is forgotten.
	halfLife = time.Second
	// One request can be two writes in a row. After a turn longer than longTurn, the tenant who
	// waited for it gets a grace in which to come back, so that it does not wait for two.
	longTurn = 100 * time.Millisecond
	grace    = 10 * time.Millisecond
)

// ErrBusy means that the queue is full, or that the context ended in it.
var ErrBusy = errors.New("too many requests are waiting")

// Queue gives each free turn to the waiting tenant that has used least of late.
type Queue[Work any] struct {
	width, widthPerTenant int

	mutex            sync.Mutex
	tenants          map[string]*tenant
	waiting          []*ticket[Work]
	running, members int
	halvedAt         time.Time
	graceOwed        bool
	// Until graceEnds, the last free turn is kept for tenants that have used at most graceUsed.
	graceEnds time.Time
	graceUsed time.Duration
}

type tenant struct {
	used             time.Duration
	running, members int
}

// similar is the most that another tenant can have used, and still count as this one's equal.
func (t *tenant) similar() time.Duration { return 2*t.used + grace }

type ticket[Work any] struct {
	work   Work
	tenant *tenant
	// called says true for a turn of its own, and false when another's turn has done its work.
	called chan bool
}

// New returns a queue that runs so many turns at once.
func New[Work any](width, widthPerTenant int) *Queue[Work] {
	return &Queue[Work]{width: width, widthPerTenant: widthPerTenant, tenants: map[string]*tenant{}, halvedAt: time.Now()}
}

// Wait returns a turn, which the caller must End. It returns nil if another turn took the work along and has ended.
// It gives up only while the work has not started.
func (q *Queue[Work]) Wait(ctx context.Context, tenantID string, work Work) (*Turn[Work], error) {
	joined := q.join(tenantID, work)
	if joined == nil {
		return nil, ErrBusy
	}
	var ownTurn bool
	select {
	case ownTurn = <-joined.called:
	case <-ctx.Done():
		if q.withdraw(joined) {
			return nil, ErrBusy
		}
		ownTurn = <-joined.called
	}
	if !ownTurn {
		return nil, nil
	}
	now := time.Now()
	return &Turn[Work]{queue: q, served: []*ticket[Work]{joined}, started: now, chargedTo: now}, nil
}

// InProgress counts the work that is running or waiting.
func (q *Queue[Work]) InProgress() int {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.members
}

// join returns nil when there is no room.
func (q *Queue[Work]) join(tenantID string, work Work) *ticket[Work] {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.forget()
	owner := q.tenants[tenantID]
	if owner == nil {
		owner = &tenant{}
		q.tenants[tenantID] = owner
	}
	if q.members >= maxInAll || owner.members >= maxPerTenant {
		return nil
	}
	q.members++
	owner.members++
	joined := &ticket[Work]{work, owner, make(chan bool, 1)}
	q.waiting = append(q.waiting, joined)
	q.callNext()
	return joined
}

// withdraw reports false if it is too late.
func (q *Queue[Work]) withdraw(leaving *ticket[Work]) bool {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	place := slices.Index(q.waiting, leaving)
	if place >= 0 {
		q.take(place)
		q.members--
		leaving.tenant.members--
	}
	return place >= 0
}

func (q *Queue[Work]) forget() {
	halvings := time.Since(q.halvedAt) / halfLife
	if halvings == 0 {
		return
	}
	q.halvedAt = q.halvedAt.Add(halvings * halfLife)
	for id, known := range q.tenants {
		known.used >>= halvings
		if known.members == 0 && known.used < time.Millisecond {
			delete(q.tenants, id)
		}
	}
}

func (q *Queue[Work]) callNext() {
	for q.running < q.width {
		inGrace := q.running == q.width-1 && time.Now().Before(q.graceEnds)
		place := q.leastUsed(func(t *tenant) bool { return t.running < q.widthPerTenant && (!inGrace || t.used <= q.graceUsed) })
		if place < 0 {
			return
		}
		next := q.take(place)
		q.running++
		next.tenant.running++
		next.called <- true
	}
}

// leastUsed returns the place of the oldest ticket of the eligible tenant that has used least, or -1.
func (q *Queue[Work]) leastUsed(eligible func(*tenant) bool) int {
	best := -1
	for place, waiting := range q.waiting {
		if eligible(waiting.tenant) && (best < 0 || waiting.tenant.used < q.waiting[best].tenant.used) {
			best = place
		}
	}
	return best
}

func (q *Queue[Work]) take(place int) *ticket[Work] {
	taken := q.waiting[place]
	q.waiting = slices.Delete(q.waiting, place, place+1)
	return taken
}
