package identity

import (
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// accountEmail returns the form in which an account's address is stored.
func accountEmail(field, email string) (string, error) {
	email, err := input.Email(field, email)
	return strings.ToLower(email), err
}

// UserByEmail ignores case and surrounding spaces, and returns nil for an unknown address.
func UserByEmail(ctx context.Context, field, email string) (*models.User, error) {
	email, err := accountEmail(field, email)
	if err != nil {
		return nil, err
	}
	return store.Find[models.User](store.CrossTenant(ctx).Where("email = ?", email))
}

// CreateUser makes an account that belongs to no tenant yet.
func CreateUser(ctx context.Context, field, email, passwordHash string) (*models.User, error) {
	email, err := accountEmail(field, email)
	if err != nil {
		return nil, err
	}
	existing, err := UserByEmail(ctx, field, email)
	if err != nil {
		return nil, err
	}
	if existing != nil {
		return nil, models.AlreadyExists(field, existing.ID, "%s already has an account", email)
	}
	user := &models.User{ID: models.NewID("usr"), Email: email, PasswordHash: passwordHash, CreatedAt: store.Now(ctx)}
	return user, store.CrossTenant(ctx).Create(user).Error
}

// SetPassword replaces a password and ends the user's sessions, except the one named.
func SetPassword(ctx context.Context, user *models.User, passwordHash, keptSessionID string) error {
	if err := store.CrossTenant(ctx).Model(user).Update("password_hash", passwordHash).Error; err != nil {
		return err
	}
	return store.CrossTenant(ctx).Where("user_id = ? AND id <> ?", user.ID, keptSessionID).Delete(&session{}).Error
}
