package identity

import (
	"context"
	"sync"
	"time"

	"github.com/niaga-api/niaga/models"
)

const (
	// maxQueueWait leaves time to answer within the HTTP server's own limit.
	maxQueueWait   = time.Minute
	queueFullRetry = 5 * time.Second
)

// queue names a line in which so many are served at once, and so many may stand.
type queue struct {
	name            string
	width, capacity int
}

// queues keeps a line only while somebody stands in it.
type queues struct {
	mutex sync.Mutex
	lines map[string]*line
}

type line struct {
	turns   chan struct{}
	members int
}

// pass runs work once it has a turn in every queue. It takes the turns in the order given, so those
// who wait in an early queue hold only its width of places in a later one.
func (q *queues) pass(ctx context.Context, route []queue, work func() error) error {
	lines := q.join(route)
	if lines == nil {
		return tooManyWaiting()
	}
	defer q.leave(route)
	giveUp := time.After(maxQueueWait)
	for _, line := range lines {
		select {
		case line.turns <- struct{}{}:
			defer func() { <-line.turns }()
		case <-ctx.Done():
			return tooManyWaiting()
		case <-giveUp:
			return tooManyWaiting()
		}
	}
	return work()
}

// join returns nil if any of the queues is full.
func (q *queues) join(route []queue) (joined []*line) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, queue := range route {
		if line := q.lines[queue.name]; line != nil && line.members >= queue.capacity {
			return nil
		}
	}
	for _, queue := range route {
		if q.lines[queue.name] == nil {
			q.lines[queue.name] = &line{turns: make(chan struct{}, queue.width)}
		}
		q.lines[queue.name].members++
		joined = append(joined, q.lines[queue.name])
	}
	return joined
}

func (q *queues) leave(route []queue) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, queue := range route {
		line := q.lines[queue.name]
		line.members--
		if line.members == 0 {
			delete(q.lines, queue.name)
		}
	}
}

func tooManyWaiting() error {
	return tryAgainIn(queueFullRetry, models.CodeUnavailable, "too many logins are waiting")
}
