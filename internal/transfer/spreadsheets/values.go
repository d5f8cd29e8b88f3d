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
	OneGroup      = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	threeDecimals = regexp.MustCompile(`^(0|\d{4,})[.,]\d{3}$`)
	manyDecimals  = regexp.MustCompile(`^\d+[.,]\d{4,}$`)
	plainDecimal  = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	// AccountingZero is how a spreadsheet shows 0 in a column of money, as in Rp-.
	AccountingZero = regexp.MustCompile(`^[-–]$`)
	unitOfCount    = regexp.MustCompile(`(?i)(\d) ?(pcs?|buah|bh|units?|biji|items?|packs?|pak|box|dus|botol|btl|lembar|pasang|set|bungkus|bks)\.?$`)
)

func (s *markSurvey) note(n *Numbers, cell string, form CellForm) {
	if n.Given || !strings.ContainsAny(cell, ".,") {
		return
	}
	if _, marks := n.Readings(cell); len(marks) == 1 && !slices.Contains(s.clear, marks[0]) {
		s.clear = append(s.clear, marks[0])
	}
	if form != AsMoney || n.Currency != "IDR" {
		return
	}
	s.threeDecimals = s.threeDecimals || threeDecimals.MatchString(cell)
	if separator, _ := LastMark(cell); OneGroup.MatchString(cell) && strings.IndexByte(s.rupiahGroups, separator) < 0 {
		s.rupiahGroups += string(separator)
	}
}

func (s *markSurvey) settle(n *Numbers) {
	if !n.Given && len(s.clear) == 1 {
		n.Mark = s.clear[0]
	}
}

// groupsRupiah reports whether 55.000 is thousands with no question asked.
func (r *Reading) groupsRupiah() bool {
	return r.Numbers.Currency == "IDR" && !r.Numbers.Given && !r.marks.threeDecimals
}

// Money reads an amount that is not negative. Its error names no field.
func (r *Reading) Money(cell string) (models.Money, error) {
	if !isDigits(cell) {
		bare, marks := r.Numbers.Readings(cell)
		separator, decimals := LastMark(bare)
		switch {
		case AccountingZero.MatchString(bare):
			return 0, nil
		case !r.groupsRupiah():
		case OneGroup.MatchString(cell):
			cell = GroupSeparators.Replace(cell)
		case len(marks) == 1 && decimals != 3 && strings.IndexByte(r.marks.rupiahGroups, separator) >= 0:
			return 0, models.Invalid("", "%.40q has a fraction after %q, which groups thousands in other rows; mend it, or set the decimal mark (--decimal-mark, or the argument decimalMark)",
				cell, separator).Because("MIXED_DECIMAL_MARKS", models.Details{"text": Quoted(cell)})
		}
	}
	value, err := r.Numbers.Scaled(cell, r.Numbers.Digits, int64(models.MaxMoney))
	return models.Money(value), err
}

// RoundedMoney also takes an amount with four decimals or more, which a formula or a tax rate has left and nobody has typed.
func (r *Reading) RoundedMoney(line int, field, cell string) (models.Money, error) {
	amount, err := r.Money(cell)
	if err == nil || !manyDecimals.MatchString(cell) {
		return amount, err
	}
	if amount, ok := r.Rounded(strings.Replace(cell, ",", ".", 1)); ok {
		r.Note(line, models.Invalid(field, "%.40q is rounded to %s", cell, amount.Major(r.Format.Currency)).Because("AMOUNT_ROUNDED", models.Details{"text": Quoted(cell), "amount": amount}))
		return amount, nil
	}
	return 0, err
}

// Count reads a whole number that is not negative, which may have a unit, as in 12 pcs. Its error names no field.
func (r *Reading) Count(cell string, limit int64) (int64, error) {
	if !isDigits(cell) {
		cell = unitOfCount.ReplaceAllString(cell, "$1")
	}
	if r.groupsRupiah() && r.Numbers.Mark == "" && OneGroup.MatchString(cell) {
		cell = GroupSeparators.Replace(cell)
	}
	return r.Numbers.Scaled(cell, 0, limit)
}

func (r *Reading) SetMoney(read Row, field string, amount models.Money) {
	read.Cells[field], read.Numbers[field] = Amount(amount, r.Format.Currency), int64(amount)
}

func (*Reading) SetCount(read Row, field string, count int64) {
	read.Cells[field], read.Numbers[field] = strconv.FormatInt(count, 10), count
}

func (*Reading) SetDate(read Row, field string, at time.Time) {
	read.Cells[field], read.Numbers[field] = at.UTC().Format(time.RFC3339), at.Unix()
}

// CheckCurrency comes before the amounts, whose symbols would be refused for a less clear reason.
func (r *Reading) CheckCurrency(read Row) bool {
	cell, own := read.Cells["currency"], r.Format.Currency
	if cell == "" || slices.Contains(r.Numbers.symbols, strings.ToLower(cell)) || (own == "IDR" && strings.EqualFold(cell, "rupiah")) {
		delete(read.Cells, "currency")
		return true
	}
	r.Problem(read.Line, models.Invalid("currency", "is %.10q, and this shop sells in %s; import it into a shop that has its currency", cell, own).
		Because("OTHER_CURRENCY", models.Details{"text": Quoted(cell), "currency": own}))
	return false
}

// Rounded reads an amount as WooCommerce writes it, which may be with more decimals than its currency has.
func (r *Reading) Rounded(text string) (_ models.Money, ok bool) {
	if len(text) > MaxNumberBytes || !plainDecimal.MatchString(text) {
		return 0, false
	}
	amount, _ := currency.NewAmount(text, r.Format.Currency) // the number and the currency are both good
	minor, err := amount.Round().Int64()
	return models.Money(minor), err == nil && models.Money(minor).InRange()
}
