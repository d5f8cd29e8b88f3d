package check

import (
	"context"
	"fmt"

	"github.com/niaga-api/niaga/internal/store"
)

// A movement's id tells its table. A gateway's transfer to the bank is booked once, and a line that is only a fee has no amount.
var selectWrongMatches = store.MustSQL(fmt.Sprintf(`
	SELECT id FROM statement_lines l WHERE tenant_id = $1 AND outcome = 'MATCHED' AND amount <> COALESCE(CASE
		WHEN movement_id LIKE '%%-reversed' THEN (SELECT -amount FROM payments x WHERE x.tenant_id = l.tenant_id AND x.id = REPLACE(l.movement_id, '-reversed', ''))
		WHEN movement_id LIKE 'pay%%' THEN (SELECT amount FROM payments x WHERE x.tenant_id = l.tenant_id AND x.id = l.movement_id)
		WHEN movement_id LIKE 'rfd%%' THEN (SELECT -amount FROM refund_payouts r WHERE r.tenant_id = l.tenant_id AND r.refund_id = l.movement_id)
		WHEN movement_id LIKE 'cbk%%' THEN (SELECT CASE WHEN reinstated THEN amount ELSE -amount END FROM chargebacks c WHERE c.tenant_id = l.tenant_id AND c.id = l.movement_id)
		WHEN movement_id LIKE 'sent %%' THEN (SELECT SUM(sent_booked) FROM statement_lines t WHERE t.tenant_id = l.tenant_id AND t.movement_id = l.movement_id)
	END, 0) LIMIT %d`, maxNamed))

// What is booked for a movement is the fee of one of its lines. For lines that are only a fee, it is a whole number of them.
// A statement that is being taken back is half of the way there, and is left for later.
var selectWrongFees = store.MustSQL(fmt.Sprintf(`
	SELECT id FROM (
		SELECT MIN(id) AS id, movement_id, SUM(fee_booked) AS booked, MAX(CASE WHEN fee <> 0 AND outcome IN ('MATCHED', 'TRANSFER') THEN fee END) AS shown
		FROM statement_lines WHERE tenant_id = $1 AND movement_id IS NOT NULL GROUP BY movement_id
	) AS m WHERE NOT EXISTS (SELECT 1 FROM statements WHERE tenant_id = $1 AND stage = 'void' AND status = 'MATCHING') AND CASE
		WHEN shown IS NULL THEN booked <> 0
		WHEN movement_id LIKE 'fee %%' THEN booked = 0 OR booked %% shown <> 0
		ELSE NOT EXISTS (SELECT 1 FROM statement_lines x WHERE x.tenant_id = $1 AND x.movement_id = m.movement_id AND x.outcome = 'MATCHED' AND x.fee = m.booked AND x.fee <> 0)
	END LIMIT %d`, maxNamed))

func checkMatches(ctx context.Context, report func(string)) error {
	for fault, statement := range map[string]store.SQL{
		"it is matched, and the ledger has another amount":    selectWrongMatches,
		"the fee that is booked for it is not on a statement": selectWrongFees,
	} {
		err := statement.Each(ctx, func(row store.Row) error {
			var id string
			err := row.Scan(&id)
			report(fmt.Sprintf("statement_lines %s: %s", id, fault))
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
