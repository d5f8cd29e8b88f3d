package store

import (
	"context"
	"errors"
	"slices"

	"github.com/niaga-api/niaga/internal/store/engine"
)

var (
	savepoint        = engine.Statement{Text: "SAVEPOINT unit"}
	releaseSavepoint = engine.Statement{Text: "RELEASE unit"}
	undoUnit         = engine.Statement{Text: "ROLLBACK TO unit"}
	commit           = engine.Statement{Text: "COMMIT"}
)

// transaction queues statements, and sends them together when a result is needed.
// It serves one read, or a group of writes one after another. It is not safe for concurrent use.
type transaction struct {
	store   *Store
	writing bool
	// ctx can end the wait for a lock. Once a write has its lock, nothing interrupts it.
	ctx        context.Context
	connection engine.Connection
	started    bool

	queue []engine.Statement
	// owners has the unit of each queued statement, or nil for one that belongs to the transaction.
	owners []*unit
	// sendings counts the times that the queue was emptied.
	sendings int
	// unconfirmed is set while the queue holds statements of a unit that has ended, and could still fail.
	unconfirmed bool
	heads       map[string]*Heads
	// lost is why nothing more can be sent or committed.
	lost error
}

func (s *Store) begin(ctx context.Context, tenantID string, writing bool) *transaction {
	t := &transaction{store: s, writing: writing, ctx: ctx}
	t.add(nil, s.engine.Begin(scopeOf(tenantID), writing)...)
	return t
}

func (t *transaction) release() {
	if t.connection != nil {
		t.connection.Release()
	}
}

func (t *transaction) add(owner *unit, statements ...engine.Statement) {
	for _, statement := range statements {
		t.queue, t.owners = append(t.queue, statement), append(t.owners, owner)
	}
}

// send empties the queue. When a write's statement fails, that write alone is undone, and the rest is sent again.
func (t *transaction) send() {
	for len(t.queue) > 0 && t.lost == nil {
		sending := t.traceQueue()
		failedAt, err := t.sendNow(t.queue)
		sending.end(err)
		switch {
		case err == nil:
			t.drop(len(t.queue), nil)
		case failedAt < 0 || t.owners[failedAt] == nil || !t.writing:
			t.lost = err
		default:
			failed := t.owners[failedAt]
			failed.fail(err)
			t.drop(failedAt, failed)
			// This fails if the database has rolled back more than the one statement.
			if _, undoErr := t.sendNow([]engine.Statement{undoUnit}); undoErr != nil {
				t.lost = errors.Join(err, undoErr)
			}
		}
	}
	t.unconfirmed = false
	t.sendings++
}

func (t *transaction) sendNow(batch []engine.Statement) (failedAt int, err error) {
	if t.connection == nil {
		connection, err := t.store.engine.Connect(t.ctx, t.writing)
		if err != nil {
			return -1, err
		}
		t.connection = connection
	}
	failedAt, err = t.connection.Send(t.ctx, batch)
	if t.writing && !t.started {
		t.ctx = context.WithoutCancel(t.ctx)
	}
	t.started = true
	return failedAt, err
}

// drop takes the first statements out of the queue, and all those of a unit that has failed, if there is one.
func (t *transaction) drop(first int, failed *unit) {
	kept := 0
	for i := first; i < len(t.queue); i++ {
		if failed == nil || t.owners[i] != failed {
			t.queue[kept], t.owners[kept] = t.queue[i], t.owners[i]
			kept++
		}
	}
	t.queue, t.owners = slices.Delete(t.queue, kept, len(t.queue)), t.owners[:kept]
	if failed != nil {
		clear(t.heads) // it may have moved them
	}
}
