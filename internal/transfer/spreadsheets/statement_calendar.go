package spreadsheets

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/niaga-api/niaga/models"
)

// periodSlack is how many days a bank may list outside the period that was asked for.
const periodSlack = 7

var (
	periodLine = regexp.MustCompile(`(?im)^.*\b(?:periode?|dari|sampai|from|to|until)\b.*$`)
	periodDay  = regexp.MustCompile(`(?i)\b(?:\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-](?:\d{4}|\d\d)|\d\d?[ -][a-z]{3,9}[ -](?:\d{4}|\d\d))\b`)
	periodYear = regexp.MustCompile(`\b20\d\d\b`)
)

// statementDates reads the dates of one statement, whose times and years may stand elsewhere.
type statementDates struct {
	*calendar
	layout *layout
	// givenYear is for dates that nothing else gives one.
	givenYear *int
	// titleZones holds, by place, the zone that a column's title names.
	titleZones map[int]*time.Location
	// from and until are the period above the header, if there is one.
	from, until writtenDay
	// lastMonth is that of the last date that took givenYear.
	lastMonth int
}

func newStatementDates(l *layout, preamble string, format StatementFormat) *statementDates {
	c := &statementDates{
		calendar: newCalendar(Format{Currency: format.Currency, Zone: format.Zone, DateOrder: format.DateOrder}),
		layout:   l, givenYear: format.Year, titleZones: map[int]*time.Location{},
	}
	for _, place := range l.date {
		c.titleZones[place] = zoneInTitle(l.titles[place])
	}
	period := strings.Join(periodLine.FindAllString(preamble[:min(len(preamble), maxRowBytes)], -1), "\n")
	if days := periodDay.FindAllString(period, 2); days != nil {
		c.from, c.until = parseDay(days[0]), parseDay(days[len(days)-1])
		c.shown[c.from.order], c.shown[c.until.order] = true, true
	} else if years := periodYear.FindAllString(period, 2); years != nil { // as in "Periode: Januari 2026"
		c.from, c.until = parseDay(years[0]+"-01-01"), parseDay(years[len(years)-1]+"-12-31")
	}
	return c
}

func zoneInTitle(title string) *time.Location {
	if key := titleKey(title); strings.HasSuffix(key, "utc") || key == "createddateiso" {
		return time.UTC
	}
	name := inBrackets(title)
	if strings.Contains(name, "/") {
		zone, _ := time.LoadLocation(name) // nil for a title such as "Date (dd/mm/yyyy)"
		return zone
	}
	return parseZone(name)
}

func (c *statementDates) note(cells record) {
	cell, _ := cells.first(c.layout.date)
	c.calendar.note(cell)
}

// yearInPeriod is 0 if the file has no period, or if that leaves a doubt.
func (c *statementDates) yearInPeriod(written writtenDay) (found int) {
	if c.from.year == 0 || c.until.year == 0 {
		return 0
	}
	from, until := c.ordered(c.from).in(c.from.year).AddDate(0, 0, -periodSlack), c.ordered(c.until).in(c.until.year).AddDate(0, 0, periodSlack)
	matches := 0
	for year := from.Year(); year <= until.Year(); year++ {
		if day := written.in(year); !day.Before(from) && !day.After(until) {
			found, matches = year, matches+1
		}
	}
	switch {
	case matches == 1:
		return found
	case c.from.year == c.until.year:
		return c.from.year
	}
	return 0
}

func (c *statementDates) yearOf(written writtenDay, cell string) (int, error) {
	if written.year != 0 {
		return written.year, nil
	}
	if year := c.yearInPeriod(written); year != 0 {
		return year, nil
	}
	if c.givenYear == nil || !isPlausibleYear(*c.givenYear) {
		return 0, yearMissing(cell)
	}
	previous := c.lastMonth
	c.lastMonth = written.month
	if min(previous, written.month) == 1 && max(previous, written.month) == 12 {
		return 0, models.Invalid("date", "the dates have no year and pass New Year at %.40q; split the file there, or add the years", cell).
			Because("YEAR_CHANGES", models.Details{"text": quoted(cell)})
	}
	return *c.givenYear, nil
}

// clockOf takes the time of day and the zone from the date's own cell, else from other columns.
func (c *statementDates) clockOf(cells record, place int, text string) (read clock, err error) {
	if other, _ := cells.first(c.layout.time); text == "" {
		if day, _ := cutClock(other); parseDay(day).year == 0 { // a column "Time" may hold a whole date instead
			text = other
		}
	}
	read, ok := parseClock(text)
	if !ok && text != "" {
		return read, notADate(text)
	}
	read.zone = cmp.Or(read.zone, c.titleZones[place])
	if name, _ := cells.first(c.layout.zone); read.zone == nil && name != "" {
		if read.zone = parseZone(name); read.zone == nil {
			return read, notADate(name)
		}
	}
	return read, nil
}

func (c *statementDates) read(cells record) (time.Time, error) {
	cell, place := cells.first(c.layout.date)
	written, clockText, err := c.dayOf(cell)
	if err != nil {
		return time.Time{}, err
	}
	if written.year, err = c.yearOf(written, cell); err != nil {
		return time.Time{}, err
	}
	at, err := c.clockOf(cells, place, clockText)
	if err != nil {
		return time.Time{}, err
	}
	return c.instant(cell, written, at)
}
