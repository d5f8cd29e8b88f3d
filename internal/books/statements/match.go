package statements

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const (
	day = 24 * time.Hour
	// nearDays is how far apart two records of one movement may be dated.
	nearDays  = 3
	feePrefix = "fee "
)

func timeKey(at models.Time) string { return fmt.Sprintf("%010x", max(0, at.UTC().Unix())) }

// fingerprint goes by the day and the amount for a bank, whose downloads word and time one line differently.
func (s *Statement) fingerprint(row fileRow) string {
	at, content := models.TimeOf(row.At), fmt.Appendf(nil, "%q %d %s %d", s.account(), row.Amount, row.Currency, row.repeat)
	if s.Gateway == nil {
		at = models.TimeOf(row.day.Time)
	} else {
		content = fmt.Appendf(content, "%q %q %q", row.ID, row.References, row.Description)
	}
	digest := sha256.Sum256(content)
	return fmt.Sprintf("%s%x", timeKey(at), digest[:12])
}

func (s *Statement) newLine(m fileRow) *StatementLine {
	line := &StatementLine{
		StatementID: s.ID, ID: models.NewID("stl"), Fingerprint: s.fingerprint(m), Outcome: OnlyInStatement,
		OccurredAt: models.TimeOf(m.At), References: append([]string{}, m.References...), Currency: m.Currency, Amount: new(m.Amount), Fee: m.Fee,
	}
	if m.Description != "" {
		line.Description = new(m.Description)
	}
	if m.Transfer {
		line.Outcome = Transfer
	}
	return line
}

// claim is what the lines that are MATCHED to one movement say of it.
type claim struct {
	// own counts those of the statement in hand.
	own int
	// elsewhere is the time of one in another statement, and firm counts those there that a reference cannot displace.
	elsewhere             *models.Time
	firm                  int
	feeBooked, sentBooked models.Money
}

// matcher compares some of a statement's lines with the ledger. It only reads.
type matcher struct {
	*Statement
	zone     *time.Location
	currency string
	claims   map[string]*claim
}

// match sets the outcome of each added line that is ONLY_IN_STATEMENT so far. The lines are close in time.
func (s *Statement) match(ctx context.Context, steps ...step) error {
	var lines []*StatementLine
	for _, next := range steps {
		lines = append(lines, next.added...)
	}
	tenant := models.CallerFrom(ctx).Tenant
	zone, err := time.LoadLocation(tenant.TimeZone)
	if err != nil {
		return err
	}
	m := &matcher{s, zone, tenant.Currency, map[string]*claim{}}
	ways := []func(context.Context, []*StatementLine) error{m.asBefore, m.byReference, m.byOwnReference}
	if s.Gateway == nil {
		ways = append(ways[:1], m.byAmount, m.byOwnReference)
	}
	for _, way := range ways {
		if left := unmatched(lines); len(left) > 0 {
			if err := way(ctx, left); err != nil {
				return err
			}
		}
	}
	return m.asFees(ctx, lines)
}

func unmatched(lines []*StatementLine) []*StatementLine {
	return slices.DeleteFunc(slices.Clone(lines), func(line *StatementLine) bool { return line.Outcome != OnlyInStatement })
}

// loadClaims reads those that it does not have yet.
func (m *matcher) loadClaims(ctx context.Context, movements []*ledger.Row) error {
	var ids []string
	for _, movement := range movements {
		if m.claims[movement.ID] == nil {
			ids, m.claims[movement.ID] = append(ids, movement.ID), &claim{}
		}
	}
	among, list := store.AnyOf(ctx, "$3", ids)
	return store.MustSQL(`
		SELECT movement_id, COUNT(CASE WHEN statement_id = $2 THEN 1 END), MIN(CASE WHEN statement_id <> $2 AND outcome = 'MATCHED' THEN occurred_at END),
			COUNT(CASE WHEN statement_id <> $2 AND outcome = 'MATCHED' AND (NOT by_amount OR booked_at IS NOT NULL) THEN 1 END),
			CAST(SUM(fee_booked) AS BIGINT), CAST(SUM(sent_booked) AS BIGINT)
		FROM statement_lines WHERE tenant_id = $1 AND outcome <> 'DIFFERS' AND movement_id`+among+` GROUP BY movement_id`,
	).Each(ctx, func(row store.Row) error {
		id, found := "", &claim{}
		err := row.Scan(&id, &found.own, &found.elsewhere, &found.firm, &found.feeBooked, &found.sentBooked)
		m.claims[id] = found
		return err
	}, m.ID, list)
}

// pair ties a line to a movement. Where they agree, the movement's fee becomes the line's, if the line has one.
func (m *matcher) pair(line *StatementLine, movement *ledger.Row) {
	line.Outcome, line.MovementID, line.LedgerAmount = Differs, &movement.ID, &movement.Cash
	line.OrderID, line.Channel = unlessEmpty(movement.OrderID), unlessEmpty(movement.Channel)
	if m.Gateway == nil && movement.Kind != ledger.Transfer { // a refund by hand has its payment's channel, and the bank's fee has not
		line.Channel = nil
	}
	if !m.agrees(line, movement) {
		return
	}
	claim := m.claims[movement.ID]
	line.Outcome = Matched
	claim.own++
	if movement.Kind == ledger.Transfer {
		line.SentBooked, claim.sentBooked = movement.Cash-claim.sentBooked, movement.Cash
	} else if m.Gateway != nil && movement.ByHand { // the journal has it in the bank, and it is at the gateway
		line.Channel, line.SentBooked, claim.sentBooked = m.Gateway, -movement.Cash-claim.sentBooked, -movement.Cash
	}
	if line.Fee != 0 {
		line.FeeBooked, claim.feeBooked = line.Fee-claim.feeBooked, line.Fee
	}
}

func (m *matcher) agrees(line *StatementLine, movement *ledger.Row) bool {
	return *line.Amount == movement.Cash && line.Currency == m.currency
}

func unlessEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// asFees books the lines that are only a fee, and the fees of transfers. They have no reference to go by, so equal ones of one day are counted:
// the books have as many as the statement that shows most.
func (m *matcher) asFees(ctx context.Context, lines []*StatementLine) error {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line *StatementLine) bool {
		isFee := (line.Outcome == OnlyInStatement && *line.Amount == 0) || (line.Outcome == Transfer && line.Fee != 0)
		return !isFee || line.Currency != m.currency
	})
	if len(lines) == 0 {
		return nil
	}
	fees, source := make([]*ledger.Row, len(lines)), *cmp.Or(m.Gateway, new(""))
	for i, line := range lines {
		fees[i] = &ledger.Row{Position: ledger.Position{ID: fmt.Sprintf("%s%s %s %d", feePrefix, m.dayOf(line.OccurredAt), m.account(), line.Fee)}, Channel: source}
	}
	if err := m.loadClaims(ctx, fees); err != nil {
		return err
	}
	for i, line := range lines {
		claim := m.claims[fees[i].ID]
		if line.MovementID, line.Channel = &fees[i].ID, unlessEmpty(source); line.Outcome != Transfer {
			line.Outcome = Matched
		}
		claim.own++
		if line.Fee != 0 && models.Money(claim.own) > claim.feeBooked/line.Fee {
			line.FeeBooked = line.Fee
			claim.feeBooked += line.Fee
		}
	}
	return nil
}

func (m *matcher) dayOf(at models.Time) models.Date { return dayOf(at, m.zone) }

func dayOf(at models.Time, zone *time.Location) models.Date {
	year, month, date := at.UTC().In(zone).Date()
	return models.Date{Time: time.Date(year, month, date, 0, 0, 0, 0, time.UTC)}
}

// asBefore gives a line the movement that it had in an earlier statement.
func (m *matcher) asBefore(ctx context.Context, lines []*StatementLine) error {
	earlier, err := store.In[StatementLine](store.Scoped(ctx), "fingerprint", fingerprints(lines))
	if err != nil {
		return err
	}
	outdated, err := outdatedAmong(ctx, earlier)
	if err != nil {
		return err
	}
	var movements []*ledger.Row
	known, guessed := map[string]*ledger.Row{}, map[string]bool{}
	for _, twin := range earlier {
		if twin.Outcome == Matched && twin.LedgerAmount != nil && !outdated[twin] {
			guessed[twin.Fingerprint] = twin.ByAmount
			known[twin.Fingerprint] = &ledger.Row{
				Position: ledger.Position{ID: *twin.MovementID}, Amounts: ledger.Amounts{Cash: *twin.LedgerAmount},
				OrderID: *cmp.Or(twin.OrderID, new("")), Channel: *cmp.Or(twin.Channel, new("")),
			}
			movements = append(movements, known[twin.Fingerprint])
		}
	}
	if err := m.loadClaims(ctx, movements); err != nil {
		return err
	}
	for _, line := range lines {
		if movement := known[line.Fingerprint]; movement != nil && m.claims[movement.ID].own == 0 {
			m.pair(line, movement)
			line.ByAmount = guessed[line.Fingerprint]
		}
	}
	return nil
}

func fingerprints(lines []*StatementLine) (all []string) {
	for _, line := range lines {
		all = append(all, line.Fingerprint)
	}
	return all
}

func referencesOf(lines []*StatementLine) (all []string) {
	for _, line := range lines {
		all = append(all, line.References...)
	}
	return all
}
