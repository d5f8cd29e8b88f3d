package statements

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/store"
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
		named[movement.Reference] = append(named[movement.Reference], movement)
	}
	for _, line := range lines {
		m.pairIfNamed(line, named, slices.Concat(line.References, strings.Fields(*cmp.Or(line.Description, new("")))), true)
	}
	slots := map[slot][]*ledger.Row{}
	for _, movement := range movements {
		if m.isUnclaimed(movement) {
			key := slot{movement.Cash, m.dayOf(movement.At)}
			slots[key] = append(slots[key], movement)
		}
	}
	// A bank's date is more often after the shop's than before it.
	for _, offset := range []int{0, -1, +1, -2, +2, -nearDays, +nearDays} {
		for _, line := range unmatched(lines) {
			key := slot{*line.Amount, m.dayOf(line.OccurredAt).Plus(0, offset)}
			if waiting := slots[key]; len(waiting) > 0 {
				m.pair(line, waiting[0])
				slots[key] = waiting[1:]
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
		if found := named[reference]; len(found) == 1 && m.isUnclaimed(found[0]) && (!mustAgree || m.agrees(line, found[0])) {
			m.pair(line, found[0])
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
	err = selectTransfers.Each(ctx, func(row store.Row) error {
		movements = append(movements, &ledger.Row{})
		sent := movements[len(movements)-1]
		return row.Scan(&sent.ID, &sent.At, &sent.Cash)
	}, from, until)
	if err != nil {
		return nil, err
	}
	return movements, m.loadClaims(ctx, movements)
}

var selectTransfers = store.MustSQL(`
	SELECT DISTINCT l.fingerprint, l.occurred_at, -l.amount FROM statements s CROSS JOIN statement_lines l
	WHERE s.tenant_id = $1 AND s.gateway IS NOT NULL AND s.transfers > 0 AND l.tenant_id = s.tenant_id AND l.statement_id = s.id
		AND l.outcome NOT IN ('MATCHED') AND l.outcome = 'TRANSFER' AND l.occurred_at >= $2 AND l.occurred_at < $3`)
