package store

import (
	"context"
	"sync"
)

// Past these numbers of writes in progress, another is refused at once rather than queued.
const (
	maxWritesPerTenant = 256
	maxWrites          = 1024
)

// gate lets a few of each tenant's writes at the database and keeps the rest waiting in
// memory, so that a busy tenant queues behind itself and not in front of the others.
type gate struct {
	width int

	mutex sync.Mutex
	lanes map[string]*lane
	total int
}

type lane struct {
	slots  chan struct{}
	writes int
}

func newGate(width int) *gate { return &gate{width: width, lanes: map[string]*lane{}} }

func (g *gate) pass(ctx context.Context, tenantID string, write func() error) error {
	lane := g.join(tenantID)
	if lane == nil {
		return overloaded()
	}
	defer g.leave(tenantID, lane)
	select {
	case lane.slots <- struct{}{}:
		defer func() { <-lane.slots }()
		return write()
	case <-ctx.Done():
		return overloaded()
	}
}

// join returns nil when there is no room.
func (g *gate) join(tenantID string) *lane {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	joined := g.lanes[tenantID]
	if joined == nil {
		joined = &lane{slots: make(chan struct{}, g.width)}
	}
	if g.total >= maxWrites || joined.writes >= maxWritesPerTenant {
		return nil
	}
	g.lanes[tenantID] = joined
	joined.writes++
	g.total++
	return joined
}

func (g *gate) leave(tenantID string, left *lane) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.total--
	if left.writes--; left.writes == 0 {
		delete(g.lanes, tenantID)
	}
}
