package statements

import (
	"context"
	"fmt"
	"time"

	"github.com/niaga-api/niaga/internal/books/ledger"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const sentPrefix = "sent "

var selectTransfers = store.MustSQL(`
	SELECT s.id, s.gateway, l.occurred_at, -l.amount FROM statements s CROSS JOIN statement_lines l
	WHERE s.tenant_id = $1 AND s.gateway IS NOT NULL AND s.transfers > 0 AND l.tenant_id = s.tenant_id AND l.statement_id = s.id
		AND l.outcome NOT IN ('MATCHED') AND l.outcome = 'TRANSFER' AND l.currency = $4 AND l.occurred_at >= $2 AND l.occurred_at < $3`)

// transfers returns what gateways' statements say that they sent to a bank on some whole days, as the bank would show it.
// Two reports word one transfer differently, so equal ones of a day are counted: there are as many as the statement that shows most.
func transfers(ctx context.Context, zone *time.Location, from, until models.Time) (sent []*ledger.Row, _ error) {
	counts, known := map[string]int{}, map[string]bool{}
	err := selectTransfers.Each(ctx, func(row store.Row) error {
		statementID, transfer := "", &ledger.Row{Kind: ledger.Transfer, ByHand: true}
		err := row.Scan(&statementID, &transfer.Channel, &transfer.At, &transfer.Cash)
		alike := fmt.Sprintf("%s%s %s %d", sentPrefix, dayOf(transfer.At, zone), transfer.Channel, transfer.Cash)
		counts[statementID+alike]++
		if transfer.ID = fmt.Sprintf("%s %d", alike, counts[statementID+alike]); !known[transfer.ID] {
			sent, known[transfer.ID] = append(sent, transfer), true
		}
		return err
	}, from, until, models.CallerFrom(ctx).Tenant.Currency)
	return sent, err
}
