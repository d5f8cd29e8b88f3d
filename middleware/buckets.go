package middleware

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/turns"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

const (
	burstSeconds = 2
	// maxDebtSeconds bounds how long one slow request can keep its tenant out.
	maxDebtSeconds = 10
	// burstAfter is how far ahead of its rate a tenant may be before it is in a burst.
	burstAfter = 25 * time.Millisecond
	maxBuckets = 20_000

	// One network gets a tenth of the rate of a shop's buyers. Its burst is long, since many buyers can share an address.
	networkShare        = 10
	networkBurstSeconds = 10
)

// buckets makes each bucket when it is first needed, and forgets the least recently used.
type buckets struct {
	known       *lru.Cache[string, *bucket]
	rate, burst int
	clock       func() time.Time
}

func newBuckets(config Config, rate, seconds int) buckets {
	known, _ := lru.New[string, *bucket](maxBuckets) // fails only on a size below 1
	return buckets{known, rate, rate * seconds, config.Clock}
}

func (b buckets) of(owner string) *bucket {
	found, known := b.known.Get(owner)
	if !known {
		found = &bucket{Limiter: rate.NewLimiter(rate.Limit(b.rate), b.burst), clock: b.clock, share: turns.Door{Processors: turns.HalfTheProcessors()}}
		if earlier, raced, _ := b.known.PeekOrAdd(owner, found); raced {
			found = earlier
		}
	}
	return found
}

// budgets keeps networks apart from tenants, so that a crowd cannot make the server forget a tenant's debt.
type budgets struct{ tenants, networks buckets }

func newBudgets(config Config) budgets {
	return budgets{newBuckets(config, config.RateLimit, burstSeconds), newBuckets(config, max(1, config.RateLimit/networkShare), networkBurstSeconds)}
}

// accountOf returns nil for a request that nothing limits. The caller is nil on a route that has none.
func (b budgets) accountOf(ctx context.Context, caller *models.Caller, forBuyers bool) account {
	if !forBuyers && caller == nil {
		return nil
	}
	if !forBuyers {
		return account{b.tenants.of(cmp.Or(caller.TenantID(), *caller.Actor.ID))}
	}
	network := input.Network(requests.From(ctx).Client)
	if caller == nil {
		return account{b.networks.of(network)}
	}
	return account{b.networks.of(caller.TenantID() + " " + network), b.tenants.of("buyers of " + caller.TenantID())}
}

// account is the buckets that one request draws on. The last is the one that most others share.
type account []*bucket

func (a account) widest() *bucket { return a[len(a)-1] }

// take pays from each bucket in turn, and returns the first that cannot, with the time until it can.
func (a account) take(cost int) (short *bucket, wait time.Duration) {
	for _, b := range a {
		// An operation that costs more than the bucket holds would otherwise never run.
		if charge := min(cost, b.Burst()); !b.AllowN(b.clock(), charge) {
			return b, b.timeUntil(charge)
		}
	}
	return nil, 0
}

// inDebt returns the first bucket that is, with the time until it is not.
func (a account) inDebt() (short *bucket, wait time.Duration) {
	for _, b := range a {
		if wait := b.timeUntil(0); wait > 0 {
			return b, wait
		}
	}
	return nil, 0
}

func (a account) Charge(cost int) {
	for _, b := range a {
		b.Charge(cost)
	}
}

func (a account) Pace(ctx context.Context, part func() (overspent bool)) { a.widest().Pace(ctx, part) }

// bucket is the balance of one tenant, of its buyers, or of one network of theirs.
type bucket struct {
	*rate.Limiter
	clock func() time.Time
	share turns.Door

	parts     sync.Mutex
	overspent bool
}

func (b *bucket) timeUntil(balance int) time.Duration {
	return time.Duration((float64(balance) - b.TokensAt(b.clock())) / float64(b.Limit()) * float64(time.Second))
}

// inBurst says that the tenant has lately spent faster than its rate.
func (b *bucket) inBurst() bool { return b.timeUntil(b.Burst()) > burstAfter }

// onItsShare keeps a burst from filling every processor. It never holds a tenant below its rate,
// because the bucket would then fill again. Buyers who find a long line are turned away.
func (b *bucket) onItsShare(next http.Handler, forBuyers bool) http.Handler {
	run := b.share.Run
	if forBuyers {
		run = b.share.Enter
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := run(r.Context(), func() error { next.ServeHTTP(w, r); return nil }); err != nil {
			Fail(w, r, store.Explain(err))
		}
	})
}

func (b *bucket) Charge(cost int) {
	now := b.clock()
	cost = min(cost, int(b.TokensAt(now)+maxDebtSeconds*float64(b.Limit())))
	for ; cost > 0; cost -= b.Burst() { // a limiter takes at most its burst at once
		b.ReserveN(now, min(cost, b.Burst()))
	}
}

func (b *bucket) Pace(ctx context.Context, part func() (overspent bool)) {
	b.parts.Lock()
	defer b.parts.Unlock()
	if wait := b.timeUntil(b.Burst() / 2); b.overspent && wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	b.overspent = part() || (b.overspent && ctx.Err() != nil)
}
