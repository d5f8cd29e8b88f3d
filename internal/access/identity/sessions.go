package identity

import (
	"context"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const sessionLife = 12 * time.Hour

type session struct {
	ID, UserID, TokenHash, PublicKey string
	SealedSecret                     []byte
	ExpiresAt                        models.Time
}

// Login is what a person gets for their password: a bearer token, and a key to sign with.
type Login struct {
	Token     string      `json:"token"`
	Key       string      `json:"key"`
	Secret    string      `json:"secret"`
	ExpiresAt models.Time `json:"expiresAt"`
	// DeviceProofs is for the sender to keep, and to send with its next login.
	DeviceProofs string `json:"-"`
}

func wrongPassword() error {
	return models.Errorf(models.CodeUnauthorized, "wrong e-mail address or password")
}

func badSession() error {
	return models.Errorf(models.CodeUnauthorized, "the session is unknown or has expired; log in again")
}

// LogIn answers an unknown address and a wrong password alike.
func (s *Service) LogIn(ctx context.Context, email, password string, from Sender) (login *Login, err error) {
	if email, err = accountEmail("email", email); err != nil {
		return nil, err
	}
	var user *models.User
	err = s.readFor(ctx, from, func(ctx context.Context) (err error) {
		user, err = UserByEmail(ctx, "email", email)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := s.checkPassword(ctx, s.newAttempt(email, user, from), password); err != nil {
		return nil, err
	}
	err = s.store.Write(ctx, store.NoTenant, func(ctx context.Context) (err error) {
		login, err = s.startSession(ctx, user, from)
		return err
	})
	return login, err
}

// confirmPassword fails if the password was changed while the one given was being checked.
func confirmPassword(ctx context.Context, user *models.User) error {
	same, err := store.Find[models.User](store.CrossTenant(ctx).Where("id = ? AND password_hash = ?", user.ID, user.PasswordHash))
	if err == nil && same == nil {
		return wrongPassword()
	}
	return err
}

func (s *Service) startSession(ctx context.Context, user *models.User, from Sender) (*Login, error) {
	if err := confirmPassword(ctx, user); err != nil {
		return nil, err
	}
	login := &Login{
		Token: newSecret(sessionTokenPrefix), Key: newPublicKey(sessionKeyPrefix), Secret: newSecret(secretPrefix),
		ExpiresAt: store.Now(ctx).Add(sessionLife).WholeSeconds(), DeviceProofs: s.renewProofs(user, from),
	}
	id := models.NewID("ses")
	return login, store.CrossTenant(ctx).Create(&session{
		ID: id, UserID: user.ID, TokenHash: hashToken(login.Token), PublicKey: login.Key,
		SealedSecret: store.MasterKey(ctx).Seal(id, []byte(login.Secret)), ExpiresAt: login.ExpiresAt,
	}).Error
}

// LogOut ends a session: its token and its key.
func (s *Service) LogOut(ctx context.Context, token string) error {
	ending, _, err := s.sessionOf(ctx, token)
	if err != nil {
		return err
	}
	return s.store.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		return store.CrossTenant(ctx).Delete(ending).Error
	})
}

// DeleteExpiredSessions removes rows that no longer let anyone in.
func (s *Service) DeleteExpiredSessions(ctx context.Context) error {
	return s.store.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		return store.CrossTenant(ctx).Where("expires_at <= ?", store.Now(ctx)).Delete(&session{}).Error
	})
}

func (s *Service) sessionOf(ctx context.Context, token string) (found *session, user *models.User, err error) {
	err = s.store.Read(ctx, store.NoTenant, func(ctx context.Context) (err error) {
		found, user, err = liveSession(ctx, "token_hash", hashToken(token))
		return err
	})
	return found, user, err
}

func liveSession(ctx context.Context, column, value string) (*session, *models.User, error) {
	found, err := store.Find[session](store.Equal(store.CrossTenant(ctx), column, &value).Where("expires_at > ?", store.Now(ctx)))
	if err != nil {
		return nil, nil, err
	}
	if found == nil {
		return nil, nil, badSession()
	}
	user := &models.User{}
	return found, user, store.CrossTenant(ctx).Where("id = ?", found.UserID).Take(user).Error
}
