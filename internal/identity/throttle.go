package identity

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/niaga-api/niaga/models"
)

// Wrong passwords allowed in one window.
const (
	throttleWindow     = 15 * time.Minute
	failuresPerEmail   = 10
	failuresPerAddress = 100
	maxThrottled       = 50_000
)

// throttle limits password guesses. It counts unknown e-mail addresses like known ones.
type throttle struct {
	clock   func() time.Time
	mutex   sync.Mutex
	windows *simplelru.LRU[string, *window]
}

type window struct {
	attempts, limit int
	ends            time.Time
}

func newThrottle(clock func() time.Time) *throttle {
	windows, _ := simplelru.NewLRU[string, *window](maxThrottled, nil) // fails only on a size below 1
	return &throttle{clock: clock, windows: windows}
}

// attempt counts a guess before it is checked, so that guesses sent at once cannot pass
// the limit. forgive takes it off the count again.
func (t *throttle) attempt(email string, from netip.Addr) (forgive func(), err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	// The address goes first, so that a throttled sender cannot push e-mail windows out of the cache.
	byAddress, err := t.room("address "+network(from), failuresPerAddress)
	if err != nil {
		return nil, err
	}
	byEmail, err := t.room("email "+hashToken(email), failuresPerEmail)
	if err != nil {
		return nil, err
	}
	byAddress.attempts++
	byEmail.attempts++
	return func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		byAddress.attempts--
		byEmail.attempts--
	}, nil
}

func (t *throttle) room(key string, limit int) (*window, error) {
	now := t.clock()
	current, ok := t.windows.Get(key)
	if !ok || !now.Before(current.ends) {
		current = &window{limit: limit, ends: now.Add(throttleWindow)}
		t.windows.Add(key, current)
	}
	if current.attempts >= current.limit {
		return nil, &models.Error{Code: models.CodeRateLimited, Message: "too many failed logins; try again later", RetryAfter: current.ends.Sub(now)}
	}
	return current, nil
}

// network takes an IPv6 /64 as one sender, since one machine can hold all of it.
func network(address netip.Addr) string {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}
