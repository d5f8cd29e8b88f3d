// Package identity knows who is calling: tenants, users, memberships, sessions and API keys.
//
// Functions run in the caller's transaction. Methods of Service open their own, because they
// hash passwords, which is too slow for a write, or run before there is a caller.
package identity

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/turns"
)

// Service logs people in and authenticates requests.
type Service struct {
	store     *store.Store
	clock     func() time.Time
	passwords *passwordHasher
	queues    *queues
	throttle  *throttle
	keyUses   keyUses
	// shopLookUps keeps a crowd of buyers from taking the connections that the staff's credentials are read on.
	shopLookUps turns.Door
	// resetsLeft is by network.
	resetsLeft *lru.Cache[string, *rate.Limiter]
}

// New returns a service that hashes new passwords at the given bcrypt cost.
func New(database *store.Store, passwordCost int, clock func() time.Time) *Service {
	resetsLeft, _ := lru.New[string, *rate.Limiter](maxResetNetworks) // fails only on a size below 1
	return &Service{
		store: database, clock: clock, passwords: newPasswordHasher(passwordCost),
		queues: &queues{lines: map[string]*line{}}, throttle: newThrottle(clock), resetsLeft: resetsLeft,
		shopLookUps: turns.Door{Processors: turns.HalfTheProcessors()},
	}
}

// The prefix of a credential says what it is, to people, to secret scanners and to ByKey.
const (
	apiKeyPrefix       = "pk_"
	sessionKeyPrefix   = "ps_"
	operatorKeyPrefix  = "po_"
	invitationPrefix   = "it_"
	resetPrefix        = "rt_"
	secretPrefix       = "sk_"
	sessionTokenPrefix = "st_"
)

// newPublicKey has 130 random bits.
func newPublicKey(prefix string) string { return prefix + strings.ToLower(rand.Text()) }

// newSecret has 260 random bits.
func newSecret(prefix string) string { return prefix + strings.ToLower(rand.Text()+rand.Text()) }

// hashToken can be fast, because a token is too random to guess.
func hashToken(token string) string {
	digest := sha256.Sum256([]byte(token))
	return hex.EncodeToString(digest[:])
}
