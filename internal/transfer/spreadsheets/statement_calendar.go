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

// calendar reads the dates of one statement.
type calendar struct {
	layout *layout
	format StatementFormat
	// titleZones holds, by place, the zone that a column's title names.
	titleZones map[int]*time.Location
	// shown are the orders of the file's clear dates.
	shown map[DateOrder]bool
	// from and until are the period above the header, if there is one.
	from, until writtenDay
	// lastMonth is that of the last date that took the format's year.
	lastMonth int
}

func newCalendar(l *layout, preamble string, format StatementFormat) *calendar {
	c := &calendar{layout: l, format: format, titleZones: map[int]*time.Location{}, shown: map[DateOrder]bool{}}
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

func (c *calendar) note(cells record) {
	cell, _ := cells.first(c.layout.date)
	day, _ := cutClock(cell)
	c.shown[parseDay(day).order] = true
}

// order is empty if nothing settles it.
func (c *calendar) order() DateOrder {
	switch dayFirst, monthFirst := c.shown[DayFirst], c.shown[MonthFirst]; {
	case dayFirst && !monthFirst:
		return DayFirst
	case monthFirst && !dayFirst:
		return MonthFirst
	case c.format.DateOrder != nil:
		return *c.format.DateOrder
	case c.format.Currency == "IDR" && !monthFirst:
		return DayFirst
	}
	return ""
}

func (c *calendar) ordered(written writtenDay) writtenDay {
	if written.eitherOrder && c.order() == MonthFirst {
		written.month, written.day = written.day, written.month
	}
	return written
}

func (w writtenDay) in(year int) time.Time {
	return time.Date(year, time.Month(w.month), w.day, 0, 0, 0, 0, time.UTC)
}

// yearInPeriod is 0 if the file has no period, or if that leaves a doubt.
func (c *calendar) yearInPeriod(written writtenDay) (found int) {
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

func (c *calendar) yearOf(written writtenDay, cell string) (int, error) {
	if written.year != 0 {
		return written.year, nil
	}
	if year := c.yearInPeriod(written); year != 0 {
		return year, nil
	}
	if c.format.Year == nil || !isPlausibleYear(*c.format.Year) {
		return 0, models.Invalid("date", "%.40q has no year, and no period above the header settles it; give the year", cell).
			Because("YEAR_MISSING", models.Details{"text": quoted(cell)})
	}
	previous := c.lastMonth
	c.lastMonth = written.month
	if min(previous, written.month) == 1 && max(previous, written.month) == 12 {
		return 0, models.Invalid("date", "the dates have no year and pass New Year at %.40q; split the file there, or add the years", cell).
			Because("YEAR_CHANGES", models.Details{"text": quoted(cell)})
	}
	return *c.format.Year, nil
}

// clockOf takes the time of day and the zone from the date's own cell, else from other columns.
func (c *calendar) clockOf(cells record, place int, text string) (read clock, err error) {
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
	read.zone = cmp.Or(read.zone, c.format.Zone, time.UTC)
	return read, nil
}

func (c *calendar) read(cells record) (time.Time, error) {
	cell, place := cells.first(c.layout.date)
	dayText, clockText := cutClock(cell)
	written := c.ordered(parseDay(dayText))
	switch {
	case cell == "":
		return time.Time{}, models.Invalid("date", "a movement needs a date").Because("EMPTY", nil)
	case written == writtenDay{}:
		return time.Time{}, notADate(cell)
	case written.eitherOrder && c.order() == "":
		return time.Time{}, models.Invalid("date", "%.40q could have the day or the month first, and the file's other dates do not settle it; set the date order to DAY_FIRST or MONTH_FIRST", cell).
			Because("AMBIGUOUS_DATE", models.Details{"text": quoted(cell)})
	}
	year, err := c.yearOf(written, cell)
	if err != nil {
		return time.Time{}, err
	}
	if written.in(year).Day() != written.day { // as on 30 February
		return time.Time{}, notADate(cell)
	}
	clock, err := c.clockOf(cells, place, clockText)
	if err != nil {
		return time.Time{}, err
	}
	at := time.Date(year, time.Month(written.month), written.day, clock.hour, clock.minute, clock.second, clock.nanosecond, clock.zone)
	if at.Day() != written.day { // summer time skipped midnight, so the day starts when the clocks change
		_, at = at.ZoneBounds()
	}
	return at.UTC(), nil
}

func notADate(text string) error {
	return models.Invalid("date", "%.40q cannot be read as a date or a time; write it as 2026-01-31 or 2026-01-31 14:30", text).
		Because("NOT_A_DATE", models.Details{"text": quoted(text)})
}
