package statements

import (
	"context"
	"strings"

	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// TakeBack queues the voiding of a statement. The same file can then be loaded anew.
func TakeBack(ctx context.Context, id string) (*Statement, error) {
	before, err := store.Require[Statement](ctx, "id", "statement", id)
	switch {
	case err != nil || before.Stage == voidStage:
		return before, err
	case before.Status == Matching:
		return nil, models.Errorf(models.CodeInvalidTransition, "the statement is still being matched; wait until it is done").Because("STATEMENT_BUSY", nil)
	}
	statement := new(*before)
	statement.Digest = nil
	statement.queue(ctx, voidStage)
	return statement, audit.Update(ctx, "statement.requeued", id, before, statement)
}

// stepThroughVoiding leaves what each line booked, since its day may be closed. Where the other
// statements show something else for a movement, it adds a line that books the difference.
func (s *Statement) stepThroughVoiding(ctx context.Context) (next step, err error) {
	next.removed, err = store.All[StatementLine](store.Scoped(ctx).Where("statement_id = ? AND id > ?", s.ID, s.ResumeAt).Order("id").Limit(linesPerStep))
	if err != nil {
		return next, err
	}
	var ids []string
	for _, before := range next.removed {
		line := new(*before)
		line.Outcome, next.added, next.resumeAt = Void, append(next.added, line), line.ID
		if before.Outcome != Void && line.MovementID != nil {
			ids = append(ids, *line.MovementID)
		}
	}
	related, err := store.In[StatementLine](store.Scoped(ctx).Order("id"), "movement_id", ids)
	byMovement := map[string][]*StatementLine{}
	for _, line := range related {
		byMovement[*line.MovementID] = append(byMovement[*line.MovementID], line)
	}
	for _, id := range ids {
		if correction := s.correction(byMovement[id]); correction != nil {
			next.added = append(next.added, correction)
		}
		delete(byMovement, id)
	}
	return next, err
}

// correction is given all the lines of one movement, oldest first. It returns nil if the books are right without this statement.
func (s *Statement) correction(lines []*StatementLine) *StatementLine {
	var fee, sent, feeBooked, sentBooked models.Money
	var booking *StatementLine
	counts := map[string]models.Money{}
	for _, line := range lines {
		if feeBooked, sentBooked = feeBooked+line.FeeBooked, sentBooked+line.SentBooked; line.BookedAt != nil {
			booking = line
		}
		if line.StatementID == s.ID || (line.Outcome != Matched && line.Outcome != Transfer) {
			continue
		}
		if strings.HasPrefix(*line.MovementID, sentPrefix) {
			sent = *line.Amount
		} else if sentBooked != 0 { // a gateway shows a payment that was recorded by hand
			sent = -*line.Amount
		}
		counts[line.StatementID]++
		// Only lines that are a fee alone can be many to a movement. The statement with most of them counts.
		if shown := line.Fee * counts[line.StatementID]; line.Fee != 0 && (!strings.HasPrefix(*line.MovementID, feePrefix) || shown/line.Fee > fee/line.Fee) {
			fee = shown
		}
	}
	if booking == nil || (fee == feeBooked && sent == sentBooked) {
		return nil
	}
	return &StatementLine{
		StatementID: s.ID, ID: models.NewID("stl"), Fingerprint: timeKey(booking.OccurredAt), Outcome: Void, OccurredAt: booking.OccurredAt,
		References: []string{}, Currency: booking.Currency, MovementID: booking.MovementID, OrderID: booking.OrderID, Channel: booking.Channel,
		FeeBooked: fee - feeBooked, SentBooked: sent - sentBooked,
	}
}
