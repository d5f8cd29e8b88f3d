package spreadsheets

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"io"
	"slices"
)

// scratch holds a file's rows between the two passes: on disk for a whole file, and in memory for a request's text.
type scratch interface {
	io.Writer
	io.ReaderAt
}

type inMemory []byte

func (m *inMemory) Write(data []byte) (int, error) {
	*m = append(*m, data...)
	return len(data), nil
}

func (m *inMemory) ReadAt(to []byte, offset int64) (int, error) { return copy(to, (*m)[offset:]), nil }

var keySeed = maphash.MakeSeed()

// Digest stands for a key in memory. Among a million keys, two share one in fewer than one file of ten million.
func Digest(key string) uint64 { return maphash.String(keySeed, key) }

// shelf keeps rows until the whole file is read, and hands them back by group. A row takes a few dozen bytes of memory.
type shelf struct {
	scratch scratch
	writer  *bufio.Writer
	size    int64
	rows    []shelved
	// byKey holds the first row that has each key.
	byKey map[uint64]int32
	// top is the row with the highest rank, if any has one.
	top     int32
	topRank int
}

type shelved struct {
	offset     int64
	size, line int32
	// leader is an earlier row of the same group, or the row itself if it is the first.
	leader int32
}

func newShelf(to scratch) *shelf {
	return &shelf{scratch: to, writer: bufio.NewWriter(to), byKey: map[uint64]int32{}}
}

func (s *shelf) add(read rawRow, keys []string, continues bool) error {
	var data []byte
	for _, cell := range read.cells {
		data = append(binary.AppendUvarint(data, uint64(len(cell))), cell...)
	}
	place := int32(len(s.rows))
	s.rows = append(s.rows, shelved{s.size, int32(len(data)), int32(read.line), place})
	s.size += int64(len(data))
	if continues && place > 0 {
		s.join(place-1, place)
	}
	for _, key := range keys {
		if earlier, seen := s.byKey[Digest(key)]; seen {
			s.join(earlier, place)
		} else {
			s.byKey[Digest(key)] = place
		}
	}
	_, err := s.writer.Write(data)
	return err
}

// rankLast ranks the row that was added last.
func (s *shelf) rankLast(rank int) {
	if rank > s.topRank {
		s.top, s.topRank = int32(len(s.rows)-1), rank
	}
}

// first returns the first row of a row's group, and shortens the way there for the next call.
func (s *shelf) first(place int32) int32 {
	for s.rows[place].leader != place {
		s.rows[place].leader = s.rows[s.rows[place].leader].leader
		place = s.rows[place].leader
	}
	return place
}

func (s *shelf) join(a, b int32) {
	a, b = s.first(a), s.first(b)
	s.rows[max(a, b)].leader = min(a, b)
}

// eachGroup goes through the groups in the order of their first rows, but starts with the top row's.
func (s *shelf) eachGroup(visit func([]shelved) error) error {
	if err := s.writer.Flush(); err != nil {
		return err
	}
	s.byKey = nil
	for place := range s.rows {
		s.rows[place].leader = s.first(int32(place))
	}
	if s.topRank > 0 {
		front := s.rows[s.top].leader
		for place := range s.rows {
			if s.rows[place].leader == front {
				s.rows[place].leader = -1
			}
		}
	}
	slices.SortFunc(s.rows, func(a, b shelved) int { return cmp.Or(cmp.Compare(a.leader, b.leader), cmp.Compare(a.line, b.line)) })
	for rest := s.rows; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].leader == rest[0].leader {
			size++
		}
		if err := visit(rest[:size]); err != nil {
			return err
		}
		rest = rest[size:]
	}
	return nil
}

func (s *shelf) fetch(kept shelved) (rawRow, error) {
	read, data := rawRow{line: int(kept.line)}, make([]byte, kept.size)
	if _, err := s.scratch.ReadAt(data, kept.offset); err != nil {
		return read, err
	}
	for len(data) > 0 {
		length, start := binary.Uvarint(data)
		end := start + int(length)
		read.cells, data = append(read.cells, string(data[start:end])), data[end:]
	}
	return read, nil
}
