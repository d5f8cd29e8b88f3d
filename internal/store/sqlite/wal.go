package sqlite

import (
	"context"
	"database/sql"
	"time"
)

const (
	checkpointEvery = 200 * time.Millisecond
	// maxWALPages is 16 MB.
	maxWALPages = 4000
	// restartRetryAfter spaces out the waits when a long reader, such as a backup, is in the way.
	restartRetryAfter = 3 * time.Second
)

// walKeeper moves the write-ahead log into the database beside the writer, which would otherwise
// stop to do that. It also bounds the log: SQLite starts it afresh only at a moment with
// nothing left to move and no reader, which under steady load never comes by itself.
type walKeeper struct {
	writer, spare *sql.DB
	file          *fileGuard
	stop          context.CancelFunc
	stopped       chan struct{}
}

func startWALKeeper(writer, spare *sql.DB, file *fileGuard) *walKeeper {
	ctx, stop := context.WithCancel(context.Background())
	k := &walKeeper{writer, spare, file, stop, make(chan struct{})}
	go k.loop(ctx)
	return k
}

func (k *walKeeper) close() {
	k.stop()
	<-k.stopped
}

// loop reports no error: the log is merely longer until the next turn.
func (k *walKeeper) loop(ctx context.Context) {
	defer close(k.stopped)
	var nextRestart time.Time
	for ticks := time.Tick(checkpointEvery); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		if k.file.check() == nil && k.hasNewPages() {
			_ = advanceStamp(k.writer)
		}
		if k.catchUp() > maxWALPages && time.Now().After(nextRestart) {
			k.catchUp() // leaves less for the restart, during which writes wait
			if !k.restart(context.WithoutCancel(ctx)) {
				nextRestart = time.Now().Add(restartRetryAfter)
			}
		}
	}
}

func (k *walKeeper) hasNewPages() bool {
	var pages, moved int
	return k.spare.QueryRow("PRAGMA wal_checkpoint(NOOP)").Scan(new(bool), &pages, &moved) == nil && pages > moved
}

// catchUp waits for nobody, and returns the log's length in pages.
func (k *walKeeper) catchUp() (pages int) {
	// Moving the log into a file that was overwritten would corrupt it.
	if k.file.check() != nil {
		return 0
	}
	_ = k.spare.QueryRow("PRAGMA wal_checkpoint(PASSIVE)").Scan(new(bool), &pages, new(int))
	return pages
}

func (k *walKeeper) restart(ctx context.Context) bool {
	connection, err := k.writer.Conn(ctx)
	if err != nil {
		return false
	}
	defer connection.Close()
	defer func() { _, _ = connection.ExecContext(ctx, "PRAGMA busy_timeout = "+busyTimeout) }()
	if _, err := connection.ExecContext(ctx, "PRAGMA busy_timeout = 250"); err != nil {
		return false
	}
	if k.file.check() != nil {
		return false
	}
	var blocked bool
	return connection.QueryRowContext(ctx, "PRAGMA wal_checkpoint(RESTART)").Scan(&blocked, new(int), new(int)) == nil && !blocked
}
