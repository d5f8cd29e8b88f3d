package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/transfer/conversions"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

type importCommand struct {
	What        string   `arg:"" enum:"${importKinds}" help:"One of ${importKinds}."`
	File        string   `arg:"" type:"path" help:"A CSV or XLSX file."`
	DryRun      bool     `help:"Say what would change, and change nothing."`
	Map         []string `sep:"none" placeholder:"TITLE=FIELD" help:"Reads a column as a field, or ignores it if FIELD is empty. #3 is the third column. May be repeated."`
	Sheet       string   `help:"The sheet of a workbook. By default, the one whose titles fit best."`
	Encoding    string   `help:"For a file that is not UTF-8, such as windows-1252."`
	DecimalMark string   `placeholder:"point|comma" help:"Settles numbers such as 1.850: comma reads it as 1850, and point as 1.85."`
	DateOrder   string   `enum:",day-first,month-first" default:"" placeholder:"day-first|month-first" help:"Settles dates such as 03/04/2026."`
	clientSettings
}

func importKindNames() string {
	var names []string
	for _, kind := range conversions.Kinds {
		names = append(names, kind.Name)
	}
	return strings.Join(names, ",")
}

// Run checks the whole file, here and at the server, before it sends the first batch.
func (c *importCommand) Run(ctx context.Context, p *program) error {
	file, err := c.convert(ctx, p.clock())
	if err != nil {
		return err
	}
	defer file.Close()
	showColumns(p, file)
	expected, err := c.preview(ctx, p, file)
	if err != nil {
		return err
	}
	showNotes(p, c.File, file.Notes)
	if len(file.Problems) > 0 {
		for _, problem := range file.Problems {
			p.notef("%s: %s\n", c.File, problem)
		}
		return errors.New("nothing was imported; mend the lines above and run this again")
	}
	if c.DryRun {
		p.printf("Would create %d, update %d and leave %d unchanged.\n", expected.Created, expected.Updated, expected.Unchanged)
		return nil
	}
	return c.send(ctx, p, file)
}

func (c *importCommand) convert(ctx context.Context, now time.Time) (*spreadsheets.Conversion, error) {
	format := spreadsheets.Format{Now: now, Encoding: c.Encoding, Sheet: c.Sheet, Map: c.Map}
	if c.DecimalMark != "" {
		mark := spreadsheets.DecimalMark(strings.ToUpper(c.DecimalMark))
		if format.DecimalMark = &mark; mark != spreadsheets.Point && mark != spreadsheets.Comma {
			return nil, errors.New("--decimal-mark: must be point or comma")
		}
	}
	if c.DateOrder != "" {
		format.DateOrder = new(spreadsheets.DateOrder(strings.ToUpper(strings.ReplaceAll(c.DateOrder, "-", "_"))))
	}
	source, err := os.Open(c.File)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	var tenant models.Tenant
	if err := c.ask(ctx, `{ answer: tenant { currency timeZone } }`, nil, &tenant); err != nil {
		return nil, err
	}
	format.Currency = tenant.Currency
	if format.Zone, err = time.LoadLocation(tenant.TimeZone); err != nil {
		return nil, err
	}
	kind, _ := conversions.KindNamed(c.What) // the argument is one of them
	file, err := spreadsheets.Receive(source)
	if err != nil {
		return nil, err
	}
	if err := file.Convert(ctx, kind, format); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", c.File, err), file.Close())
	}
	return file, nil
}

// preview adds to the file's problems and notes those that only the server can find.
func (c *importCommand) preview(ctx context.Context, p *program, file *spreadsheets.Conversion) (total spreadsheets.ImportResult, err error) {
	query := `query($csv: String!) { answer: ` + c.What + `ImportPreview(csv: $csv) {
		result { created updated unchanged } problems { line column message }
		notes { count leftOut first { line column message reason } } } }`
	checked := 0
	for batch, err := range file.Batches() {
		var preview struct {
			Result   spreadsheets.ImportResult
			Problems []*models.ImportProblem
			Notes    spreadsheets.Notes
		}
		if err == nil {
			err = c.ask(ctx, query, map[string]any{"csv": batch.CSV}, &preview)
		}
		if err != nil {
			return total, err
		}
		for _, problem := range preview.Problems {
			problem.Line = batch.LineInFile(problem.Line)
		}
		for _, note := range preview.Notes {
			note.First.Line = batch.LineInFile(note.First.Line)
			file.Notes.Add(note)
		}
		file.Problems = spreadsheets.FirstProblems(append(file.Problems, preview.Problems...))
		total.Add(preview.Result)
		checked++
		p.notef("Checked batch %d of %d.\n", checked, file.BatchCount)
	}
	return total, nil
}

func (c *importCommand) send(ctx context.Context, p *program, file *spreadsheets.Conversion) error {
	mutation := `mutation($csv: String!) { answer: ` + c.What + `Import(csv: $csv) { created updated unchanged } }`
	var total spreadsheets.ImportResult
	sent := 0
	for batch, err := range file.Batches() {
		var result spreadsheets.ImportResult
		if err == nil {
			err = c.ask(ctx, mutation, map[string]any{"csv": batch.CSV}, &result)
		}
		if err != nil {
			return fmt.Errorf("%d of %d batches are imported, and it is safe to run this again: %w", sent, file.BatchCount, err)
		}
		total.Add(result)
		sent++
		p.notef("Imported batch %d of %d.\n", sent, file.BatchCount)
	}
	p.printf("Created %d, updated %d and left %d unchanged.\n", total.Created, total.Updated, total.Unchanged)
	return nil
}
