package statements

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/store/jobs"
)

const (
	// MatchJob works on a tenant's statements, one at a time. So nothing else claims a movement between a step's read and its write.
	MatchJob = "statements"
	// lease spares other replicas the work. Progress.Steps is what keeps a step from being saved twice.
	lease      = 20 * time.Second
	longestJob = time.Minute
	// filesAtOnce bounds memory, since a job holds all the rows of its file.
	filesAtOnce = 2
)

// Worker does the job.
type Worker struct {
	store    *store.Store
	gateways *payments.Service
	files    *semaphore.Weighted
}

// NewWorker returns one for a process.
func NewWorker(database *store.Store, gateways *payments.Service) *Worker {
	return &Worker{database, gateways, semaphore.NewWeighted(filesAtOnce)}
}

// Sweep makes a job for each tenant with a statement that nobody is working on.
func (w *Worker) Sweep(ctx context.Context) error {
	return w.store.Read(ctx, store.NoTenant, func(ctx context.Context) error {
		due, err := store.Values[string](store.CrossTenant(ctx).Model(&Statement{}).Select("DISTINCT tenant_id || ''").
			Where("queued_at IS NOT NULL AND busy_until <= ?", store.Now(ctx)))
		for _, tenantID := range due {
			w.store.Jobs.Wake(jobs.Job{Kind: MatchJob, TenantID: tenantID})
		}
		return err
	})
}

// Match does a MatchJob. What it leaves is found by a sweep.
func (w *Worker) Match(ctx context.Context, job jobs.Job) error {
	ctx, err := w.store.AsSystem(ctx, job.TenantID, "statement matching")
	for stopAt := time.Now().Add(longestJob); err == nil && time.Now().Before(stopAt); {
		var statement *Statement
		if statement, err = w.claim(ctx); statement == nil || err != nil {
			break
		}
		err = w.work(ctx, statement, stopAt)
	}
	if errors.Is(err, errOvertaken) {
		return nil
	}
	return err
}

// claim returns the first statement in the queue, unless another replica has it.
func (w *Worker) claim(ctx context.Context) (statement *Statement, _ error) {
	err := w.store.WriteAsCaller(ctx, func(ctx context.Context) error {
		first, err := store.Find[Statement](store.Scoped(ctx).Where("queued_at IS NOT NULL").Order("queued_at, id"))
		if first != nil && first.BusyUntil <= store.Now(ctx) {
			statement = first
			store.Change(ctx, statement, func() { statement.BusyUntil = store.Now(ctx).Add(lease) })
		}
		return err
	})
	return statement, err
}

func (w *Worker) work(ctx context.Context, statement *Statement, stopAt time.Time) (err error) {
	var rows []fileRow
	if statement.Stage == fileStage {
		if err := w.files.Acquire(ctx, 1); err != nil {
			return err
		}
		defer w.files.Release(1)
		if rows, err = w.readFile(ctx, statement); err != nil {
			return err
		}
	}
	for statement.Status == Matching {
		steps, err := w.find(ctx, statement, rows)
		failure, failed := errors.AsType[unfetchable](err)
		if err != nil && !failed {
			return err
		}
		for _, next := range steps {
			last := time.Now().After(stopAt)
			if err := w.save(ctx, statement, next, unlessEmpty(string(failure)), !last); err != nil || last {
				return err
			}
		}
	}
	return nil
}

func (w *Worker) readFile(ctx context.Context, statement *Statement) ([]fileRow, error) {
	var text string
	err := w.store.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
		text, err = textOf(ctx, statement.File.UploadIDs, "")
		return err
	})
	if err != nil {
		return nil, err
	}
	return statement.File.read(ctx, text, statement.Gateway == nil)
}

func (w *Worker) find(ctx context.Context, statement *Statement, rows []fileRow) (steps []step, _ error) {
	if statement.Stage == fetchStage {
		next, err := w.stepThroughList(ctx, statement)
		return []step{next}, err
	}
	err := w.store.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
		switch statement.Stage {
		case fileStage:
			steps, err = statement.stepThroughFile(ctx, rows)
		case againStage:
			steps, err = statement.stepThroughDifferences(ctx)
		case voidStage:
			steps = make([]step, 1)
			steps[0], err = statement.stepThroughVoiding(ctx)
		default:
			steps = make([]step, 1)
			steps[0], err = statement.stepThroughLedger(ctx)
		}
		return err
	})
	return steps, err
}

var errOvertaken = errors.New("another replica has saved this step")

// save stores a step, and moves the statement on. Only its end has an audit entry, with the counts and the fees of all its steps.
func (w *Worker) save(ctx context.Context, statement *Statement, next step, failure *string, keepLease bool) error {
	return w.store.WriteAsCaller(ctx, func(ctx context.Context) error {
		before, err := store.Require[Statement](ctx, "", "statement", statement.ID)
		if err != nil || before.Steps != statement.Steps {
			return cmp.Or(err, errOvertaken)
		}
		if err := statement.saveLines(ctx, next); err != nil {
			return err
		}
		statement.Steps, statement.ResumeAt, statement.BusyUntil = statement.Steps+1, next.resumeAt, 0
		switch {
		case failure != nil:
			statement.Status, statement.FailureReason, statement.Digest, statement.QueuedAt = Failed, failure, nil, nil
			return audit.Update(ctx, "statement.failed", statement.ID, before, statement)
		case next.resumeAt == "" && statement.Stage == voidStage:
			statement.Status, statement.QueuedAt = Voided, nil
			return cmp.Or(audit.Update(ctx, "statement.voided", statement.ID, before, statement), discrepancies.FollowStatement(ctx, statement.ID, ""))
		case next.resumeAt == "" && statement.Stage == ledgerStage:
			return statement.finish(ctx, before)
		case next.resumeAt == "":
			statement.leaveStage(ctx)
		}
		if keepLease {
			statement.BusyUntil = store.Now(ctx).Add(lease)
		}
		store.Update(ctx, before, statement)
		return nil
	})
}

func (s *Statement) leaveStage(ctx context.Context) {
	if s.File != nil {
		s.File.drop(ctx)
	}
	s.Stage, s.File = ledgerStage, nil
}

func (s *Statement) finish(ctx context.Context, before *Statement) error {
	s.Status, s.Stage, s.QueuedAt, s.MatchedAt = Done, lastStage, nil, new(store.Now(ctx))
	if err := audit.Update(ctx, "statement.matched", s.ID, before, s); err != nil {
		return err
	}
	if before.MatchedAt == nil {
		if err := s.requeueNeighbours(ctx); err != nil {
			return err
		}
	}
	difference := ""
	if s.Differing+s.OnlyInStatement+s.OnlyInLedger > 0 {
		difference = fmt.Sprintf("The statement of %s from %s to %s does not agree with the ledger.", *cmp.Or(s.Gateway, s.Bank, new("a bank")), s.From, s.To)
	}
	return discrepancies.FollowStatement(ctx, s.ID, difference)
}

// saveLines books each fee on its line's day, or today if that is closed or has not come.
func (s *Statement) saveLines(ctx context.Context, next step) error {
	for _, line := range next.removed {
		store.Delete(ctx, line)
		s.count(line, -1)
	}
	var fees []totals.CashMove
	for _, line := range next.added {
		if s.count(line, +1); line.BookedAt == nil && (line.FeeBooked != 0 || line.SentBooked != 0) {
			at, err := totals.Booking(ctx, min(line.OccurredAt, store.Now(ctx)))
			if err != nil {
				return err
			}
			line.BookedAt, fees = &at, append(fees, totals.CashMove{At: at, Channel: line.Channel, GatewayFees: line.FeeBooked})
		}
	}
	store.Insert(ctx, next.added...)
	totals.CashMoved(ctx, fees...)
	return requeueGuesses(ctx, next.added)
}
