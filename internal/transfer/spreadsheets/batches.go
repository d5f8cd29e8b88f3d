package spreadsheets

import (
	"slices"
	"strings"
)

// batchRows is the most rows of one import mutation, which holds the tenant's writer.
const batchRows = 1000

// maxBatchCells counts those that are filled. Rows with more take longer to store, while the shop's orders wait, so fewer go in a batch.
const maxBatchCells = 4000

// These keep a batch, escaped as JSON, within the limit on a request's body.
const (
	maxBatchBytes           = 300 << 10
	maxBatchBytesOfOneGroup = 1 << 20
)

// Batch is some of a file's rows as clean CSV.
type Batch struct {
	CSV string `json:"csv"`
	// Lines has, for each line of CSV after the header, the line in the file on which its row starts.
	Lines []int `json:"lines"`
}

// LineInFile takes the line of a problem that the server found in the batch.
func (b Batch) LineInFile(line int) int { return b.Lines[min(max(line-2, 0), len(b.Lines)-1)] }

// measure returns about what the rows take as CSV, and how many of their cells are filled.
func (k Kind) measure(rows []Row) (size, filled int) {
	for _, read := range rows {
		for _, f := range k.Fields {
			if cell, has := read.Cells[f.Name]; has && !f.Foreign {
				size, filled = size+len(cell)+len(`"",`), filled+min(len(cell), 1)
			}
		}
	}
	return size, filled
}

// batcher gathers whole groups into batches that an import mutation takes.
type batcher struct {
	kind         Kind
	emit         func(Batch) error
	rows         []Row
	size, filled int
}

func (b *batcher) add(group []Row) (err error) {
	size, filled := b.kind.measure(group)
	if len(b.rows)+len(group) > batchRows || b.size+size > maxBatchBytes || b.filled+filled > maxBatchCells {
		err = b.flush()
	}
	b.rows, b.size, b.filled = append(b.rows, group...), b.size+size, b.filled+filled
	return err
}

func (b *batcher) flush() error {
	if len(b.rows) == 0 {
		return nil
	}
	var names []string
	for _, f := range b.kind.Fields {
		if !f.Foreign && slices.ContainsFunc(b.rows, func(read Row) bool { _, has := read.Cells[f.Name]; return has }) {
			names = append(names, f.Name)
		}
	}
	var batch Batch
	records := make([][]string, len(b.rows))
	for i, read := range b.rows {
		lines := 1
		for _, name := range names {
			records[i] = append(records[i], Guard(read.Cells[name]))
			lines += strings.Count(read.Cells[name], "\n")
		}
		batch.Lines = append(batch.Lines, slices.Repeat([]int{read.Line}, lines)...)
	}
	// Without its file's other columns, a customer called Total would be skipped as a footer. A column of words prevents that.
	var extraTitle, extraCell []string
	if slices.ContainsFunc(records, func(cells []string) bool { return isDecoration(cells, names) }) {
		extraTitle, extraCell = []string{"kept_as"}, []string{"record"}
	}
	var text strings.Builder
	_ = WriteHeader(&text, append(names, extraTitle...)) // writing to memory cannot fail
	for _, cells := range records {
		_ = WriteRow(&text, append(cells, extraCell...))
	}
	batch.CSV, b.rows, b.size, b.filled = text.String(), nil, 0, 0
	return b.emit(batch)
}
