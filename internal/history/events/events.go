// Package events keeps each tenant's list of what happened, for other systems to follow.
package events

import (
	"context"

	"github.com/niaga-api/niaga/internal/history/webhooks"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// A tenant's writes are serial, so events commit in the order of their sequence and a cursor skips none.
var insertEvent = store.MustSQL(`
	INSERT INTO events (tenant_id, sequence, id, type, occurred_at, data)
	VALUES ($1, COALESCE((SELECT sequence FROM events WHERE tenant_id = $1 ORDER BY sequence DESC LIMIT 1), 0) + 1, $2, $3, $4, $5)
	RETURNING sequence`)

// Publish writes an event and queues its webhooks, in the transaction of the change itself.
func Publish[T any](ctx context.Context, eventType string, entity *T) error {
	event, err := write(ctx, eventType, entity)
	if err != nil {
		return err
	}
	return webhooks.Queue(ctx, event)
}

// SendTest publishes an event to one endpoint only.
func SendTest(ctx context.Context, endpointID string) (*models.WebhookDelivery, error) {
	endpoint, err := webhooks.ActiveEndpoint(ctx, "id", endpointID)
	if err != nil {
		return nil, err
	}
	event, err := write(ctx, models.EventWebhookTest, endpoint)
	if err != nil {
		return nil, err
	}
	return webhooks.QueueTest(ctx, event, endpoint.ID)
}

func write[T any](ctx context.Context, eventType string, entity *T) (*models.Event, error) {
	data, err := models.EncodeJSON(entity)
	if err != nil {
		return nil, err
	}
	event := &models.Event{ID: models.NewID("evt"), Type: eventType, Timestamp: store.Now(ctx), TenantID: store.TenantID(ctx), Data: data}
	return event, insertEvent.Scan(ctx, []any{&event.Sequence}, event.ID, event.Type, event.Timestamp, event.Data)
}

var bySequence = store.Keyset[models.Event]{
	Name: "events", NumberColumn: "sequence",
	Position: func(event *models.Event) store.Position { return store.Position{Number: event.Sequence} },
}

var byType = store.Category{Column: "type", Common: []string{models.EventOrderCreated, models.EventOrderPaid}}

// List returns events, oldest first. No types means all of them.
func List(ctx context.Context, types []string, page models.PageRequest) (*models.Page[models.Event], error) {
	types, err := webhooks.CheckEventTypes("types", types)
	if err != nil {
		return nil, err
	}
	return bySequence.PageAmong(ctx, store.Scoped(ctx), byType, store.Choices(types...), page)
}
