// Package locale writes numbers, money, dates and addresses for a shop's buyers, on pages, papers and in mail.
package locale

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

// Locale writes as one shop does, in one currency.
type Locale struct {
	// Indonesian is false for English.
	Indonesian bool

	printer *message.Printer
	zone    *time.Location

	currency, symbol, decimalMark string
}

// New fails if the shop's time zone is unknown.
func New(shop *models.Tenant, currencyCode string) (*Locale, error) {
	zone, err := time.LoadLocation(shop.TimeZone)
	l := &Locale{Indonesian: strings.HasPrefix(shop.Locale, "id"), zone: zone, currency: currencyCode, symbol: currencyCode}
	l.printer = message.NewPrinter(language.Make(shop.Locale))
	l.decimalMark = strings.Trim(l.printer.Sprint(number.Decimal(0, number.Scale(1))), "0")
	if unit, err := currency.ParseISO(currencyCode); err == nil { // x/text does not know the newest currencies
		l.symbol = l.printer.Sprint(currency.Symbol(unit))
	}
	return l, err
}

// Choose returns the one of two tables of words that is in the shop's language.
func Choose[Words any](l *Locale, english, indonesian Words) Words {
	if l.Indonesian {
		return indonesian
	}
	return english
}

// Number groups the digits.
func (l *Locale) Number(count int) string { return l.printer.Sprint(number.Decimal(count)) }

// decimal takes the fraction as text, because x/text has fractions only in floats.
func (l *Locale) decimal(whole int, fraction string) string {
	if fraction == "" {
		return l.Number(whole)
	}
	return l.Number(whole) + l.decimalMark + fraction
}

// Money leaves out the fraction of a whole number of rupiah.
func (l *Locale) Money(amount models.Money) string {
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

// Unit is what a script needs to write money as Money does: the currency's symbol, and its number of minor digits.
func (l *Locale) Unit() (symbol string, digits int) {
	_, fraction, _ := strings.Cut(models.Money(1).Major(l.currency), ".")
	return l.symbol, len(fraction)
}

// Percent has no more digits than it needs.
func (l *Locale) Percent(basisPoints int) string {
	return l.decimal(basisPoints/100, strings.TrimRight(fmt.Sprintf("%02d", basisPoints%100), "0")) + "%"
}

var (
	englishMonths    = strings.Fields("January February March April May June July August September October November December")
	indonesianMonths = strings.Fields("Januari Februari Maret April Mei Juni Juli Agustus September Oktober November Desember")
)

// Date names the month, so that it reads the same in every region.
func (l *Locale) Date(instant models.Time) string {
	year, month, day := instant.UTC().In(l.zone).Date()
	return fmt.Sprintf("%d %s %d", day, Choose(l, englishMonths, indonesianMonths)[month-1], year)
}

// DateTime names the shop's time zone, which may not be the reader's.
func (l *Locale) DateTime(instant models.Time) string {
	return l.Date(instant) + ", " + instant.UTC().In(l.zone).Format(Choose(l, "15:04 MST", "15.04 MST"))
}
