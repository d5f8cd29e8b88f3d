package identity

import (
	"context"

	"github.com/niaga-api/niaga/internal/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// APIKeyInput describes a new key.
type APIKeyInput struct {
	Name string
	Role models.Role
}

// APIKeyWithSecret is a key at the one moment when its secret is shown.
type APIKeyWithSecret struct {
	APIKey *models.APIKey
	Secret string
}

// CreateAPIKey makes a key for the transaction's tenant.
func CreateAPIKey(ctx context.Context, in APIKeyInput) (*APIKeyWithSecret, error) {
	name, err := input.Line("name", in.Name, input.MaxName)
	if err != nil {
		return nil, err
	}
	secret := newSecret(secretPrefix)
	key := &models.APIKey{
		ID: models.NewID("key"), Key: newPublicKey(apiKeyPrefix), Name: name, Role: in.Role,
		CreatedBy: models.CallerFrom(ctx).Actor, CreatedAt: store.Now(ctx),
	}
	key.SealedSecret = store.MasterKey(ctx).Seal(key.ID, []byte(secret))
	if err := store.Scoped(ctx).Create(key).Error; err != nil {
		return nil, err
	}
	return &APIKeyWithSecret{APIKey: key, Secret: secret}, audit.Record(ctx, "api_key.created", key.ID, nil, key)
}
