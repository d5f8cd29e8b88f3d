package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/store/turns"
	"github.com/niaga-api/niaga/internal/tracing"
)

// Writes that wait together form a group, which shares one lock and one commit.
const (
	// maxGroupAge bounds how long the first write of a group waits for the later ones.
	maxGroupAge = 10 * time.Millisecond
	// maxGroupSize stays below the 64 savepoints past which PostgreSQL slows every other transaction.
	maxGroupSize = 32
)

// write is one call of Write.
type write struct {
	ctx      context.Context
	tenantID string
	work     func(context.Context) error
	// waiting ends when the work begins, which may be in another write's turn.
	waiting tracing.Span

	unit    *unit
	outcome error
}

var errNotCommitted = databaseUnavailable(errors.New("the write's group ended before its commit"))

// Write runs work, and returns once its changes are durable. An error undoes all of them.
// A tenant's writes run one at a time, so nothing slow belongs in work, which may run on another goroutine.
func (s *Store) Write(ctx context.Context, tenantID string, work func(context.Context) error) error {
	if InTransaction(ctx) {
		return errors.New("store: Write inside a transaction would wait for itself")
	}
	s.open.RLock()
	defer s.open.RUnlock()
	own := &write{ctx: ctx, tenantID: tenantID, work: work, outcome: errNotCommitted}
	_, own.waiting = tracing.Start(ctx, "wait for the writer")
	defer own.waiting.End()
	turn, err := s.writes.Wait(ctx, queueOf(ctx, tenantID), own)
	if err != nil {
		return Explain(err)
	}
	if turn != nil {
		s.runGroup(turn, own)
	}
	return Explain(own.outcome)
}

// WritesInProgress counts this process's writes, running and waiting.
func (s *Store) WritesInProgress() int { return s.writes.InProgress() }

func (s *Store) runGroup(turn *turns.Turn[*write], first *write) {
	defer turn.End()
	t := s.begin(first.ctx, first.tenantID, true)
	defer t.release()
	t.lost = s.engine.Check()

	group := []*write{first}
	t.perform(first)
	for t.lost == nil && len(group) < maxGroupSize && turn.Age() < maxGroupAge {
		// SQLite has one lock for all tenants, and PostgreSQL one for each.
		next, found := turn.TakeAlong(s.inProcess)
		if !found {
			break
		}
		t.ctx = context.WithoutCancel(t.ctx)
		group = append(group, next)
		t.perform(next)
	}
	if slices.ContainsFunc(group, func(w *write) bool { return w.unit.failure == nil }) {
		committing := s.traceCommit(group)
		t.add(nil, commit)
		t.send()
		t.lost = cmp.Or(t.lost, s.engine.Check())
		committing.end(t.lost)
	}
	for _, w := range group {
		w.conclude()
	}
}

// perform runs a write in a savepoint. Across a network, its last statements go with whatever is sent next.
func (t *transaction) perform(w *write) {
	w.waiting.End()
	u := t.newUnit(w.tenantID)
	w.unit = u
	t.add(nil, savepoint)
	if err := w.runRecovering(); err != nil {
		u.failure = err
		t.drop(0, u)
		t.add(nil, undoUnit)
	} else {
		u.rescope(scopeOf(w.tenantID))
	}
	t.add(nil, releaseSavepoint)
	t.unconfirmed = true
	if t.store.inProcess {
		t.send()
	}
}

// runRecovering keeps one write's panic from the others in its group.
func (w *write) runRecovering() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return w.unit.run(w.ctx, func(ctx context.Context) error {
		// Check the master key here: a login encrypts a new secret without decrypting anything first,
		// so a wrong key would go unnoticed.
		if w.tenantID == NoTenant && w.unit.store.key != nil {
			if err := checkMasterKey(ctx); err != nil {
				return err
			}
		}
		return w.work(ctx)
	})
}

func (w *write) conclude() {
	u := w.unit
	if u.lost != nil {
		// Even a refusal is void then: it may rest on an earlier write that was just lost.
		w.outcome = databaseUnavailable(errors.Join(u.lost, u.failure))
		return
	}
	w.outcome = u.failure
	if w.outcome == nil {
		for _, job := range u.jobs {
			u.store.Jobs.Wake(job)
		}
	}
}
