package statements

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/books/reports"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/statementfiles"
	"github.com/niaga-api/niaga/models"
)

// stage is what a statement's next step does. Each of the first three leads to ledgerStage.
type stage string

const (
	fileStage   stage = "file"
	fetchStage  stage = "fetch"
	againStage  stage = "again"
	ledgerStage stage = "ledger"
	voidStage   stage = "void"
	lastStage   stage = ""
)

const (
	// linesPerStep is small, because the shop's orders wait for each write.
	linesPerStep = 128
	// movementsPerStep have mostly been matched, and add no line.
	movementsPerStep = 1000
	// fetchAttempts are made for each page, a little further apart each time.
	fetchAttempts = 3
)

// step is what one write saves. One read may find several.
type step struct {
	removed, added []*StatementLine
	// resumeAt is empty at the end of a stage.
	resumeAt string
}

// linesPerRead is large for a bank, where each read takes in a week or more of the ledger however few its lines are.
// It is small otherwise, because on SQLite a long read can make writes wait for a checkpoint.
func (s *Statement) linesPerRead() int {
	if s.Gateway == nil {
		return 64 * linesPerStep
	}
	return 4 * linesPerStep
}

// closeInTime counts the first rows that make one read, which keeps short the part of the ledger that they are compared with.
func closeInTime[T any](rows []T, at func(T) time.Time) int {
	if far := slices.IndexFunc(rows, func(row T) bool { return at(row).Sub(at(rows[0])).Abs() > nearDays*day }); far >= 0 {
		return far
	}
	return len(rows)
}

func (s *Statement) stepThroughFile(ctx context.Context, rows []fileRow) (steps []step, _ error) {
	done, _ := strconv.Atoi(s.ResumeAt) // empty at first
	count := closeInTime(rows[done:min(len(rows), done+s.linesPerRead())], func(row fileRow) time.Time { return row.At })
	for part := range slices.Chunk(rows[done:done+count], linesPerStep) {
		var next step
		for _, row := range part {
			line := s.newLine(row)
			line.Line, next.added = new(row.Line), append(next.added, line)
		}
		done += len(part)
		if done < len(rows) {
			next.resumeAt = strconv.Itoa(done)
		}
		steps = append(steps, next)
	}
	return steps, s.match(ctx, steps...)
}

func (s *Statement) period(ctx context.Context) (from, until models.Time, _ error) {
	first, firstErr := models.ParseDate("from", s.From)
	last, lastErr := models.ParseDate("to", s.To)
	_, period, err := reports.Days(ctx, first, last)
	if err := cmp.Or(firstErr, lastErr, err); err != nil {
		return 0, 0, err
	}
	return *period.From, *period.To + 1, nil
}

// unfetchable is why a statement has FAILED. The tenant sees it.
type unfetchable string

func (u unfetchable) Error() string { return string(u) }

// stepThroughList holds no transaction while it asks the gateway.
func (w *Worker) stepThroughList(ctx context.Context, s *Statement) (next step, _ error) {
	var source *payments.Source
	var account gateway.Account
	err := w.store.ReadAsCaller(ctx, func(ctx context.Context) (err error) {
		if source, err = w.gateways.Source(ctx, *s.Gateway); err == nil {
			account, err = source.Account(ctx)
		}
		return err
	})
	if refused, ok := errors.AsType[*models.Error](err); (ok && refused.Code == models.CodeInvalidInput) || (err == nil && !source.Fetchable()) {
		return next, unfetchable("this installation no longer has the gateway's list")
	}
	if err != nil {
		return next, err
	}
	page, cursor, err := w.list(ctx, s, source.Lister, account)
	if err != nil {
		return next, err
	}
	for i := range page {
		next.added = append(next.added, s.newLine(fileRow{Row: &statementfiles.Row{Movement: page[i]}}))
	}
	next.resumeAt = cursor
	return next, w.store.ReadAsCaller(ctx, func(ctx context.Context) error { return s.match(ctx, next) })
}

func (w *Worker) list(ctx context.Context, s *Statement, lister gateway.Lister, account gateway.Account) ([]gateway.Movement, string, error) {
	from, until, err := s.period(ctx)
	if err != nil {
		return nil, "", err
	}
	for attempt := 1; ; attempt++ {
		calling, cancel := context.WithTimeout(ctx, w.gateways.Timeout)
		page, cursor, err := lister.ListMovements(calling, account, from.UTC(), until.UTC(), s.ResumeAt)
		cancel()
		if refusal, refused := errors.AsType[*gateway.Refusal](err); refused {
			return nil, "", unfetchable("the gateway refused: " + refusal.Reason)
		}
		if err == nil || ctx.Err() != nil {
			return page, cursor, err
		}
		w.gateways.Log.Warn("a gateway did not give its list", "statement", s.ID, "error", err)
		if attempt == fetchAttempts {
			return nil, "", unfetchable("the gateway did not answer")
		}
		select {
		case <-time.After(time.Duration(attempt) * time.Second):
		case <-ctx.Done():
		}
	}
}

// stepThroughDifferences compares them again, with the matches that are outdated. It drops what only the ledger had, which the next stage finds anew.
func (s *Statement) stepThroughDifferences(ctx context.Context) (steps []step, _ error) {
	lines, err := store.All[StatementLine](store.Scoped(ctx).Where("statement_id = ? AND id > ?", s.ID, s.ResumeAt).Order("id").Limit(s.linesPerRead()))
	if len(lines) == 0 {
		return []step{{}}, err
	}
	last := lines[len(lines)-1].ID
	outdated, err := outdatedAmong(ctx, lines)
	lines = slices.DeleteFunc(lines, func(line *StatementLine) bool {
		return line.Outcome == Transfer || (line.Outcome == Matched && !outdated[line])
	})
	if len(lines) == 0 || err != nil {
		return []step{{resumeAt: last}}, err
	}
	count := closeInTime(lines, func(line *StatementLine) time.Time { return line.OccurredAt.UTC() })
	for part := range slices.Chunk(lines[:count], linesPerStep) {
		next := step{removed: part, resumeAt: part[len(part)-1].ID}
		for _, before := range part {
			if before.Outcome != OnlyInLedger {
				line := new(*before)
				line.Outcome, line.MovementID, line.LedgerAmount, line.OrderID, line.Channel, line.ByAmount = OnlyInStatement, nil, nil, nil, nil, false
				next.added = append(next.added, line)
			}
		}
		steps = append(steps, next)
	}
	return steps, s.match(ctx, steps...)
}
