package identity

import (
	"context"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// OperatorKey manages tenants, and belongs to none.
type OperatorKey struct {
	ID           string       `json:"id"`
	Key          string       `json:"key" gorm:"column:public_key"`
	SealedSecret []byte       `json:"-"`
	Name         string       `json:"name"`
	CreatedAt    models.Time  `json:"createdAt" gorm:"autoCreateTime:false"`
	RevokedAt    *models.Time `json:"revokedAt"`
}

// CreateOperatorKey returns the new key and its secret.
func CreateOperatorKey(ctx context.Context, name string) (*OperatorKey, string, error) {
	name, err := input.Line("name", name, input.MaxName)
	if err != nil {
		return nil, "", err
	}
	key := &OperatorKey{ID: models.NewID("opk"), Key: newPublicKey(operatorKeyPrefix), Name: name, CreatedAt: store.Now(ctx)}
	secret := newSecret(secretPrefix)
	key.SealedSecret = store.MasterKey(ctx).Seal(key.ID, []byte(secret))
	store.Insert(ctx, key)
	return key, secret, nil
}

// OperatorKeys returns them all, oldest first.
func OperatorKeys(ctx context.Context) ([]*OperatorKey, error) {
	return store.All[OperatorKey](store.CrossTenant(ctx).Order("id"))
}

// RevokeOperatorKey takes a public key or an id.
func RevokeOperatorKey(ctx context.Context, keyOrID string) error {
	live := store.CrossTenant(ctx).Where("? IN (public_key, id) AND revoked_at IS NULL", keyOrID)
	revoked, err := store.UpdateAll[OperatorKey](live, "revoked_at", store.Now(ctx))()
	if err == nil && revoked == 0 {
		return models.Errorf(models.CodeNotFound, "no such operator key, or it is revoked already")
	}
	return err
}

func liveOperatorKey(ctx context.Context, column, value string) (*OperatorKey, error) {
	return store.Find[OperatorKey](store.Equal(store.CrossTenant(ctx), column, &value).Where("revoked_at IS NULL"))
}
