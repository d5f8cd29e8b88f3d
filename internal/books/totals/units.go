package totals

import (
	"time"

	"github.com/niaga-api/niaga/models"
)

// unit is the length of a bucket. The numbers are stored.
type unit int

const (
	// raw stands for the facts themselves.
	raw unit = iota
	quarterHour
	day
	month
	year
)

// Grain is the shortest bucket. Every time zone in use is a whole number of them from UTC.
const Grain = 15 * time.Minute

// bucket returns the start and the end of the bucket that holds an instant.
func (u unit) bucket(at models.Time) (start, end models.Time) {
	y, m, d := at.UTC().Date()
	date := func(y int, m time.Month, d int) models.Time {
		return models.TimeOf(time.Date(y, m, d, 0, 0, 0, 0, time.UTC))
	}
	switch u {
	case year:
		return date(y, 1, 1), date(y+1, 1, 1)
	case month:
		return date(y, m, 1), date(y, m+1, 1)
	case day:
		return date(y, m, d), date(y, m, d+1)
	}
	start = models.TimeOf(at.UTC().Truncate(Grain))
	return start, start.Add(Grain)
}

func (u unit) nearestBoundary(at models.Time) models.Time {
	start, end := u.bucket(at)
	if at-start <= end-at {
		return start
	}
	return end
}

// span is the buckets of one unit in [from, until), to be added or taken away.
type span struct {
	unit        unit
	from, until models.Time
	sign        int
}

// cover returns few spans that add up to exactly [from, until). It rounds each end to the nearest
// boundary and corrects with finer spans, so a year in Jakarta is one UTC year, plus 7 hours, less 7 hours.
func cover(from, until models.Time, coarsest, finest unit, sign int) []span {
	switch {
	case from == until:
		return nil
	case from > until:
		return cover(until, from, coarsest, finest, -sign)
	case coarsest < finest:
		return []span{{raw, from, until, sign}}
	}
	start, end := coarsest.bucket(from)
	first, last := coarsest.nearestBoundary(from), coarsest.nearestBoundary(until)
	if first == last || until-from < (end-start)/2 {
		return cover(from, until, coarsest-1, finest, sign)
	}
	spans := append(cover(from, first, coarsest-1, finest, sign), span{coarsest, first, last, sign})
	return append(spans, cover(last, until, coarsest-1, finest, sign)...)
}
