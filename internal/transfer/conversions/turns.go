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
	byTenant   map[string]int
	files      int
	converting *semaphore.Weighted
}

func newTurns() *turns {
	return &turns{byTenant: map[string]int{}, converting: semaphore.NewWeighted(convertedAtOnce)}
}

func (t *turns) enter(tenantID string) (leave func(), err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.byTenant[tenantID] == filesOfOneTenant || t.files == filesInAll {
		return nil, models.Unavailable("the server is reading as many files as it may at once, for this tenant or in all", nil)
	}
	t.byTenant[tenantID]++
	t.files++
	return func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.files--
		if t.byTenant[tenantID]--; t.byTenant[tenantID] == 0 {
			delete(t.byTenant, tenantID)
		}
	}, nil
}

func (t *turns) take(ctx context.Context, work func() error) error {
	if err := t.converting.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.converting.Release(1)
	return work()
}
