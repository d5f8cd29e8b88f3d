package middleware

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/niaga-api/niaga/internal/transport/requests"
	"github.com/niaga-api/niaga/models"
)

const refusalPause = 100 * time.Millisecond

// rateLimit gives each tenant a bucket, and likewise each caller who has no tenant. A shop's buyers have another, and each of their networks a smaller one.
// An operation pays its expected cost before it runs. The rest of its bill comes afterwards, and may leave a bucket in debt.
func rateLimit(config Config) Plugin {
	budgets := newBudgets(config)
	return Plugin{
		Name: "rate-limit",
		// A tenant in debt is refused before its request is parsed.
		HTTP: httpStage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			var account account
			ctx, forBuyers := r.Context(), requests.PolicyOf(r).Callers == requests.Buyers
			if config.RateLimit > 0 {
				account = budgets.accountOf(ctx, models.CallerFrom(ctx), forBuyers)
			}
			if account == nil {
				next.ServeHTTP(w, r)
				return
			}
			defer pauseIfRefused(requests.From(ctx))
			if short, wait := account.inDebt(); short != nil {
				var unbound error
				if !forBuyers { // binding is a write, which a refused stranger must not get for nothing
					unbound = bindSignature(ctx, config)
				}
				refusal := models.Errorf(models.CodeRateLimited, "over the limit of %.0f cost a second, through what earlier requests used", short.Limit())
				Fail(w, r, cmp.Or(unbound, retryAfter(refusal, wait)))
				return
			}
			requests.From(ctx).Bill.Account = account
			if account.widest().inBurst() {
				next = account.widest().onItsShare(next, forBuyers)
			}
			next.ServeHTTP(w, r)
		}),
		Operation: operationStage(func(ctx context.Context, operation *Operation, next OperationHandler) (*Result, error) {
			// A batch's first query pays for all of them.
			if config.RateLimit == 0 || (requests.BatchFrom(ctx) != nil && requests.From(ctx).Bill.Prepaid > 0) {
				return next(ctx, operation)
			}
			what, cost := priced(ctx, operation)
			if short, wait := budgets.accountOf(ctx, operation.Caller, operation.Caller.Buyer).take(cost); short != nil {
				refusal := models.Errorf(models.CodeRateLimited, "over the limit of %.0f cost a second; this %s costs %d", short.Limit(), what, cost)
				return nil, retryAfter(refusal, wait)
			}
			requests.From(ctx).Bill.Prepaid = cost
			return next(ctx, operation)
		}),
	}
}

func retryAfter(refusal *models.Error, wait time.Duration) error {
	refusal.RetryAfter = max(wait, time.Millisecond)
	return refusal
}

// pauseIfRefused holds the answer back, because a client that ignores Retry-After would otherwise keep a processor busy refusing it.
// It comes after the request has left its share of the processors, where a pause would hold up those in line.
func pauseIfRefused(seen *requests.State) {
	if seen.Code == models.CodeRateLimited {
		time.Sleep(refusalPause)
	}
}
