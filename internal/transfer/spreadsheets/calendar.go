package spreadsheets

import (
	"cmp"
	"time"

	"github.com/niaga-api/niaga/models"
)

// DateOrder says whether 03/04/2026 is in April or in March.
type DateOrder string

// With DAY_FIRST, 03/04/2026 is in April.
const (
	DayFirst   DateOrder = "DAY_FIRST"
	MonthFirst DateOrder = "MONTH_FIRST"
)

// Calendar reads the dates of one file. Its errors name the field "date".
type Calendar struct {
	format Format
	// Shown are the orders of the file's clear dates.
	Shown map[DateOrder]bool
}

func NewCalendar(format Format) *Calendar { return &Calendar{format, map[DateOrder]bool{}} }

// Note learns from a cell whether the day or the month comes first.
func (c *Calendar) Note(cell string) {
	day, _ := CutClock(cell)
	c.Shown[ParseDay(day).Order] = true
}

// order is empty if nothing settles it.
func (c *Calendar) order() DateOrder {
	switch dayFirst, monthFirst := c.Shown[DayFirst], c.Shown[MonthFirst]; {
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

// AssumesDayFirst reports whether only the shop's currency settles the order.
func (c *Calendar) AssumesDayFirst() bool {
	return c.format.DateOrder == nil && !c.Shown[DayFirst] && !c.Shown[MonthFirst] && c.order() == DayFirst
}

func (c *Calendar) Ordered(written WrittenDay) WrittenDay {
	if written.EitherOrder && c.order() == MonthFirst {
		written.Month, written.Day = written.Day, written.Month
	}
	return written
}

// Read takes a day with or without a time, in the tenant's zone unless it names another.
func (c *Calendar) Read(cell string) (time.Time, error) {
	written, clockText, err := c.DayOf(cell)
	if err != nil {
		return time.Time{}, err
	}
	if written.Year == 0 {
		return time.Time{}, YearMissing(cell)
	}
	at, ok := ParseClock(clockText)
	if !ok && clockText != "" {
		return time.Time{}, NotADate(clockText)
	}
	return c.Instant(cell, written, at)
}

// DayOf returns a cell's day, which may lack its year, and the text of its time.
func (c *Calendar) DayOf(cell string) (written WrittenDay, clockText string, err error) {
	dayText, clockText := CutClock(cell)
	switch written = c.Ordered(ParseDay(dayText)); {
	case cell == "":
		err = models.Invalid("date", "a date is needed").Because("EMPTY", nil)
	case written == WrittenDay{}:
		err = NotADate(cell)
	case written.EitherOrder && c.order() == "":
		err = models.Invalid("date", "%.40q could have the day or the month first, and the file's other dates do not settle it; set the date order to DAY_FIRST or MONTH_FIRST", cell).
			Because("AMBIGUOUS_DATE", models.Details{"text": Quoted(cell)})
	}
	return written, clockText, err
}

// Instant joins a cell's day and time.
func (c *Calendar) Instant(cell string, written WrittenDay, at Clock) (time.Time, error) {
	if written.In(written.Year).Day() != written.Day { // as on 30 February
		return time.Time{}, NotADate(cell)
	}
	zone := cmp.Or(at.Zone, c.format.Zone, time.UTC)
	instant := time.Date(written.Year, time.Month(written.Month), written.Day, at.hour, at.minute, at.second, at.nanosecond, zone)
	if instant.Day() != written.Day { // summer time skipped midnight, so the day starts when the clocks change
		_, instant = instant.ZoneBounds()
	}
	return instant.UTC(), nil
}

func (w WrittenDay) In(year int) time.Time {
	return time.Date(year, time.Month(w.Month), w.Day, 0, 0, 0, 0, time.UTC)
}

func NotADate(text string) error {
	return models.Invalid("date", "%.40q cannot be read as a date or a time; write it as 2026-01-31 or 2026-01-31 14:30", text).
		Because("NOT_A_DATE", models.Details{"text": Quoted(text)})
}

func YearMissing(cell string) error {
	return models.Invalid("date", "%.40q has no year, and no period above the header settles it; give the year", cell).
		Because("YEAR_MISSING", models.Details{"text": Quoted(cell)})
}
