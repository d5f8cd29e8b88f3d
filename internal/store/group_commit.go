package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// maxGroupAge bounds how long the first write of a group waits for the later ones.
const maxGroupAge = 10 * time.Millisecond

// groupCommitter runs writes one at a time, each in a savepoint, and commits all that were
// waiting together, so that they share one flush to disk.
type groupCommitter struct {
	writer   *sql.DB
	file     *fileGuard
	queue    chan *queuedWrite
	stopping chan struct{}
	stopped  chan struct{}
}

type queuedWrite struct {
	work func(*sql.Tx) error
	err  error
	done chan struct{}
}

func startGroupCommitter(writer *sql.DB, file *fileGuard) *groupCommitter {
	c := &groupCommitter{writer, file, make(chan *queuedWrite), make(chan struct{}), make(chan struct{})}
	go c.loop()
	return c
}

func (c *groupCommitter) stop() {
	close(c.stopping)
	<-c.stopped
}

// submit gives up only while the write has not started. After that it waits for the outcome.
func (c *groupCommitter) submit(ctx context.Context, work func(*sql.Tx) error) error {
	write := &queuedWrite{work: work, done: make(chan struct{})}
	select {
	case c.queue <- write:
		<-write.done
		return write.err
	case <-ctx.Done():
		return overloaded()
	case <-c.stopping:
		return databaseUnavailable(sql.ErrConnDone)
	}
}

func (c *groupCommitter) loop() {
	defer close(c.stopped)
	for {
		select {
		case first := <-c.queue:
			group, err := c.runGroup(first)
			for _, write := range group {
				// Even a refusal is void then: it may rest on an earlier write that was just lost.
				if err != nil {
					write.err = databaseUnavailable(errors.Join(err, write.err))
				}
				close(write.done)
			}
		case <-c.stopping:
			return
		}
	}
}

// runGroup returns the writes that it took, and an error if none of them may be acknowledged.
func (c *groupCommitter) runGroup(write *queuedWrite) ([]*queuedWrite, error) {
	group := []*queuedWrite{write}
	if err := c.file.check(); err != nil {
		return group, err
	}
	tx, err := c.writer.Begin()
	if err != nil {
		return group, err
	}
	started := time.Now()
	for {
		if err := write.runInSavepoint(tx); err != nil {
			return group, errors.Join(err, tx.Rollback())
		}
		if write = c.next(started); write == nil {
			return group, c.commit(tx)
		}
		group = append(group, write)
	}
}

// commit looks at the file afterwards, because SQLite commits to a removed file without complaint.
func (c *groupCommitter) commit(tx *sql.Tx) error {
	if err := tx.Commit(); err != nil {
		return err
	}
	return c.file.check()
}

func (c *groupCommitter) next(groupStarted time.Time) *queuedWrite {
	if time.Since(groupStarted) > maxGroupAge {
		return nil
	}
	select {
	case write := <-c.queue:
		return write
	default:
		return nil
	}
}

// runInSavepoint keeps the write's own error in w.err, and returns one only when the whole
// transaction is lost. A savepoint that is gone is the sign that SQLite rolled everything back.
func (w *queuedWrite) runInSavepoint(tx *sql.Tx) error {
	if _, err := tx.Exec("SAVEPOINT request"); err != nil {
		return err
	}
	if w.err = w.runRecovering(tx); w.err != nil {
		if _, err := tx.Exec("ROLLBACK TO request"); err != nil {
			return err
		}
	}
	_, err := tx.Exec("RELEASE request")
	return err
}

// runRecovering keeps one request's panic from ending the goroutine that all writes share.
func (w *queuedWrite) runRecovering(tx *sql.Tx) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return w.work(tx)
}
