package spreadsheets

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bojanz/currency"

	"github.com/niaga-api/niaga/models"
)

// DecimalMark is what comes before a number's fraction.
type DecimalMark string

// With POINT a comma groups thousands, and with COMMA a point does.
const (
	Point DecimalMark = "POINT"
	Comma DecimalMark = "COMMA"
)

var numberForms = map[DecimalMark]*regexp.Regexp{
	Point: regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$`),
	Comma: regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?$`),
}

// Numbers reads the numbers of one file.
type Numbers struct {
	Currency string
	Digits   int
	symbols  []string
	// Mark is the caller's or, failing that, the one that the file's clear numbers agree on.
	Mark  DecimalMark
	Given bool
	// BareRupiah reads 55.000 as thousands even with no Rp before it.
	BareRupiah bool
}

func NewNumbers(currencyCode string, mark *DecimalMark) *Numbers {
	digits, _ := currency.GetDigits(currencyCode) // a tenant's currency is known
	n := &Numbers{Currency: currencyCode, Digits: int(digits), symbols: []string{strings.ToLower(currencyCode)}}
	for _, locale := range []string{"en", "en-" + currencyCode[:2], "id"} {
		symbol, _ := currency.GetSymbol(currencyCode, currency.NewLocale(locale))
		n.symbols = append(n.symbols, strings.ToLower(symbol))
	}
	if currencyCode == "IDR" { // elsewhere such a point starts a fraction, as in $.50
		n.symbols = slices.Insert(n.symbols, 0, "rp.", "idr.")
	}
	if n.Given = mark != nil; n.Given {
		n.Mark = *mark
	}
	return n
}

// MaxNumberBytes spares the patterns a cell that is plainly no number.
const MaxNumberBytes = 100

var oddSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "’", "'")

var GroupSeparators = strings.NewReplacer(",", "", ".", "", " ", "", "'", "")

// Readings returns a cell without its currency, and the marks under which it is a number.
func (n *Numbers) Readings(cell string) (bare string, marks []DecimalMark) {
	if len(cell) > MaxNumberBytes {
		return "", nil
	}
	plain := strings.ToLower(oddSpaces.Replace(cell))
	bare = plain
	for _, symbol := range n.symbols {
		bare = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(bare, symbol), symbol))
	}
	bare = strings.TrimSuffix(strings.TrimSuffix(bare, ",-"), ".-")
	// Nobody writes rupiah, or a currency without a minor unit, with three decimals.
	neverThreeDecimals := n.Digits == 0 || (n.Currency == "IDR" && (bare != plain || n.BareRupiah))
	for _, mark := range []DecimalMark{Point, Comma} {
		if parts := numberForms[mark].FindStringSubmatch(bare); parts != nil && (len(parts[2]) != 3 || !neverThreeDecimals) {
			marks = append(marks, mark)
		}
	}
	return bare, marks
}

// Scaled reads a cell as a whole number of units that have so many decimal digits.
func (n *Numbers) Scaled(cell string, digits int, limit int64) (int64, error) {
	bare, marks := n.Readings(cell)
	mark := n.Mark
	switch {
	case strings.ContainsAny(bare, "-(−"):
		return 0, models.Invalid("", "must not be negative").Because("NEGATIVE", nil)
	case len(marks) == 0 && digits > 0:
		return 0, n.NotAnAmount(cell)
	case len(marks) == 0:
		return 0, models.Invalid("", "%.40q is not a number", cell).Because("NOT_A_NUMBER", models.Details{"text": Quoted(cell)})
	case n.Given && !slices.Contains(marks, mark):
		return 0, models.Invalid("", "%.40q is not a number with the decimal mark %s", cell, mark).
			Because("OTHER_DECIMAL_MARK", models.Details{"text": Quoted(cell)})
	case len(marks) == 1 || !strings.ContainsAny(bare, ".,"):
		mark = marks[0]
	case mark == "":
		return 0, models.Invalid("", "%.40q could be thousands or a fraction; set the decimal mark to POINT or COMMA (--decimal-mark, or the argument decimalMark)", cell).
			Because("AMBIGUOUS_NUMBER", models.Details{"text": Quoted(cell)})
	}
	parts := numberForms[mark].FindStringSubmatch(bare)
	fraction := strings.TrimRight(parts[2], "0")
	if len(fraction) > digits {
		return 0, models.Invalid("", "%.40q has more than %d decimal places", cell, digits).Because("TOO_MANY_DECIMALS", models.Details{"most": digits})
	}
	whole := GroupSeparators.Replace(parts[1])
	value, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", digits-len(fraction)), 10, 64)
	if err != nil || value > limit {
		return 0, models.Invalid("", "%.40q is too large", cell).Because("NUMBER_TOO_LARGE", nil)
	}
	return value, nil
}

func (n *Numbers) NotAnAmount(cell string) error {
	return models.Invalid("", "%.40q is not an amount in %s", cell, n.Currency).Because("NOT_A_NUMBER", models.Details{"text": Quoted(cell)})
}

// Amount writes money in major units. Three decimals get a fourth, which could not be taken for thousands.
func Amount(amount models.Money, currencyCode string) string {
	text := amount.Major(currencyCode)
	if _, fraction, _ := strings.Cut(text, "."); len(fraction) == 3 {
		return text + "0"
	}
	return text
}

// Shortened is what a spreadsheet leaves of a long number, such as a barcode or a phone number.
var Shortened = regexp.MustCompile(`^\d([.,]\d+)?E\+\d+$`)

func (t *Table) CheckNotShortened(read Row, column string) {
	if Shortened.MatchString(read.Cells[column]) {
		t.Problem(read.Line, RoundedBySpreadsheet(column, read.Cells[column]))
	}
}

func RoundedBySpreadsheet(column, cell string) error {
	return models.Invalid(column, "the spreadsheet has rounded this to %.40s; format the column as text and enter it again", cell).
		Because("ROUNDED_BY_SPREADSHEET", models.Details{"text": Quoted(cell)})
}

// Quoted is as much of a cell as a problem repeats.
func Quoted(cell string) string { return fmt.Sprintf("%.40s", cell) }

// LastMark returns the last point or comma that stands between digits, and how many digits follow it.
func LastMark(cell string) (mark byte, digits int) {
	for i := len(cell) - 2; i > 0; i-- {
		if (cell[i] == '.' || cell[i] == ',') && IsDigit(cell[i-1]) && IsDigit(cell[i+1]) {
			after, _ := CutWhile(cell[i+1:], IsDigit)
			return cell[i], len(after)
		}
	}
	return 0, 0
}
