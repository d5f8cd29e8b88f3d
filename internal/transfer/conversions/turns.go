package conversions

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/niaga-api/niaga/models"
)

const (
	// filesOfOneTenant lets a second file start while the server has not yet noticed that the first was given up.
	filesOfOneTenant = 2
	filesInAll       = 16
	convertedAtOnce  = 2
)

// turns bounds the files that are on disk, and those that take a processor and memory.
type turns struct {
	mutex      sync.Mutex
	byTenant   map[string]*tenantTurns
	files      int
	converting *semaphore.Weighted
}

// tenantTurns has a tenant convert one file at a time. That takes the place of charging
// the rate limit for the time, which would refuse the shop's orders after a long file.
type tenantTurns struct {
	files      int
	converting *semaphore.Weighted
}

func newTurns() *turns {
	return &turns{byTenant: map[string]*tenantTurns{}, converting: semaphore.NewWeighted(convertedAtOnce)}
}

func (t *turns) enter(tenantID string) (own *tenantTurns, leave func(), err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if own = t.byTenant[tenantID]; own == nil {
		own = &tenantTurns{converting: semaphore.NewWeighted(1)}
	}
	if own.files == filesOfOneTenant || t.files == filesInAll {
		return nil, nil, models.Unavailable("the server is reading as many files as it may at once, for this tenant or in all", nil)
	}
	t.byTenant[tenantID] = own
	own.files++
	t.files++
	return own, func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.files--
		if own.files--; own.files == 0 {
			delete(t.byTenant, tenantID)
		}
	}, nil
}

func (t *turns) take(ctx context.Context, own *tenantTurns, work func() error) error {
	for _, turn := range []*semaphore.Weighted{own.converting, t.converting} {
		if err := turn.Acquire(ctx, 1); err != nil {
			return err
		}
		defer turn.Release(1)
	}
	return work()
}
