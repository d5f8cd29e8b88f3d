package middleware

import (
	"cmp"
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/niaga-api/niaga/models"
)

const (
	burstSeconds = 2
	refusalPause = 100 * time.Millisecond
	maxBuckets   = 20_000
)

// rateLimit gives each tenant a bucket, and likewise each caller who has no tenant.
func rateLimit(costPerSecond int, clock func() time.Time) Plugin {
	buckets, _ := lru.New[string, *rate.Limiter](maxBuckets) // fails only on a size below 1
	burst := burstSeconds * costPerSecond

	return Plugin{Name: "rate-limit", Operation: operationStage(func(ctx context.Context, operation *Operation, next OperationHandler) (*Result, error) {
		if costPerSecond == 0 {
			return next(ctx, operation)
		}
		owner := cmp.Or(operation.Caller.TenantID(), *operation.Caller.Actor.ID)
		bucket, known := buckets.Get(owner)
		if !known {
			bucket = rate.NewLimiter(rate.Limit(costPerSecond), burst)
			if earlier, raced, _ := buckets.PeekOrAdd(owner, bucket); raced {
				bucket = earlier
			}
		}
		// An operation that costs more than the bucket holds would otherwise never run.
		now, charge := clock(), min(operation.Cost, burst)
		if !bucket.AllowN(now, charge) {
			refusal := models.Errorf(models.CodeRateLimited, "over the limit of %d cost a second; this %s costs %d", costPerSecond, operation.Kind, operation.Cost)
			wait := (float64(charge) - bucket.TokensAt(now)) / float64(costPerSecond)
			refusal.RetryAfter = max(time.Duration(wait*float64(time.Second)), time.Millisecond)
			// A client that ignores Retry-After would otherwise keep a processor busy refusing it.
			time.Sleep(refusalPause)
			return nil, refusal
		}
		return next(ctx, operation)
	})}
}
