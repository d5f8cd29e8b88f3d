package orderfiles

import (
	"strings"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

var errNothingToTakeOf = models.Invalid("", "is a percentage, and the row has no price to take it of").Because("PERCENTAGE_OF_NOTHING", nil)

// rate is a percentage that stands for a line's discount or tax.
type rate struct {
	spreadsheets.Percentage
	field string
}

// takeRates removes them from an order's row, the discounts first.
func takeRates(r *reading, read row) (rates []rate) {
	for _, field := range []string{"discount", "line_discount", "tax", "line_tax"} {
		if r.IsPercentage(read, field) {
			rates = append(rates, rate{r.Percentage(read, field), "line_" + strings.TrimPrefix(field, "line_")})
			delete(read.Cells, field)
		}
	}
	return rates
}

// applyRates takes each of what the earlier discounts leave of the row's line.
func applyRates(r *reading, read row, rates []rate) {
	line := orderRow(read)
	for _, rate := range rates {
		gross, given := line.gross()
		if !given {
			r.LeaveOut(read, rate.field, errNothingToTakeOf)
			continue
		}
		net := max(0, gross-line.amount("line_discount")-line.amount("discount"))
		r.SetMoney(read, rate.field, sum(line.amount(rate.field), rate.Of(net)))
	}
}
