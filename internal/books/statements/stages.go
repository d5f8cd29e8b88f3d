package statements

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/books/reports"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// stage is what a statement's next step does. Each of the first three leads to ledgerStage.
type stage string

const (
	fileStage   stage = "file"
	fetchStage  stage = "fetch"
	againStage  stage = "again"
	ledgerStage stage = "ledger"
	lastStage   stage = ""
)

const (
	linesPerStep = 500
	// fetchAttempts are made for each page, a little further apart each time.
	fetchAttempts = 3
)

// step is what one read has found for one write to save.
type step struct {
	removed, added []*StatementLine
	// resumeAt is empty at the end of a stage.
	resumeAt string
}

// closeInTime counts the first rows that make one step, which keeps short the part of the ledger that they are compared with.
func closeInTime[T any](rows []T, at func(T) time.Time) int {
	rows = rows[:min(len(rows), linesPerStep)]
	if far := slices.IndexFunc(rows, func(row T) bool { return at(row).Sub(at(rows[0])).Abs() > nearDays*day }); far >= 0 {
		return far
	}
	return len(rows)
}

func (s *Statement) stepThroughFile(ctx context.Context, rows []fileRow) (next step, _ error) {
	done, _ := strconv.Atoi(s.ResumeAt) // empty at first
	count := closeInTime(rows[done:], func(row fileRow) time.Time { return row.At })
	for _, row := range rows[done : done+count] {
		line := s.newLine(&row.Movement, row.repeat)
		line.Line, next.added = new(row.Line), append(next.added, line)
	}
	if done+count < len(rows) {
		next.resumeAt = strconv.Itoa(done + count)
	}
	return next, s.match(ctx, next.added)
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
		next.added = append(next.added, s.newLine(&page[i], 0))
	}
	next.resumeAt = cursor
	return next, w.store.ReadAsCaller(ctx, func(ctx context.Context) error { return s.match(ctx, next.added) })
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

// stepThroughDifferences compares lines again, and drops what only the ledger had, which the next stage finds anew.
func (s *Statement) stepThroughDifferences(ctx context.Context) (next step, _ error) {
	lines, err := store.All[StatementLine](store.Scoped(ctx).
		Where("statement_id = ? AND id > ? AND outcome NOT IN ('MATCHED', 'TRANSFER')", s.ID, s.ResumeAt).Order("id").Limit(linesPerStep))
	if err != nil {
		return next, err
	}
	next.removed = lines[:closeInTime(lines, func(line *StatementLine) time.Time { return line.OccurredAt.UTC() })]
	for _, before := range next.removed {
		if next.resumeAt = before.ID; before.Outcome != OnlyInLedger {
			line := new(*before)
			line.Outcome, line.MovementID, line.LedgerAmount, line.OrderID, line.Channel = OnlyInStatement, nil, nil, nil, nil
			next.added = append(next.added, line)
		}
	}
	return next, s.match(ctx, next.added)
}

// stepThroughLedger finds the movements of the statement's days that no statement has.
func (s *Statement) stepThroughLedger(ctx context.Context) (next step, _ error) {
	from, until, err := s.period(ctx)
	if err != nil {
		return next, err
	}
	start := cmp.Or(ledger.ParsePosition(s.ResumeAt), &ledger.Position{At: from})
	movements, more, err := ledger.MovementsAfter(ctx, *start, until, linesPerStep)
	if err != nil {
		return next, err
	}
	if more != nil {
		next.resumeAt = more.String()
	}
	movements = slices.DeleteFunc(movements, func(movement *ledger.Row) bool { return !s.covers(movement.Channel, movement.ByHand) })
	shown, err := s.shown(ctx, movements)
	for _, movement := range movements {
		if !shown[movement.ID] {
			next.added = append(next.added, &StatementLine{
				StatementID: s.ID, ID: models.NewID("stl"), Fingerprint: timeKey(movement.At), Outcome: OnlyInLedger, OccurredAt: movement.At,
				References: slices.DeleteFunc(slices.Compact([]string{movement.Reference, movement.ID}), func(text string) bool { return text == "" }),
				Currency:   models.CallerFrom(ctx).Tenant.Currency, LedgerAmount: &movement.Cash, OrderID: unlessEmpty(movement.OrderID),
			})
		}
	}
	return next, err
}

// shown has the movements that any statement has matched, or that this one has with another amount.
func (s *Statement) shown(ctx context.Context, movements []*ledger.Row) (map[string]bool, error) {
	ids, shown := make([]string, len(movements)), map[string]bool{}
	for i, movement := range movements {
		ids[i] = movement.ID
	}
	query := store.Scoped(ctx).Model(&StatementLine{}).Select("movement_id").Where("(outcome = 'MATCHED' OR statement_id = ?)", s.ID)
	found, err := store.Values[string](store.OneOf(query, "movement_id", ids))
	for _, id := range found {
		shown[id] = true
	}
	return shown, err
}
