package app

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/niaga-api/niaga/internal/history/webhooks"
	"github.com/niaga-api/niaga/internal/money/payments"
)

func (s *server) workJobs(ctx context.Context) error {
	workers := river.NewWorkers()
	river.AddWorker(workers, s.webhooks)
	river.AddWorker(workers, river.WorkFunc(s.payments.Work))
	return s.store.WorkJobs(ctx, workers, map[string]river.QueueConfig{
		// A worker mostly waits on one endpoint, or on one tenant's gateway, so there are enough for many dead ones.
		webhooks.JobQueue: {MaxWorkers: 1000, FetchPollInterval: 100 * time.Millisecond},
		payments.JobQueue: {MaxWorkers: 1000, FetchPollInterval: 500 * time.Millisecond},
	})
}
