package statements

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// byReference is for a gateway, whose lines name the payment that they are about.
func (m *matcher) byReference(ctx context.Context, lines []*StatementLine) error {
	named, paymentIDs, err := paymentsNamed(ctx, referencesOf(lines))
	if err != nil {
		return err
	}
	movements, err := ledger.OfPayments(ctx, paymentIDs)
	if err != nil {
		return err
	}
	if err := m.loadClaims(ctx, movements); err != nil {
		return err
	}
	byPayment := map[string][]*ledger.Row{}
	for _, movement := range movements {
		if m.covers(movement.Channel, movement.ByHand) {
			byPayment[movement.PaymentID] = append(byPayment[movement.PaymentID], movement)
		}
	}
	// Lines that agree go first, so that one which differs takes no other line's movement.
	for _, mustAgree := range []bool{true, false} {
		for _, line := range unmatched(lines) {
			var candidates []*ledger.Row
			for _, reference := range line.References {
				for _, id := range named[reference] {
					candidates = append(candidates, byPayment[id]...)
				}
			}
			if best := m.bestOf(candidates, line, mustAgree); best != nil {
				m.pair(line, best)
			}
		}
	}
	return nil
}

// bestOf prefers the movement that the line names, and then the one nearest in time.
func (m *matcher) bestOf(candidates []*ledger.Row, line *StatementLine, mustAgree bool) (best *ledger.Row) {
	distance := func(movement *ledger.Row) models.Time {
		if slices.Contains(line.References, movement.ID) {
			return -1
		}
		return max(movement.At-line.OccurredAt, line.OccurredAt-movement.At)
	}
	for _, movement := range candidates {
		claim := m.claims[movement.ID]
		// Another statement's line of about the same date is this one again. A later one is the money moving twice.
		free := claim.own == 0 && (claim.elsewhere == nil || line.OccurredAt.Since(*claim.elsewhere).Abs() <= nearDays*day)
		fits := m.agrees(line, movement) || (!mustAgree && (movement.Cash < 0) == (*line.Amount < 0))
		if free && fits && (best == nil || distance(movement) < distance(best)) {
			best = movement
		}
	}
	return best
}

// paymentsNamed returns the ids of the payments that each reference leads to, and all of them.
func paymentsNamed(ctx context.Context, references []string) (named map[string][]string, all []string, _ error) {
	ids := slices.DeleteFunc(slices.Clone(references), func(reference string) bool { return !input.IsID(reference) })
	payments := func(column string) *gorm.DB {
		return store.Scoped(ctx).Model(&models.Payment{}).Select(column + ", id")
	}
	named = map[string][]string{}
	for _, query := range []*gorm.DB{
		store.OneOf(payments("id"), "id", ids),
		store.OneOf(payments("payment_request_id"), "payment_request_id", ids),
		store.OneOf(payments("reference").Where("channel IS NOT NULL"), "reference", references),
		store.OneOf(store.Scoped(ctx).Model(&models.Refund{}).Select("id, payment_id"), "id", ids),
	} {
		err := store.Each(query, func(row store.Row) error {
			var reference, id string
			err := row.Scan(&reference, &id)
			named[reference], all = append(named[reference], id), append(all, id)
			return err
		})
		if err != nil {
			return nil, nil, err
		}
	}
	return named, all, nil
}
