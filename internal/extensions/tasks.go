package extensions

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/extension"
	"github.com/niaga-api/niaga/internal/extensions/host"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/jobs"
	"github.com/niaga-api/niaga/models"
)

// TaskJob runs one AfterCommit handler in one tenant, so a paid order never waits behind the events of an import.
const TaskJob = "extension"

const (
	taskTimeout = 30 * time.Second
	// lease is how long a task that was running at a crash waits.
	lease = time.Minute
	// The gap before a retry doubles from the first to the longest.
	firstGap, longestGap = 2 * time.Second, time.Hour
	// jobLife leaves the last task its whole time within the limit of a job.
	jobLife = time.Minute
)

// task is an event that an AfterCommit handler has yet to succeed with.
type task struct {
	TenantID, ID, Handler string
	EventSequence         int64
	EntityID              string
	Failures              int
	// NextAttemptAt is also the end of a lease.
	NextAttemptAt models.Time
}

func (task) TableName() string { return "extension_tasks" }

func queueTask(ctx context.Context, handler string, event *models.Event, entityID string) {
	store.Insert(ctx, &task{ID: models.NewID("tsk"), Handler: handler, EventSequence: event.Position, EntityID: entityID, NextAttemptAt: store.Now(ctx)})
	store.WakeAfterCommit(ctx, TaskJob, handler)
}

// Sweep wakes the jobs that have a task due. Those of a handler that is not here wait for it to come back.
func (s *Set) Sweep(ctx context.Context) (err error) {
	for _, e := range s.all {
		for eventType := range e.AfterCommit {
			err = errors.Join(err, s.store.Read(ctx, store.NoTenant, func(ctx context.Context) error { return s.wakeDue(ctx, handlerName(e.Name, eventType)) }))
		}
	}
	return err
}

func (s *Set) wakeDue(ctx context.Context, handler string) error {
	earliest := store.CrossTenant(ctx).Model(&task{}).Select("MIN(next_attempt_at)").Where("tenant_id = tenants.id AND handler = ?", handler)
	due, err := store.Values[string](store.CrossTenant(ctx).Model(&models.Tenant{}).Select("id").Where("(?) <= ?", earliest, store.Now(ctx)))
	for _, tenantID := range due {
		s.store.Jobs.Wake(jobs.Job{Kind: TaskJob, TenantID: tenantID, Key: handler})
	}
	return err
}

// ForgetOldKeys is a chore.
func (s *Set) ForgetOldKeys(ctx context.Context) error { return host.ForgetOldKeys(ctx, s.store) }

// RunTasks is the worker of TaskJob. One task that fails holds up no other.
func (s *Set) RunTasks(ctx context.Context, job jobs.Job) (failures error) {
	name, _, _ := strings.Cut(job.Key, " ")
	e := s.all[slices.IndexFunc(s.all, func(e extension.Extension) bool { return e.Name == name })]
	ctx, err := s.store.AsSystem(ctx, job.TenantID, labelOf(e.Name))
	for started := time.Now(); err == nil && time.Since(started) < jobLife; {
		var claimed *task
		var event *models.Event
		err = s.store.WriteAsCaller(ctx, func(ctx context.Context) (err error) {
			claimed, event, err = claim(ctx, job.Key)
			return err
		})
		if err != nil || claimed == nil {
			break
		}
		failure := s.attempt(ctx, e, extension.Event{Event: *event, EntityID: claimed.EntityID})
		if failure != nil {
			failures = errors.Join(failures, fmt.Errorf("event %s, attempt %d: %w", event.ID, claimed.Failures+1, failure))
		}
		err = s.store.WriteAsCaller(context.WithoutCancel(ctx), func(ctx context.Context) error {
			release(ctx, claimed, failure == nil)
			return nil
		})
	}
	return errors.Join(failures, err)
}

func (s *Set) attempt(ctx context.Context, e extension.Extension, event extension.Event) error {
	ctx, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	return s.handle(ctx, e.Name, e.AfterCommit[event.Type], event)
}

func claim(ctx context.Context, handler string) (*task, *models.Event, error) {
	now := store.Now(ctx)
	due, err := store.Find[task](store.Scoped(ctx).Where("handler = ? AND next_attempt_at <= ?", handler, now).Order("next_attempt_at, id"))
	if due == nil {
		return nil, nil, err
	}
	store.Change(ctx, due, func() { due.NextAttemptAt = now.Add(lease) })
	event, err := store.Find[models.Event](store.Scoped(ctx).Where("sequence = ?", due.EventSequence))
	return due, event, err
}

func release(ctx context.Context, claimed *task, done bool) {
	if done {
		store.Delete(ctx, claimed)
		return
	}
	store.Change(ctx, claimed, func() {
		claimed.NextAttemptAt = store.Now(ctx).Add(min(firstGap<<min(claimed.Failures, 16), longestGap))
		claimed.Failures++
	})
}
