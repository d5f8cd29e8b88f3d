// Package events keeps each tenant's list of what happened, for other systems to follow.
package events

import (
	"context"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/webhooks"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// storedEvent is an event's row. It holds the digest of a snapshot, and Data is read through that.
type storedEvent struct {
	models.Event
	Catalog      bool
	CatalogCount int64
	EntityID     string
	Digest       []byte
}

func (storedEvent) TableName() string { return "events" }

// Record is audit.Record with an event, which shares the entry's snapshot. An empty type makes no event.
func Record[T any](ctx context.Context, action, eventType, entityID string, before, after *T) error {
	state, err := audit.Append(ctx, action, entityID, before, after)
	if err != nil || state == nil || eventType == "" {
		return err
	}
	return publish(ctx, eventType, state)
}

// Create is audit.Create with an event, whose type is also the entry's action.
func Create[T any](ctx context.Context, eventType, entityID string, row *T) error {
	store.Insert(ctx, row)
	return Record(ctx, eventType, eventType, entityID, nil, row)
}

// Update is audit.Update with an event, whose type is also the entry's action.
func Update[T any](ctx context.Context, eventType, entityID string, before, after *T) error {
	store.Update(ctx, before, after)
	return Record(ctx, eventType, eventType, entityID, before, after)
}

// Publish is for an event that has no audit entry of its own.
func Publish[T any](ctx context.Context, eventType, entityID string, entity *T) error {
	state, err := store.TakeSnapshot(entityID, entity)
	if err != nil {
		return err
	}
	return publish(ctx, eventType, state)
}

// publish writes an event and queues its webhooks, in the transaction of the change itself.
func publish(ctx context.Context, eventType string, state *store.Snapshot) error {
	// Every order would keep one of these for each of its products, so they are written only for an endpoint or extension that asks.
	hooks := store.HooksOf(ctx)
	if eventType == models.EventStockMoved && (hooks == nil || !hooks.Handles(eventType)) {
		if ids, err := webhooks.Subscribers(ctx, eventType); len(ids) == 0 {
			return err
		}
	}
	event, err := write(ctx, eventType, state)
	if err != nil {
		return err
	}
	if hooks != nil {
		hooks.OnEvent(ctx, event, state.EntityID)
	}
	return webhooks.Queue(ctx, event)
}

// SendTest publishes an event to one endpoint only.
func SendTest(ctx context.Context, endpointID string) (*models.WebhookDelivery, error) {
	endpoint, err := webhooks.ActiveEndpoint(ctx, "id", endpointID)
	if err != nil {
		return nil, err
	}
	state, err := store.TakeSnapshot(endpoint.ID, endpoint)
	if err != nil {
		return nil, err
	}
	event, err := write(ctx, models.EventWebhookTest, state)
	if err != nil {
		return nil, err
	}
	return webhooks.QueueTest(ctx, event, endpoint.ID)
}

// A tenant's writes are serial, so events commit in the order of their position and a cursor skips none.
func write(ctx context.Context, eventType string, state *store.Snapshot) (*models.Event, error) {
	heads, err := store.TenantHeads(ctx)
	if err != nil {
		return nil, err
	}
	// Catalog events and the others are counted apart, so that a reader who knows only the others finds no gaps.
	heads.Events++
	catalog, sequence := webhooks.IsCatalogEvent(eventType), heads.Events-heads.CatalogEvents
	if catalog {
		heads.CatalogEvents++
		sequence = heads.CatalogEvents
	}
	event := models.Event{
		ID: models.NewID("evt"), Type: eventType, Timestamp: store.Now(ctx), TenantID: store.TenantID(ctx), Data: "null",
		Sequence: sequence, Position: heads.Events,
	}
	state.Save(ctx)
	store.Insert(ctx, &storedEvent{event, catalog, heads.CatalogEvents, state.EntityID, state.Digest})
	event.Data = state.Text
	return &event, nil
}

var (
	bySequence = store.Keyset[models.Event]{Name: "events", NumberColumn: "sequence"}
	byType     = store.Category{Column: "type", Common: []string{models.EventOrderCreated, models.EventOrderPaid, models.EventOrderShipped, models.EventOrderCompleted}}
)

// List returns events, oldest first. No types means all but the catalog events.
func List(ctx context.Context, types []string, page models.PageRequest) (*models.Page[models.Event], error) {
	types, err := webhooks.CheckEventTypes("types", types)
	if err != nil {
		return nil, err
	}
	query := store.Scoped(ctx)
	if len(types) == 0 {
		query = query.Where("NOT catalog")
	}
	if page.After == nil {
		// Without a bound on the key, SQLite would read and sort the whole table for a short page.
		query = query.Where("sequence > 0")
	}
	return bySequence.PageAmong(ctx, query, byType, store.Choices(types...), page)
}
