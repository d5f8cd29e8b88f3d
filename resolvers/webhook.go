package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/graph"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/history/webhooks"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

func (query) Events(ctx context.Context, first *int, after *string, last *int, before *string, types []string) (*graph.EventConnection, error) {
	return events.List(ctx, types, pageRequest(ctx, first, after, last, before))
}

func (query) EventTypes(context.Context) ([]string, error) { return models.EventTypes(), nil }

func (query) WebhookEndpoints(ctx context.Context) ([]*models.WebhookEndpoint, error) {
	return webhooks.Endpoints(ctx)
}

func (query) WebhookEndpoint(ctx context.Context, id string) (*models.WebhookEndpoint, error) {
	return webhooks.Endpoint(ctx, id)
}

func (query) WebhookDeliveries(
	ctx context.Context, first *int, after *string, last *int, before, endpointID *string, status *models.DeliveryStatus, failingOnly bool,
) (*graph.WebhookDeliveryConnection, error) {
	return webhooks.Deliveries(ctx, endpointID, status, failingOnly, pageRequest(ctx, first, after, last, before))
}

func (mutation) WebhookEndpointCreate(ctx context.Context, in webhooks.EndpointInput) (*webhooks.EndpointWithSecret, error) {
	return webhooks.CreateEndpoint(ctx, in)
}

func (mutation) WebhookEndpointUpdate(ctx context.Context, id string, in graph.WebhookEndpointUpdateInput) (*models.WebhookEndpoint, error) {
	return webhooks.UpdateEndpoint(ctx, id, webhooks.EndpointChanges{
		URL: change(in.URL), APIKeyID: change(in.APIKeyID), Active: change(in.Active),
		EventTypes: input.Change[[]string]{Set: in.EventTypes.IsSet(), Value: new(in.EventTypes.Value())},
	})
}

func (mutation) WebhookEndpointRotateSecret(ctx context.Context, id string, graceSeconds int) (*webhooks.EndpointWithSecret, error) {
	return webhooks.RotateSecret(ctx, id, graceSeconds)
}

func (mutation) WebhookEndpointDelete(ctx context.Context, id string) (string, error) {
	return id, webhooks.DeleteEndpoint(ctx, id)
}

func (mutation) WebhookEndpointTest(ctx context.Context, id string) (*models.WebhookDelivery, error) {
	return events.SendTest(ctx, id)
}

func (mutation) WebhookDeliveryReplay(ctx context.Context, id string) (*models.WebhookDelivery, error) {
	return webhooks.Replay(ctx, id)
}

func (mutation) WebhookFailuresReplay(ctx context.Context, endpointID string, since models.Time) (int, error) {
	return webhooks.ReplayFailures(ctx, endpointID, since)
}
