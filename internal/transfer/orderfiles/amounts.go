package orderfiles

import (
	"cmp"
	"slices"

	"github.com/niaga-api/niaga/models"
)

// absurdRatio between a total and its parts is what a misread decimal mark makes, and no fee or voucher does.
const absurdRatio = 50

// bill is how an order's total comes about.
type bill struct {
	lines                          []sheetLine
	discount, shipping, tax, total models.Money
	taxIsIncluded                  bool
	// addsRows is whether the amounts of the order's rows are added up, and not repeats of each other.
	addsRows bool
}

func (b *bill) subtotal() (subtotal models.Money) {
	for _, line := range b.lines {
		subtotal = sum(subtotal, line.amount)
	}
	return subtotal
}

func (b *bill) comesTo() models.Money {
	total := b.subtotal() - b.discount + b.shipping
	if !b.taxIsIncluded {
		total += b.tax
	}
	return total
}

// miss is how far the parts are from the total.
func (b *bill) miss() models.Money { return max(b.comesTo()-b.total, b.total-b.comesTo()) }

func (o *sheetOrder) show(amount models.Money) string { return amount.Major(o.currency) }

// amount is the order's, from a column that may repeat it on each row.
func (o *sheetOrder) amount(field string, addsRows bool) (_ models.Money, given bool) {
	amounts := o.amounts(field)
	if isRepeated(amounts) && !addsRows {
		return amounts[0], true
	}
	return sum(amounts...), amounts != nil
}

// rowsHaveOwnTotals tells a column "Total" that is each row's from one that repeats the order's.
func (o *sheetOrder) rowsHaveOwnTotals() bool {
	totals := o.amounts("total")
	return len(totals) > 1 && (!isRepeated(totals) || !slices.ContainsFunc(o.rows, func(row orderRow) bool { return !row.explains(row.amount("total")) }))
}

// bill keeps the file's total exactly, and works one out only if the file has none.
func (o *sheetOrder) bill() (*bill, error) {
	ownTotals := o.rowsHaveOwnTotals()
	total, hasTotal := o.amount("total", ownTotals)
	if o.niagaID() != "" && o.text("unit_price") != "" { // order-items.csv has only the totals of lines, before their discount and tax
		ownTotals, hasTotal = false, false
	}
	b := &bill{lines: o.lines(ownTotals), total: total, addsRows: ownTotals || !hasTotal, taxIsIncluded: isYes(o.text("prices_include_tax"))}
	b.shipping, _ = o.amount("shipping", ownTotals)
	b.discount, _ = o.amount("discount", b.addsRows)
	b.tax, _ = o.amount("tax", b.addsRows)
	b.tax = cmp.Or(b.tax, sum(o.amounts("line_tax")...))
	if included, _ := o.amount("tax_included", b.addsRows); b.tax == 0 && included > 0 {
		b.tax, b.taxIsIncluded = included, true
	}
	fees, _ := o.amount("fees", ownTotals)
	b.discount += max(0, -fees)
	if err := o.fillLines(b, hasTotal, max(0, fees)); err != nil {
		return nil, err
	}
	var onLines models.Money
	for _, line := range b.lines {
		onLines = sum(onLines, line.discount)
	}
	if !hasTotal {
		b.discount = max(b.discount, onLines)
		b.total = b.comesTo()
	} else if !b.findReading(onLines) {
		if err := o.explainDifference(b); err != nil {
			return nil, err
		}
	}
	if b.subtotal() >= models.MaxMoney || !b.total.InRange() {
		return nil, models.Invalid("total", "is too large").Because("NUMBER_TOO_LARGE", nil)
	}
	if b.total < 0 || b.discount > b.subtotal()+b.shipping {
		return nil, models.Invalid("discount", "is more than the order's subtotal of %s", o.show(b.subtotal())).Because("OVER_SUBTOTAL", models.Details{"mostAmount": b.subtotal()})
	}
	// A discount beyond the goods is one on the delivery.
	offShipping := min(b.shipping, max(0, b.discount-b.subtotal()))
	b.discount, b.shipping = b.discount-offShipping, b.shipping-offShipping
	return b, nil
}

// fillLines shares what the goods came to among lines of which none has an amount, and adds one for the fees.
func (o *sheetOrder) fillLines(b *bill, hasTotal bool, fees models.Money) error {
	subtotal, hasSubtotal := o.amount("subtotal", false)
	switch {
	case slices.ContainsFunc(b.lines, func(line sheetLine) bool { return line.hasAmount }):
	case !hasSubtotal && !hasTotal:
		return models.Invalid("total", "an order needs a total, or lines with prices").Because("NO_TOTAL", nil)
	default:
		if !hasSubtotal {
			subtotal = min(max(0, b.total-b.comesTo()-fees), models.MaxMoney)
		}
		spread(subtotal, b.lines, func(line sheetLine) models.Money { return models.Money(line.Quantity) })
		if len(b.lines) > 1 {
			o.remark(models.Invalid("unit_price", "the lines have no prices, so they share %s by their quantities", o.show(subtotal)).
				Because("LINES_SHARE_TOTAL", models.Details{"amount": subtotal}))
		}
	}
	if fees > 0 {
		b.lines = append(b.lines, chargeLine(feesLine, fees))
	}
	return nil
}

// findReading tries each way in which systems count discounts and tax, and keeps the first that gives the total.
// If there is none, it keeps the plainest.
func (b *bill) findReading(onLines models.Money) (found bool) {
	stated, statedIncluded := b.discount, b.taxIsIncluded
	plainest := max(stated, onLines)
	reads := func(discount models.Money) bool {
		b.discount, b.taxIsIncluded = discount, !statedIncluded
		otherwise := b.miss()
		if b.taxIsIncluded = statedIncluded; otherwise < b.miss() {
			b.taxIsIncluded = !statedIncluded
		}
		return b.miss() == 0
	}
	// The order's discount holds those of its lines, or comes on top of them, or the lines' prices are after theirs.
	if reads(plainest) || reads(stated+onLines) || (stated > 0 && reads(stated)) {
		return true
	}
	if !reads(0) {
		return reads(plainest)
	}
	// The discount is off the lines already. Prices that the file states stay as they are, and totals get it back so that reports show it.
	if !slices.ContainsFunc(b.lines, func(line sheetLine) bool { return line.hasPrice }) {
		net := b.subtotal()
		spread(min(plainest, models.MaxMoney), b.lines, sheetLine.goods)
		b.discount = b.subtotal() - net
	}
	return true
}

// explainDifference makes a line of what the total has beyond its parts, and a discount of what it lacks.
func (o *sheetOrder) explainDifference(b *bill) error {
	parts := b.comesTo()
	absurd := min(parts, b.total) > 0 && max(parts, b.total)/absurdRatio >= min(parts, b.total)
	switch {
	case absurd, !b.taxIsIncluded && b.tax > b.total:
		return models.Invalid("total", "is %s, and the order's other figures come to %s; check them, and the decimal mark", o.show(b.total), o.show(parts)).
			Because("TOTAL_DIFFERS", models.Details{"linesAmount": parts, "amount": b.total})
	case b.total > parts:
		b.lines = append(b.lines, chargeLine(otherLine, b.total-parts))
		o.remark(models.Invalid("total", "is %s, and the order's other figures come to %s; the rest becomes a line %q", o.show(b.total), o.show(parts), otherLine).
			Because("TOTAL_HAS_MORE", models.Details{"linesAmount": parts, "amount": b.total}))
	default:
		b.discount += parts - b.total
		o.remark(models.Invalid("total", "is %s, and the order's other figures come to %s; the difference counts as a discount", o.show(b.total), o.show(parts)).
			Because("TOTAL_HAS_LESS", models.Details{"linesAmount": parts, "amount": b.total}))
	}
	return nil
}
