package resolvers

import (
	"context"

	"github.com/niaga-api/niaga/internal/access/identity"
	"github.com/niaga-api/niaga/models"
)

func (query) APIKeys(ctx context.Context) ([]*models.APIKey, error) { return identity.APIKeys(ctx) }

func (query) APIKey(ctx context.Context, id string) (*models.APIKey, error) {
	return identity.APIKey(ctx, id)
}

func (mutation) APIKeyCreate(ctx context.Context, in identity.APIKeyInput) (*identity.APIKeyWithSecret, error) {
	return identity.CreateAPIKey(ctx, in)
}

func (mutation) APIKeyRotate(ctx context.Context, id string, graceSeconds int) (*identity.APIKeyWithSecret, error) {
	return identity.RotateAPIKey(ctx, id, graceSeconds)
}

func (mutation) APIKeyRevoke(ctx context.Context, id string) (*models.APIKey, error) {
	return identity.RevokeAPIKey(ctx, id)
}
