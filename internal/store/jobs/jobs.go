// Package jobs runs background work in this process.
//
// A job only says that a row may be due. The row holds the schedule and the lease, and every replica sweeps
// for due rows. So a job is never stored or retried: one that is lost is made again by the next sweep.
package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/niaga-api/niaga/internal/tracing"
)

const (
	// A job mostly waits on one endpoint, or on one tenant's gateway, so there is room for many dead ones.
	maxPerKind = 1000
	timeout    = 2 * time.Minute
	stopGrace  = 5 * time.Second
)

// Job names some work. Equal jobs never run at once in one process.
type Job struct{ Kind, TenantID, Key string }

// Worker does one kind of job.
type Worker func(context.Context, Job) error

// Runner drops jobs unless it has been started.
type Runner struct {
	mutex   sync.Mutex
	start   func(Job)
	workers map[string]Worker
	// running holds the jobs in progress, and whether each was woken again meanwhile.
	running map[Job]bool
	counts  map[string]int
}

// Wake starts a job. If it is running already, it runs once more afterwards.
func (r *Runner) Wake(job Job) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, running := r.running[job]; running {
		r.running[job] = true
	} else if r.start != nil && r.counts[job.Kind] < maxPerKind {
		r.running[job] = false
		r.counts[job.Kind]++
		r.start(job)
	}
}

// HasWorker reports whether the runner was started with one for that kind of job. A stop does not change the answer.
func (r *Runner) HasWorker(kind string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.workers[kind] != nil
}

// Start begins to take jobs. stop takes no more, and gives those in progress a moment to finish.
func (r *Runner) Start(log *slog.Logger, tracer *tracing.Tracer, workers map[string]Worker) (stop func()) {
	ctx, interrupt := context.WithCancel(context.Background())
	var started sync.WaitGroup
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.workers, r.running, r.counts = workers, map[Job]bool{}, map[string]int{}
	r.start = func(job Job) {
		started.Go(func() {
			for again := true; again; again = r.finish(job) {
				if err := do(ctx, tracer, workers[job.Kind], job); err != nil && ctx.Err() == nil {
					log.Warn("a background job failed", "job", job.Kind, "tenant", job.TenantID, "error", err)
				}
			}
		})
	}
	return func() {
		defer interrupt()
		r.mutex.Lock()
		r.start = nil
		r.mutex.Unlock()
		defer time.AfterFunc(stopGrace, interrupt).Stop()
		started.Wait()
	}
}

func do(ctx context.Context, tracer *tracing.Tracer, work Worker, job Job) (err error) {
	ctx, span := tracer.Job(ctx, job.Kind)
	span.Set("niaga.tenant.id", job.TenantID)
	defer span.End()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		if err != nil {
			span.Fail("job")
		}
	}()
	return work(ctx, job)
}

// finish reports whether the job must run again.
func (r *Runner) finish(job Job) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.running[job] && r.start != nil {
		r.running[job] = false
		return true
	}
	delete(r.running, job)
	r.counts[job.Kind]--
	return false
}
