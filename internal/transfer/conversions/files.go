package conversions

import (
	"sync"

	"github.com/niaga-api/niaga/models"
)

const (
	// filesOfOneTenant lets a second file start while the server has not yet noticed that the first was given up.
	filesOfOneTenant = 2
	filesInAll       = 16
)

// files bounds those that are on disk.
type files struct {
	mutex    sync.Mutex
	byTenant map[string]int
	inAll    int
}

func (f *files) enter(tenantID string) (leave func(), err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.byTenant[tenantID] == filesOfOneTenant || f.inAll == filesInAll {
		return nil, models.Unavailable("the server is reading as many files as it may at once, for this tenant or in all", nil)
	}
	f.byTenant[tenantID]++
	f.inAll++
	return func() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.inAll--
		if f.byTenant[tenantID]--; f.byTenant[tenantID] == 0 {
			delete(f.byTenant, tenantID)
		}
	}, nil
}
