package statements

import (
	"cmp"
	"context"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// outdatedAmong picks the matches that no longer hold: those to a payment by hand that has been reversed,
// and those by amount to money that another line names. A line that has booked something stays as it is.
func outdatedAmong(ctx context.Context, lines []*StatementLine) (map[*StatementLine]bool, error) {
	var open []*StatementLine
	var byHand, guessed []string
	for _, line := range lines {
		if line.Outcome == Matched && line.LedgerAmount != nil && line.Channel == nil && line.BookedAt == nil {
			open, byHand = append(open, line), append(byHand, *line.MovementID)
			if line.ByAmount {
				guessed = append(guessed, *line.MovementID)
			}
		}
	}
	if len(open) == 0 {
		return nil, nil
	}
	reversed, err := ledger.Reversed(ctx, byHand)
	if err != nil {
		return nil, err
	}
	ids, err := store.Values[string](store.OneOf(matchedLines(ctx, "movement_id").Where("NOT by_amount"), "movement_id", guessed))
	named, outdated := map[string]bool{}, map[*StatementLine]bool{}
	for _, id := range ids {
		named[id] = true
	}
	for _, line := range open {
		outdated[line] = reversed[*line.MovementID] || (line.ByAmount && named[*line.MovementID])
	}
	return outdated, err
}

// requeueGuesses has other statements give up the money that these lines name, and that they had matched by amount.
func requeueGuesses(ctx context.Context, lines []*StatementLine) error {
	var taken []string
	for _, line := range lines {
		if line.displacesGuess {
			taken = append(taken, *line.MovementID)
		}
	}
	if len(taken) == 0 {
		return nil
	}
	return requeue(ctx, store.OneOf(matchedLines(ctx, "DISTINCT statement_id").Where("by_amount"), "movement_id", taken))
}

// requeueNeighbours is for a new statement, which may show what others of about its days have missed.
func (s *Statement) requeueNeighbours(ctx context.Context) error {
	first, firstErr := models.ParseDate("from", s.From)
	last, lastErr := models.ParseDate("to", s.To)
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return err
	}
	return requeue(ctx, store.Scoped(ctx).Model(&Statement{}).Select("id").
		Where("id <> ? AND only_in_ledger > 0 AND COALESCE(gateway, '') IN ('', ?)", s.ID, input.OrZero(s.Gateway)).
		Where("last_day >= ? AND first_day <= ?", first.Plus(0, -nearDays).String(), last.Plus(0, nearDays).String()))
}

func requeue(ctx context.Context, ids *gorm.DB) error {
	found, err := store.Values[string](ids)
	if err != nil {
		return err
	}
	done, err := store.In[Statement](store.Scoped(ctx).Where("status = ?", Done).Order("id"), "id", found)
	for _, statement := range done {
		_, failure := statement.matchAgain(ctx)
		err = cmp.Or(err, failure)
	}
	return err
}

func matchedLines(ctx context.Context, columns string) *gorm.DB {
	return store.Scoped(ctx).Model(&StatementLine{}).Select(columns).Where("outcome = 'MATCHED'")
}
