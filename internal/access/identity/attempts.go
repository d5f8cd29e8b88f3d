package identity

import (
	"context"
	"net/netip"
	"runtime"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// How many password attempts may wait at once.
const (
	maxWaitingForAccount = 100
	maxWaitingInNetwork  = 200
	maxWaiting           = 1000
)

// Sender is where a password comes from.
type Sender struct {
	Address netip.Addr
	// DeviceProofs is what the sender's last login returned, if it kept that.
	DeviceProofs string
}

// attempt is one try at an account's password.
type attempt struct {
	// user is nil for an unknown e-mail address, which is counted and queued like a known one.
	user             *models.User
	account, network string
	// device names a browser or session that has shown this password before, and is empty for any other sender.
	device string
}

func (s *Service) newAttempt(email string, user *models.User, from Sender) attempt {
	var passwordHash string
	if user != nil {
		passwordHash = user.PasswordHash
	}
	account := accountName(email, passwordHash)
	return attempt{user: user, account: account, network: input.Network(from.Address), device: s.knownDevice(account, from)}
}

// accountName changes with the password. So a reset, even by another process, leaves behind
// both the failures and the devices of the old one.
func accountName(email, passwordHash string) string { return hashToken(email + "\n" + passwordHash) }

// route lets one attempt at a time draw on each allowance, so guesses sent at once cannot pass it.
// It also gives a sender only one place in front of the processors, however much it sends.
func (a attempt) route() []queue {
	// bcrypt gets half the processors, so that logins cannot starve orders.
	processors := queue{"processors", max(1, runtime.GOMAXPROCS(0)/2), maxWaiting}
	if a.device != "" {
		processors.capacity += maxWaitingForAccount // room that strangers cannot fill
		return []queue{{"devices " + a.account, 1, maxWaitingForAccount}, processors}
	}
	return []queue{
		{"pair " + a.network + " " + a.account, 1, maxWaitingForAccount},
		{"network " + a.network, 1, maxWaitingInNetwork},
		{"account " + a.account, 1, maxWaiting},
		processors,
	}
}

// inTurn is the one way for a request to run bcrypt.
func (s *Service) inTurn(ctx context.Context, a attempt, work func() error) error {
	if err := s.throttle.check(a); err != nil {
		return err
	}
	return s.queues.pass(ctx, a.route(), func() error {
		// The attempts in front may have used up the allowance.
		if err := s.throttle.check(a); err != nil {
			return err
		}
		return work()
	})
}

func (s *Service) checkPassword(ctx context.Context, a attempt, password string) error {
	return s.inTurn(ctx, a, func() error {
		if s.passwords.matches(a.user, password) {
			return nil
		}
		s.throttle.countFailure(a)
		return wrongPassword()
	})
}

// hashPassword is HashPassword for a request, which waits its turn.
func (s *Service) hashPassword(ctx context.Context, a attempt, field, password string) (hash string, err error) {
	err = s.inTurn(ctx, a, func() (err error) {
		hash, err = HashPassword(field, password, s.passwords.cost)
		return err
	})
	return hash, err
}

// readFor keeps one sender's look-ups from filling the store's queue, which every login needs.
func (s *Service) readFor(ctx context.Context, from Sender, work func(context.Context) error) error {
	return s.queues.pass(ctx, []queue{{"look-ups " + input.Network(from.Address), 2, maxWaiting}}, func() error {
		return s.store.Read(ctx, store.NoTenant, work)
	})
}
