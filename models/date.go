package models

import (
	"sort"
	"time"
)

// Date is a day of the calendar, in no zone. It is held as midnight UTC.
type Date struct{ time.Time }

// ParseDate reads the form 2026-01-31.
func ParseDate(field, text string) (Date, error) {
	parsed, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return Date{}, Invalid(field, "must be a date such as 2026-01-31")
	}
	return Date{parsed}, nil
}

func (d Date) String() string { return d.Format(time.DateOnly) }

// Plus moves along the calendar.
func (d Date) Plus(months, days int) Date { return Date{d.AddDate(0, months, days)} }

// StartIn returns the day's first instant in a zone. It searches, because where daylight saving
// skips or repeats midnight, time.Date may return an instant on either side.
func (d Date) StartIn(zone *time.Location) Time {
	const reach = 24 * 60 * 60
	earliest := d.Unix() - reach
	found := sort.Search(2*reach, func(seconds int) bool {
		instant := earliest + int64(seconds)
		_, offset := time.Unix(instant, 0).In(zone).Zone()
		return instant+int64(offset) >= d.Unix()
	})
	return TimeOf(time.Unix(earliest+int64(found), 0))
}
