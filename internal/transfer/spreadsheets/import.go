package spreadsheets

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/budget"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	// bytesPerRow is about what a row that has been read takes in memory.
	bytesPerRow     = 400
	maxRequestCells = 500_000
	// MaxPreviewRows is the most that one preview reads.
	MaxPreviewRows = 50_000
)

var (
	previewLimit = sizeLimit{MaxPreviewRows, maxRequestCells, "one preview takes at most 50,000 rows and 500,000 cells; send the file in parts, or use niaga import"}
	batchLimit   = sizeLimit{batchRows, maxRequestCells, "one call imports at most 1,000 rows and 500,000 cells; send the preview's batches, or use niaga import"}
)

// File is the text of one request, read and checked as far as is possible without a database.
type File struct{ *Reading }

// read cleans a text's cells, and sets aside the groups that have a problem.
func (k Kind) read(ctx context.Context, text string, format Format, part *ImportPartInput, limit sizeLimit) (*File, error) {
	r, err := k.newReading(format, limit)
	if err != nil {
		return nil, err
	}
	r.part = &ImportPart{}
	source, err := part.open(strings.NewReader(strings.TrimPrefix(text, ByteOrderMark)), r)
	if err != nil {
		return nil, err
	}
	err = r.run(ctx, source, &inMemory{}, func(group []Row) error {
		r.Rows, r.Groups = append(r.Rows, group...), append(r.Groups, group)
		return nil
	})
	if r.part.DecimalMarks = r.marks.clear; len(r.feeds) > 0 {
		r.part.HeaderLine = r.HeaderLine
	}
	return &File{r}, err
}

func formatOf(ctx context.Context, mark *DecimalMark) Format {
	tenant := models.CallerFrom(ctx).Tenant
	zone, _ := time.LoadLocation(tenant.TimeZone) // it was checked when it was set
	return Format{Currency: tenant.Currency, Zone: zone, Now: store.Now(ctx).UTC(), DecimalMark: mark}
}

// Problems returns the first ones, by line.
func (f *File) Problems() []*models.ImportProblem { return FirstProblems(f.problems) }

// Notes tell of what was skipped, left out or assumed.
func (f *File) Notes() []*ImportNote { return f.notes }

// IgnoredColumns are the titles of the columns that are not read.
func (f *File) IgnoredColumns() (titles []string) {
	for _, column := range f.Columns {
		if column.Field == "" && column.Title != "" && len(f.feeds) > 0 {
			titles = append(titles, column.Title)
		}
	}
	return titles
}

func (f *File) split() (batches []Batch) {
	to := batcher{kind: f.Kind, emit: func(batch Batch) error {
		batches = append(batches, batch)
		return nil
	}}
	for _, group := range f.Groups {
		_ = to.add(group) // only emit could fail
	}
	_ = to.flush()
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
	steps  []Step
}

// Batches returns the text of each batch, and none if the file has a problem.
func (p *ImportPreview) Batches() (texts []string) {
	if len(p.problems) == 0 {
		for _, batch := range p.split() {
			texts = append(texts, batch.CSV)
		}
	}
	return texts
}

// Part is for a caller that checks a long file part by part.
func (p *ImportPreview) Part() *ImportPart { return p.part }

// Preview changes nothing. The text is a whole file, or the start of one, if part is nil.
func (k Kind) Preview(ctx context.Context, text string, mark *DecimalMark, part *ImportPartInput) (*ImportPreview, error) {
	file, err := k.read(ctx, text, formatOf(ctx, mark), part, previewLimit)
	if err != nil {
		return nil, err
	}
	if err := budget.From(ctx).Spend(budget.RowBytes, file.records*bytesPerRow); err != nil {
		return nil, err
	}
	return file.preview(ctx)
}

func (f *File) preview(ctx context.Context) (*ImportPreview, error) {
	counted, earlier := len(f.Rows), f.Faults
	if f.Kind.CountsGroups {
		counted = len(f.Groups)
	}
	steps, err := f.Kind.Plan(ctx, &f.Table)
	result := &ImportResult{Unchanged: max(counted-len(steps)-(f.Faults-earlier), 0)}
	for _, step := range steps {
		if step.Creates {
			result.Created++
		} else {
			result.Updated++
		}
	}
	return &ImportPreview{f, result, steps}, err
}

// ReadBatch reads the file of one import mutation. It refuses one with a problem, without a write.
func (k Kind) ReadBatch(ctx context.Context, text string, mark *DecimalMark) (*File, error) {
	file, err := k.read(ctx, text, formatOf(ctx, mark), nil, batchLimit)
	if err != nil || len(file.problems) == 0 {
		return file, err
	}
	_, err = file.preview(ctx) // adds the problems that only the database shows
	return nil, cmp.Or(err, file.Refusal())
}

// Import applies every row, or none if any has a problem.
func (f *File) Import(ctx context.Context) (*ImportResult, error) {
	preview, err := f.preview(ctx)
	if err := cmp.Or(err, f.Refusal()); err != nil {
		return nil, err
	}
	for _, step := range preview.steps {
		if step.Apply == nil {
			continue
		}
		if err := step.Apply(ctx); err != nil {
			return nil, err
		}
	}
	return preview.Result, nil
}
