package identity

import (
	"context"
	"regexp"
	"strings"

	"golang.org/x/crypto/bcrypt"

	"github.com/niaga-api/niaga/internal/history/audit"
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
	return store.By[models.User](ctx, "email", email)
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
	store.Insert(ctx, user)
	return user, nil
}

// SetPassword runs in a NoTenant write. It ends the user's sessions, except the one named,
// and is audited in each of their tenants.
func SetPassword(ctx context.Context, user *models.User, passwordHash, keptSessionID string) error {
	store.Change(ctx, user, func() { user.PasswordHash = passwordHash })
	store.DeleteAll[session](store.CrossTenant(ctx).Where("user_id = ? AND id <> ?", user.ID, keptSessionID))
	memberships, err := MembershipsOf(ctx, user)
	for _, membership := range memberships {
		ctx, err := EnterTenant(ctx, membership.Tenant)
		if err != nil {
			return err
		}
		if err := audit.Record(ctx, "user.password_changed", user.ID, nil, user); err != nil {
			return err
		}
	}
	return err
}

// ChangePassword is for a person who is logged in and knows their password. It returns the
// sender's device proofs, with one for the new password.
func (s *Service) ChangePassword(ctx context.Context, token, current, next string, from Sender) (deviceProofs string, err error) {
	var holder *person
	err = s.readFor(ctx, from, func(ctx context.Context) (err error) {
		holder, err = s.findSession(ctx, selectSessionByToken, hashToken(token))
		return err
	})
	if err != nil {
		return "", err
	}
	kept, user := holder.session, &holder.user
	// A session shows an earlier login as well as a device proof does.
	attempt := attempt{user: user, account: accountName(user.Email, user.PasswordHash), device: kept.ID}
	if err := s.checkPassword(ctx, attempt, current); err != nil {
		return "", err
	}
	hash, err := s.hashPassword(ctx, attempt, "newPassword", next)
	if err != nil {
		return "", err
	}
	err = s.store.Write(asUser(ctx, user), store.NoTenant, func(ctx context.Context) error {
		if err := confirmPassword(ctx, user); err != nil {
			return err
		}
		return SetPassword(ctx, user, hash, kept.ID)
	})
	if err != nil {
		return "", err
	}
	return s.renewProofs(&models.User{Email: user.Email, PasswordHash: hash}, from), nil
}

func asUser(ctx context.Context, user *models.User) context.Context {
	return models.WithCaller(ctx, &models.Caller{Actor: userActor(user), User: user})
}

// maxImportedCost keeps one login from holding a processor for minutes.
const maxImportedCost = 16

var bcryptForm = regexp.MustCompile(`^\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}$`)

// ImportUser makes an account from another system's bcrypt hash.
func ImportUser(ctx context.Context, email, passwordHash string) (*models.User, error) {
	passwordHash = strings.TrimSpace(passwordHash)
	if err := checkImportedHash(passwordHash); err != nil {
		return nil, err
	}
	return CreateUser(ctx, "email", email, passwordHash)
}

func checkImportedHash(hash string) error {
	if cost, err := bcrypt.Cost([]byte(hash)); err != nil || cost > maxImportedCost || !bcryptForm.MatchString(hash) {
		return models.Invalid("", "the hash must be bcrypt's 60 characters, starting $2a$, $2b$ or $2y$, with a cost of at most %d", maxImportedCost)
	}
	return nil
}
