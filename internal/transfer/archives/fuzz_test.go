package archives

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/store"
)

const headerLine = `{"format":"niaga-tenant-archive","version":1,"schema":1,"tenantId":"ten_01kd3v8q0c5m7x2h9t4b6n1r8e"}` + "\n"

// rowsRead is a sink that keeps each row, and refuses one that the writer would not have written.
type rowsRead struct {
	*writer
	rows []store.Row
}

func (r *rowsRead) add(row store.Row) error {
	r.rows = append(r.rows, slices.Clone(row))
	return r.writer.add(row)
}

// readLines also returns the file that the writer makes of what was read.
func readLines(t *testing.T, lines []byte) (rows []store.Row, rewritten []byte, err error) {
	var file, copied bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&file, gzip.StatelessCompression)
	_, _ = packer.Write(lines)
	require.NoError(t, packer.Close())
	archive := &Archive{content: io.NewSectionReader(bytes.NewReader(file.Bytes()), 0, int64(file.Len()))}
	out, err := newWriter(&copied, "")
	require.NoError(t, err)
	require.NoError(t, writeLine(out, header{Format: formatName, Version: 1, Schema: 1, TenantID: "ten_01kd3v8q0c5m7x2h9t4b6n1r8e"}))
	read := &rowsRead{writer: out}
	if err := archive.without(nil)(t.Context(), read); err != nil {
		require.NotContains(t, err.Error(), "the column", "the reader gave the writer a value of the wrong type")
		return nil, nil, err
	}
	require.NoError(t, out.finish())
	unpacker, err := gzip.NewReader(&copied)
	require.NoError(t, err)
	rewritten, err = io.ReadAll(unpacker)
	require.NoError(t, err)
	return read.rows, rewritten, nil
}

// FuzzArchive checks that whatever is read survives being written and read again, and that no byte can be changed or cut off unnoticed.
func FuzzArchive(f *testing.F) {
	const table = `{"table":"t","columns":[{"name":"a","type":"text"},{"name":"b","type":"integer"},{"name":"c","type":"bytes"}]}` + "\n"
	for _, row := range []string{`["é\u0000\ud83d\ude00\"",-9223372036854775808,"AAE="]`, `[null,null,""]`, `["\ud800",1e3,"!"]`, `[]`} {
		f.Add(table+row+"\n", uint(len(row)*9))
	}
	f.Fuzz(func(t *testing.T, body string, at uint) {
		lines := fmt.Appendf(nil, "%s%s{\"sha256\":\"%x\"}\n", headerLine, body, sha256.Sum256([]byte(headerLine+body)))
		rows, rewritten, err := readLines(t, lines)
		if err != nil {
			return
		}
		again, _, err := readLines(t, rewritten)
		require.NoError(t, err)
		require.Equal(t, rows, again)

		_, _, err = readLines(t, lines[:at%uint(len(lines))])
		require.Error(t, err)
		lines[at%uint(len(headerLine+body))] ^= 1
		_, _, err = readLines(t, lines)
		require.Error(t, err)
	})
}

// FuzzRow checks that the fast reader of rows gives back exactly what the writer's encoder was given.
func FuzzRow(f *testing.F) {
	f.Add("<é\x00\u2028😀\\\"", int64(-1<<63), []byte{0, 255})
	f.Fuzz(func(t *testing.T, text string, number int64, data []byte) {
		columns, row := []column{{"a", textType}, {"b", integerType}, {"c", bytesType}}, store.Row{text, number, append([]byte{}, data...)}
		out, err := newWriter(io.Discard, "")
		require.NoError(t, err)
		out.columns = columns
		require.Equal(t, utf8.ValidString(text), out.add(row) == nil)
		if utf8.ValidString(text) {
			read, err := decodeRow(out.line.Bytes(), columns, nil)
			require.NoError(t, err)
			require.Equal(t, row, read)
		}
	})
}
