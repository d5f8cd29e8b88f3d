package requests

import (
	"context"
	"fmt"
	"sync"

	"github.com/niaga-api/niaga/models"
)

const (
	// smallRequest is what a request may hold without being counted, so that large ones never keep a usual one out.
	smallRequest   = 128 << 10
	heldByOneOwner = 64 << 20
	heldInAll      = 160 << 20
)

// Memory counts the bytes that a server's large requests hold: bodies, variables, and answers that wait
// for a slow reader. The limits on one request say nothing of how many come at once.
type Memory struct {
	mutex   sync.Mutex
	byOwner map[string]int
	total   int
}

func (m *Memory) add(owner string, size int) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if size > 0 && (m.byOwner[owner]+size > heldByOneOwner || m.total+size > heldInAll) {
		return false
	}
	if m.byOwner == nil {
		m.byOwner = map[string]int{}
	}
	m.total += size
	if m.byOwner[owner] += size; m.byOwner[owner] == 0 {
		delete(m.byOwner, owner)
	}
	return true
}

// holding is one request's part of the Memory.
type holding struct {
	owner string
	size  int
}

// Hold counts bytes against the request's tenant or, if it has none or is a buyer's, its sender, until the request ends.
func Hold(ctx context.Context, size int) error {
	if size <= smallRequest {
		return nil
	}
	state := From(ctx)
	held := holding{state.Client.String(), size}
	if state.Caller != nil && state.Caller.Tenant != nil && !state.Caller.Buyer {
		held.owner = state.Caller.Tenant.ID
	}
	if !state.Memory.add(held.owner, size) {
		return models.Unavailable(fmt.Sprintf("large requests and answers in progress are at their limit of %d bytes for one tenant, or %d in all", heldByOneOwner, heldInAll), nil)
	}
	state.Memory.mutex.Lock() // a query's root fields run at once
	defer state.Memory.mutex.Unlock()
	state.held = append(state.held, held)
	return nil
}

// Release ends the request's holds.
func (s *State) Release() {
	for _, held := range s.held {
		s.Memory.add(held.owner, -held.size)
	}
	s.held = nil
}
