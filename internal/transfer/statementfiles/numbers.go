package statementfiles

import (
	"errors"
	"math"
	"regexp"
	"strings"

	"github.com/bojanz/currency"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

var currencyLine = regexp.MustCompile(`(?im)\b(?:mata uang|currency)[\s"':=,;|]+([a-z]{2,3})\b`)

// currencyCode is empty for text that names no currency.
func currencyCode(text string) string {
	code := strings.ToUpper(strings.TrimSuffix(text, "."))
	if code == "RP" {
		return "IDR"
	}
	if !currency.IsValid(code) {
		return ""
	}
	return code
}

// figures reads the signed numbers of one statement, each in its row's currency.
type figures struct {
	layout *layout
	given  *spreadsheets.DecimalMark
	// fileCurrency is for a row that names none.
	fileCurrency string
	byCurrency   map[string]*spreadsheets.Numbers
	// fractions and groups hold the characters that the file's clear numbers put before a fraction, and between thousands.
	fractions, groups [256]bool
}

func newFigures(l *layout, preamble string, format Format) *figures {
	f := &figures{layout: l, given: format.DecimalMark, fileCurrency: format.Currency, byCurrency: map[string]*spreadsheets.Numbers{}}
	if named := currencyLine.FindStringSubmatch(preamble[:min(len(preamble), spreadsheets.MaxRowBytes)]); named != nil && currencyCode(named[1]) != "" {
		f.fileCurrency = strings.Clone(currencyCode(named[1]))
	}
	if code := currencyCode(spreadsheets.InBrackets(l.titles[l.money[0]])); code != "" {
		f.fileCurrency = code
	}
	return f
}

func (f *figures) numbersFor(cells record) (*spreadsheets.Numbers, error) {
	cell, _ := cells.first(f.layout.currency)
	if cell == "" {
		cell = f.fileCurrency
	}
	if known := f.byCurrency[cell]; known != nil {
		return known, nil
	}
	code := strings.Clone(currencyCode(cell))
	if code == "" {
		return nil, models.Invalid("currency", "%.40q is not a currency's code, such as IDR", cell).
			Because("NOT_A_CURRENCY", models.Details{"text": spreadsheets.Quoted(cell)})
	}
	n := spreadsheets.NewNumbers(code, f.given)
	n.BareRupiah = !n.Given
	f.byCurrency[strings.Clone(cell)] = n
	return n, nil
}

// note learns from a cell without parsing it, which would double the time that a long file takes.
func (f *figures) note(n *spreadsheets.Numbers, cell string) {
	switch mark, digits := spreadsheets.LastMark(cell); {
	case mark == 0:
	case digits != 3:
		f.fractions[mark] = true
	case n.Digits == 0 || n.Currency == "IDR" || strings.Count(cell, string(mark)) > 1:
		f.groups[mark] = true
	}
}

// shownMark is empty unless the file's clear numbers agree.
func (f *figures) shownMark() spreadsheets.DecimalMark {
	switch point, comma := f.fractions['.'] || f.groups[','], f.fractions[','] || f.groups['.']; {
	case point == comma:
		return ""
	case point:
		return spreadsheets.Point
	}
	return spreadsheets.Comma
}

// figure is a cell's amount. Its sign is 0 if the cell states none.
type figure struct {
	value  models.Money
	sign   meaning
	filled bool
}

// cutSign takes the sign from (1,500.00), -Rp 1.500, Rp -1.500, 1.500,00- and 1,500.00 DB.
func cutSign(cell string) (unsigned string, sign meaning) {
	if !strings.ContainsFunc(cell, func(r rune) bool { return r < ',' || r == '-' || r > '9' }) {
		return cell, 0
	}
	cell = strings.ReplaceAll(strings.ReplaceAll(cell, "−", "-"), "–", "-")
	if end := len(cell) - len("CR"); end > 0 && !spreadsheets.IsLetter(cell[end-1]) && spreadsheets.IsLetter(cell[end]) && spreadsheets.IsLetter(cell[end+1]) {
		if sign = directions[strings.ToLower(cell[end:])]; sign != 0 {
			return strings.TrimSpace(cell[:end]), sign
		}
	}
	firstDigit := spreadsheets.IndexDigit(cell)
	mark := strings.IndexAny(cell, "(-+")
	switch {
	case mark < 0 || firstDigit < 0:
		return cell, 0
	case cell[mark] == '(' && mark < firstDigit && strings.Contains(cell[firstDigit:], ")"):
		return strings.TrimSpace(cell[:mark] + strings.Replace(cell[mark+1:], ")", "", 1)), moneyOut
	case cell[mark] == '(' || (mark > firstDigit && mark < len(cell)-1):
		return cell, 0
	case mark > firstDigit && (cell[mark-1] == ',' || cell[mark-1] == '.'): // 1.500,- is a round amount
		return cell, 0
	case cell[mark] == '+':
		sign = moneyIn
	default:
		sign = moneyOut
	}
	return strings.TrimSpace(cell[:mark] + cell[mark+1:]), sign
}

// isDash is true for the "-" and "Rp -" that a spreadsheet shows for nothing.
func isDash(n *spreadsheets.Numbers, cell string) bool {
	if spreadsheets.IndexDigit(cell) >= 0 || len(cell) > spreadsheets.MaxNumberBytes {
		return false
	}
	bare, _ := n.Readings(cell)
	return strings.Trim(bare, "-–— ") == ""
}

// plainAmount reads 1500, 1500.00, 1,500.00 and 1.500,00 as scaled does, but without its patterns, which take half of a long file's time.
func plainAmount(n *spreadsheets.Numbers, cell string) (value models.Money, ok bool) {
	if n.Given || cell == "" || len(cell) > len("999,999,999,999.99") {
		return 0, false
	}
	mark, missingDigits := len(cell), n.Digits
	if at := len(cell) - len(".00"); at > 0 && n.Digits == 2 && (cell[at] == '.' || cell[at] == ',') {
		mark, missingDigits = at, 0
	}
	grouped := mark < len(cell) && cell[0] != '0' && strings.ContainsAny(cell[:mark], ".,")
	for i := range len(cell) {
		switch c := cell[i]; {
		case i == mark:
		case grouped && (mark-i)%4 == 0:
			if i == 0 || c == cell[mark] || (c != '.' && c != ',') {
				return 0, false
			}
		case spreadsheets.IsDigit(c):
			value = value*10 + models.Money(c-'0')
		default:
			return 0, false
		}
	}
	return value.Times(int(math.Pow10(missingDigits)))
}

func (f *figures) unsignedAmount(n *spreadsheets.Numbers, cell string) (models.Money, error) {
	if value, ok := plainAmount(n, cell); ok {
		return value, nil
	}
	if !n.Given {
		n.Mark = f.shownMark()
	}
	value, err := n.Scaled(cell, n.Digits, int64(models.MaxMoney))
	return models.Money(value), err
}

func (f *figures) parse(n *spreadsheets.Numbers, cell string) (figure, error) {
	if cell == "" || isDash(n, cell) {
		return figure{}, nil
	}
	unsigned, sign := cutSign(cell)
	if len(unsigned) == len(".00") && (unsigned[0] == '.' || unsigned[0] == ',') { // Mandiri leaves out the 0
		unsigned = "0" + unsigned
	}
	value, err := f.unsignedAmount(n, unsigned)
	if refusal, ok := errors.AsType[*models.Error](err); ok && refusal.Reason == "NEGATIVE" { // a second sign, or one in the middle
		err = n.NotAnAmount(cell)
	}
	if mark, digits := spreadsheets.LastMark(unsigned); err == nil && !n.Given && digits != 3 && f.groups[mark] {
		err = models.Invalid("", "%.40q has a fraction after %q, which other amounts of the file put between thousands; correct it, or set the decimal mark", cell, mark).
			Because("MIXED_DECIMAL_MARKS", models.Details{"text": spreadsheets.Quoted(cell)})
	}
	if sign == moneyOut {
		value = -value
	}
	return figure{value, sign, true}, err
}

// sum adds the cells of columns that make up one amount, such as the parts of a fee.
func (f *figures) sum(n *spreadsheets.Numbers, cells record, places []int) (total figure, err error) {
	for _, place := range places {
		part, err := f.parse(n, cells.at(place))
		if refusal, ok := errors.AsType[*models.Error](err); ok {
			return total, refusal.At(f.layout.names[place])
		}
		var inRange bool
		if total.value, inRange = total.value.Plus(part.value); !inRange {
			return total, tooLarge()
		}
		total.sign, total.filled = total.sign|part.sign, total.filled || part.filled
	}
	return total, nil
}

func tooLarge() error {
	return models.Invalid("amount", "this row's amounts are too large").Because("NUMBER_TOO_LARGE", nil)
}
