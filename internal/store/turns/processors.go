package turns

import (
	"context"
	"runtime"
	"time"
)

const quickWork = 5 * time.Millisecond

// Processors admits as much work at once as there are processors, in the order of arrival.
// More would only make the time that each piece takes less even.
type Processors chan struct{}

// NewProcessors has a place for each processor.
func NewProcessors() Processors { return make(Processors, runtime.GOMAXPROCS(0)) }

// HalfTheProcessors leaves the others free for other work.
func HalfTheProcessors() Processors { return make(Processors, max(1, runtime.GOMAXPROCS(0)/2)) }

// Run gives its place up after a short while even if the work goes on, so that long work holds nobody back.
func (p Processors) Run(ctx context.Context, work func() error) error {
	select {
	case p <- struct{}{}:
	case <-ctx.Done():
		return ErrBusy
	}
	timer := time.AfterFunc(quickWork, func() { <-p })
	defer func() {
		if timer.Stop() {
			<-p
		}
	}()
	return work()
}
