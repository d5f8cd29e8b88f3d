package store

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
)

// Position is a row's place in a list. A list sorts by a number, an id, or both.
type Position struct {
	Number int64
	ID     string
}

// A cursor is a checksum, the number and the id. The checksum covers the list's name, so that a
// damaged cursor, or one from another list or tenant, is refused and not taken for some other place.
// It need not be secret: any position only ever selects the caller's own rows.
const (
	checksumSize = 4
	cursorHead   = checksumSize + 8
)

var cursorEncoding = base64.RawURLEncoding.Strict()

func encodeCursor(list string, position Position) string {
	raw := binary.BigEndian.AppendUint64(make([]byte, checksumSize, cursorHead+len(position.ID)), uint64(position.Number))
	raw = append(raw, position.ID...)
	binary.BigEndian.PutUint32(raw, cursorChecksum(list, raw[checksumSize:]))
	return cursorEncoding.EncodeToString(raw)
}

func decodeCursor(list, cursor string) (Position, bool) {
	raw, err := cursorEncoding.DecodeString(cursor)
	if err != nil || len(raw) < cursorHead || binary.BigEndian.Uint32(raw) != cursorChecksum(list, raw[checksumSize:]) {
		return Position{}, false
	}
	id := raw[cursorHead:]
	if bytes.ContainsFunc(id, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return Position{}, false
	}
	return Position{Number: int64(binary.BigEndian.Uint64(raw[checksumSize:])), ID: string(id)}, true
}

func cursorChecksum(list string, position []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(list)), crc32.IEEETable, position)
}
