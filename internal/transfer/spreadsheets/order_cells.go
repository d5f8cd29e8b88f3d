package spreadsheets

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/models"
)

const maxUnits = 1_000_000_000

var (
	// noDate is how MySQL and WordPress write that there is none.
	noDate = regexp.MustCompile(`^(0000-00-00|1970-01-01)`)
	// noCharge also has Tokopedia's word for a delivery that it pays for.
	noCharge = regexp.MustCompile(`(?i)^(free|gratis|non tunai)$`)
	// signs are those of a negative amount, wherever its currency stands.
	signs    = regexp.MustCompile(`^([^\d]*)[-−](.*\d.*)$|^\((.*)\)$`)
	midnight = regexp.MustCompile(`^(0?0[:.]00([:.]00)?)?$`)
)

// cleanOrderCells writes a row's amounts, counts and dates in Niaga's form, and drops its empty cells.
func (r *reading) cleanOrderCells(read row) {
	day, clock := cutClock(read.cells["placed_at"])
	if other := read.cells["placed_time"]; other != "" && day != "" && midnight.MatchString(clock) {
		read.cells["placed_at"] = day + " " + other
	}
	rates := r.takeRates(read)
	for _, f := range r.kind.fields {
		cell, has := read.cells[f.name]
		if !has {
			continue
		}
		if f.foreign || isBlankWord(cell) || (f.form == asDate && noDate.MatchString(cell)) {
			delete(read.cells, f.name)
		} else if refusal, refused := errors.AsType[*models.Error](r.cleanOrderCell(read, f, cell)); refused {
			r.problem(read.line, refusal.At(f.name))
		}
	}
	r.applyRates(read, rates)
	r.checkQuantity(read)
	// Magento closes an order by refunding all of it.
	if strings.EqualFold(read.cells["status"], "closed") && r.columns.titled("billing_name", "billtoname") {
		read.cells["status"] = "refunded"
	}
}

// checkQuantity finds a "Jumlah" that is the line's amount. Taken for a count, it would multiply the price by itself.
func (r *reading) checkQuantity(read row) {
	const fewest = 1000
	quantity, price := read.numbers["quantity"], read.numbers["unit_price"]/int64(math.Pow10(r.numbers.digits))
	if price < fewest || quantity < price || quantity%price != 0 {
		return
	}
	if column := r.columns.feeding("quantity"); column != nil && column.key == "jumlah" && !column.chosen {
		r.problem(read.line, models.Invalid("quantity", "looks like an amount of money; pass --map %q, or --map %q if it is a count", column.Title+"=line_total", column.Title+"=quantity").
			Because("COUNT_LIKE_MONEY", nil))
	}
}

func (r *reading) cleanOrderCell(read row, f field, cell string) error {
	switch f.form {
	case asMoney:
		amount, err := r.orderAmount(read.line, f.name, cell)
		r.setMoney(read, f.name, amount)
		return err
	case asCount:
		count, err := r.count(cell, maxUnits)
		r.setCount(read, f.name, count)
		return err
	case asDate:
		at, err := r.dates.read(cell)
		r.setDate(read, f.name, at)
		return err
	}
	return nil
}

// orderAmount takes a discount or a refund with either sign. Fees and what is due keep theirs.
func (r *reading) orderAmount(line int, field, cell string) (models.Money, error) {
	parts := signs.FindStringSubmatch(cell)
	switch {
	case noCharge.MatchString(cell):
		return 0, nil
	case parts == nil:
		return r.roundedMoney(line, field, cell)
	}
	amount, err := r.roundedMoney(line, field, strings.TrimSpace(parts[1]+parts[2]+parts[3]))
	switch {
	case amount == 0, slices.Contains([]string{"discount", "line_discount", "amount_refunded", "refund"}, field):
		return amount, err
	case field == "fees", field == "amount_due":
		return -amount, err
	}
	return 0, models.Invalid("", "must not be negative; give a refund in the column amount_refunded of its order").Because("NEGATIVE", nil)
}

// writtenDayOf is an order's day as its row has it, in whatever zone. It is zero if the row has none.
func writtenDayOf(read row) writtenDay {
	day, _ := cutClock(cmp.Or(read.cells["placed_at"], read.cells["paid_at"]))
	return parseDay(day)
}
