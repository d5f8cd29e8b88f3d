package middleware

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/turns"
	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

const (
	burstSeconds = 2
	// maxDebtSeconds bounds how long one slow request can keep its tenant out.
	maxDebtSeconds = 10
	refusalPause   = 100 * time.Millisecond
	// burstAfter is how far ahead of its rate a tenant may be before it is in a burst.
	burstAfter = 25 * time.Millisecond
	maxBuckets = 20_000
)

// rateLimit gives each tenant a bucket, and likewise each caller who has no tenant. An operation pays its
// expected cost before it runs. The rest of its bill comes afterwards, and may leave the bucket in debt.
func rateLimit(config Config) Plugin {
	buckets, _ := lru.New[string, *bucket](maxBuckets) // fails only on a size below 1
	bucketOf := func(caller *models.Caller) *bucket {
		owner := cmp.Or(caller.TenantID(), *caller.Actor.ID)
		found, known := buckets.Get(owner)
		if !known {
			found = &bucket{Limiter: rate.NewLimiter(rate.Limit(config.RateLimit), burstSeconds*config.RateLimit), clock: config.Clock, share: turns.HalfTheProcessors()}
			if earlier, raced, _ := buckets.PeekOrAdd(owner, found); raced {
				found = earlier
			}
		}
		return found
	}

	return Plugin{
		Name: "rate-limit",
		// A tenant in debt is refused before its request is parsed.
		HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if caller := models.CallerFrom(r.Context()); caller != nil && config.RateLimit > 0 {
				account := bucketOf(caller)
				if wait := account.timeUntil(0); wait > 0 {
					refusal := models.Errorf(models.CodeRateLimited, "over the limit of %d cost a second, through what earlier requests used", config.RateLimit)
					Fail(w, r, cmp.Or(bindSignature(r.Context(), config), slowDown(refusal, wait)))
					return
				}
				requests.From(r.Context()).Bill.Account = account
				if account.inBurst() {
					next = account.onItsShare(next)
				}
			}
			next.ServeHTTP(w, r)
		}),
		Operation: operationStage(func(ctx context.Context, operation *Operation, next OperationHandler) (*Result, error) {
			if config.RateLimit == 0 {
				return next(ctx, operation)
			}
			account := bucketOf(operation.Caller)
			// An operation that costs more than the bucket holds would otherwise never run.
			if charge := min(operation.Cost, account.Burst()); !account.AllowN(config.Clock(), charge) {
				refusal := models.Errorf(models.CodeRateLimited, "over the limit of %d cost a second; this %s costs %d", config.RateLimit, operation.Kind, operation.Cost)
				return nil, slowDown(refusal, account.timeUntil(charge))
			}
			requests.From(ctx).Bill.Prepaid = operation.Cost
			return next(ctx, operation)
		}),
	}
}

// slowDown pauses, because a client that ignores Retry-After would otherwise keep a processor busy refusing it.
func slowDown(refusal *models.Error, wait time.Duration) error {
	refusal.RetryAfter = max(wait, time.Millisecond)
	time.Sleep(refusalPause)
	return refusal
}

// bucket is the requests.Account of one tenant.
type bucket struct {
	*rate.Limiter
	clock func() time.Time
	share turns.Processors

	parts     sync.Mutex
	overspent bool
}

func (b *bucket) timeUntil(balance int) time.Duration {
	return time.Duration((float64(balance) - b.TokensAt(b.clock())) / float64(b.Limit()) * float64(time.Second))
}

// inBurst says that the tenant has lately spent faster than its rate.
func (b *bucket) inBurst() bool { return b.timeUntil(b.Burst()) > burstAfter }

// onItsShare keeps a burst from filling every processor. It never holds a tenant below its rate,
// because the bucket would then fill again.
func (b *bucket) onItsShare(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := b.share.Run(r.Context(), func() error { next.ServeHTTP(w, r); return nil }); err != nil {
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
