package statements

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// stepThroughLedger finds the movements of the statement's days that no statement has.
func (s *Statement) stepThroughLedger(ctx context.Context) (next step, _ error) {
	from, until, err := s.period(ctx)
	if err != nil {
		return next, err
	}
	start := cmp.Or(ledger.ParsePosition(s.ResumeAt), &ledger.Position{At: from})
	movements, more, err := ledger.MovementsAfter(ctx, *start, until, movementsPerStep)
	if err != nil {
		return next, err
	}
	if more != nil {
		next.resumeAt = more.String()
	}
	movements = slices.DeleteFunc(movements, func(movement *ledger.Row) bool { return !s.covers(movement.Channel, movement.ByHand) })
	if s.Gateway == nil {
		if movements, err = expectedAtBank(ctx, movements, more == nil, from, until); err != nil {
			return next, err
		}
	}
	shown, err := s.shown(ctx, movements)
	for _, movement := range movements {
		if !shown[movement.ID] {
			next.added = append(next.added, &StatementLine{
				StatementID: s.ID, ID: models.NewID("stl"), Fingerprint: timeKey(movement.At), Outcome: OnlyInLedger, OccurredAt: movement.At,
				References: referencesTo(movement),
				Currency:   models.CallerFrom(ctx).Tenant.Currency, LedgerAmount: &movement.Cash, OrderID: unlessEmpty(movement.OrderID),
			})
		}
	}
	return next, err
}

// expectedAtBank adds the gateways' transfers in the last step.
func expectedAtBank(ctx context.Context, movements []*ledger.Row, isLast bool, from, until models.Time) ([]*ledger.Row, error) {
	movements, err := withoutMistakes(ctx, movements)
	if err != nil || !isLast {
		return movements, err
	}
	zone, err := time.LoadLocation(models.CallerFrom(ctx).Tenant.TimeZone)
	if err != nil {
		return nil, err
	}
	sent, err := transfers(ctx, zone, from, until)
	return append(movements, sent...), err
}

// referencesTo name a movement for a person. A transfer has only its gateway.
func referencesTo(movement *ledger.Row) []string {
	if movement.Kind == ledger.Transfer {
		return []string{movement.Channel}
	}
	return slices.DeleteFunc(slices.Compact([]string{movement.Reference, movement.ID}), func(text string) bool { return text == "" })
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
