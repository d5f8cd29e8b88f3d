package webhooks

import (
	"context"
	"database/sql"
	"strconv"

	"github.com/niaga-api/niaga/internal/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxReplayed = 10_000

// event_types is a JSON array, in which a type is found by its quoted name.
var selectSubscribers = store.MustSQL(`
	SELECT id FROM webhook_endpoints WHERE tenant_id = $1 AND active AND (event_types = '[]' OR replace(event_types, $2, '') <> event_types)`)

// Queue makes a delivery of the event for each endpoint that wants it.
func Queue(ctx context.Context, event *models.Event) error {
	var endpointIDs []string
	err := selectSubscribers.Each(ctx, func(rows *sql.Rows) error {
		endpointIDs = append(endpointIDs, "")
		return rows.Scan(&endpointIDs[len(endpointIDs)-1])
	}, strconv.Quote(event.Type))
	for _, endpointID := range endpointIDs {
		if _, err := queue(ctx, event, endpointID); err != nil {
			return err
		}
	}
	return err
}

// QueueTest makes a delivery to one endpoint, whatever types it wants.
func QueueTest(ctx context.Context, event *models.Event, endpointID string) (*models.WebhookDelivery, error) {
	delivery, err := queue(ctx, event, endpointID)
	if err != nil {
		return nil, err
	}
	return delivery, audit.Record(ctx, "webhook_delivery.tested", delivery.ID, nil, delivery)
}

func queue(ctx context.Context, event *models.Event, endpointID string) (*models.WebhookDelivery, error) {
	now := store.Now(ctx)
	delivery := &models.WebhookDelivery{
		ID: models.NewID("dlv"), EndpointID: endpointID, EventSequence: event.Sequence, Event: event,
		Status: models.DeliveryPending, NextAttemptAt: &now, CreatedAt: now,
	}
	if err := store.Scoped(ctx).Create(delivery).Error; err != nil {
		return nil, err
	}
	return delivery, wake(ctx, endpointID)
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
	if err := audit.Update(ctx, "webhook_delivery.replayed", id, before, delivery, "status", "failures", "next_attempt_at"); err != nil {
		return nil, err
	}
	return delivery, wake(ctx, delivery.EndpointID)
}

var replayFailures = store.MustSQL(`
	UPDATE webhook_deliveries SET status = 'PENDING', failures = 0, next_attempt_at = $4 WHERE tenant_id = $1 AND id IN (
		SELECT id FROM webhook_deliveries
		WHERE tenant_id = $1 AND endpoint_id = $2 AND created_at >= $3 AND (status = 'FAILED' OR (status = 'PENDING' AND failures > 0))
		ORDER BY id LIMIT $5)`)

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
	if err := audit.Record(ctx, "webhook_replay.started", endpointID, nil, summary); err != nil {
		return 0, err
	}
	return int(replayed), wake(ctx, endpointID)
}

// Deliveries lists the log, newest first. Nil filters match everything.
func Deliveries(ctx context.Context, endpointID *string, status *models.DeliveryStatus, page models.PageRequest) (*models.Page[models.WebhookDelivery], error) {
	query := store.Equal(store.Equal(store.Scoped(ctx), "endpoint_id", endpointID), "status", status)
	return store.ByCreation("deliveries", func(delivery *models.WebhookDelivery) string { return delivery.ID }).Reversed().Page(ctx, query, page)
}

// AttachEvents loads the deliveries' events, in one statement.
func AttachEvents(ctx context.Context, deliveries []*models.WebhookDelivery) error {
	sequences := make([]int64, len(deliveries))
	for i, delivery := range deliveries {
		sequences[i] = delivery.EventSequence
	}
	loaded, err := store.In[models.Event](store.Scoped(ctx), "sequence", sequences)
	bySequence := map[int64]*models.Event{}
	for _, event := range loaded {
		bySequence[event.Sequence] = event
	}
	for _, delivery := range deliveries {
		delivery.Event = bySequence[delivery.EventSequence]
	}
	return err
}
