package spreadsheets

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/niaga-api/niaga/models"
)

// Percentage is in millionths of the whole.
type Percentage int64

var (
	// percentTitle does not match "PPN 11%", whose cells are amounts.
	percentTitle = regexp.MustCompile(`\pL%$|percent|persen|pct$`)
	percentForm  = regexp.MustCompile(`^-?(\d{1,3}(?:[.,]\d{1,9})?) ?%?$`)
)

// Of rounds a half up.
func (p Percentage) Of(amount models.Money) models.Money {
	return (amount.Share(2*int64(p), 1_000_000) + 1) / 2
}

// IsPercentage goes by the cell, or by the title of its column.
func (r *Reading) IsPercentage(read Row, field string) bool {
	if IsBlankWord(read.Cells[field]) {
		return false
	}
	column := r.Columns.Feeding(field)
	return strings.HasSuffix(read.Cells[field], "%") || (column != nil && percentTitle.MatchString(column.Key))
}

func (r *Reading) Percentage(read Row, field string) Percentage {
	cell := read.Cells[field]
	if parts := percentForm.FindStringSubmatch(cell); parts != nil {
		value, _ := strconv.ParseFloat(strings.Replace(parts[1], ",", ".", 1), 64) // the form is that of a number
		if value <= 100 {
			return Percentage(math.Round(value * 10_000))
		}
	}
	r.Problem(read.Line, models.Invalid(field, "%.40q is not a percentage from 0 to 100", cell).Because("NOT_A_NUMBER", models.Details{"text": Quoted(cell)}))
	return 0
}
