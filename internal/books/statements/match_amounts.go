package statements

import (
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/models"
)

// slot holds the unclaimed movements of one amount and one day.
type slot struct {
	amount models.Money
	day    models.Date
}

// byAmount is for a bank, whose lines mostly have only a date and an amount to go by.
func (m *matcher) byAmount(ctx context.Context, lines []*StatementLine) error {
	movements, err := m.nearby(ctx, lines)
	if err != nil {
		return err
	}
	named := map[string][]*ledger.Row{}
	for _, movement := range movements {
		reference := input.Fold(movement.Reference)
		named[reference] = append(named[reference], movement)
	}
	for _, line := range lines {
		m.pairIfNamed(line, named, wordsOf(line), true)
	}
	slots := map[slot][]*ledger.Row{}
	for _, movement := range movements {
		if m.isUnclaimed(movement) {
			key := slot{movement.Cash, m.dayOf(movement.At)}
			slots[key] = append(slots[key], movement)
		}
	}
	// After its own day, a line takes the earliest that it can, which leaves most for the lines after it.
	for _, reach := range []int{0, nearDays} {
		for _, line := range unmatched(lines) {
			for offset := -reach; offset <= reach && line.Outcome != Matched; offset++ {
				key := slot{*line.Amount, m.dayOf(line.OccurredAt).Plus(0, offset)}
				if waiting := slots[key]; len(waiting) > 0 && m.agrees(line, waiting[0]) {
					m.pair(line, waiting[0])
					line.ByAmount, slots[key] = true, waiting[1:]
				}
			}
		}
	}
	for _, line := range unmatched(lines) {
		m.pairIfNamed(line, named, line.References, false)
	}
	return nil
}

func (m *matcher) isUnclaimed(movement *ledger.Row) bool {
	claim := m.claims[movement.ID]
	return claim.own == 0 && claim.elsewhere == nil
}

// pairIfNamed goes by a reference that only one movement has. One such as "transfer" tells nothing.
func (m *matcher) pairIfNamed(line *StatementLine, named map[string][]*ledger.Row, references []string, mustAgree bool) {
	for _, reference := range references {
		found := named[input.Fold(reference)]
		if len(found) != 1 {
			continue
		}
		if claim := m.claims[found[0].ID]; claim.own+claim.firm == 0 && (!mustAgree || m.agrees(line, found[0])) {
			m.pair(line, found[0])
			line.displacesGuess = line.Outcome == Matched && claim.elsewhere != nil
			return
		}
	}
}

// nearby returns what the lines could be: money moved by hand, and what gateways' statements say that they sent to a bank.
func (m *matcher) nearby(ctx context.Context, lines []*StatementLine) ([]*ledger.Row, error) {
	from, until := lines[0].OccurredAt, lines[0].OccurredAt
	for _, line := range lines {
		from, until = min(from, line.OccurredAt), max(until, line.OccurredAt)
	}
	from, until = m.dayOf(from).Plus(0, -nearDays).StartIn(m.zone), m.dayOf(until).Plus(0, nearDays+1).StartIn(m.zone)
	movements, err := ledger.ByHand(ctx, from, until)
	if err != nil {
		return nil, err
	}
	if movements, err = withoutMistakes(ctx, movements); err != nil {
		return nil, err
	}
	sent, err := transfers(ctx, m.zone, from, until)
	if err != nil {
		return nil, err
	}
	movements = append(movements, sent...)
	return movements, m.loadClaims(ctx, movements)
}

// withoutMistakes leaves out the payments by hand that were reversed, and their reversals.
func withoutMistakes(ctx context.Context, byHand []*ledger.Row) ([]*ledger.Row, error) {
	ids := make([]string, len(byHand))
	for i, movement := range byHand {
		ids[i] = movement.PaymentID
	}
	reversed, err := ledger.Reversed(ctx, ids)
	return slices.DeleteFunc(byHand, func(movement *ledger.Row) bool { return movement.Kind != ledger.Refund && reversed[movement.PaymentID] }), err
}

// byOwnReference finds a payment by hand on any day, since it cannot be recorded on the line's once that is closed.
func (m *matcher) byOwnReference(ctx context.Context, lines []*StatementLine) error {
	var words []string
	for _, line := range lines {
		for _, word := range wordsOf(line) {
			words = append(words, word, strings.ToLower(word), strings.ToUpper(word))
		}
	}
	movements, err := ledger.ByHandUnder(ctx, words)
	if err != nil {
		return err
	}
	if err := m.loadClaims(ctx, movements); err != nil {
		return err
	}
	named := map[string][]*ledger.Row{}
	for _, movement := range movements {
		if movement.Kind == ledger.Payment && m.isUnclaimed(movement) {
			reference := input.Fold(movement.Reference)
			named[reference] = append(named[reference], movement)
		}
	}
	for _, line := range lines {
		m.pairIfNamed(line, named, wordsOf(line), true)
	}
	return nil
}

// wordsOf are what a person may have recorded as a payment's reference.
func wordsOf(line *StatementLine) []string {
	if line.Description == nil {
		return line.References
	}
	return slices.Concat(line.References, []string{*line.Description}, strings.Fields(*line.Description))
}
