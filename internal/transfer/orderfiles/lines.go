package orderfiles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transfer/pastorders"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// The names of the lines that stand for an order without any, and for what its total holds beyond its lines.
const (
	wholeOrderLine = "Imported order"
	feesLine       = "Fees"
	otherLine      = "Other charges"
)

// sheetLine is a line before its discount. Its amount may not be a whole number of times its quantity.
type sheetLine struct {
	pastorders.Line
	amount, discount models.Money
	// hasPrice is false for an amount that came from a total, and hasAmount for none at all.
	hasPrice, hasAmount bool
}

func chargeLine(name string, amount models.Money) sheetLine {
	return sheetLine{Line: pastorders.Line{Name: name, Quantity: 1, NeedsNoShipping: true}, amount: amount, hasAmount: true}
}

// goods is the line's weight in a discount.
func (l sheetLine) goods() models.Money {
	if l.Name == feesLine {
		return 0
	}
	return l.amount
}

func (r orderRow) itemName() string {
	name, variant := r.Cells["item_name"], r.Cells["variant"]
	if name == "" && r.Cells["sku"] == "" {
		return wholeOrderLine
	}
	if name != "" && !strings.HasSuffix(name, variant) && !spreadsheets.NoOption.MatchString(variant) {
		name += " - " + variant
	}
	return spreadsheets.Fitted(name, input.MaxName) // as the import of products does, so that the two match
}

// gross is a row's quantity times its price, or else its line's total.
func (r orderRow) gross() (amount models.Money, given bool) {
	price, hasPrice := r.given("unit_price")
	if !hasPrice {
		amount, given = r.given("line_total")
		return amount, given
	}
	if amount, fits := price.Times(r.quantity()); fits {
		return amount, true
	}
	return models.MaxMoney, true
}

// explains reports whether a total is the row's own: its line, with or without the other amounts that the row has.
func (r orderRow) explains(total models.Money) bool {
	gross, given := r.gross()
	net := gross - cmp.Or(r.amount("line_discount"), r.amount("discount"))
	taxed := net + cmp.Or(r.amount("line_tax"), r.amount("tax"))
	return given && slices.Contains([]models.Money{gross, net, taxed, taxed + r.amount("shipping")}, total)
}

func (o *sheetOrder) lineIn(row orderRow) sheetLine {
	line := sheetLine{discount: row.amount("line_discount"), Line: pastorders.Line{
		SKU: row.Cells["sku"], Name: row.itemName(), Quantity: row.quantity(),
		Shipped: int(row.Numbers["quantity_shipped"]), NeedsNoShipping: spreadsheets.IsNo(row.Cells["requires_shipping"]),
	}}
	if left := meaningOf(row.Cells["line_status"], shippingWords, goodsWords); left == shipped || left == fulfilled || left == completed {
		line.Shipped = line.Quantity
	}
	_, line.hasPrice = row.given("unit_price")
	line.amount, line.hasAmount = row.gross()
	if total, given := row.given("line_total"); given && !row.explains(total) {
		o.remark(models.Invalid("line_total", "is not the quantity times the price, which make %s; the line comes to its total of %s", o.show(line.amount), o.show(total)).
			Because("LINE_DIFFERS", models.Details{"linesAmount": line.amount, "amount": total}))
		line.amount, line.discount = max(line.amount, total), max(0, line.amount-total)
	}
	return line
}

// lines gives a row without a price its subtotal or total, if that is the row's own.
func (o *sheetOrder) lines(rowsHaveOwnTotals bool) (lines []sheetLine) {
	for _, row := range o.rows {
		if !row.isLine() {
			continue
		}
		line := o.lineIn(row)
		for _, field := range []string{"subtotal", "total"} {
			if amount, given := row.given(field); given && !line.hasAmount && (rowsHaveOwnTotals || !isRepeated(o.amounts(field))) {
				line.amount, line.hasAmount = amount, true
			}
		}
		lines = append(lines, line)
	}
	if lines == nil {
		return []sheetLine{{Line: pastorders.Line{Name: wholeOrderLine, Quantity: 1}}}
	}
	return lines
}

// spread adds an amount to lines by their weights. Running totals are rounded, so the shares add up to it.
func spread(amount models.Money, lines []sheetLine, weight func(sheetLine) models.Money) {
	var whole, passed, given models.Money
	for _, line := range lines {
		whole = sum(whole, weight(line))
	}
	for i, line := range lines {
		passed = sum(passed, weight(line))
		share := amount.Share(int64(passed), int64(whole)) - given
		lines[i].amount, given = line.amount+share, given+share
	}
}

// priced is one line or, if the amount does not divide by the quantity, two whose prices differ by a minor unit.
func (l sheetLine) priced() []pastorders.Line {
	cheaper, dearer := l.Line, l.Line
	cheaper.UnitPrice, dearer.Quantity = l.amount/models.Money(l.Quantity), int(l.amount%models.Money(l.Quantity))
	if dearer.Quantity == 0 {
		return []pastorders.Line{cheaper}
	}
	cheaper.Quantity -= dearer.Quantity
	dearer.UnitPrice, dearer.Shipped = cheaper.UnitPrice+1, max(0, l.Shipped-cheaper.Quantity)
	return []pastorders.Line{cheaper, dearer}
}
