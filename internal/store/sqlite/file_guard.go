package sqlite

import (
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

var errFileLost = errors.New("the database file was replaced or removed while it was open")

// fileGuard notices that a SQLite database was replaced or removed. SQLite does not: it goes on
// committing to files that no later start will read.
type fileGuard struct {
	// path is the database's name as given. SQLite keeps its other files beside realPath, which has no symbolic links.
	path, realPath string
	log            *slog.Logger
	descriptor     *os.File
	// opened is what each of the database's names stood for at the start.
	opened map[string]os.FileInfo
	// checkpointer and observer are connected from the start, so they stay with the original files. The observer is read-only.
	checkpointer, observer *sql.DB

	lost atomic.Bool
	// mutex covers lastStamp, and the work that follows a loss.
	mutex     sync.Mutex
	lastStamp stamp
}

func guardFile(path string, log *slog.Logger) (*fileGuard, error) {
	realPath, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	descriptor, err := openDescriptor(realPath)
	if err != nil {
		return nil, err
	}
	g := &fileGuard{
		path: path, realPath: realPath, log: log, descriptor: descriptor, opened: map[string]os.FileInfo{},
		checkpointer: newPool(connector{path: path, options: writerOptions}, 1),
		observer:     newPool(connector{path: path, options: observerOptions}, 1),
	}
	if err := g.start(); err != nil {
		return nil, errors.Join(err, g.closeConnections())
	}
	return g, nil
}

func (g *fileGuard) start() (err error) {
	for _, connection := range []*sql.DB{g.checkpointer, g.observer} {
		if _, err := connection.Exec("PRAGMA user_version"); err != nil {
			return err
		}
	}
	// A new stamp tells the file from every copy made before now. A full disk must not stop the start.
	if advanceStamp(g.checkpointer) == nil {
		_, _ = g.checkpointer.Exec("PRAGMA wal_checkpoint(PASSIVE)")
	}
	for _, name := range []string{g.path, g.realPath + "-wal", g.realPath + "-shm"} {
		if g.opened[name], err = os.Stat(name); err != nil {
			return err
		}
	}
	g.lastStamp, err = readStamp(g.descriptor)
	return err
}

// check fails for good once the database's files are no longer the ones that were opened.
func (g *fileGuard) check() error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if !g.lost.Load() {
		overwritten := g.overwritten()
		if overwritten {
			// A second look rules out a header that was read while a checkpoint was writing it.
			overwritten = g.overwritten()
		}
		if !overwritten && !g.anyMoved() {
			return nil
		}
		g.lost.Store(true)
		g.abandon(overwritten)
	}
	return errFileLost
}

func (g *fileGuard) anyMoved() bool {
	for name := range g.opened {
		if g.moved(name) {
			return true
		}
	}
	return false
}

// moved and overwritten take a failure to look as no news, because a loss cannot be taken back.
func (g *fileGuard) moved(name string) bool {
	current, err := os.Stat(name)
	if err != nil {
		return errors.Is(err, os.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
	}
	return !os.SameFile(current, g.opened[name])
}

func (g *fileGuard) overwritten() bool {
	found, err := readStamp(g.descriptor)
	if err != nil {
		return errors.Is(err, errForeignHeader)
	}
	// Asking every time keeps the header in the observer's cache, which only a real commit clears.
	var issued stamp
	err = g.observer.QueryRow("PRAGMA user_version").Scan(&issued)
	if found.before(g.lastStamp) || (err == nil && issued.before(found)) {
		return true
	}
	g.lastStamp = found
	return false
}

// abandon leaves the original as whole as it can, and a replacement as it was put there.
func (g *fileGuard) abandon(overwritten bool) {
	var err error
	if !overwritten {
		// This goes through open descriptors, so it completes the original wherever that is now, even from a removed log.
		_, err = g.checkpointer.Exec("PRAGMA wal_checkpoint(TRUNCATE)")
	}
	if overwritten || g.moved(g.path) {
		err = errors.Join(err, g.setLogAside())
	}
	g.log.Error(errFileLost.Error()+"; stop the server, restore the database and start again", "database", g.path, "error", err)
}

// setLogAside keeps the next start from applying the old log to whichever file has the database's name.
func (g *fileGuard) setLogAside() (err error) {
	if wal := g.realPath + "-wal"; !g.moved(wal) {
		err = os.Rename(wal, wal+".orphaned-"+time.Now().UTC().Format("20060102T150405"))
	}
	if index := g.realPath + "-shm"; !g.moved(index) {
		err = errors.Join(err, os.Remove(index))
	}
	return err
}

// close must come after every other connection of the store has closed.
func (g *fileGuard) close() error {
	if g.check() != nil {
		return errors.Join(errFileLost, g.closeConnections())
	}
	return g.closeConnections()
}

// closeConnections chooses which one closes last. SQLite has that one move the log into the file, unless it is read-only.
func (g *fileGuard) closeConnections() error {
	defer releaseDescriptor(g.realPath)
	if g.lost.Load() {
		return errors.Join(g.checkpointer.Close(), g.observer.Close())
	}
	return errors.Join(g.observer.Close(), g.checkpointer.Close())
}
