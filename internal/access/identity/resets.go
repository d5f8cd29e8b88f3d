package identity

import (
	"cmp"
	"context"
	"encoding/base64"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/mail/outbox"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// A network may ask for so many resets at once, and then for one at each interval. Each replica counts for itself.
const (
	resetsAtOnce     = 10
	resetInterval    = 5 * time.Minute
	maxResetNetworks = 50_000
)

// AskForReset does the same for an address with an account and one without.
func (s *Service) AskForReset(ctx context.Context, email string, from netip.Addr) error {
	if !s.store.Jobs.HasWorker(outbox.SendJob) {
		return models.Errorf(models.CodeForbidden, "this installation sends no mail; ask its operator to reset the password").Because("NO_MAIL", nil)
	}
	email, err := accountEmail("email", email)
	if err != nil {
		return err
	}
	left := rate.NewLimiter(rate.Every(resetInterval), resetsAtOnce)
	if earlier, known, _ := s.resetsLeft.PeekOrAdd(input.Network(from), left); known {
		left = earlier
	}
	if !left.AllowN(s.clock(), 1) {
		return tryAgainIn(resetInterval, models.CodeRateLimited, "too many resets were asked for from your network").Because("TOO_MANY_RESETS", nil)
	}
	return s.store.Write(ctx, store.NoTenant, func(ctx context.Context) error { return outbox.QueueReset(ctx, email) })
}

// A reset token is a user's id and the time of its making, sealed for the account's current password.
// So nothing is stored, and it dies with that password, which its own use replaces.
var resetTokenForm = regexp.MustCompile(`^` + resetPrefix + `(\w+)\.([\w-]+)$`)

func resetOwner(user *models.User) string {
	return "reset " + accountName(user.Email, user.PasswordHash)
}

// NewResetToken is for a mail to the account's address, and for nobody else.
func NewResetToken(ctx context.Context, user *models.User) string {
	sealed := store.MasterKey(ctx).Seal(resetOwner(user), []byte(store.Now(ctx).UTC().Format(time.RFC3339)))
	return resetPrefix + user.ID + "." + base64.RawURLEncoding.EncodeToString(sealed)
}

// userToReset refuses all bad tokens alike.
func userToReset(ctx context.Context, token string) (*models.User, error) {
	refusal := models.Invalid("token", "the link was used, has expired or is incomplete; ask for a new one").Because("RESET_LINK_DEAD", nil)
	parts := resetTokenForm.FindStringSubmatch(strings.TrimSpace(token))
	if parts == nil {
		return nil, refusal
	}
	user, err := store.ByID[models.User](ctx, parts[1])
	if user == nil {
		return nil, cmp.Or[error](err, refusal)
	}
	// What cannot be decoded does not open, and what does not open is no time.
	sealed, _ := base64.RawURLEncoding.DecodeString(parts[2])
	text, _ := store.MasterKey(ctx).Open(resetOwner(user), sealed)
	if made, err := time.Parse(time.RFC3339, string(text)); err != nil || store.Now(ctx).UTC().Sub(made) >= outbox.ResetLife {
		return nil, refusal
	}
	return user, nil
}

// ResetPassword ends all of the account's sessions, and starts none. It returns the sender's device proofs, with one for the new password.
func (s *Service) ResetPassword(ctx context.Context, token, password string, from Sender) (deviceProofs string, err error) {
	var user *models.User
	err = s.readFor(ctx, from, func(ctx context.Context) (err error) {
		user, err = userToReset(ctx, token)
		return err
	})
	if err != nil {
		return "", err
	}
	// The token stands in for a known device, so the waits that wrong passwords have started do not hold it up.
	hash, err := s.hashPassword(ctx, attempt{user: user, account: accountName(user.Email, user.PasswordHash), device: resetOwner(user)}, "password", password)
	if err != nil {
		return "", err
	}
	err = s.store.Write(models.WithCaller(ctx, models.SystemCaller(nil, "password reset by mail")), store.NoTenant, func(ctx context.Context) error {
		// Check again: the token may have been used while the password was being hashed.
		user, err := userToReset(ctx, token)
		if err != nil {
			return err
		}
		return SetPassword(ctx, user, hash, "")
	})
	if err != nil {
		return "", err
	}
	return s.renewProofs(&models.User{Email: user.Email, PasswordHash: hash}, from), nil
}
