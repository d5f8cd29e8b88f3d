package store

import (
	"context"
	"sync"
	"time"
)

// Past these numbers of reads or of writes in progress, another is refused at once rather than queued.
const (
	maxPerTenant = 256
	maxInAll     = 1024
)

// gate lets a few of each tenant's transactions at the database and keeps the rest waiting in
// memory, so that a busy tenant queues behind itself and not in front of the others.
type gate struct {
	width int

	mutex sync.Mutex
	lanes map[string]*lane
	total int
}

type lane struct {
	slots   turns
	members int
}

func newGate(width int) *gate { return &gate{width: width, lanes: map[string]*lane{}} }

func (g *gate) pass(ctx context.Context, tenantID string, work func() error) error {
	lane := g.join(tenantID)
	if lane == nil {
		return overloaded()
	}
	defer g.leave(tenantID, lane)
	return lane.slots.take(ctx, work)
}

func (g *gate) inProgress() int {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.total
}

// join returns nil when there is no room.
func (g *gate) join(tenantID string) *lane {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	joined := g.lanes[tenantID]
	if joined == nil {
		joined = &lane{slots: make(turns, g.width)}
	}
	if g.total >= maxInAll || joined.members >= maxPerTenant {
		return nil
	}
	g.lanes[tenantID] = joined
	joined.members++
	g.total++
	return joined
}

func (g *gate) leave(tenantID string, left *lane) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.total--
	if left.members--; left.members == 0 {
		delete(g.lanes, tenantID)
	}
}

// turns admits so many at once, in the order of arrival. A full pool of database/sql picks
// among its waiters at random, which leaves a few waiting for a very long time.
type turns chan struct{}

func (t turns) take(ctx context.Context, work func() error) error {
	select {
	case t <- struct{}{}:
		defer func() { <-t }()
		return work()
	case <-ctx.Done():
		return overloaded()
	}
}

// takeBriefly gives the turn up after a while even if the work goes on, so that long work holds nobody back.
func (t turns) takeBriefly(ctx context.Context, while time.Duration, work func() error) error {
	select {
	case t <- struct{}{}:
	case <-ctx.Done():
		return overloaded()
	}
	timer := time.AfterFunc(while, func() { <-t })
	defer func() {
		if timer.Stop() {
			<-t
		}
	}()
	return work()
}
