package spreadsheets

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/models"
)

// BatchRows is the most rows of one import mutation, which holds the tenant's writer.
const BatchRows = 1000

// maxBatchBytes keeps a batch, escaped as JSON, within the limit on a request's body.
const maxBatchBytes = 300 << 10

// bytesPerRow is about what a row that has been read takes in memory.
const bytesPerRow = 400

var (
	batchLimit   = &sizeLimit{BatchRows, "one call imports at most 1,000 rows and 500,000 cells; send the preview's batches, or use niaga import"}
	previewLimit = &sizeLimit{50_000, "one preview takes at most 50,000 rows and 500,000 cells; send the file in parts, or use niaga import"}
)

// Kind is what a file holds.
type Kind struct {
	columns []column
	clean   func(t *table, currency string, mark *DecimalMark)
	// plan compares clean rows with the database, and returns what to do for each that would change it.
	plan func(ctx context.Context, t *table) ([]step, error)
}

type step struct {
	creates bool
	apply   func(context.Context) error
}

// File is a CSV file that has been read and checked as far as is possible without a database.
type File struct {
	kind Kind
	*table
}

// Read cleans a file's cells, and sets aside the rows that have a problem.
func (k Kind) Read(text, currency string, mark *DecimalMark) *File {
	return k.read(text, currency, mark, nil, nil)
}

func (k Kind) read(text, currency string, mark *DecimalMark, part *ImportPartInput, limit *sizeLimit) *File {
	t := readTable(text, k.columns, part, limit)
	k.clean(t, currency, mark)
	faulty := map[int]bool{}
	for _, problem := range t.problems {
		faulty[problem.Line] = true
	}
	t.rows = slices.DeleteFunc(t.rows, func(read row) bool { return faulty[read.line] })
	return &File{k, t}
}

// Problems returns the first ones, by line.
func (f *File) Problems() []*models.ImportProblem { return FirstProblems(f.problems) }

// FirstProblems sorts problems by line, and keeps as many as anyone would read.
func FirstProblems(problems []*models.ImportProblem) []*models.ImportProblem {
	slices.SortStableFunc(problems, func(a, b *models.ImportProblem) int { return cmp.Compare(a.Line, b.Line) })
	return problems[:min(len(problems), maxProblems)]
}

// IgnoredColumns are the titles that the import does not know.
func (f *File) IgnoredColumns() []string { return f.ignored }

// Batch is some of a file's rows as clean CSV, with the line that each had in the file.
type Batch struct {
	CSV   string
	Lines []int
}

// Split cuts the good rows into batches that an import mutation takes.
func (f *File) Split() (batches []Batch) {
	for rest := f.rows; len(rest) > 0; {
		var text strings.Builder
		var batch Batch
		_ = WriteHeader(&text, f.columns) // writing to memory cannot fail
		for ; len(rest) > 0 && len(batch.Lines) < BatchRows && text.Len() < maxBatchBytes; rest = rest[1:] {
			cells := make([]string, len(f.columns))
			for i, column := range f.columns {
				cells[i] = Guard(rest[0].cells[column])
			}
			_ = WriteRow(&text, cells)
			batch.Lines = append(batch.Lines, rest[0].line)
		}
		batch.CSV = text.String()
		batches = append(batches, batch)
	}
	return batches
}

// ImportResult counts rows by what became of them.
type ImportResult struct{ Created, Updated, Unchanged int }

// Add counts another batch in.
func (r *ImportResult) Add(batch ImportResult) {
	r.Created, r.Updated, r.Unchanged = r.Created+batch.Created, r.Updated+batch.Updated, r.Unchanged+batch.Unchanged
}

// ImportPreview is what an import would do.
type ImportPreview struct {
	*File
	Result *ImportResult
	steps  []step
}

// Batches returns the text of each batch, and none if the file has a problem.
func (p *ImportPreview) Batches() (texts []string) {
	if len(p.problems) == 0 {
		for _, batch := range p.Split() {
			texts = append(texts, batch.CSV)
		}
	}
	return texts
}

// Part is for a caller that checks a long file part by part.
func (p *ImportPreview) Part() *ImportPart { return &p.part }

// Preview changes nothing. The text is a whole file, or the start of one, if part is nil.
func (k Kind) Preview(ctx context.Context, text string, mark *DecimalMark, part *ImportPartInput) (*ImportPreview, error) {
	if err := part.check(); err != nil {
		return nil, err
	}
	file := k.read(text, models.CallerFrom(ctx).Tenant.Currency, mark, part, previewLimit)
	if err := budget.From(ctx).Spend(budget.RowBytes, file.records*bytesPerRow); err != nil {
		return nil, err
	}
	return file.preview(ctx)
}

func (f *File) preview(ctx context.Context) (*ImportPreview, error) {
	earlierProblems := len(f.problems)
	steps, err := f.kind.plan(ctx, f.table)
	result := &ImportResult{Unchanged: len(f.rows) - len(steps) - (len(f.problems) - earlierProblems)}
	for _, step := range steps {
		if step.creates {
			result.Created++
		} else {
			result.Updated++
		}
	}
	return &ImportPreview{f, result, steps}, err
}

// ReadBatch reads the file of one import mutation. It refuses one with a problem, without a write.
func (k Kind) ReadBatch(ctx context.Context, text string, mark *DecimalMark) (*File, error) {
	file := k.read(text, models.CallerFrom(ctx).Tenant.Currency, mark, nil, batchLimit)
	if len(file.problems) == 0 {
		return file, nil
	}
	_, err := file.preview(ctx) // adds the problems that only the database shows
	return nil, cmp.Or(err, file.refusal())
}

func (t *table) refusal() error {
	problems := FirstProblems(t.problems)
	if len(problems) == 0 {
		return nil
	}
	refusal := models.Invalid("csv", "%s", problems[0])
	refusal.Problems = problems
	return refusal
}

// Import applies every row, or none if any has a problem.
func (f *File) Import(ctx context.Context) (*ImportResult, error) {
	preview, err := f.preview(ctx)
	if err := cmp.Or(err, f.refusal()); err != nil {
		return nil, err
	}
	for _, step := range preview.steps {
		if err := step.apply(ctx); err != nil {
			return nil, err
		}
	}
	return preview.Result, nil
}

// checkUnique reports a row whose key an earlier row has.
func (t *table) checkUnique(read row, column, key string) {
	if first, repeated := t.part.keys[key]; repeated {
		t.problem(read.line, models.Invalid(column, "is also on line %d", first.Line).Because("REPEATED", models.Details{"line": first.Line}))
	} else {
		t.part.keys[key] = &ImportKey{read.line, column, key}
	}
}
