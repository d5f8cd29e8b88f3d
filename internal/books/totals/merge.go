package totals

import (
	"context"
	"fmt"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

var (
	lateOfCustomer = fmt.Sprintf("FROM late_changes WHERE tenant_id = $1 AND report = '%s' AND subject = $2", Customers.name)
	selectLate     = store.MustSQL("SELECT at, NULLIF(project_id, ''), " + Customers.each("%s") + " " + lateOfCustomer)
	deleteLate     = store.MustSQL("DELETE " + lateOfCustomer)
)

// MoveLateChanges gives one customer's late changes to another. With their orders replaced at the times that
// those were placed, closed days then show the same sums under the customer who stays.
func (s OrderSums) MoveLateChanges(ctx context.Context, fromID, toID string) error {
	err := selectLate.Each(ctx, func(row store.Row) error {
		var at models.Time
		var project *string
		var orders, revenue, deductions int64
		err := row.Scan(&at, &project, &orders, &revenue, &deductions)
		s.customers.add(-1, at, project, fromID, orders, revenue, deductions)
		s.customers.add(+1, at, project, toID, orders, revenue, deductions)
		return err
	}, fromID)
	moved := "SELECT tenant_id, at, order_id, report, project_id, CAST($3 AS TEXT), " + Customers.each("%s") + " " + lateOfCustomer
	Customers.addTo(ctx, "late_changes", lateKey, moved, arguments{fromID, toID})
	deleteLate.Queue(ctx, fromID)
	return err
}
