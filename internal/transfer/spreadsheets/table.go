package spreadsheets

import (
	"cmp"
	"errors"
	"slices"

	"github.com/niaga-api/niaga/models"
)

const maxProblems = 100

// table is clean rows, and what was found about their file so far.
type table struct {
	rows []row
	// groups holds the same rows, as the kind grouped them.
	groups   [][]row
	problems []*models.ImportProblem
	// faults counts the problems, of which only the first are kept.
	faults int
	notes  Notes
}

// problem reports an error about a field, a service's too, as a problem with that column.
func (t *table) problem(line int, err error) {
	if found := problemOf(line, err); found != nil {
		t.faults++
		if t.problems = append(t.problems, found); len(t.problems) > 2*maxProblems {
			t.problems = FirstProblems(t.problems)
		}
	}
}

// note tells of something that was skipped, left out or assumed, and does not stop the import.
func (t *table) note(line int, err error) {
	if found := problemOf(line, err); found != nil {
		t.notes.Add(&ImportNote{First: found, Count: 1})
	}
}

// leaveOut notes why a cell that a row can do without is not imported.
func (t *table) leaveOut(read row, field string, why error) {
	if known, ok := errors.AsType[*models.Error](why); ok {
		t.notes.Add(&ImportNote{First: problemOf(read.line, known.At(field)), Count: 1, LeftOut: true})
		read.cells[field] = ""
		delete(read.numbers, field)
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
	return problems[:min(len(problems), maxProblems)]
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

// inColumn puts an error that names no field, or another, under this one.
func inColumn(field string, err error) error {
	if known, ok := errors.AsType[*models.Error](err); ok {
		return known.At(field)
	}
	return err
}
