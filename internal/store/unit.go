package store

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"reflect"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/store/engine"
	"github.com/niaga-api/niaga/internal/store/jobs"
	"github.com/niaga-api/niaga/internal/tracing"
	"github.com/niaga-api/niaga/models"
)

// maxQueued bounds the memory of a large write.
const maxQueued = 500

// unit is the unit of work: one call of Read or Write, within its transaction.
type unit struct {
	*transaction
	tenantID string
	// scope is the one that the database will be in once the queue has been sent.
	scope string
	now   models.Time
	jobs  []jobs.Job
	// failure is the unit's first. Nothing is queued after it, and it becomes the unit's outcome,
	// so code that only queues a change has no error to check.
	failure error
	// kept holds what Relate's relations and Remember have loaded.
	kept     map[any]reflect.Value
	deferred []func() error
	// lastAsker is the context of the latest statement, under which a traced unit's next sending appears.
	lastAsker context.Context
	traced    bool
}

// handle is a unit as seen by one tenant, which differs from the unit's own after Enter.
type handle struct {
	*unit
	tenantID string
}

type handleKey struct{}

// anyScope is for a statement on a table that no tenant owns.
const anyScope = ""

func scopeOf(tenantID string) string { return cmp.Or(tenantID, engine.EveryTenant) }

func (t *transaction) newUnit(tenantID string) *unit {
	return &unit{transaction: t, tenantID: tenantID, scope: scopeOf(tenantID)}
}

func (u *unit) run(ctx context.Context, work func(context.Context) error) error {
	u.lastAsker, u.traced = ctx, tracing.On(ctx)
	if err := work(context.WithValue(ctx, handleKey{}, handle{u, u.tenantID})); err != nil {
		return err
	}
	return u.runDeferred()
}

func handleFrom(ctx context.Context) handle {
	h, ok := ctx.Value(handleKey{}).(handle)
	if !ok {
		panic("store: used outside Read and Write")
	}
	return h
}

func (u *unit) err() error { return cmp.Or(u.failure, u.lost) }

func (u *unit) fail(err error) { u.failure = cmp.Or(u.failure, err) }

// enqueue is the path that every statement of a unit takes.
func (u *unit) enqueue(ctx context.Context, scope string, statement engine.Statement) {
	if u.err() != nil {
		return
	}
	if log := u.store.log; log.Enabled(ctx, slog.LevelDebug) {
		log.Debug("sql", "request_id", models.RequestIDFrom(ctx), "statement", statement.Text)
	}
	u.lastAsker = ctx
	u.rescope(scope)
	u.add(u, statement)
	if len(u.queue) > maxQueued {
		u.send()
	}
}

func (u *unit) rescope(scope string) {
	if scope != anyScope && scope != u.scope {
		u.scope = scope
		u.add(u, u.store.engine.Rescope(scope)...)
	}
}

// flush sends the queue, after which every result is there.
func (u *unit) flush() error {
	if u.err() == nil && len(u.queue) > 0 {
		u.send()
	}
	return u.err()
}

// flushIfUnsent spares a round trip when a result came with an earlier sending.
func (u *unit) flushIfUnsent(queuedAt int) error {
	if queuedAt == u.sendings {
		return u.flush()
	}
	return u.err()
}

// Later is the result of a statement that is queued. Calling it sends the queue,
// so ask for everything that does not depend on a result before calling the first.
// After a Write has succeeded, its results can still be called for.
type Later[T any] func() (T, error)

// Ready is a result that needs no statement.
func Ready[T any](value T, err error) Later[T] { return func() (T, error) { return value, err } }

// Enter continues a NoTenant write inside one tenant.
func Enter(ctx context.Context, tenantID string) (context.Context, error) {
	h := handleFrom(ctx)
	if h.tenantID != NoTenant && h.tenantID != tenantID {
		return nil, errors.New("store: one tenant's transaction cannot enter another tenant")
	}
	if h.err() == nil {
		h.scope = tenantID
		h.add(h.unit, h.store.engine.Lock(tenantID)...)
	}
	return context.WithValue(ctx, handleKey{}, handle{h.unit, tenantID}), h.err()
}

// TenantID returns the transaction's tenant.
func TenantID(ctx context.Context) string { return handleFrom(ctx).tenantID }

// Now returns the one time that everything in a Read or Write is stamped with.
// In a write it is a time at which the lock was held, so that a later write never has an earlier one.
func Now(ctx context.Context) models.Time {
	h := handleFrom(ctx)
	if h.now == 0 {
		if h.writing && !h.started {
			_ = h.flush() // the unit keeps the error
		}
		h.now = h.store.Now()
	}
	return h.now
}

// MasterKey returns the key that secrets are sealed under.
func MasterKey(ctx context.Context) *seal.Key { return handleFrom(ctx).store.key }

// HasWorker reports whether this process does that kind of job.
func HasWorker(ctx context.Context, kind string) bool {
	return handleFrom(ctx).store.Jobs.HasWorker(kind)
}

// WakeAfterCommit starts a job of the transaction's tenant, if the write commits.
func WakeAfterCommit(ctx context.Context, kind, key string) {
	h := handleFrom(ctx)
	h.jobs = append(h.jobs, jobs.Job{Kind: kind, TenantID: h.tenantID, Key: key})
}
