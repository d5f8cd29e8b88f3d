package identity

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"

	"github.com/niaga-api/niaga/models"
)

const (
	minPasswordLength = 8
	// bcrypt ignores everything past this many bytes.
	maxPasswordBytes = 72
)

type passwordHasher struct {
	cost int
	// decoy is compared for an unknown e-mail address, so that the answer takes as long.
	decoy func() []byte
}

func newPasswordHasher(cost int) *passwordHasher {
	return &passwordHasher{
		cost: cost,
		decoy: sync.OnceValue(func() []byte {
			hash, _ := bcrypt.GenerateFromPassword([]byte(newPublicKey("")), cost) // the cost was checked at start-up
			return hash
		}),
	}
}

// matches is false for a nil user, after the same work.
func (h *passwordHasher) matches(user *models.User, password string) bool {
	// bcrypt repeats a password after a NUL and cuts it at its limit, so either could pass for the right one.
	possible := user != nil && len(password) <= maxPasswordBytes && !strings.ContainsRune(password, 0)
	hash := h.decoy()
	if user != nil {
		hash = []byte(user.PasswordHash)
	}
	matched := bcrypt.CompareHashAndPassword(hash, []byte(password)) == nil && possible
	// An imported hash may be cheaper than the decoy. Each step of cost doubles the work, so these make up the difference.
	for cost, _ := bcrypt.Cost(hash); !matched && cost < h.cost; cost++ {
		_, _ = bcrypt.GenerateFromPassword(nil, cost)
	}
	return matched
}

func checkNewPassword(field, password string) error {
	switch {
	case utf8.RuneCountInString(password) < minPasswordLength:
		return models.Invalid(field, "must have at least %d characters", minPasswordLength).Because("TOO_SHORT", models.Details{"least": minPasswordLength})
	case len(password) > maxPasswordBytes:
		return models.Invalid(field, "has %d bytes, and the limit is %d", len(password), maxPasswordBytes).
			Because("PASSWORD_TOO_LONG", models.Details{"most": maxPasswordBytes})
	case strings.ContainsRune(password, 0):
		return models.Invalid(field, "must not contain the NUL character").Because("CONTROL_CHARACTER", nil)
	}
	return nil
}

// HashPassword checks a new password and hashes it. Call it outside any transaction.
func HashPassword(field, password string, cost int) (string, error) {
	if err := checkNewPassword(field, password); err != nil {
		return "", err
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), cost)
	return string(hash), err
}
