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
	return models.Errorf(models.CodeUnauthorized, "wrong e-mail address or password").Because("WRONG_PASSWORD", nil)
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
	store.Insert(ctx, &session{
		ID: id, UserID: user.ID, TokenHash: hashToken(login.Token), PublicKey: login.Key,
		SealedSecret: store.MasterKey(ctx).Seal(id, []byte(login.Secret)), ExpiresAt: login.ExpiresAt,
	})
	return login, nil
}

// LogOut ends a session: its token and its key.
func (s *Service) LogOut(ctx context.Context, token string) error {
	ending, err := s.findSession(ctx, selectSessionByToken, hashToken(token))
	if err != nil {
		return err
	}
	return s.store.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		store.Delete(ctx, &ending.session)
		return nil
	})
}

// DeleteExpiredSessions removes rows that no longer let anyone in.
func (s *Service) DeleteExpiredSessions(ctx context.Context) error {
	return s.store.Write(ctx, store.NoTenant, func(ctx context.Context) error {
		store.DeleteAll[session](store.CrossTenant(ctx).Where("expires_at <= ?", store.Now(ctx)))
		return nil
	})
}

// person is who holds a session. The memberships come with their tenants.
type person struct {
	session     session
	user        models.User
	memberships []*models.Membership
}

var (
	selectSession = `SELECT ` + store.Columns[session]() + `, ` + store.Columns[models.User]() + `, memberships.role, ` + store.Columns[models.Tenant]() + `
		FROM sessions JOIN users ON users.id = sessions.user_id
		LEFT JOIN memberships ON memberships.user_id = users.id LEFT JOIN tenants ON tenants.id = memberships.tenant_id
		WHERE sessions.expires_at > $2 AND `
	selectSessionByToken = selectSession + `sessions.token_hash = $1`
	selectSessionByKey   = selectSession + `sessions.public_key = $1`
)

func (s *Service) findSession(ctx context.Context, statement, value string) (*person, error) {
	found := &person{}
	err := s.store.LookUp(ctx, statement, func(row store.Row) error {
		membership := &models.Membership{Tenant: &models.Tenant{}}
		err := row.Scan(&found.session, &found.user, &membership.Role, membership.Tenant)
		if membership.Role != "" {
			found.memberships = append(found.memberships, membership)
		}
		return err
	}, value, s.store.Now())
	if err == nil && found.session.ID == "" {
		return nil, badSession()
	}
	return found, err
}
