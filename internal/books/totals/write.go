package totals

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/niaga-api/niaga/models"
)

// rowsPerStatement stays well below both databases' limits on arguments.
const rowsPerStatement = 500

type cell struct {
	project  string
	unit     unit
	startsAt models.Time
	subject  string
}

// changes sums what one transaction adds to a table, so that what cancels out is never written.
type changes struct {
	table  Table
	cells  []cell
	values map[cell][]int64
}

func (t Table) changes() *changes { return &changes{table: t, values: map[cell][]int64{}} }

func (c *changes) add(sign int64, at models.Time, projectID *string, subject string, values ...int64) {
	projects := []string{""}
	if projectID != nil {
		projects = append(projects, *projectID)
	}
	for _, project := range projects {
		for length := c.table.finest; length <= year; length++ {
			start, _ := length.bucket(at)
			key := cell{project, length, start, subject}
			if c.values[key] == nil {
				c.cells, c.values[key] = append(c.cells, key), make([]int64, len(values))
			}
			for i, value := range values {
				c.values[key][i] += sign * value
			}
		}
	}
}

func (c *changes) write(ctx context.Context) {
	changed := slices.DeleteFunc(c.cells, func(key cell) bool { return cmp.Or(c.values[key]...) == 0 })
	for chunk := range slices.Chunk(changed, rowsPerStatement) {
		var args arguments
		rows := make([]string, len(chunk))
		for i, key := range chunk {
			row := []string{"$1", args.add(key.project), args.add(int(key.unit)), args.add(key.startsAt), args.add(key.subject)}
			for _, value := range c.values[key] {
				row = append(row, args.add(value))
			}
			rows[i] = "(" + strings.Join(row, ", ") + ")"
		}
		c.table.upsert(ctx, "VALUES "+strings.Join(rows, ", "), args)
	}
}

// CashMove is money that moved.
type CashMove struct{ Received, Surcharges, Refunded, Reversed models.Money }

// CashMoved counts money at the time that it moved. The channel is nil for money moved by hand.
func CashMoved(ctx context.Context, at models.Time, channel *string, move CashMove) {
	cash, subject := Cash.changes(), ""
	if channel != nil {
		subject = *channel
	}
	cash.add(+1, at, nil, subject, int64(move.Received), int64(move.Surcharges), int64(move.Refunded), int64(move.Reversed))
	cash.write(ctx)
}
