package audit

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// Line is an entry as an export has it.
type Line struct {
	models.AuditEntry
	// These are the digests of snapshots that were erased.
	ErasedBefore string `json:"erasedBefore,omitzero"`
	ErasedAfter  string `json:"erasedAfter,omitzero"`
}

// Line returns all that the entry's hash covers.
func (e *Entry) Line() *Line {
	return &Line{e.AuditEntry, input.OrZero(e.ErasedBefore()), input.OrZero(e.ErasedAfter())}
}

func (l *Line) isErased() bool { return l.ErasedBefore != "" || l.ErasedAfter != "" }

func (l *Line) hashAfter(previousHash string) string {
	return hash(previousHash, &l.AuditEntry, cmp.Or(snapshotDigest(l.Before), l.ErasedBefore), cmp.Or(snapshotDigest(l.After), l.ErasedAfter))
}

// maxLine is far above the largest entry: two snapshots of an order of 2,000 lines.
const maxLine = 32 << 20

// VerifyExport checks JSON Lines, with no database.
func VerifyExport(file io.Reader, keptHead string) (*Verification, error) {
	v, lines := &Verification{keptHead: keptHead, Complete: true}, bufio.NewScanner(file)
	lines.Buffer(nil, maxLine)
	// unnamed has the entries that lack a snapshot, until a later entry names them.
	unnamed := map[int64]bool{}
	for lines.Scan() {
		text := strings.TrimSpace(lines.Text())
		if text == "" {
			continue
		}
		line := readLine(text)
		if v.follow(line) != nil {
			return v, nil //nolint:nilerr // Valid tells
		}
		for _, sequence := range namedBy(&line.AuditEntry) {
			delete(unnamed, sequence)
		}
		if line.isErased() {
			unnamed[line.Sequence] = true
		}
	}
	if v.Head == nil {
		v.FirstBrokenSequence = new(int64(1))
	} else if len(unnamed) > 0 {
		v.FirstBrokenSequence = new(slices.Min(slices.Collect(maps.Keys(unnamed))))
	}
	return v, lines.Err()
}

// readLine takes only the very text that an export writes. Otherwise an added or repeated
// member could show a reader something that the hash does not cover.
func readLine(text string) *Line {
	line := &Line{}
	if json.Unmarshal([]byte(text), line) != nil {
		return nil
	}
	if (line.Before != nil && line.ErasedBefore != "") || (line.After != nil && line.ErasedAfter != "") {
		return nil
	}
	if written, err := models.EncodeJSON(line); err != nil || string(written) != text {
		return nil
	}
	return line
}
