package spreadsheets

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/niaga-api/niaga/models"
)

var fileLimit = sizeLimit{1_000_000, 100_000_000, "one file has at most 1,000,000 rows, 100,000,000 cells and 256 MB in the columns that are read; cut it in two"}

// Conversion is what Convert made of a file. Its batches wait on disk until Close.
type Conversion struct {
	// Sheets are those of a workbook, and Sheet is the one that was read.
	Sheets []string `json:"sheets"`
	Sheet  string   `json:"sheet"`
	// Columns leaves out those with neither a title nor a cell. Fields are what a column can be mapped to.
	Columns  []*Column               `json:"columns"`
	Fields   []string                `json:"fields"`
	Notes    Notes                   `json:"notes"`
	Problems []*models.ImportProblem `json:"problems"`
	// BatchCount is of the rows that have no problem.
	BatchCount int `json:"batchCount"`

	folder  string
	batches *os.File
}

// Convert turns CSV or XLSX of any layout into batches in Niaga's own columns. It needs no database, and keeps the rows on disk.
func (k Kind) Convert(ctx context.Context, source io.Reader, format Format) (*Conversion, error) {
	r, err := k.newReading(format, fileLimit)
	if err != nil {
		return nil, err
	}
	c := &Conversion{Fields: k.fieldNames()}
	if c.folder, err = os.MkdirTemp("", "niaga-import-"); err != nil {
		return nil, err
	}
	if err := c.fill(ctx, r, source); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.Columns = slices.DeleteFunc(r.columns, func(column *Column) bool { return column.Title == "" && column.Sample == "" })
	c.Notes, c.Problems = r.notes, FirstProblems(r.problems)
	return c, nil
}

func (c *Conversion) fill(ctx context.Context, r *reading, source io.Reader) (err error) {
	// A copy can be read twice, which a pipe or a request's body cannot.
	original, err := os.Create(filepath.Join(c.folder, "original"))
	if err != nil {
		return err
	}
	defer original.Close()
	rows, err := os.Create(filepath.Join(c.folder, "rows"))
	if err != nil {
		return err
	}
	defer rows.Close()
	if c.batches, err = os.Create(filepath.Join(c.folder, "batches")); err != nil {
		return err
	}
	if _, err := io.Copy(original, source); err != nil {
		return err
	}
	out := json.NewEncoder(c.batches)
	out.SetEscapeHTML(false)
	to := batcher{kind: r.kind, emit: func(batch Batch) error {
		c.BatchCount++
		return out.Encode(batch)
	}}
	return c.withSheet(original, r, func(found *sheet) error {
		return cmp.Or(r.run(ctx, found, rows, to.add), to.flush())
	})
}

// withSheet tells a workbook from text by its first bytes, whatever the file is called.
func (c *Conversion) withSheet(file *os.File, r *reading, use func(*sheet) error) error {
	whole, start := io.NewSectionReader(file, 0, math.MaxInt64), make([]byte, len(zipStart))
	_, _ = whole.ReadAt(start, 0) // a shorter file is text
	switch {
	case bytes.Equal(start, zipStart):
		return c.withWorkbook(file.Name(), r, use)
	case bytes.Equal(start, oldExcelStart):
		return errNotAWorkbook
	}
	text, guessed, err := decoded(whole, r.format.Encoding)
	if err != nil {
		return err
	}
	if guessed {
		r.note(1, models.Invalid("", "the file is not UTF-8, and is read as Windows-1252; if letters look wrong, name its encoding with --encoding").Because("ENCODING_GUESSED", nil))
	}
	found, err := openText(text, r.known, maxLinesAboveHeader)
	if err != nil {
		return err
	}
	return use(found)
}

// BatchLines has each batch as a line of JSON.
func (c *Conversion) BatchLines() io.Reader { return io.NewSectionReader(c.batches, 0, math.MaxInt64) }

// Batches reads them one at a time. It may be called again.
func (c *Conversion) Batches() iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		lines := json.NewDecoder(bufio.NewReader(c.BatchLines()))
		for range c.BatchCount {
			var batch Batch
			if err := lines.Decode(&batch); !yield(batch, err) || err != nil {
				return
			}
		}
	}
}

// Close removes what is on disk.
func (c *Conversion) Close() error {
	_ = c.batches.Close() // it may not have been made, and is removed next
	return os.RemoveAll(c.folder)
}
