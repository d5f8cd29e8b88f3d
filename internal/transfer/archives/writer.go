package archives

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"io"
	"slices"
	"unicode/utf8"

	"filippo.io/age"
	"github.com/klauspost/compress/gzip"

	"github.com/niaga-api/niaga/internal/store"
)

// writer is the sink that makes a file.
type writer struct {
	// layers are the encryption, if there is any, and then the compression.
	layers   []io.WriteCloser
	checksum hash.Hash
	line     bytes.Buffer
	encoder  *json.Encoder
	columns  []column
}

func newWriter(file io.Writer, passphrase string) (*writer, error) {
	w := &writer{checksum: sha256.New()}
	w.encoder = json.NewEncoder(&w.line)
	w.encoder.SetEscapeHTML(false)
	if passphrase != "" {
		recipient, err := age.NewScryptRecipient(passphrase)
		if err != nil {
			return nil, err
		}
		recipient.SetWorkFactor(scryptWork)
		encrypted, err := age.Encrypt(file, recipient)
		if err != nil {
			return nil, err
		}
		file, w.layers = encrypted, append(w.layers, encrypted)
	}
	w.layers = append(w.layers, gzip.NewWriter(file))
	return w, nil
}

func writeLine[Line header | mark | store.Row](w *writer, line Line) error {
	w.line.Reset()
	if err := w.encoder.Encode(line); err != nil {
		return err
	}
	if w.line.Len() > maxLineBytes {
		return fmt.Errorf("a row takes %d bytes, and an archive's limit is %d", w.line.Len(), maxLineBytes)
	}
	w.checksum.Write(w.line.Bytes())
	_, err := w.layers[len(w.layers)-1].Write(w.line.Bytes())
	return err
}

func (w *writer) begin(table string, columns []column) error {
	w.columns = columns
	return writeLine(w, mark{Table: table, Columns: columns})
}

// add refuses a value that would not come back as it is. Only SQLite can hold one.
func (w *writer) add(row store.Row) error {
	for i, value := range row {
		wanted, fits := w.columns[i].Type, value == nil
		switch value := value.(type) {
		case string:
			fits = wanted == textType && utf8.ValidString(value)
		case int64:
			fits = wanted == integerType
		case []byte:
			fits = wanted == bytesType
		}
		if !fits {
			return fmt.Errorf("the column %s has a value that is not valid as %s: %.80q", w.columns[i].Name, wanted, fmt.Sprint(value))
		}
	}
	return writeLine(w, row)
}

func (w *writer) finish() error {
	if err := writeLine(w, mark{SHA256: hex.EncodeToString(w.checksum.Sum(nil))}); err != nil {
		return err
	}
	for _, layer := range slices.Backward(w.layers) {
		if err := layer.Close(); err != nil {
			return err
		}
	}
	return nil
}
