package sqlite

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"sync"
)

// A file that is overwritten in place keeps its inode, and its time and size also change with any
// process's checkpoint. So the file carries a stamp, in SQLite's user_version, which advances before
// checkpoints. An older copy has a stamp that is behind, and another database has one that was never issued.

// The parts of SQLite's file header that are read here: https://sqlite.org/fileformat.html#the_database_header
const (
	writeVersionOffset = 18
	writeVersionWAL    = 2
	userVersionOffset  = 60
)

// stamp wraps around, so only the distance between two has a meaning.
type stamp int32

func (s stamp) before(other stamp) bool { return other-s > 0 }

// advanceStamp takes a random step, so that two databases, or two copies of one, do not keep pace.
func advanceStamp(db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	var current stamp
	if err := tx.QueryRow("PRAGMA user_version").Scan(&current); err != nil {
		return err
	}
	longestStep := stamp(1 << 10)
	if current == 0 {
		longestStep = 1 << 30
	}
	if _, err := tx.Exec(fmt.Sprintf("PRAGMA user_version = %d", current+1+rand.N(longestStep))); err != nil {
		return err
	}
	return tx.Commit()
}

var errForeignHeader = errors.New("the file is not a SQLite database in WAL mode")

// readStamp reads the file itself, where SQLite would answer from its log or its cache.
func readStamp(file *os.File) (stamp, error) {
	var header [userVersionOffset + 4]byte
	_, err := file.ReadAt(header[:], 0)
	// A fresh backup has the stamp of its source, but is not in WAL mode.
	if errors.Is(err, io.EOF) || (err == nil && header[writeVersionOffset] != writeVersionWAL) {
		return 0, errForeignHeader
	}
	return stamp(binary.BigEndian.Uint32(header[userVersionOffset:])), err
}

// descriptors holds what readStamp reads from, by path. Closing any descriptor of a file drops all of the
// process's locks on it, so none is closed until the last store on that file has closed.
var descriptors = struct {
	sync.Mutex
	files map[string][]*os.File
	users map[string]int
}{files: map[string][]*os.File{}, users: map[string]int{}}

func openDescriptor(path string) (*os.File, error) {
	descriptors.Lock()
	defer descriptors.Unlock()
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	descriptors.files[path] = append(descriptors.files[path], file)
	descriptors.users[path]++
	return file, nil
}

func releaseDescriptor(path string) {
	descriptors.Lock()
	defer descriptors.Unlock()
	descriptors.users[path]--
	if descriptors.users[path] > 0 {
		return
	}
	for _, file := range descriptors.files[path] {
		_ = file.Close() // it was only read
	}
	delete(descriptors.files, path)
	delete(descriptors.users, path)
}
