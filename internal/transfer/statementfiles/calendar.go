package statementfiles

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/transfer/spreadsheets"
	"github.com/niaga-api/niaga/models"
)

// periodSlack is how many days a bank may list outside the period that was asked for.
const periodSlack = 7

var (
	periodLine = regexp.MustCompile(`(?im)^.*\b(?:periode?|dari|sampai|from|to|until)\b.*$`)
	periodDay  = regexp.MustCompile(`(?i)\b(?:\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-](?:\d{4}|\d\d)|\d\d?[ -][a-z]{3,9}[ -](?:\d{4}|\d\d))\b`)
	periodYear = regexp.MustCompile(`\b20\d\d\b`)
)

// dates reads the dates of one statement, whose times and years may stand elsewhere.
type dates struct {
	*spreadsheets.Calendar
	layout *layout
	// givenYear is for dates that nothing else gives one.
	givenYear *int
	// titleZones holds, by place, the zone that a column's title names.
	titleZones map[int]*time.Location
	// from and until are the period above the header, if there is one.
	from, until spreadsheets.WrittenDay
	// lastMonth is that of the last date that took givenYear.
	lastMonth int
}

func newDates(l *layout, preamble string, format Format) *dates {
	c := &dates{
		Calendar: spreadsheets.NewCalendar(spreadsheets.Format{Currency: format.Currency, Zone: format.Zone, DateOrder: format.DateOrder}),
		layout:   l, givenYear: format.Year, titleZones: map[int]*time.Location{},
	}
	for _, place := range l.date {
		c.titleZones[place] = zoneInTitle(l.titles[place])
	}
	period := strings.Join(periodLine.FindAllString(preamble[:min(len(preamble), spreadsheets.MaxRowBytes)], -1), "\n")
	if days := periodDay.FindAllString(period, 2); days != nil {
		c.from, c.until = spreadsheets.ParseDay(days[0]), spreadsheets.ParseDay(days[len(days)-1])
		c.Shown[c.from.Order], c.Shown[c.until.Order] = true, true
	} else if years := periodYear.FindAllString(period, 2); years != nil { // as in "Periode: Januari 2026"
		c.from, c.until = spreadsheets.ParseDay(years[0]+"-01-01"), spreadsheets.ParseDay(years[len(years)-1]+"-12-31")
	}
	return c
}

func zoneInTitle(title string) *time.Location {
	if key := titleKey(title); strings.HasSuffix(key, "utc") || key == "createddateiso" {
		return time.UTC
	}
	name := spreadsheets.InBrackets(title)
	if strings.Contains(name, "/") {
		zone, _ := time.LoadLocation(name) // nil for a title such as "Date (dd/mm/yyyy)"
		return zone
	}
	return spreadsheets.ParseZone(name)
}

func (c *dates) note(cells record) {
	cell, _ := cells.first(c.layout.date)
	c.Note(cell)
}

// yearInPeriod is 0 if the file has no period, or if that leaves a doubt.
func (c *dates) yearInPeriod(written spreadsheets.WrittenDay) (found int) {
	if c.from.Year == 0 || c.until.Year == 0 {
		return 0
	}
	from, until := c.Ordered(c.from).In(c.from.Year).AddDate(0, 0, -periodSlack), c.Ordered(c.until).In(c.until.Year).AddDate(0, 0, periodSlack)
	matches := 0
	for year := from.Year(); year <= until.Year(); year++ {
		if day := written.In(year); !day.Before(from) && !day.After(until) {
			found, matches = year, matches+1
		}
	}
	switch {
	case matches == 1:
		return found
	case c.from.Year == c.until.Year:
		return c.from.Year
	}
	return 0
}

func (c *dates) yearOf(written spreadsheets.WrittenDay, cell string) (int, error) {
	if written.Year != 0 {
		return written.Year, nil
	}
	if year := c.yearInPeriod(written); year != 0 {
		return year, nil
	}
	if c.givenYear == nil || !spreadsheets.IsPlausibleYear(*c.givenYear) {
		return 0, spreadsheets.YearMissing(cell)
	}
	previous := c.lastMonth
	c.lastMonth = written.Month
	if min(previous, written.Month) == 1 && max(previous, written.Month) == 12 {
		return 0, models.Invalid("date", "the dates have no year and pass New Year at %.40q; split the file there, or add the years", cell).
			Because("YEAR_CHANGES", models.Details{"text": spreadsheets.Quoted(cell)})
	}
	return *c.givenYear, nil
}

// clockOf takes the time of day and the zone from the date's own cell, else from other columns.
func (c *dates) clockOf(cells record, place int, text string) (read spreadsheets.Clock, err error) {
	if other, _ := cells.first(c.layout.time); text == "" {
		if day, _ := spreadsheets.CutClock(other); spreadsheets.ParseDay(day).Year == 0 { // a column "Time" may hold a whole date instead
			text = other
		}
	}
	read, ok := spreadsheets.ParseClock(text)
	if !ok && text != "" {
		return read, spreadsheets.NotADate(text)
	}
	read.Zone = cmp.Or(read.Zone, c.titleZones[place])
	if name, _ := cells.first(c.layout.zone); read.Zone == nil && name != "" {
		if read.Zone = spreadsheets.ParseZone(name); read.Zone == nil {
			return read, spreadsheets.NotADate(name)
		}
	}
	return read, nil
}

func (c *dates) read(cells record) (time.Time, error) {
	cell, place := cells.first(c.layout.date)
	written, clockText, err := c.DayOf(cell)
	if err != nil {
		return time.Time{}, err
	}
	if written.Year, err = c.yearOf(written, cell); err != nil {
		return time.Time{}, err
	}
	at, err := c.clockOf(cells, place, clockText)
	if err != nil {
		return time.Time{}, err
	}
	return c.Instant(cell, written, at)
}
