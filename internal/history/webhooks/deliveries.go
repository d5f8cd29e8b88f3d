package webhooks

import (
	"context"
	"database/sql"
	"strconv"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxReplayed = 10_000

// event_types is a JSON array, in which a type is found by its quoted name.
var selectSubscribers = store.MustSQL(`
	SELECT e.id, EXISTS (SELECT 1 FROM webhook_deliveries d WHERE d.tenant_id = $1 AND d.endpoint_id = e.id AND d.next_attempt_at <= $3)
	FROM webhook_endpoints e WHERE e.tenant_id = $1 AND e.active AND (e.event_types = '[]' OR replace(e.event_types, $2, '') <> e.event_types)`)

type subscriber struct {
	endpointID string
	// busy means that a delivery is due or being sent. Its job, or else the sweep, will find one more.
	busy bool
}

// Queue makes a delivery of the event for each endpoint that wants it.
func Queue(ctx context.Context, event *models.Event) error {
	var subscribers []subscriber
	err := selectSubscribers.Each(ctx, func(rows *sql.Rows) error {
		var to subscriber
		err := rows.Scan(&to.endpointID, &to.busy)
		subscribers = append(subscribers, to)
		return err
	}, strconv.Quote(event.Type), store.Now(ctx).Add(lease))
	for _, to := range subscribers {
		if _, err := queue(ctx, event, to); err != nil {
			return err
		}
	}
	return err
}

// QueueTest makes a delivery to one endpoint, whatever types it wants.
func QueueTest(ctx context.Context, event *models.Event, endpointID string) (*models.WebhookDelivery, error) {
	delivery, err := queue(ctx, event, subscriber{endpointID: endpointID})
	if err != nil {
		return nil, err
	}
	return delivery, audit.Record(ctx, "webhook_delivery.tested", delivery.ID, nil, delivery)
}

func queue(ctx context.Context, event *models.Event, to subscriber) (*models.WebhookDelivery, error) {
	now := store.Now(ctx)
	delivery := &models.WebhookDelivery{
		ID: models.NewID("dlv"), EndpointID: to.endpointID, EventSequence: event.Sequence, Event: event,
		Status: models.DeliveryPending, NextAttemptAt: &now, CreatedAt: now,
	}
	if err := store.Scoped(ctx).Create(delivery).Error; err != nil || to.busy {
		return delivery, err
	}
	return delivery, wake(ctx, to.endpointID)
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
	if err := audit.Record(ctx, "webhook_replay.started", endpointID, nil, summary); err != nil {
		return 0, err
	}
	return int(replayed), wake(ctx, endpointID)
}

var byStatus = store.Category{Column: "status", Common: []string{string(models.DeliverySucceeded)}}

// Deliveries lists the log, newest first. Nil filters match everything.
func Deliveries(ctx context.Context, endpointID *string, status *models.DeliveryStatus, page models.PageRequest) (*models.Page[models.WebhookDelivery], error) {
	newestFirst := store.ByCreation("deliveries", func(delivery *models.WebhookDelivery) string { return delivery.ID }).Reversed()
	return newestFirst.PageAmong(ctx, store.Equal(store.Scoped(ctx), "endpoint_id", endpointID), byStatus, store.Choice(status), page)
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
