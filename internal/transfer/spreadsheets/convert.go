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

// Conversion is a file, and what Convert made of it. Both stay on disk until Close.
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

	folder                  string
	original, rows, batches *os.File
}

// Receive copies a file to a temporary folder, since a workbook cannot be read from a pipe or a request's body.
func Receive(source io.Reader) (*Conversion, error) {
	folder, err := os.MkdirTemp("", "niaga-import-")
	if err != nil {
		return nil, err
	}
	create := func(name string) (file *os.File) {
		if err == nil {
			file, err = os.Create(filepath.Join(folder, name))
		}
		return file
	}
	c := &Conversion{folder: folder, original: create("original"), rows: create("rows"), batches: create("batches")}
	if err == nil {
		_, err = io.Copy(c.original, source)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Convert turns CSV or XLSX of any layout into batches in Niaga's own columns. It needs no database, and keeps the rows on disk.
func (c *Conversion) Convert(ctx context.Context, kind Kind, format Format) error {
	r, err := kind.newReading(format, fileLimit)
	if err != nil {
		return err
	}
	out := json.NewEncoder(c.batches)
	out.SetEscapeHTML(false)
	to := batcher{kind: kind, emit: func(batch Batch) error {
		c.BatchCount++
		return out.Encode(batch)
	}}
	err = c.withSheet(ctx, r, func(found *sheet) error { return cmp.Or(r.run(ctx, found, c.rows, to.add), to.flush()) })
	c.Columns = slices.DeleteFunc(r.Columns, func(column *Column) bool { return column.Title == "" && column.Sample == "" })
	c.Fields, c.Notes, c.Problems = kind.fieldNames(), r.notes, FirstProblems(r.problems)
	return err
}

// withSheet tells a workbook from text by its first bytes, whatever the file is called.
func (c *Conversion) withSheet(ctx context.Context, r *Reading, use func(*sheet) error) error {
	whole, start := io.NewSectionReader(c.original, 0, math.MaxInt64), make([]byte, len(zipStart))
	_, _ = whole.ReadAt(start, 0) // a shorter file is text
	switch {
	case bytes.Equal(start, zipStart):
		return c.withWorkbook(ctx, c.original.Name(), r, use)
	case bytes.Equal(start, oldExcelStart):
		return errNotAWorkbook
	}
	text, err := decoded(whole, r.Format.Encoding)
	if err != nil {
		return err
	}
	found, err := openText(text, r.known, MaxLinesAboveHeader)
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
	for _, file := range []*os.File{c.original, c.rows, c.batches} {
		_ = file.Close() // it may not have been made, and is removed next
	}
	return os.RemoveAll(c.folder)
}
