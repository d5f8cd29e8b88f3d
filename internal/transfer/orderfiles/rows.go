package orderfiles

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/input"
	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// orderRow is a row that cleanOrderCells has been through.
type orderRow row

func (r orderRow) given(field string) (models.Money, bool) {
	amount, given := r.Numbers[field]
	return models.Money(amount), given
}

func (r orderRow) amount(field string) models.Money { return models.Money(r.Numbers[field]) }

// time is 0 for an empty cell.
func (r orderRow) time(field string) models.Time {
	return models.TimeOf(time.Unix(r.Numbers[field], 0))
}

func (r orderRow) quantity() int {
	if quantity, given := r.Numbers["quantity"]; given {
		return int(quantity)
	}
	return 1
}

func (r orderRow) isLine() bool {
	return r.quantity() > 0 && cmp.Or(r.Cells["sku"], r.Cells["item_name"], r.Cells["unit_price"], r.Cells["line_total"]) != ""
}

// sheetOrder is the rows of one order. What is about the whole order may be on its first row, or on each.
type sheetOrder struct {
	rows     []orderRow
	currency string
	// remarks say where the order differs from what its cells show.
	remarks []*models.Error
}

func newSheetOrder(rows []row, currency string) *sheetOrder {
	o := &sheetOrder{currency: currency}
	for _, read := range rows {
		o.rows = append(o.rows, orderRow(read))
	}
	return o
}

// remark keeps the first of each reason.
func (o *sheetOrder) remark(remark *models.Error) {
	if !slices.ContainsFunc(o.remarks, func(earlier *models.Error) bool { return earlier.Reason == remark.Reason }) {
		o.remarks = append(o.remarks, remark)
	}
}

// text is the first cell of the first of the fields that has any.
func (o *sheetOrder) text(fields ...string) string {
	for _, field := range fields {
		for _, row := range o.rows {
			if cell := row.Cells[field]; cell != "" {
				return cell
			}
		}
	}
	return ""
}

// time is like text.
func (o *sheetOrder) time(fields ...string) models.Time {
	for _, field := range fields {
		for _, row := range o.rows {
			if at := row.time(field); at != 0 {
				return at
			}
		}
	}
	return 0
}

func (o *sheetOrder) amounts(field string) (amounts []models.Money) {
	for _, row := range o.rows {
		if amount, given := row.given(field); given {
			amounts = append(amounts, amount)
		}
	}
	return amounts
}

// niagaID is empty unless a Niaga shop exported the order.
func (o *sheetOrder) niagaID() string {
	if id := o.text("order_id"); strings.HasPrefix(id, "ord_") && input.IsID(id) {
		return id
	}
	return ""
}

func (o *sheetOrder) number() string { return o.text("number", "order_id") }

// placed falls back on the payment, which is the only date that some marketplaces export.
func (o *sheetOrder) placed() models.Time { return o.time("placed_at", "paid_at") }

func isRepeated(amounts []models.Money) bool {
	return len(amounts) > 0 && slices.Min(amounts) == slices.Max(amounts)
}

// sum stops just past the largest amount, so that it cannot overflow and what follows refuses it.
func sum(amounts ...models.Money) (total models.Money) {
	for _, amount := range amounts {
		total = max(min(total+amount, models.MaxMoney+1), -models.MaxMoney)
	}
	return total
}

func isYes(cell string) bool {
	yes, _ := spreadsheets.YesOrNo(cell)
	return yes
}
