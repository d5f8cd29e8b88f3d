package papers

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/niaga-api/niaga/models"
)

// locale writes words, numbers and dates as a shop does.
type locale struct {
	Say     *words
	printer *message.Printer
	zone    *time.Location

	currency, symbol, decimalMark string
}

func newLocale(shop *models.Tenant, currencyCode string) (*locale, error) {
	zone, err := time.LoadLocation(shop.TimeZone)
	l := &locale{Say: &english, zone: zone, currency: currencyCode, symbol: currencyCode}
	if strings.HasPrefix(shop.Locale, "id") {
		l.Say = &indonesian
	}
	l.printer = message.NewPrinter(language.Make(shop.Locale))
	l.decimalMark = strings.Trim(l.printer.Sprint(number.Decimal(0, number.Scale(1))), "0")
	if unit, err := currency.ParseISO(currencyCode); err == nil { // x/text does not know the newest currencies
		l.symbol = l.printer.Sprint(currency.Symbol(unit))
	}
	return l, err
}

func (l *locale) Number(count int) string { return l.printer.Sprint(number.Decimal(count)) }

// decimal takes the fraction as text, because x/text has fractions only in floats.
func (l *locale) decimal(whole int, fraction string) string {
	if fraction == "" {
		return l.Number(whole)
	}
	return l.Number(whole) + l.decimalMark + fraction
}

func (l *locale) Money(amount models.Money) string {
	if amount < 0 {
		return "−" + l.Money(-amount)
	}
	digits, fraction, _ := strings.Cut(amount.Major(l.currency), ".")
	if l.currency == "IDR" && fraction == "00" {
		fraction = ""
	}
	whole, _ := strconv.Atoi(digits) // Major writes only digits there
	return l.symbol + "\u00a0" + l.decimal(whole, fraction)
}

func (l *locale) Percent(basisPoints int) string {
	return l.decimal(basisPoints/100, strings.TrimRight(fmt.Sprintf("%02d", basisPoints%100), "0")) + "%"
}

// Date names the month, so that it reads the same in every region.
func (l *locale) Date(instant models.Time) string {
	year, month, day := instant.UTC().In(l.zone).Date()
	return fmt.Sprintf("%d %s %d", day, strings.Fields(l.Say.Months)[month-1], year)
}

func (l *locale) country(code string) string {
	if region, err := language.ParseRegion(code); err == nil {
		if name := l.Say.countries.Name(region); name != "" {
			return name
		}
	}
	return code
}
