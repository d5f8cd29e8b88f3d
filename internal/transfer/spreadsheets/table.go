package spreadsheets

import (
	"cmp"
	"errors"
	"slices"

	"github.com/niaga-api/niaga/models"
)

const MaxProblems = 100

// Table is clean rows, and what was found about their file so far.
type Table struct {
	Rows []Row
	// Groups holds the same rows, as the kind grouped them.
	Groups   [][]Row
	problems []*models.ImportProblem
	// Faults counts the problems, of which only the first are kept.
	Faults int
	notes  Notes
}

// Problem reports an error about a field, a service's too, as a problem with that column.
func (t *Table) Problem(line int, err error) {
	if found := problemOf(line, err); found != nil {
		t.Faults++
		if t.problems = append(t.problems, found); len(t.problems) > 2*MaxProblems {
			t.problems = FirstProblems(t.problems)
		}
	}
}

// Note tells of something that was skipped, left out or assumed, and does not stop the import.
func (t *Table) Note(line int, err error) {
	if found := problemOf(line, err); found != nil {
		t.notes.Add(&ImportNote{First: found, Count: 1})
	}
}

// LeaveOut notes why a cell that a row can do without is not imported.
func (t *Table) LeaveOut(read Row, field string, why error) {
	if known, ok := errors.AsType[*models.Error](why); ok {
		t.notes.Add(&ImportNote{First: problemOf(read.Line, known.At(field)), Count: 1, LeftOut: true})
		read.Cells[field] = ""
		delete(read.Numbers, field)
	}
}

func problemOf(line int, err error) *models.ImportProblem {
	known, ok := errors.AsType[*models.Error](err)
	if !ok {
		return nil
	}
	problem := &models.ImportProblem{Line: line, Message: known.Message}
	if known.Field != "" {
		problem.Column = new(known.Field)
	}
	if known.Reason != "" {
		problem.Reason = new(known.Reason)
	}
	if known.Details != nil {
		details, _ := models.EncodeJSON(known.Details) // they are texts and numbers
		problem.Details = &details
	}
	return problem
}

// FirstProblems sorts problems by line, and keeps as many as anyone would read.
func FirstProblems(problems []*models.ImportProblem) []*models.ImportProblem {
	slices.SortStableFunc(problems, func(a, b *models.ImportProblem) int { return cmp.Compare(a.Line, b.Line) })
	return problems[:min(len(problems), MaxProblems)]
}

func (t *Table) Refusal() error {
	problems := FirstProblems(t.problems)
	if len(problems) == 0 {
		return nil
	}
	refusal := models.Invalid("csv", "%s", problems[0])
	refusal.Problems = problems
	return refusal
}

// ImportNote is something that the person should know, and that does not stop the import.
type ImportNote struct {
	// First is the first of Count cases that have the same reason and column.
	First *models.ImportProblem `json:"first"`
	Count int                   `json:"count"`
	// LeftOut says that the cell is not imported, though its row is.
	LeftOut bool `json:"leftOut"`
}

// Notes has one note for each reason and column.
type Notes []*ImportNote

// Add counts a note in with an earlier one like it.
func (n *Notes) Add(note *ImportNote) {
	same := func(a, b *string) bool { return a == b || (a != nil && b != nil && *a == *b) }
	for _, earlier := range *n {
		if same(earlier.First.Reason, note.First.Reason) && same(earlier.First.Column, note.First.Column) {
			earlier.Count += note.Count
			return
		}
	}
	*n = append(*n, note)
}

// InColumn puts an error that names no field, or another, under this one.
func InColumn(field string, err error) error {
	if known, ok := errors.AsType[*models.Error](err); ok {
		return known.At(field)
	}
	return err
}
