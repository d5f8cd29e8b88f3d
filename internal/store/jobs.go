package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"github.com/niaga-api/niaga/models"
)

// A job only says that a row is due now. The row holds the schedule and the lease, so a job
// that is lost, to a crash or a copy, is made again by the next sweep, and River need not retry.

const (
	jobTimeout   = 2 * time.Minute
	jobStopGrace = 5 * time.Second
)

// Enqueue adds a job in the current write, so that it exists only if the write commits.
func Enqueue(ctx context.Context, job river.JobArgs) error {
	h := handleFrom(ctx)
	tx, writing := h.connection.(*sql.Tx)
	if !writing {
		return errors.New("store: a job needs a write")
	}
	if h.failure == nil {
		_, h.failure = h.store.jobs.InsertTx(h.statementContext, tx, job, &river.InsertOpts{MaxAttempts: 1})
	}
	return h.failure
}

// WorkJobs runs jobs until the context ends, and gives those in progress a moment to finish.
func (s *Store) WorkJobs(ctx context.Context, workers *river.Workers, queues map[string]river.QueueConfig) error {
	client, err := river.NewClient(s.engine.jobDriver(), &river.Config{
		Workers: workers, Queues: queues, Logger: slog.New(warningsOnly{s.log.Handler()}),
		FetchCooldown: 10 * time.Millisecond, JobTimeout: jobTimeout, RescueStuckJobsAfter: 2 * jobTimeout, SoftStopTimeout: jobStopGrace,
		CompletedJobRetentionPeriod: time.Minute, DiscardedJobRetentionPeriod: time.Hour,
	})
	if err != nil {
		return err
	}
	// River cannot start while the database is down, and the server must outlive that.
	for err := client.Start(ctx); err != nil; err = client.Start(ctx) {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
			s.log.Error("background jobs could not start", "error", err)
		}
	}
	<-client.Stopped()
	return nil
}

// warningsOnly keeps River's routine messages out of the log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}

// ErrNoSuchTenant is AsSystem's error for an unknown id.
var ErrNoSuchTenant = errors.New("no such tenant")

// AsSystem returns a context that acts in a tenant, suspended or not, for work that no member asked for.
func (s *Store) AsSystem(ctx context.Context, tenantID, label string) (context.Context, error) {
	var tenant *models.Tenant
	err := s.Read(ctx, NoTenant, func(ctx context.Context) (err error) {
		tenant, err = Find[models.Tenant](CrossTenant(ctx).Where("id = ?", tenantID))
		return err
	})
	if err == nil && tenant == nil {
		err = ErrNoSuchTenant
	}
	return models.WithCaller(ctx, models.SystemCaller(tenant, label)), err
}

// ReadAsCaller is Read in the caller's tenant.
func (s *Store) ReadAsCaller(ctx context.Context, work func(context.Context) error) error {
	return s.Read(ctx, models.CallerFrom(ctx).TenantID(), work)
}

// WriteAsCaller is Write in the caller's tenant.
func (s *Store) WriteAsCaller(ctx context.Context, work func(context.Context) error) error {
	return s.Write(ctx, models.CallerFrom(ctx).TenantID(), work)
}
