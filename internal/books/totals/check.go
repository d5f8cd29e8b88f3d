package totals

import (
	"context"
	"fmt"
	"strings"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// years lists each calendar year that has a fact or a total.
func (t Table) years(ctx context.Context) (years []span, err error) {
	var first, last *models.Time
	err = store.MustSQL(fmt.Sprintf(
		"SELECT MIN(at), MAX(at) FROM (SELECT at FROM (%s) AS facts UNION ALL SELECT starts_at FROM %s WHERE tenant_id = $1) AS times", t.facts, t.name,
	)).Scan(ctx, []any{&first, &last})
	if first == nil {
		return nil, err
	}
	for start, end := year.bucket(*first); start <= *last; start, end = year.bucket(end) {
		years = append(years, span{from: start, until: end})
	}
	return years, err
}

// startOf is SQL for the start of the bucket that holds "at", within one year. Neither database's calendar is used.
func startOf(length unit, within span) string {
	start, end := length.bucket(within.from)
	if length == year {
		return fmt.Sprintf("CAST(%d AS BIGINT)", start)
	}
	if length != month {
		return fmt.Sprintf("at - at %% %d", end-start)
	}
	var cases strings.Builder
	for ; start < within.until; start, end = month.bucket(end) {
		fmt.Fprintf(&cases, " WHEN at < %d THEN %d", end, start)
	}
	return "CASE" + cases.String() + " END"
}

// expected is SQL for a year's rows of one unit, straight from the facts, before they are summed.
func (t Table) expected(length unit, within span) string {
	facts := fmt.Sprintf("%s AS starts_at, subject, %s FROM (%s) AS facts WHERE at >= %d AND at < %d", startOf(length, within), t.each("%s"), t.facts, within.from, within.until)
	return "SELECT '' AS project_id, " + facts + " UNION ALL SELECT project_id, " + facts + " AND COALESCE(project_id, '') <> ''"
}

func (t Table) eachUnitAndYear(ctx context.Context, do func(unit, span) error) error {
	years, err := t.years(ctx)
	for _, within := range years {
		for length := t.finest; length <= year && err == nil; length++ {
			err = do(length, within)
		}
	}
	return err
}

var unitNames = map[unit]string{quarterHour: "quarter-hour", day: "day", month: "month", year: "year"}

// Check reports the totals that differ from the facts, up to a limit for each table, unit and year.
func Check(ctx context.Context, limit int, report func(difference string)) error {
	for _, table := range tables {
		if err := table.check(ctx, limit, report); err != nil {
			return err
		}
	}
	drift, err := turnoverDrift(ctx)
	if err == nil && drift != 0 {
		report(fmt.Sprintf("turnovers: the amount differs from the orders by %d", -drift))
	}
	return err
}

func (t Table) check(ctx context.Context, limit int, report func(difference string)) error {
	return t.eachUnitAndYear(ctx, func(length unit, within span) error {
		return store.MustSQL(fmt.Sprintf(`
			SELECT project_id, starts_at, subject FROM (%s UNION ALL
				SELECT project_id, starts_at, subject, %s FROM %s WHERE tenant_id = $1 AND unit = %d AND starts_at >= %d AND starts_at < %d
			) AS parts GROUP BY 1, 2, 3 HAVING %s LIMIT %d`,
			t.expected(length, within), t.each("-%s"), t.name, length, within.from, within.until, t.anyNonZero(), limit,
		)).Each(ctx, func(row store.Row) error {
			var project, subject string
			var start models.Time
			if err := row.Scan(&project, &start, &subject); err != nil {
				return err
			}
			report(strings.TrimSpace(fmt.Sprintf("%s is wrong for the %s from %s %s %s", t.name, unitNames[length], start, subject, project)))
			return nil
		})
	})
}

// Rebuild replaces the tenant's totals with what the facts add up to.
func Rebuild(ctx context.Context) error {
	for _, table := range tables {
		if err := table.rebuild(ctx); err != nil {
			return err
		}
	}
	drift, err := turnoverDrift(ctx)
	if err != nil {
		return err
	}
	return changeTurnover(ctx, drift)
}

func (t Table) rebuild(ctx context.Context) error {
	store.MustSQL("DELETE FROM " + t.name + " WHERE tenant_id = $1").Queue(ctx)
	return t.eachUnitAndYear(ctx, func(length unit, within span) error {
		// Without a WHERE, SQLite would read the upsert's ON as a join's.
		// The order keeps a period's rows together on disk, as they are when written day by day.
		t.upsert(ctx, fmt.Sprintf("SELECT CAST($1 AS TEXT), project_id, %d, starts_at, subject, %s FROM (%s) AS parts WHERE TRUE GROUP BY 2, 4, 5 ORDER BY 2, 4, 5",
			length, t.each("SUM(%s)"), t.expected(length, within)), nil)
		return nil
	})
}
