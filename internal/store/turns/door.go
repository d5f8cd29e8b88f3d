package turns

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/niaga-api/niaga/models"
)

// maxAtDoor bounds the memory of a crowd, since each that waits holds a connection and a stack.
const maxAtDoor = 128

// mostSecondsAway spreads out those who are turned away, who would otherwise all come back together.
const mostSecondsAway = 8

// Door is Processors with a line of limited length. Work that has begun is out of the line, so slow work cannot fill it.
type Door struct {
	Processors
	waiting atomic.Int32
}

// Enter is Run, unless the line is full.
func (d *Door) Enter(ctx context.Context, work func() error) error {
	leaveLine := sync.OnceFunc(func() { d.waiting.Add(-1) })
	defer leaveLine()
	if d.waiting.Add(1) > maxAtDoor {
		busy := models.Unavailable("too many buyers are waiting", nil).Because("CROWDED", nil)
		busy.RetryAfter = time.Duration(1+rand.IntN(mostSecondsAway)) * time.Second
		return busy
	}
	return d.Run(ctx, func() error {
		leaveLine()
		return work()
	})
}
