package spreadsheets

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/models"
)

// percentage is in millionths of the whole.
type percentage int64

var (
	// percentTitle does not match "PPN 11%", whose cells are amounts.
	percentTitle = regexp.MustCompile(`\pL%$|percent|persen|pct$`)
	percentForm  = regexp.MustCompile(`^-?(\d{1,3}(?:[.,]\d{1,9})?) ?%?$`)
)

// of rounds a half up.
func (p percentage) of(amount models.Money) models.Money {
	return (amount.Share(2*int64(p), 1_000_000) + 1) / 2
}

// isPercentage goes by the cell, or by the title of its column.
func (r *reading) isPercentage(read row, field string) bool {
	if isBlankWord(read.cells[field]) {
		return false
	}
	column := r.columns.feeding(field)
	return strings.HasSuffix(read.cells[field], "%") || (column != nil && percentTitle.MatchString(column.key))
}

func (r *reading) percentage(read row, field string) percentage {
	cell := read.cells[field]
	if parts := percentForm.FindStringSubmatch(cell); parts != nil {
		value, _ := strconv.ParseFloat(strings.Replace(parts[1], ",", ".", 1), 64) // the form is that of a number
		if value <= 100 {
			return percentage(math.Round(value * 10_000))
		}
	}
	r.problem(read.line, models.Invalid(field, "%.40q is not a percentage from 0 to 100", cell).Because("NOT_A_NUMBER", models.Details{"text": quoted(cell)}))
	return 0
}
