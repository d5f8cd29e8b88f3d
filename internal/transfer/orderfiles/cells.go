package orderfiles

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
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
func cleanOrderCells(r *reading, read row) {
	day, clock := spreadsheets.CutClock(read.Cells["placed_at"])
	if other := read.Cells["placed_time"]; other != "" && day != "" && midnight.MatchString(clock) {
		read.Cells["placed_at"] = day + " " + other
	}
	rates := takeRates(r, read)
	for _, f := range r.Kind.Fields {
		cell, has := read.Cells[f.Name]
		if !has {
			continue
		}
		if f.Foreign || spreadsheets.IsBlankWord(cell) || (f.Form == spreadsheets.AsDate && noDate.MatchString(cell)) {
			delete(read.Cells, f.Name)
		} else if refusal, refused := errors.AsType[*models.Error](cleanOrderCell(r, read, f, cell)); refused {
			r.Problem(read.Line, refusal.At(f.Name))
		}
	}
	applyRates(r, read, rates)
	checkQuantity(r, read)
	// Magento closes an order by refunding all of it.
	if strings.EqualFold(read.Cells["status"], "closed") && r.Columns.Titled("billing_name", "billtoname") {
		read.Cells["status"] = "refunded"
	}
}

// checkQuantity finds a "Jumlah" that is the line's amount. Taken for a count, it would multiply the price by itself.
func checkQuantity(r *reading, read row) {
	const fewest = 1000
	quantity, price := read.Numbers["quantity"], read.Numbers["unit_price"]/int64(math.Pow10(r.Numbers.Digits))
	if price < fewest || quantity < price || quantity%price != 0 {
		return
	}
	if column := r.Columns.Feeding("quantity"); column != nil && column.Key == "jumlah" && !column.Chosen {
		r.Problem(read.Line, models.Invalid("quantity", "looks like an amount of money; pass --map %q, or --map %q if it is a count", column.Title+"=line_total", column.Title+"=quantity").
			Because("COUNT_LIKE_MONEY", nil))
	}
}

func cleanOrderCell(r *reading, read row, f spreadsheets.FieldSpec, cell string) error {
	switch f.Form {
	case spreadsheets.AsMoney:
		amount, err := orderAmount(r, read.Line, f.Name, cell)
		r.SetMoney(read, f.Name, amount)
		return err
	case spreadsheets.AsCount:
		count, err := r.Count(cell, maxUnits)
		r.SetCount(read, f.Name, count)
		return err
	case spreadsheets.AsDate:
		at, err := r.Dates.Read(cell)
		r.SetDate(read, f.Name, at)
		return err
	}
	return nil
}

// orderAmount takes a discount or a refund with either sign. Fees and what is due keep theirs.
func orderAmount(r *reading, line int, field, cell string) (models.Money, error) {
	parts := signs.FindStringSubmatch(cell)
	switch {
	case noCharge.MatchString(cell):
		return 0, nil
	case parts == nil:
		return r.RoundedMoney(line, field, cell)
	}
	amount, err := r.RoundedMoney(line, field, strings.TrimSpace(parts[1]+parts[2]+parts[3]))
	switch {
	case amount == 0, slices.Contains([]string{"discount", "line_discount", "amount_refunded", "refund"}, field):
		return amount, err
	case field == "fees", field == "amount_due":
		return -amount, err
	}
	return 0, models.Invalid("", "must not be negative; give a refund in the column amount_refunded of its order").Because("NEGATIVE", nil)
}

// writtenDayOf is an order's day as its row has it, in whatever zone. It is zero if the row has none.
func writtenDayOf(read row) spreadsheets.WrittenDay {
	day, _ := spreadsheets.CutClock(cmp.Or(read.Cells["placed_at"], read.Cells["paid_at"]))
	return spreadsheets.ParseDay(day)
}
