package totals

import (
	"context"
	"fmt"
	"slices"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// An order counts at the time that it was placed, as it is now. A change to an order of a closed day is a late change:
// its effect is taken from that time again, and added to the time of the change. So the closed day's facts add up as before.

const lateKey = "at, order_id, report, project_id, subject"

func (t Table) withLateChanges() Table {
	t.facts += fmt.Sprintf(`
		UNION ALL
		SELECT at, NULLIF(project_id, ''), subject, %s FROM late_changes WHERE tenant_id = $1 AND report = '%s'`, t.each("%s"), t.name)
	return t
}

// Booking returns the time at which something that happened earlier counts: its own, or now if its day is closed.
func Booking(ctx context.Context, happened models.Time) (models.Time, error) {
	heads, err := store.TenantHeads(ctx)
	if err != nil || happened >= heads.ClosedUntil {
		return happened, err
	}
	return store.Now(ctx), nil
}

// writeLate queues the rows for a late change to one order.
func (c *changes) writeLate(ctx context.Context, order *models.Order, bookedAt models.Time) {
	for chunk := range slices.Chunk(c.changed(c.facts), rowsPerStatement) {
		for at, sign := range map[models.Time]int64{order.PlacedAt: -1, bookedAt: +1} {
			var args arguments
			rows := c.rows(chunk, &args, sign, func(key cell) []any { return []any{at, order.ID, c.table.name, key.project, key.subject} })
			c.table.addTo(ctx, "late_changes", lateKey, rows, args)
		}
	}
}

// Figures are what the sales, tax and cash before an instant add up to, by names such as "sales_totals.revenue".
func Figures(ctx context.Context, until models.Time) (map[string]int64, error) {
	figures := map[string]int64{}
	for _, table := range []Table{Sales, Tax, Cash} {
		found, err := table.All(ctx, Scope{Period: models.Period{To: new(until - 1)}})
		if err != nil {
			return nil, err
		}
		for _, total := range found {
			for i, measure := range table.measures {
				figures[table.name+"."+measure] += total.Values[i]
			}
		}
	}
	return figures, nil
}
