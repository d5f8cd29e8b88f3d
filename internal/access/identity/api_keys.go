package identity

import (
	"context"
	"regexp"
	"strings"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const maxLiveKeys = 100

// APIKeyInput describes a new key.
type APIKeyInput struct {
	Name     string
	Role     models.Role
	ReadOnly bool
}

// APIKeyWithSecret is a key at the one moment when its secret is shown.
type APIKeyWithSecret struct {
	APIKey *models.APIKey
	Secret string
}

// CreateAPIKey makes a key for the transaction's tenant.
func CreateAPIKey(ctx context.Context, in APIKeyInput) (*APIKeyWithSecret, error) {
	return addAPIKey(ctx, in, newPublicKey(apiKeyPrefix), newSecret(secretPrefix))
}

var importedSecretForm = regexp.MustCompile(`^sk_[!-~]{13,250}$`)

// ImportAPIKey adopts a pair that a backend already signs with.
func ImportAPIKey(ctx context.Context, in APIKeyInput, publicKey, secret string) (*APIKeyWithSecret, error) {
	publicKey, secret = strings.TrimSpace(publicKey), strings.TrimSpace(secret)
	if !strings.HasPrefix(publicKey, apiKeyPrefix) || !publicKeyForm.MatchString(publicKey) {
		return nil, models.Invalid("key", "must start with %s and have 4 to 200 ASCII characters, without spaces", apiKeyPrefix)
	}
	if !importedSecretForm.MatchString(secret) {
		return nil, models.Invalid("", "the secret must start with %s and have 16 to 253 ASCII characters, without spaces", secretPrefix)
	}
	holder, err := store.Find[models.APIKey](store.CrossTenant(ctx).Where("public_key = ?", publicKey))
	if err != nil {
		return nil, err
	}
	if holder != nil {
		return nil, models.AlreadyExists("key", holder.ID, "is in this installation already")
	}
	return addAPIKey(ctx, in, publicKey, secret)
}

func addAPIKey(ctx context.Context, in APIKeyInput, publicKey, secret string) (*APIKeyWithSecret, error) {
	name, err := input.Line("name", in.Name, input.MaxName)
	if err != nil {
		return nil, err
	}
	if err := models.CallerFrom(ctx).Require(in.Role); err != nil {
		return nil, err
	}
	live, err := store.Count[models.APIKey](store.Scoped(ctx).Where("revoked_at IS NULL"))
	if err != nil {
		return nil, err
	}
	if live >= maxLiveKeys {
		return nil, models.Invalid("", "a tenant may have %d keys; revoke one first", maxLiveKeys).Because("TOO_MANY", models.Details{"most": maxLiveKeys})
	}
	key := &models.APIKey{
		ID: models.NewID("key"), Key: publicKey, Name: name, Role: in.Role, ReadOnly: in.ReadOnly,
		CreatedBy: models.CallerFrom(ctx).Actor, CreatedAt: store.Now(ctx),
	}
	key.SealedSecret = store.MasterKey(ctx).Seal(key.ID, []byte(secret))
	return &APIKeyWithSecret{APIKey: key, Secret: secret}, audit.Create(ctx, "api_key.created", key.ID, key)
}

// RotateAPIKey replaces the secret.
func RotateAPIKey(ctx context.Context, id string, graceSeconds int) (*APIKeyWithSecret, error) {
	before, err := KeyWithinReach(ctx, "id", id)
	if err != nil {
		return nil, err
	}
	if before.RevokedAt != nil {
		return nil, models.Invalid("id", "the key is revoked").Because("KEY_REVOKED", nil)
	}
	key, secret := new(*before), newSecret(secretPrefix)
	if key.SealedOldSecret, key.OldSecretExpiresAt, err = oldSecretsOf(before).With(ctx, before.SealedSecret, graceSeconds); err != nil {
		return nil, err
	}
	key.SealedSecret, key.RotatedAt = store.MasterKey(ctx).Seal(id, []byte(secret)), new(store.Now(ctx))
	return &APIKeyWithSecret{APIKey: key, Secret: secret}, audit.Update(ctx, "api_key.rotated", id, before, key)
}

// RevokeAPIKey ends a key. Revoking it again changes nothing.
func RevokeAPIKey(ctx context.Context, id string) (*models.APIKey, error) {
	before, err := KeyWithinReach(ctx, "id", id)
	if err != nil || before.RevokedAt != nil {
		return before, err
	}
	key := new(*before)
	key.RevokedAt = new(store.Now(ctx))
	return key, audit.Update(ctx, "api_key.revoked", id, before, key)
}

// KeyWithinReach returns a key whose role is no higher than the caller's.
func KeyWithinReach(ctx context.Context, field, id string) (*models.APIKey, error) {
	key, err := store.Require[models.APIKey](ctx, field, "API key", id)
	if err != nil {
		return nil, err
	}
	return key, models.CallerFrom(ctx).Require(key.Role)
}

// APIKey returns nil for an unknown id.
func APIKey(ctx context.Context, id string) (*models.APIKey, error) {
	return store.ByID[models.APIKey](ctx, id)
}

// APIKeys returns the tenant's keys, oldest first.
func APIKeys(ctx context.Context) ([]*models.APIKey, error) {
	return store.All[models.APIKey](store.Scoped(ctx).Order("id"))
}
