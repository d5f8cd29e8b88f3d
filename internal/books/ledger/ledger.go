// Package ledger reads what was sold and what money moved as rows of one shape, for the journal and for statements.
package ledger

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/models"
)

// Kind is what a row records.
type Kind string

// A Chargeback is also a reversal or a reinstatement. A Sale is also a late change to one.
const (
	Sale       Kind = "SALE"
	Payment    Kind = "PAYMENT"
	Refund     Kind = "REFUND"
	Chargeback Kind = "CHARGEBACK"
	GatewayFee Kind = "GATEWAY_FEE"
	// Transfer is money that a gateway sent to the bank. Its channel is the gateway's name.
	Transfer Kind = "TRANSFER"
)

// Position is a place in the order of time.
type Position struct {
	At models.Time
	ID string
}

func (p Position) String() string { return fmt.Sprintf("%d %s", p.At, p.ID) }

// ParsePosition reads what String wrote. It returns nil for "".
func ParsePosition(text string) *Position {
	at, id, _ := strings.Cut(text, " ")
	number, err := strconv.ParseInt(at, 10, 64)
	if err != nil {
		return nil
	}
	return &Position{models.Time(number), id}
}

func (p Position) compare(other Position) int {
	return cmp.Or(cmp.Compare(p.At, other.At), cmp.Compare(p.ID, other.ID))
}

// Row is one thing that happened, or the sum of several.
type Row struct {
	Position
	Kind Kind
	// OrderID is empty for money that belongs to no order, and Channel for a payment by hand.
	OrderID, Channel, Reference string
	// PaymentID is that of the payment which the money is, or comes out of.
	PaymentID string
	// ByHand is whether no gateway moved it. A refund by hand still has the channel of its payment.
	ByHand bool
	Amounts
}

// Amounts are those of a movement of money, or those of a sale.
type Amounts struct {
	// Cash is negative for money that left. Surcharge is the part of it that was a channel's fee.
	Cash, Surcharge models.Money
	// These are as in the sales summary, and the last two as in the tax summary.
	Revenue, Discounts, Shipping, Tax, Refunds, TaxCollected, TaxRefunded models.Money
}

// source selects one kind of row for tenant $1: at, id, order_id, channel, reference, payment_id, by_hand, and its amounts.
type source struct {
	kind Kind
	sql  string
}

var (
	cashColumns = []string{"cash", "surcharge"}
	saleColumns = []string{"revenue", "discounts", "shipping", "tax", "refunds", "collected", "refunded"}
)

func (s source) amountColumns() []string {
	if s.kind == Sale {
		return saleColumns
	}
	return cashColumns
}

// fields are in the order of amountColumns.
func (r *Row) fields() []*models.Money {
	if r.Kind == Sale {
		return []*models.Money{&r.Revenue, &r.Discounts, &r.Shipping, &r.Tax, &r.Refunds, &r.TaxCollected, &r.TaxRefunded}
	}
	return []*models.Money{&r.Cash, &r.Surcharge}
}

const noMoney = "'' AS channel, '' AS reference, '' AS payment_id, FALSE AS by_hand"

var (
	// With IN for the two reports, PostgreSQL 15 would not read late_changes in the order of its key, and would sort for each page.
	sales = []source{{Sale, `
		SELECT placed_at AS at, id, id AS order_id, ` + noMoney + `,
			subtotal AS revenue, discount AS discounts, shipping, tax, amount_credited + amount_waived AS refunds, tax + tax_included AS collected,
			CASE WHEN amount_credited + amount_waived = 0 THEN 0 ELSE other_tax_credited +
				(SELECT CAST(SUM(tax_credited) AS BIGINT) FROM order_items i WHERE i.tenant_id = o.tenant_id AND i.order_id = o.id) END AS refunded
		FROM orders o WHERE tenant_id = $1 AND status NOT IN ('PENDING', 'CANCELLED')`,
	}, {Sale, `
		SELECT at, order_id AS id, order_id, ` + noMoney + `, ` + sums(saleColumns) + `
		FROM late_changes WHERE tenant_id = $1 AND (report = 'sales_totals' OR report = 'tax_totals') GROUP BY at, order_id`,
	}}

	// movements are what a statement can show.
	movements = []source{{Payment, `
		SELECT received_at AS at, id, order_id, channel, reference, id AS payment_id, channel IS NULL AS by_hand, amount AS cash, fee AS surcharge
		FROM payments WHERE tenant_id = $1`,
	}, {Refund, `
		SELECT p.paid_at AS at, p.refund_id AS id, r.order_id, p.channel, COALESCE(r.manual_reference, r.gateway_id, r.id) AS reference, r.payment_id,
			r.manual_reference IS NOT NULL AS by_hand, -p.amount AS cash, 0 AS surcharge
		FROM refund_payouts p JOIN refunds r ON r.tenant_id = p.tenant_id AND r.id = p.refund_id WHERE p.tenant_id = $1`,
	}, {Chargeback, `
		SELECT r.reversed_at AS at, r.payment_id || '-reversed' AS id, ` + ofPayment + `, r.payment_id, p.channel IS NULL AS by_hand, -p.amount AS cash, -p.fee AS surcharge
		FROM payment_reversals r CROSS JOIN payments p WHERE r.tenant_id = $1 AND p.tenant_id = r.tenant_id AND p.id = r.payment_id`,
	}, {Chargeback, `
		SELECT c.occurred_at AS at, c.id, ` + ofPayment + `, c.payment_id, FALSE AS by_hand, ` + disputeSign + ` * c.amount AS cash,
			CASE WHEN c.amount > p.amount - p.fee THEN ` + disputeSign + ` * (c.amount - p.amount + p.fee) ELSE 0 END AS surcharge
		FROM chargebacks c CROSS JOIN payments p WHERE c.tenant_id = $1 AND p.tenant_id = c.tenant_id AND p.id = c.payment_id`,
	}}

	fromStatements = []source{{GatewayFee, `
		SELECT booked_at AS at, id, order_id, channel, statement_id AS reference, '' AS payment_id, FALSE AS by_hand, -fee_booked AS cash, 0 AS surcharge
		FROM statement_lines WHERE tenant_id = $1 AND booked_at IS NOT NULL AND fee_booked <> 0`,
	}, {Transfer, `
		SELECT l.booked_at AS at, l.id, l.order_id, l.channel, l.statement_id AS reference, '' AS payment_id, FALSE AS by_hand, l.sent_booked AS cash, 0 AS surcharge
		FROM statement_lines l WHERE l.tenant_id = $1 AND l.booked_at IS NOT NULL AND l.sent_booked <> 0`,
	}}
)

const (
	ofPayment   = "p.order_id, p.channel, p.reference"
	disputeSign = "CASE WHEN c.reinstated THEN 1 ELSE -1 END"
)

func sums(columns []string) string {
	summed := make([]string, len(columns))
	for i, column := range columns {
		summed[i] = "CAST(SUM(" + column + ") AS BIGINT) AS " + column
	}
	return strings.Join(summed, ", ")
}
