package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

type importCommand struct {
	What        string `arg:"" enum:"products,customers" help:"products or customers."`
	File        string `arg:"" type:"path" help:"A CSV file."`
	DryRun      bool   `help:"Say what would change, and change nothing."`
	Encoding    string `help:"For a file that is not UTF-8, such as windows-1252."`
	DecimalMark string `placeholder:"point|comma" help:"Settles numbers such as 1.850: comma reads it as 1850, and point as 1.85."`
	clientSettings
}

// Run checks the whole file, here and at the server, before it sends the first batch.
func (c *importCommand) Run(ctx context.Context, p *program) error {
	file, err := c.read(ctx)
	if err != nil {
		return err
	}
	if ignored := file.IgnoredColumns(); len(ignored) > 0 {
		p.notef("Ignoring the columns %q.\n", ignored)
	}
	batches := file.Split()
	expected, problems, err := c.preview(ctx, p, batches)
	if err != nil {
		return err
	}
	if problems = spreadsheets.FirstProblems(append(file.Problems(), problems...)); len(problems) > 0 {
		for _, problem := range problems {
			p.notef("%s: %s\n", c.File, problem)
		}
		return errors.New("nothing was imported; mend the lines above and run this again")
	}
	if c.DryRun {
		p.printf("Would create %d, update %d and leave %d unchanged.\n", expected.Created, expected.Updated, expected.Unchanged)
		return nil
	}
	var total spreadsheets.ImportResult
	for i, batch := range batches {
		var result spreadsheets.ImportResult
		if err := c.ask(ctx, `mutation($csv: String!) { answer: `+c.What+`Import(csv: $csv) { created updated unchanged } }`, map[string]any{"csv": batch.CSV}, &result); err != nil {
			return fmt.Errorf("the rows before line %d are imported, and it is safe to run this again: %w", batch.Lines[0], err)
		}
		total.Add(result)
		p.notef("Imported batch %d of %d.\n", i+1, len(batches))
	}
	p.printf("Created %d, updated %d and left %d unchanged.\n", total.Created, total.Updated, total.Unchanged)
	return nil
}

func (c *importCommand) read(ctx context.Context) (*spreadsheets.File, error) {
	var mark *spreadsheets.DecimalMark
	if c.DecimalMark != "" {
		if mark = new(spreadsheets.DecimalMark(strings.ToUpper(c.DecimalMark))); *mark != spreadsheets.Point && *mark != spreadsheets.Comma {
			return nil, errors.New("--decimal-mark: must be point or comma")
		}
	}
	content, err := os.ReadFile(c.File)
	if err != nil {
		return nil, err
	}
	text, err := spreadsheets.Decode(content, c.Encoding)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.File, err)
	}
	var tenant models.Tenant
	if err := c.ask(ctx, `{ answer: tenant { currency } }`, nil, &tenant); err != nil {
		return nil, err
	}
	kinds := map[string]spreadsheets.Kind{"products": spreadsheets.Products, "customers": spreadsheets.Customers}
	return kinds[c.What].Read(text, tenant.Currency, mark), nil
}

func (c *importCommand) preview(ctx context.Context, p *program, batches []spreadsheets.Batch) (total spreadsheets.ImportResult, problems []*models.ImportProblem, err error) {
	query := `query($csv: String!) { answer: ` + c.What + `ImportPreview(csv: $csv) { result { created updated unchanged } problems { line column message } } }`
	for i, batch := range batches {
		var preview struct {
			Result   spreadsheets.ImportResult
			Problems []*models.ImportProblem
		}
		if err := c.ask(ctx, query, map[string]any{"csv": batch.CSV}, &preview); err != nil {
			return total, nil, err
		}
		for _, problem := range preview.Problems {
			problem.Line = batch.Lines[max(problem.Line-2, 0)] // a batch's first row is on its line 2
			problems = append(problems, problem)
		}
		total.Add(preview.Result)
		p.notef("Checked batch %d of %d.\n", i+1, len(batches))
	}
	return total, problems, nil
}
