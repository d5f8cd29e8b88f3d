package webhooks

import (
	"context"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxReplayed = 10_000

// Queue makes a delivery of the event for each endpoint that wants it.
func Queue(ctx context.Context, event *models.Event) error {
	endpointIDs, err := Subscribers(ctx, event.Type)
	for _, id := range endpointIDs {
		queue(ctx, event, id)
	}
	return err
}

// QueueTest makes a delivery to one endpoint, whatever types it wants.
func QueueTest(ctx context.Context, event *models.Event, endpointID string) (*models.WebhookDelivery, error) {
	delivery := queue(ctx, event, endpointID)
	return delivery, audit.Record(ctx, "webhook_delivery.tested", delivery.ID, nil, delivery)
}

func queue(ctx context.Context, event *models.Event, endpointID string) *models.WebhookDelivery {
	now := store.Now(ctx)
	delivery := &models.WebhookDelivery{
		ID: models.NewID("dlv"), EndpointID: endpointID, EventSequence: event.Position, Event: event,
		Status: models.DeliveryPending, NextAttemptAt: &now, CreatedAt: now,
	}
	store.Insert(ctx, delivery)
	store.WakeAfterCommit(ctx, DrainJob, endpointID)
	return delivery
}

// Replay sends a delivery again now, with a fresh round of retries.
func Replay(ctx context.Context, id string) (*models.WebhookDelivery, error) {
	before, err := store.Require[models.WebhookDelivery](ctx, "id", "delivery", id)
	if err != nil {
		return nil, err
	}
	if _, err := ActiveEndpoint(ctx, "id", before.EndpointID); err != nil {
		return nil, err
	}
	delivery := new(*before)
	delivery.Status, delivery.Failures, delivery.NextAttemptAt = models.DeliveryPending, 0, new(store.Now(ctx))
	store.WakeAfterCommit(ctx, DrainJob, delivery.EndpointID)
	return delivery, audit.Update(ctx, "webhook_delivery.replayed", id, before, delivery)
}

// failing includes the condition of the index by status.
const failing = `tenant_id = $1 AND status NOT IN ('SUCCEEDED') AND status IN ('FAILED', 'PENDING') AND (status = 'FAILED' OR failures > 0)
	AND endpoint_id = $2 AND created_at >= $3`

var replayFailures = store.MustSQL(`
	UPDATE webhook_deliveries SET status = 'PENDING', failures = 0, next_attempt_at = $4 WHERE ` + failing + ` AND id <= (
		SELECT MAX(id) FROM (SELECT id FROM webhook_deliveries WHERE ` + failing + ` ORDER BY id LIMIT $5) AS batch)`)

// ReplayFailures is Replay for what has failed or is waiting for a retry, and returns the number.
func ReplayFailures(ctx context.Context, endpointID string, since models.Time) (int, error) {
	if _, err := ActiveEndpoint(ctx, "endpointId", endpointID); err != nil {
		return 0, err
	}
	replayed, err := replayFailures.Exec(ctx, endpointID, since, store.Now(ctx), maxReplayed)
	if err != nil || replayed == 0 {
		return 0, err
	}
	summary := &struct {
		Since      models.Time `json:"since"`
		Deliveries int64       `json:"deliveries"`
	}{since, replayed}
	store.WakeAfterCommit(ctx, DrainJob, endpointID)
	return int(replayed), audit.Record(ctx, "webhook_replay.started", endpointID, nil, summary)
}

var byStatus = store.Category{Column: "status", Common: []string{string(models.DeliverySucceeded)}}

// Deliveries lists the log, newest first. Nil filters match everything.
func Deliveries(ctx context.Context, endpointID *string, status *models.DeliveryStatus, failingOnly bool, page models.PageRequest) (*models.Page[models.WebhookDelivery], error) {
	query, statuses := store.Equal(store.Scoped(ctx), "endpoint_id", endpointID), store.Choice(status)
	if failingOnly {
		query = query.Where("(status = 'FAILED' OR (status = 'PENDING' AND failures > 0))")
	}
	if failingOnly && status == nil {
		statuses = store.Choices(models.DeliveryFailed, models.DeliveryPending)
	}
	return store.ByCreation[models.WebhookDelivery]("deliveries").Reversed().PageAmong(ctx, query, byStatus, statuses, page)
}
