package payments

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	// JobQueue is River's queue for calls to gateways.
	JobQueue   = "payments"
	sweepBatch = 200
	// watchAfterClosing is how long a late payment or a reversal is still looked for.
	watchAfterClosing = 24 * time.Hour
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

// CheckJob asks a gateway about a payment request or a refund.
type CheckJob struct{ TenantID, ID string }

func (CheckJob) Kind() string                 { return "payment_check" }
func (CheckJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: JobQueue} }

// Sweep makes a job for everything that is due. Each row is first given its next turn,
// so a job that fails or is lost needs no other retry.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(
		sweep(ctx, s.Store, func(request *models.PaymentRequest, now models.Time) {
			closedAt := now
			if request.ClosedAt != nil {
				closedAt = *request.ClosedAt
			}
			request.NextCheckAt = nextCheck(request, closedAt, now)
		}),
		sweep(ctx, s.Store, func(refund *models.Refund, now models.Time) {
			refund.NextCheckAt = new(now.Add(pollGap(now.Since(refund.CreatedAt))))
		}),
	)
}

func sweep[T any](ctx context.Context, database *store.Store, postpone func(*T, models.Time)) error {
	var due []CheckJob
	err := database.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		return store.CrossTenant(ctx).Model(new(T)).Where("next_check_at <= ?", store.Now(ctx)).Order("next_check_at").Limit(sweepBatch).Find(&due).Error
	})
	for _, job := range due {
		err = errors.Join(err, database.Write(ctx, job.TenantID, func(ctx context.Context) error {
			row, err := store.Find[T](store.Scoped(ctx).Where("id = ? AND next_check_at <= ?", job.ID, store.Now(ctx)))
			if row == nil {
				return err // another replica has taken it
			}
			postpone(row, store.Now(ctx))
			if err := store.Update(ctx, row, "next_check_at"); err != nil {
				return err
			}
			return store.Enqueue(ctx, job)
		}))
	}
	return err
}

// Work runs a CheckJob.
func (s *Service) Work(ctx context.Context, job *river.Job[CheckJob]) error {
	ctx, err := s.Store.AsSystem(ctx, job.Args.TenantID, "payment check")
	if err == nil {
		err = s.Settle(ctx, job.Args.ID)
	}
	if err == nil && strings.HasPrefix(job.Args.ID, requestPrefix) {
		err = s.checkRequest(ctx, job.Args.ID)
	} else if err == nil {
		err = s.checkRefund(ctx, job.Args.ID)
	}
	if known, ok := errors.AsType[*models.Error](err); ok && known.Cause != nil {
		err = known.Cause
	}
	if err != nil {
		s.Log.Warn("a gateway check did not finish", "id", job.Args.ID, "error", err)
	}
	return nil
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
	if mismatch := checkPayments(request, ask.charge.Channel, state.Payments); mismatch != nil {
		state.Payments, lookupErr = nil, mismatch // a report that cannot be recorded must not keep it open for ever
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

// ExpireOrders cancels the unpaid orders whose time is up.
func (s *Service) ExpireOrders(ctx context.Context) error {
	var due []struct{ TenantID, ID string }
	err := s.Store.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		return store.CrossTenant(ctx).Model(&models.Order{}).
			Where("status = 'PENDING' AND expires_at IS NOT NULL AND expires_at <= ?", store.Now(ctx)).Order("expires_at").Limit(sweepBatch).Find(&due).Error
	})
	for _, order := range due {
		err = errors.Join(err, s.expireOrder(ctx, order.TenantID, order.ID))
	}
	return err
}

func (s *Service) expireOrder(ctx context.Context, tenantID, id string) error {
	ctx, err := s.Store.AsSystem(ctx, tenantID, "order expiry")
	if err != nil {
		return err
	}
	return s.Store.WriteAsCaller(ctx, func(ctx context.Context) error {
		order, err := orders.ByID(ctx, id)
		if err == nil && order.Status == models.OrderPending {
			_, err = CancelOrder(ctx, id, new("It was not paid in time."))
		}
		return err
	})
}

// Backlog counts the requests and refunds, of all tenants, that are due for a check.
func (s *Service) Backlog(ctx context.Context) (int64, error) {
	var requests, refunds int64
	err := s.Store.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		return errors.Join(
			store.CrossTenant(ctx).Model(&models.PaymentRequest{}).Where("next_check_at <= ?", store.Now(ctx)).Count(&requests).Error,
			store.CrossTenant(ctx).Model(&models.Refund{}).Where("next_check_at <= ?", store.Now(ctx)).Count(&refunds).Error,
		)
	})
	return requests + refunds, err
}
