package archives

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"filippo.io/age"
	"github.com/klauspost/compress/gzip"

	"github.com/niaga-api/niaga/internal/access/identity"
)

// Archive is a file that has been read through once, and found whole.
type Archive struct {
	content *io.SectionReader
	header  header
	// tables are those that have rows.
	tables map[string]bool
}

var (
	ageStart  = []byte("age-encryption.org/")
	gzipStart = []byte{0x1f, 0x8b}

	errNotAnArchive = errors.New("the file is not a tenant's archive, or its start is damaged")
)

// damaged does not wrap its cause, which the store could take for a lost connection.
func damaged(cause error) error {
	return fmt.Errorf("the archive is damaged or cut short: %s", cause.Error())
}

func tooLong(line, most int) error {
	return damaged(fmt.Errorf("line %d has over %d MiB", line, most>>20))
}

// Open checks the whole file, so that a damaged one never reaches a database. It asks for a passphrase if the file has one.
func Open(ctx context.Context, file *os.File, askPassphrase func() (string, error)) (*Archive, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("an archive is read twice, so it must be an ordinary file")
	}
	a := &Archive{content: io.NewSectionReader(file, 0, info.Size()), tables: map[string]bool{}}
	if a.startsWith(ageStart) {
		if err := a.decrypt(askPassphrase); err != nil {
			return nil, err
		}
	}
	if !a.startsWith(gzipStart) {
		return nil, errNotAnArchive
	}
	noteTable := func(begun mark) error {
		a.tables[begun.Table] = true
		return nil
	}
	return a, a.scan(ctx, noteTable, func([]byte) error { return nil })
}

func (a *Archive) startsWith(wanted []byte) bool {
	start := make([]byte, len(wanted))
	_, err := a.content.ReadAt(start, 0)
	return err == nil && bytes.Equal(start, wanted)
}

func (a *Archive) decrypt(askPassphrase func() (string, error)) error {
	passphrase, err := askPassphrase()
	if err != nil {
		return err
	}
	key, err := age.NewScryptIdentity(passphrase)
	if err != nil {
		return err
	}
	key.SetMaxWorkFactor(scryptWork)
	plain, size, err := age.DecryptReaderAt(a.content, a.content.Size(), key)
	if errors.Is(err, age.ErrIncorrectIdentity) {
		return errors.New("the passphrase is wrong, or the start of the archive is damaged")
	}
	if err != nil {
		return damaged(err)
	}
	a.content = io.NewSectionReader(plain, 0, size)
	return nil
}

// scan visits the lines between the header and the checksum. A row is valid only during its visit.
func (a *Archive) scan(ctx context.Context, visitTable func(mark) error, visitRow func([]byte) error) error {
	plain, err := gzip.NewReader(bufio.NewReaderSize(io.NewSectionReader(a.content, 0, a.content.Size()), 1<<16))
	if err != nil {
		return damaged(err)
	}
	lines, checksum, ended := bufio.NewScanner(plain), sha256.New(), false
	lines.Buffer(make([]byte, 1<<16), maxLineBytes)
	lines.Split(wholeLines)
	number := 1
	for ; lines.Scan(); number++ {
		var marked mark
		line := lines.Bytes()
		isRow := number > 1 && bytes.HasPrefix(line, []byte("["))
		switch {
		case !isRow && len(line) > maxMarkBytes:
			err = tooLong(number, maxMarkBytes)
		case number == 1:
			err = a.readHeader(line)
		case ended:
			err = damaged(errors.New("it goes on after its checksum"))
		case isRow:
			err = visitRow(line)
		case json.Unmarshal(line, &marked) != nil:
			err = damaged(fmt.Errorf("line %d cannot be read", number))
		case marked.Table != "":
			err = visitTable(marked)
		case marked.SHA256 != hex.EncodeToString(checksum.Sum(nil)):
			err = damaged(errors.New("its checksum does not match"))
		default:
			ended = true
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		checksum.Write(line)
	}
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return tooLong(number, maxLineBytes)
	case lines.Err() != nil:
		return damaged(lines.Err())
	case !ended:
		return damaged(errors.New("it has no checksum at its end"))
	}
	return nil
}

// wholeLines keeps the end of each line, and gives no part of one that was cut off.
func wholeLines(data []byte, _ bool) (advance int, line []byte, _ error) {
	if end := bytes.IndexByte(data, '\n') + 1; end > 0 {
		return end, data[:end], nil
	}
	return 0, nil, nil
}

func (a *Archive) readHeader(line []byte) error {
	// The version is looked at whatever became of the other fields, which a later one may have changed.
	var read header
	err := json.Unmarshal(line, &read)
	switch {
	case read.Format != formatName:
		return errNotAnArchive
	case read.Version > formatVersion:
		return fmt.Errorf("the archive has version %d, and this niaga reads version %d: run a newer release", read.Version, formatVersion)
	case err != nil || read.Version < 1 || read.Schema < 1 || !identity.IsTenantID(read.TenantID):
		return damaged(errors.New("its header is not valid"))
	}
	a.header = read
	return nil
}
