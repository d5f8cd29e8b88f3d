package spreadsheets

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bojanz/currency"

	"github.com/niaga-api/niaga/models"
)

// markSurvey is what a file's numbers show of its decimal mark.
type markSurvey struct {
	// clear are the marks of numbers that can be read in only one way.
	clear []DecimalMark
	// rupiahGroups are the separators of amounts such as 55.000, which a shop in IDR means as thousands.
	rupiahGroups string
	// threeDecimals is set by an amount such as 55000.000, after which 55.000 is no longer thousands.
	threeDecimals bool
}

var (
	oneGroup      = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	threeDecimals = regexp.MustCompile(`^(0|\d{4,})[.,]\d{3}$`)
	manyDecimals  = regexp.MustCompile(`^\d+[.,]\d{4,}$`)
	plainDecimal  = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	// accountingZero is how a spreadsheet shows 0 in a column of money, as in Rp-.
	accountingZero = regexp.MustCompile(`^[-–]$`)
	unitOfCount    = regexp.MustCompile(`(?i)(\d) ?(pcs?|buah|bh|units?|biji|items?|packs?|pak|box|dus|botol|btl|lembar|pasang|set|bungkus|bks)\.?$`)
)

func (s *markSurvey) note(n *numbers, cell string, form cellForm) {
	if n.given || !strings.ContainsAny(cell, ".,") {
		return
	}
	if _, marks := n.readings(cell); len(marks) == 1 && !slices.Contains(s.clear, marks[0]) {
		s.clear = append(s.clear, marks[0])
	}
	if form != asMoney || n.currency != "IDR" {
		return
	}
	s.threeDecimals = s.threeDecimals || threeDecimals.MatchString(cell)
	if separator, _ := lastMark(cell); oneGroup.MatchString(cell) && strings.IndexByte(s.rupiahGroups, separator) < 0 {
		s.rupiahGroups += string(separator)
	}
}

func (s *markSurvey) settle(n *numbers) {
	if !n.given && len(s.clear) == 1 {
		n.mark = s.clear[0]
	}
}

// groupsRupiah reports whether 55.000 is thousands with no question asked.
func (r *reading) groupsRupiah() bool {
	return r.numbers.currency == "IDR" && !r.numbers.given && !r.marks.threeDecimals
}

// money reads an amount that is not negative. Its error names no field.
func (r *reading) money(cell string) (models.Money, error) {
	if !isDigits(cell) {
		bare, marks := r.numbers.readings(cell)
		separator, decimals := lastMark(bare)
		switch {
		case accountingZero.MatchString(bare):
			return 0, nil
		case !r.groupsRupiah():
		case oneGroup.MatchString(cell):
			cell = groupSeparators.Replace(cell)
		case len(marks) == 1 && decimals != 3 && strings.IndexByte(r.marks.rupiahGroups, separator) >= 0:
			return 0, models.Invalid("", "%.40q has a fraction after %q, which groups thousands in other rows; mend it, or set the decimal mark (--decimal-mark, or the argument decimalMark)",
				cell, separator).Because("MIXED_DECIMAL_MARKS", models.Details{"text": quoted(cell)})
		}
	}
	value, err := r.numbers.scaled(cell, r.numbers.digits, int64(models.MaxMoney))
	return models.Money(value), err
}

// roundedMoney also takes an amount with four decimals or more, which a formula or a tax rate has left and nobody has typed.
func (r *reading) roundedMoney(line int, field, cell string) (models.Money, error) {
	amount, err := r.money(cell)
	if err == nil || !manyDecimals.MatchString(cell) {
		return amount, err
	}
	if amount, ok := r.rounded(strings.Replace(cell, ",", ".", 1)); ok {
		r.note(line, models.Invalid(field, "%.40q is rounded to %s", cell, amount.Major(r.format.Currency)).Because("AMOUNT_ROUNDED", models.Details{"text": quoted(cell), "amount": amount}))
		return amount, nil
	}
	return 0, err
}

// count reads a whole number that is not negative, which may have a unit, as in 12 pcs. Its error names no field.
func (r *reading) count(cell string, limit int64) (int64, error) {
	if !isDigits(cell) {
		cell = unitOfCount.ReplaceAllString(cell, "$1")
	}
	if r.groupsRupiah() && r.numbers.mark == "" && oneGroup.MatchString(cell) {
		cell = groupSeparators.Replace(cell)
	}
	return r.numbers.scaled(cell, 0, limit)
}

func (r *reading) setMoney(read row, field string, amount models.Money) {
	read.cells[field], read.numbers[field] = Amount(amount, r.format.Currency), int64(amount)
}

func (*reading) setCount(read row, field string, count int64) {
	read.cells[field], read.numbers[field] = strconv.FormatInt(count, 10), count
}

func (*reading) setDate(read row, field string, at time.Time) {
	read.cells[field], read.numbers[field] = at.UTC().Format(time.RFC3339), at.Unix()
}

// checkCurrency comes before the amounts, whose symbols would be refused for a less clear reason.
func (r *reading) checkCurrency(read row) bool {
	cell, own := read.cells["currency"], r.format.Currency
	if cell == "" || slices.Contains(r.numbers.symbols, strings.ToLower(cell)) || (own == "IDR" && strings.EqualFold(cell, "rupiah")) {
		delete(read.cells, "currency")
		return true
	}
	r.problem(read.line, models.Invalid("currency", "is %.10q, and this shop sells in %s; import it into a shop that has its currency", cell, own).
		Because("OTHER_CURRENCY", models.Details{"text": quoted(cell), "currency": own}))
	return false
}

// rounded reads an amount as WooCommerce writes it, which may be with more decimals than its currency has.
func (r *reading) rounded(text string) (_ models.Money, ok bool) {
	if len(text) > maxNumberBytes || !plainDecimal.MatchString(text) {
		return 0, false
	}
	amount, _ := currency.NewAmount(text, r.format.Currency) // the number and the currency are both good
	minor, err := amount.Round().Int64()
	return models.Money(minor), err == nil && models.Money(minor).InRange()
}
