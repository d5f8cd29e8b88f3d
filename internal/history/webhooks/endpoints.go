// Package webhooks posts a tenant's events to its endpoints, signed, at least once.
package webhooks

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"slices"
	"strconv"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	maxEndpoints = 20
	secretBytes  = 32
)

// EndpointInput describes a new endpoint.
type EndpointInput struct {
	URL        string
	EventTypes []string
	APIKeyID   *string
}

// EndpointChanges is an update of an endpoint.
type EndpointChanges struct {
	URL, APIKeyID input.Change[string]
	EventTypes    input.Change[[]string]
	Active        input.Change[bool]
}

// EndpointWithSecret is an endpoint at the one moment when its secret is shown.
type EndpointWithSecret struct {
	Endpoint *models.WebhookEndpoint
	Secret   string
}

// CreateEndpoint starts sending events from now on.
func CreateEndpoint(ctx context.Context, in EndpointInput) (*EndpointWithSecret, error) {
	existing, err := Endpoints(ctx)
	if err != nil {
		return nil, err
	}
	if len(existing) >= maxEndpoints {
		return nil, models.Invalid("", "a tenant may have %d endpoints; delete one first", maxEndpoints).
			Because("TOO_MANY", models.Details{"most": maxEndpoints})
	}
	endpoint := &models.WebhookEndpoint{
		ID: models.NewID("whk"), URL: in.URL, EventTypes: in.EventTypes, APIKeyID: in.APIKeyID, Active: true,
		CreatedBy: models.CallerFrom(ctx).Actor, CreatedAt: store.Now(ctx),
	}
	if err := prepare(ctx, endpoint, true); err != nil {
		return nil, err
	}
	return &EndpointWithSecret{endpoint, newSecret(ctx, endpoint)}, saveEndpoint(ctx, "webhook_endpoint.created", nil, endpoint)
}

// UpdateEndpoint changes an endpoint. Deliveries that are waiting follow the change.
func UpdateEndpoint(ctx context.Context, id string, changes EndpointChanges) (*models.WebhookEndpoint, error) {
	before, err := requireEndpoint(ctx, "id", id)
	if err != nil {
		return nil, err
	}
	endpoint := new(*before)
	changes.APIKeyID.ApplyOptional(&endpoint.APIKeyID)
	if err := cmp.Or(
		changes.URL.Apply("url", &endpoint.URL),
		changes.Active.Apply("active", &endpoint.Active),
		changes.EventTypes.Apply("eventTypes", &endpoint.EventTypes),
	); err != nil {
		return nil, err
	}
	if err := prepare(ctx, endpoint, changes.APIKeyID.Set); err != nil {
		return nil, err
	}
	return endpoint, saveEndpoint(ctx, "webhook_endpoint.updated", before, endpoint)
}

func prepare(ctx context.Context, endpoint *models.WebhookEndpoint, newKey bool) (err error) {
	notAURL := models.Invalid("url", "must look like https://example.com/webhooks").Because("NOT_A_URL", nil)
	cleaned, parsed, err := input.WebURL("url", endpoint.URL, notAURL)
	if err != nil {
		return err
	}
	endpoint.URL = cleaned
	if parsed.User != nil {
		return models.Invalid("url", "must not hold a user name or password, which would reach the audit log; check the signature instead").
			Because("URL_WITH_PASSWORD", nil)
	}
	if endpoint.EventTypes, err = CheckEventTypes("eventTypes", endpoint.EventTypes); err != nil || endpoint.APIKeyID == nil || !newKey {
		return err
	}
	key, err := identity.KeyWithinReach(ctx, "apiKeyId", *endpoint.APIKeyID)
	if err == nil && key.RevokedAt != nil {
		return models.Invalid("apiKeyId", "the key is revoked").Because("KEY_REVOKED", nil)
	}
	return err
}

// CheckEventTypes refuses an unknown type, and returns the types sorted and without repeats.
func CheckEventTypes(field string, types []string) ([]string, error) {
	known := models.EventTypes()
	for i, eventType := range types {
		if !slices.Contains(known, eventType) {
			return nil, models.Invalid(field+"."+strconv.Itoa(i), "is not a type of event; the query eventTypes lists them")
		}
	}
	return append([]string{}, slices.Compact(slices.Sorted(slices.Values(types)))...), nil
}

// RotateSecret replaces the secret. For the grace period, deliveries are signed with the old one too.
func RotateSecret(ctx context.Context, id string, graceSeconds int) (*EndpointWithSecret, error) {
	before, err := requireEndpoint(ctx, "id", id)
	if err != nil {
		return nil, err
	}
	endpoint := new(*before)
	if endpoint.SealedOldSecret, endpoint.OldSecretExpiresAt, err = oldSecretsOf(before).With(ctx, before.SealedSecret, graceSeconds); err != nil {
		return nil, err
	}
	endpoint.RotatedAt = new(store.Now(ctx))
	rotated := &EndpointWithSecret{endpoint, newSecret(ctx, endpoint)}
	return rotated, saveEndpoint(ctx, "webhook_endpoint.rotated", before, endpoint)
}

func oldSecretsOf(endpoint *models.WebhookEndpoint) identity.OldSecrets {
	return identity.OldSecrets{OwnerID: endpoint.ID, Sealed: endpoint.SealedOldSecret, ExpiresAt: endpoint.OldSecretExpiresAt}
}

// newSecret seals a new secret into the endpoint, and returns it.
func newSecret(ctx context.Context, endpoint *models.WebhookEndpoint) string {
	random := make([]byte, secretBytes)
	_, _ = rand.Read(random) // never fails
	secret := "whsec_" + base64.StdEncoding.EncodeToString(random)
	endpoint.SealedSecret = store.MasterKey(ctx).Seal(endpoint.ID, []byte(secret))
	return secret
}

// DeleteEndpoint hides an endpoint. Its deliveries are given up and pruned in the background.
func DeleteEndpoint(ctx context.Context, id string) error {
	before, err := requireEndpoint(ctx, "id", id)
	if err != nil {
		return err
	}
	endpoint := new(*before)
	endpoint.Active, endpoint.DeletedAt = false, new(store.Now(ctx))
	return saveEndpoint(ctx, "webhook_endpoint.deleted", before, endpoint)
}

// saveEndpoint is the one way that an endpoint is written, because the tenant's heads list its subscribers.
func saveEndpoint(ctx context.Context, action string, before, endpoint *models.WebhookEndpoint) error {
	defer store.ForgetHeads(ctx)
	switch {
	case before == nil:
		return audit.Create(ctx, action, endpoint.ID, endpoint)
	case endpoint.DeletedAt != nil && before.DeletedAt == nil:
		store.Update(ctx, before, endpoint)
		return audit.Record(ctx, action, endpoint.ID, before, nil)
	}
	return audit.Update(ctx, action, endpoint.ID, before, endpoint)
}

func undeleted(ctx context.Context) *gorm.DB { return store.Scoped(ctx).Where("deleted_at IS NULL") }

// Endpoints returns the tenant's endpoints, oldest first.
func Endpoints(ctx context.Context) ([]*models.WebhookEndpoint, error) {
	return store.All[models.WebhookEndpoint](undeleted(ctx).Order("id"))
}

// Endpoint returns nil for an unknown id.
func Endpoint(ctx context.Context, id string) (*models.WebhookEndpoint, error) {
	return store.Find[models.WebhookEndpoint](undeleted(ctx).Where("id = ?", id))
}

func requireEndpoint(ctx context.Context, field, id string) (*models.WebhookEndpoint, error) {
	endpoint, err := Endpoint(ctx, id)
	if err == nil && endpoint == nil {
		return nil, models.NotFound(field, "endpoint")
	}
	return endpoint, err
}

// ActiveEndpoint refuses an endpoint that would not be sent anything.
func ActiveEndpoint(ctx context.Context, field, id string) (*models.WebhookEndpoint, error) {
	endpoint, err := requireEndpoint(ctx, field, id)
	if err == nil && !endpoint.Active {
		return nil, models.Invalid(field, "the endpoint is off; turn it on first").Because("ENDPOINT_OFF", nil)
	}
	return endpoint, err
}
