package payments

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/jobs"
	"github.com/niaga-api/niaga/models"
)

const (
	// CheckJob asks gateways about one tenant's payment requests and refunds that are due.
	// So a gateway that stalls holds one job for each of its tenants, however much they have open.
	CheckJob     = "payments"
	checksAtOnce = 16
	longestJob   = time.Minute
	// watchAfterClosing is how long a late payment or a reversal is still looked for.
	watchAfterClosing = 24 * time.Hour
	// checkIsDue is a range, since PostgreSQL expects a third of a table to pass a single bound.
	checkIsDue = "next_check_at BETWEEN 0 AND ?"
)

// pollGap grows with age: most payers pay at once, and gateways limit calls.
func pollGap(age time.Duration) time.Duration { return min(max(age/5, 30*time.Second), time.Hour) }

// nextCheck returns nil when there is no more reason to ask about a request.
func nextCheck(request *models.PaymentRequest, closedAt, now models.Time) *models.Time {
	if request.Unsettled {
		return new(now.Add(pollGap(now.Since(request.CreatedAt))))
	}
	if request.Status == models.PaymentPending {
		// After its expiry it is PENDING only until the job that is now due has run.
		next := now.Add(pollGap(now.Since(request.CreatedAt)))
		if now < request.ExpiresAt {
			next = min(next, request.ExpiresAt)
		}
		return &next
	}
	if closedFor := now.Since(closedAt); closedFor < watchAfterClosing {
		return new(now.Add(max(10*time.Minute, 2*closedFor)))
	}
	return nil
}

// Sweep makes a job for each tenant that has something due.
func (s *Service) Sweep(ctx context.Context) error {
	return s.Store.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		for _, model := range []any{&models.PaymentRequest{}, &models.Refund{}} {
			// The empty text keeps the database from the index by tenant, in which it would also read what is not yet due.
			due, err := store.Values[string](store.CrossTenant(ctx).Model(model).Select("DISTINCT tenant_id || ''").Where(checkIsDue, store.Now(ctx)))
			if err != nil {
				return err
			}
			for _, tenantID := range due {
				s.Store.Jobs.Wake(jobs.Job{Kind: CheckJob, TenantID: tenantID})
			}
		}
		return nil
	})
}

// CheckDue does a CheckJob. What it leaves is found by the next sweep.
func (s *Service) CheckDue(ctx context.Context, job jobs.Job) error {
	ctx, err := s.Store.AsSystem(ctx, job.TenantID, "payment check")
	for started := time.Now(); err == nil && time.Since(started) < longestJob; {
		var ids []string
		if ids, err = s.claimDue(ctx); err != nil || len(ids) == 0 {
			break
		}
		var checks sync.WaitGroup
		for _, id := range ids {
			checks.Go(func() { s.check(ctx, id) })
		}
		checks.Wait()
	}
	return err
}

// claimDue first gives each row its next turn, so a check that fails or is lost needs no other retry.
func (s *Service) claimDue(ctx context.Context) (ids []string, err error) {
	err = s.Store.WriteAsCaller(ctx, func(ctx context.Context) error {
		now := store.Now(ctx)
		requests, err := claim(ctx, func(request *models.PaymentRequest) string {
			request.NextCheckAt = nextCheck(request, *cmp.Or(request.ClosedAt, &now), now)
			return request.ID
		})
		if err != nil {
			return err
		}
		refunds, err := claim(ctx, func(refund *models.Refund) string {
			refund.NextCheckAt = new(now.Add(pollGap(now.Since(refund.CreatedAt))))
			return refund.ID
		})
		ids = slices.Concat(requests, refunds)
		return err
	})
	return ids, err
}

func claim[T any](ctx context.Context, postpone func(*T) (id string)) (ids []string, _ error) {
	due, err := store.All[T](store.Scoped(ctx).Where(checkIsDue, store.Now(ctx)).Order("next_check_at").Limit(checksAtOnce))
	for _, row := range due {
		store.Change(ctx, row, func() { ids = append(ids, postpone(row)) })
	}
	return ids, err
}

func (s *Service) check(ctx context.Context, id string) {
	// Nothing above this goroutine recovers, so a gateway's panic would end the process.
	defer func() {
		if cause := recover(); cause != nil {
			s.Log.Error("a gateway check panicked", "id", id, "panic", cause)
		}
	}()
	err := s.Settle(ctx, id)
	if err == nil && strings.HasPrefix(id, requestPrefix) {
		err = s.checkRequest(ctx, id)
	} else if err == nil {
		err = s.checkRefund(ctx, id)
	}
	if known, ok := errors.AsType[*models.Error](err); ok && known.Cause != nil {
		err = known.Cause
	}
	if err != nil {
		s.Log.Warn("a gateway check did not finish", "id", id, "error", err)
	}
}

// checkRequest finds what no callback told, ends a request whose time is up, and stops at the gateway one that has ended here.
func (s *Service) checkRequest(ctx context.Context, id string) error {
	var ask *call
	var request *models.PaymentRequest
	err := s.Store.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
		if request, err = RequestByID(ctx, id); err == nil {
			ask, err = s.prepareCall(ctx, request)
		}
		return err
	})
	if err != nil {
		return err
	}
	calling, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	state, lookupErr := ask.gateway.Lookup(calling, ask.account, ask.charge)
	if lookupErr != nil {
		state = &gateway.State{} // it still expires on time; money that comes late is recorded all the same
	}
	openAtGateway := state.Status == gateway.Open
	err = s.Store.WriteAsCaller(ctx, func(ctx context.Context) (err error) {
		if request.ExpiresAt <= store.Now(ctx) && closedStatuses[state.Status] == "" {
			state.Status = gateway.Expired
		}
		request, err = apply(ctx, id, ask.charge.Channel, state)
		return err
	})
	if err == nil && openAtGateway && (request.Status == models.PaymentExpired || request.Status == models.PaymentCancelled) {
		ask.charge.GatewayID = request.GatewayID
		err = ask.gateway.Cancel(calling, ask.account, ask.charge)
	}
	return errors.Join(lookupErr, err)
}

// Backlog counts the requests and refunds, of all tenants, that are due for a check.
func (s *Service) Backlog(ctx context.Context) (count int, err error) {
	err = s.Store.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		requests, requestsErr := store.Count[models.PaymentRequest](store.CrossTenant(ctx).Where(checkIsDue, store.Now(ctx)))
		refunds, refundsErr := store.Count[models.Refund](store.CrossTenant(ctx).Where(checkIsDue, store.Now(ctx)))
		count = requests + refunds
		return cmp.Or(requestsErr, refundsErr)
	})
	return count, err
}
