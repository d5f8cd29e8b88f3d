package exports

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/niaga-api/niaga/internal/books/journal"
	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/books/statements"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

type (
	journalLine   = journal.Line
	statementLine = statements.StatementLine
	discrepancy   = discrepancies.Discrepancy
)

var journalCSV = asCSV("journalAccounts", []string{"from", "to", "by"}, listJournal,
	text("date", func(l *journalLine) *string { return &l.Date }),
	text("entry", func(l *journalLine) *string { return &l.Entry }),
	text("account_code", func(l *journalLine) *string { return &l.Account.Code }),
	text("account_name", func(l *journalLine) *string { return &l.Account.Name }),
	money("debit", func(l *journalLine) *models.Money { return &l.Debit }),
	money("credit", func(l *journalLine) *models.Money { return &l.Credit }),
	text("account", func(l *journalLine) *string { return &l.Account.Key }),
	text("kind", func(l *journalLine) *ledger.Kind { return &l.Kind }),
	instant("booked_at", func(l *journalLine) *models.Time { return l.At }),
	number("order_number", func(l *journalLine) *int { return l.OrderNumber }),
	text("channel", func(l *journalLine) *string { return &l.Channel }),
	text("reference", func(l *journalLine) *string { return &l.Reference }),
	text("order_id", func(l *journalLine) *string { return &l.OrderID }),
)

func listJournal(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[journalLine], error) {
	from, to, daysErr := days(parameters)
	by, byErr := oneOf("by", cmp.Or(parameters.Get("by"), "DAY"), "DAY", "ENTRY")
	if err := cmp.Or(daysErr, byErr); err != nil {
		return nil, err
	}
	read, start := journal.ByDay, (*ledger.Position)(nil)
	if by == "ENTRY" {
		read = journal.ByEntry
	}
	if request.After != nil {
		tenantID, position, _ := strings.Cut(*request.After, " ")
		if tenantID != store.TenantID(ctx) {
			return nil, models.Invalid("tenant", "changed while the journal was being read")
		}
		start = ledger.ParsePosition(position)
	}
	lines, next, err := read(ctx, from, to, start)
	cursor := func(*journalLine) string { return fmt.Sprintf("%s %s", store.TenantID(ctx), next) }
	return &models.Page[journalLine]{Nodes: lines, HasNext: next != nil, Cursor: cursor}, err
}

var statementLinesCSV = asCSV("statement", []string{"statementId", "outcome"}, listStatementLines,
	text("outcome", func(l *statementLine) *statements.StatementOutcome { return &l.Outcome }),
	number("line", func(l *statementLine) *int { return l.Line }),
	instant("occurred_at", func(l *statementLine) *models.Time { return &l.OccurredAt }),
	text("references", func(l *statementLine) *string { return new(strings.Join(l.References, " ")) }),
	text("description", func(l *statementLine) *string { return l.Description }),
	text("currency", func(l *statementLine) *string { return &l.Currency }),
	inLinesCurrency("amount", func(l *statementLine) *models.Money { return l.Amount }),
	inLinesCurrency("fee", func(l *statementLine) *models.Money { return &l.Fee }),
	money("ledger_amount", func(l *statementLine) *models.Money { return l.LedgerAmount }),
	money("fee_booked", func(l *statementLine) *models.Money { return &l.FeeBooked }),
	flag("by_amount", func(l *statementLine) bool { return l.ByAmount }),
	text("order_id", func(l *statementLine) *string { return l.OrderID }),
)

func inLinesCurrency(title string, get func(*statementLine) *models.Money) column[statementLine] {
	return column[statementLine]{title, func(line *statementLine, _ shop) string {
		if amount := get(line); amount != nil {
			return spreadsheets.Amount(*amount, line.Currency)
		}
		return ""
	}}
}

func listStatementLines(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[statementLine], error) {
	statement, err := store.Require[statements.Statement](ctx, "statementId", "statement", parameters.Get("statementId"))
	if err != nil {
		return nil, err
	}
	var outcomes []statements.StatementOutcome
	for name := range strings.FieldsFuncSeq(parameters.Get("outcome"), func(r rune) bool { return r == ',' }) {
		outcome, err := oneOf("outcome", strings.TrimSpace(name),
			statements.Matched, statements.Differs, statements.OnlyInStatement, statements.OnlyInLedger, statements.Transfer, statements.Void)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, outcome)
	}
	return statements.Lines(ctx, statement.ID, store.Choices(outcomes...), request)
}

var discrepanciesCSV = asCSV("discrepancies", []string{"open"}, listDiscrepancies,
	instant("created_at", func(d *discrepancy) *models.Time { return &d.CreatedAt }),
	text("kind", func(d *discrepancy) *string { return &d.Kind }),
	money("amount", func(d *discrepancy) *models.Money { return d.Amount }),
	text("message", func(d *discrepancy) *string { return &d.Message }),
	instant("resolved_at", func(d *discrepancy) *models.Time { return d.ResolvedAt }),
	text("resolution", func(d *discrepancy) *string { return d.Resolution }),
	text("order_id", func(d *discrepancy) *string { return d.OrderID }),
	text("payment_request_id", func(d *discrepancy) *string { return d.PaymentRequestID }),
	text("statement_id", func(d *discrepancy) *string { return d.StatementID }),
	text("id", func(d *discrepancy) *string { return &d.ID }),
)

func listDiscrepancies(ctx context.Context, parameters url.Values, request models.PageRequest) (*models.Page[discrepancy], error) {
	open, err := optionalFlag(parameters, "open")
	if err != nil {
		return nil, err
	}
	return discrepancies.List(ctx, open, request)
}
