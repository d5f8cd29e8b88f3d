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

// calendar reads the dates of one file. Its errors name the field "date".
type calendar struct {
	format Format
	// shown are the orders of the file's clear dates.
	shown map[DateOrder]bool
}

func newCalendar(format Format) *calendar { return &calendar{format, map[DateOrder]bool{}} }

// note learns from a cell whether the day or the month comes first.
func (c *calendar) note(cell string) {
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

// assumesDayFirst reports whether only the shop's currency settles the order.
func (c *calendar) assumesDayFirst() bool {
	return c.format.DateOrder == nil && !c.shown[DayFirst] && !c.shown[MonthFirst] && c.order() == DayFirst
}

func (c *calendar) ordered(written writtenDay) writtenDay {
	if written.eitherOrder && c.order() == MonthFirst {
		written.month, written.day = written.day, written.month
	}
	return written
}

// read takes a day with or without a time, in the tenant's zone unless it names another.
func (c *calendar) read(cell string) (time.Time, error) {
	written, clockText, err := c.dayOf(cell)
	if err != nil {
		return time.Time{}, err
	}
	if written.year == 0 {
		return time.Time{}, yearMissing(cell)
	}
	at, ok := parseClock(clockText)
	if !ok && clockText != "" {
		return time.Time{}, notADate(clockText)
	}
	return c.instant(cell, written, at)
}

// dayOf returns a cell's day, which may lack its year, and the text of its time.
func (c *calendar) dayOf(cell string) (written writtenDay, clockText string, err error) {
	dayText, clockText := cutClock(cell)
	switch written = c.ordered(parseDay(dayText)); {
	case cell == "":
		err = models.Invalid("date", "a date is needed").Because("EMPTY", nil)
	case written == writtenDay{}:
		err = notADate(cell)
	case written.eitherOrder && c.order() == "":
		err = models.Invalid("date", "%.40q could have the day or the month first, and the file's other dates do not settle it; set the date order to DAY_FIRST or MONTH_FIRST", cell).
			Because("AMBIGUOUS_DATE", models.Details{"text": quoted(cell)})
	}
	return written, clockText, err
}

// instant joins a cell's day and time.
func (c *calendar) instant(cell string, written writtenDay, at clock) (time.Time, error) {
	if written.in(written.year).Day() != written.day { // as on 30 February
		return time.Time{}, notADate(cell)
	}
	zone := cmp.Or(at.zone, c.format.Zone, time.UTC)
	instant := time.Date(written.year, time.Month(written.month), written.day, at.hour, at.minute, at.second, at.nanosecond, zone)
	if instant.Day() != written.day { // summer time skipped midnight, so the day starts when the clocks change
		_, instant = instant.ZoneBounds()
	}
	return instant.UTC(), nil
}

func (w writtenDay) in(year int) time.Time {
	return time.Date(year, time.Month(w.month), w.day, 0, 0, 0, 0, time.UTC)
}

func notADate(text string) error {
	return models.Invalid("date", "%.40q cannot be read as a date or a time; write it as 2026-01-31 or 2026-01-31 14:30", text).
		Because("NOT_A_DATE", models.Details{"text": quoted(text)})
}

func yearMissing(cell string) error {
	return models.Invalid("date", "%.40q has no year, and no period above the header settles it; give the year", cell).
		Because("YEAR_MISSING", models.Details{"text": quoted(cell)})
}
