package webhooks

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/jobs"
	"github.com/niaga-api/niaga/models"
)

const (
	// DrainJob sends an endpoint what is due. A job is for an endpoint and not for a delivery,
	// so that a dead endpoint holds one job however much is waiting for it.
	DrainJob = "webhooks"
	// batchSize is the most requests that one replica has open to one endpoint.
	batchSize = 32
	// batchBytes ends a batch of very large events early.
	batchBytes = 1 << 20
	// lease is how long a delivery that was being sent at a crash waits before it is sent again.
	lease = sendTimeout + 5*time.Second
	// turnLength ends a job well within its time limit. The next sweep continues.
	turnLength = time.Minute
)

// retryGaps are those that Standard Webhooks suggests: ten attempts in about 76 hours.
var retryGaps = []time.Duration{
	5 * time.Second, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 5 * time.Hour, 10 * time.Hour, 14 * time.Hour, 20 * time.Hour, 24 * time.Hour,
}

// Worker sends deliveries.
type Worker struct {
	store  *store.Store
	client *http.Client
	clock  func() time.Time
}

// NewWorker returns a worker that may also dial the allowed private networks.
func NewWorker(database *store.Store, allowed []netip.Prefix, clock func() time.Time) *Worker {
	return &Worker{store: database, client: guardedClient(allowed), clock: clock}
}

// Drain does a DrainJob, whose key is the endpoint's id.
func (w *Worker) Drain(ctx context.Context, job jobs.Job) error {
	for started := time.Now(); time.Since(started) < turnLength; {
		if sent, err := w.sendBatch(ctx, job); err != nil || sent == 0 {
			return err
		}
	}
	return nil
}

// sendBatch has no transaction open while it sends.
func (w *Worker) sendBatch(ctx context.Context, job jobs.Job) (int, error) {
	ctx = models.WithCaller(ctx, models.SystemCaller(nil, "webhook delivery"))
	var to *target
	var batch []*models.WebhookDelivery
	err := w.store.Write(ctx, job.TenantID, func(ctx context.Context) (err error) {
		to, batch, err = claim(ctx, job.Key)
		return err
	})
	if err != nil || to == nil {
		return len(batch), err
	}
	outcomes := make([]outcome, len(batch))
	var sending sync.WaitGroup
	for i, delivery := range batch {
		sending.Go(func() { outcomes[i] = to.send(ctx, w.client, delivery.Event, w.clock()) })
	}
	sending.Wait()
	err = w.store.Write(context.WithoutCancel(ctx), job.TenantID, func(ctx context.Context) error {
		return recordBatch(ctx, batch, outcomes)
	})
	if err == nil {
		err = ctx.Err()
	}
	return len(batch), err
}

// claim leases the deliveries that are due. If the endpoint is off it fails them instead, and returns no target.
func claim(ctx context.Context, endpointID string) (to *target, batch []*models.WebhookDelivery, err error) {
	now := store.Now(ctx)
	batch, err = store.All[models.WebhookDelivery](store.Scoped(ctx).Where("endpoint_id = ? AND next_attempt_at <= ?", endpointID, now).Order("next_attempt_at").Limit(batchSize))
	if err != nil || len(batch) == 0 {
		return nil, nil, err
	}
	endpoint, err := store.ByID[models.WebhookEndpoint](ctx, endpointID)
	if err != nil {
		return nil, nil, err
	}
	if !endpoint.Active {
		for _, delivery := range batch {
			store.Change(ctx, delivery, func() {
				delivery.Status, delivery.LastError, delivery.NextAttemptAt = models.DeliveryFailed, new("the endpoint was turned off"), nil
			})
		}
		return nil, batch, nil
	}
	if batch, err = withEvents(ctx, batch); err != nil {
		return nil, nil, err
	}
	for _, delivery := range batch {
		store.Change(ctx, delivery, func() { delivery.NextAttemptAt = new(now.Add(lease)) })
	}
	to, err = openTarget(ctx, endpoint)
	return to, batch, err
}

// withEvents loads the events of as many deliveries as fit in a batch, and returns those deliveries.
func withEvents(ctx context.Context, due []*models.WebhookDelivery) (batch []*models.WebhookDelivery, _ error) {
	sequences := make([]int64, len(due))
	for i, delivery := range due {
		sequences[i] = delivery.EventSequence
	}
	events, _, err := store.UpTo[models.Event](store.OneOf(store.Scoped(ctx), "sequence", sequences), batchBytes)
	for _, delivery := range due {
		if i := slices.IndexFunc(events, func(event *models.Event) bool { return event.Position == delivery.EventSequence }); i >= 0 {
			delivery.Event, batch = events[i], append(batch, delivery)
		}
	}
	return batch, err
}

func idsOf(batch []*models.WebhookDelivery) []string {
	ids := make([]string, len(batch))
	for i, delivery := range batch {
		ids[i] = delivery.ID
	}
	return ids
}

// recordBatch reads the rows again: one may have been replayed, or taken by another replica, while it was being sent.
func recordBatch(ctx context.Context, batch []*models.WebhookDelivery, outcomes []outcome) error {
	ids := idsOf(batch)
	current, err := store.In[models.WebhookDelivery](store.Scoped(ctx), "id", ids)
	for _, delivery := range current {
		i := slices.Index(ids, delivery.ID)
		leased := delivery.NextAttemptAt != nil && *delivery.NextAttemptAt == *batch[i].NextAttemptAt
		if err := record(ctx, delivery, outcomes[i], leased); err != nil {
			return err
		}
	}
	return err
}

// record logs an attempt, and decides what comes next only if it still holds the lease.
func record(ctx context.Context, delivery *models.WebhookDelivery, result outcome, leased bool) error {
	now := store.Now(ctx)
	gone := result.status != nil && *result.status == http.StatusGone
	before := *delivery
	delivery.Attempts++
	delivery.LastAttemptAt, delivery.LastStatus, delivery.LastError = &now, result.status, result.problem
	switch {
	case !leased:
	case result.problem == nil:
		delivery.Status, delivery.NextAttemptAt = models.DeliverySucceeded, nil
	case gone || delivery.Failures >= len(retryGaps):
		delivery.Status, delivery.NextAttemptAt = models.DeliveryFailed, nil
	default:
		gap := retryGaps[delivery.Failures]
		gap = max(gap+rand.N(gap/10), min(result.retryAfter, retryGaps[len(retryGaps)-1]))
		delivery.Failures, delivery.NextAttemptAt = delivery.Failures+1, new(now.Add(gap))
	}
	store.Update(ctx, &before, delivery)
	if !gone {
		return nil
	}
	return turnOff(ctx, delivery.EndpointID)
}

func turnOff(ctx context.Context, endpointID string) error {
	before, err := store.ByID[models.WebhookEndpoint](ctx, endpointID)
	if err != nil {
		return err
	}
	endpoint := new(*before)
	endpoint.Active = false
	return saveEndpoint(ctx, "webhook_endpoint.updated", before, endpoint)
}
