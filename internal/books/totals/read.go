package totals

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Scope is which facts count.
type Scope struct {
	models.Period
	ProjectID *string
}

// endOfTime closes an open period. Nothing is dated before 1970, or in the future.
var endOfTime = models.TimeOf(time.Date(9000, 1, 1, 0, 0, 0, 0, time.UTC))

func (s Scope) halfOpen() (from, until models.Time) {
	from, until = 0, endOfTime
	if s.From != nil {
		from = min(max(*s.From, 0), endOfTime)
	}
	if s.To != nil {
		until = min(max(*s.To+1, 0), endOfTime)
	}
	return from, until
}

// project returns the project_id of the scope's rows. An empty id is unknown, and must not read as all projects.
func (s Scope) project() string {
	switch {
	case s.ProjectID == nil:
		return ""
	case *s.ProjectID == "":
		return "none"
	}
	return *s.ProjectID
}

// Total is one subject's measures, in the order of its table's.
type Total struct {
	Subject string
	Values  []int64
}

// Ranking is an order of subjects, as SQL. Ties go by subject.
type Ranking string

// ByFirstMeasures is by a table's first measure, then its second. The other two are for one table each.
const (
	ByFirstMeasures Ranking = "2 DESC, 3 DESC"
	ProductsByNet   Ranking = "SUM(quantity - undone) DESC, SUM(revenue - deductions) DESC"
	CustomersByNet  Ranking = "SUM(revenue - deductions) DESC, 2 DESC"
)

// All returns every subject with anything to show.
func (t Table) All(ctx context.Context, scope Scope) ([]Total, error) {
	return t.Top(ctx, scope, ByFirstMeasures, math.MaxInt32)
}

// Top returns the subjects with anything to show.
func (t Table) Top(ctx context.Context, scope Scope, ranking Ranking, limit int) (totals []Total, err error) {
	if err := scope.Check(); err != nil {
		return nil, err
	}
	var args arguments
	var parts []string
	from, until := scope.halfOpen()
	for _, span := range cover(from, until, year, t.finest, +1) {
		parts = append(parts, t.selectSpan(span, scope, &args))
	}
	if parts == nil {
		return nil, nil
	}
	err = store.MustSQL(fmt.Sprintf("SELECT subject, %s FROM (%s) AS parts GROUP BY subject HAVING %s ORDER BY %s, 1 LIMIT %d",
		t.each("SUM(%s)"), strings.Join(parts, " UNION ALL "), t.anyNonZero(), ranking, limit,
	)).Each(ctx, func(row store.Row) error {
		total := Total{Values: make([]int64, len(t.measures))}
		targets := []any{&total.Subject}
		for i := range total.Values {
			targets = append(targets, &total.Values[i])
		}
		err := row.Scan(targets...)
		totals = append(totals, total)
		return err
	}, args...)
	return totals, err
}

func (t Table) selectSpan(part span, scope Scope, args *arguments) string {
	columns := "SELECT subject, " + t.each("%s")
	if part.sign < 0 {
		columns = "SELECT subject, " + t.each("-%[1]s AS %[1]s")
	}
	if part.unit != raw {
		return fmt.Sprintf("%s FROM %s WHERE tenant_id = $1 AND project_id = %s AND unit = %d AND starts_at >= %s AND starts_at < %s",
			columns, t.name, args.add(scope.project()), part.unit, args.add(part.from), args.add(part.until))
	}
	statement := fmt.Sprintf("%s FROM (%s) AS facts WHERE at >= %s AND at < %s", columns, t.facts, args.add(part.from), args.add(part.until))
	if scope.ProjectID != nil {
		statement += " AND project_id = " + args.add(scope.project())
	}
	return statement
}

var selectGrains = store.MustSQL(fmt.Sprintf(`
	SELECT starts_at, orders, revenue FROM sales_totals
	WHERE tenant_id = $1 AND project_id = $2 AND unit = %d AND starts_at >= $3 AND starts_at < $4`, quarterHour))

// EachGrain visits the sales of every Grain that starts in the scope and has any.
func EachGrain(ctx context.Context, scope Scope, visit func(start models.Time, orders int, revenue models.Money)) error {
	from, until := scope.halfOpen()
	var start, orders, revenue int64
	return selectGrains.Each(ctx, func(row store.Row) error {
		err := row.Scan(&start, &orders, &revenue)
		if err == nil {
			visit(models.Time(start), int(orders), models.Money(revenue))
		}
		return err
	}, scope.project(), from, until)
}
