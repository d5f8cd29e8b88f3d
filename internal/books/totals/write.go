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
	table Table
	// buckets are the table's own cells. facts has one for each project and subject.
	buckets, facts []cell
	values         map[cell][]int64
}

func (t Table) changes() *changes { return &changes{table: t, values: map[cell][]int64{}} }

func (c *changes) add(sign int64, at models.Time, projectID *string, subject string, values ...int64) {
	projects := []string{""}
	if projectID != nil {
		projects = append(projects, *projectID)
	}
	addTo := func(cells *[]cell, key cell) {
		if c.values[key] == nil {
			*cells, c.values[key] = append(*cells, key), make([]int64, len(values))
		}
		for i, value := range values {
			c.values[key][i] += sign * value
		}
	}
	addTo(&c.facts, cell{project: projects[len(projects)-1], unit: raw, subject: subject})
	for _, project := range projects {
		for length := c.table.finest; length <= year; length++ {
			start, _ := length.bucket(at)
			addTo(&c.buckets, cell{project, length, start, subject})
		}
	}
}

func (c *changes) changed(cells []cell) []cell {
	return slices.DeleteFunc(cells, func(key cell) bool { return cmp.Or(c.values[key]...) == 0 })
}

// rows is a VALUES list with the tenant, a key and the measures of each cell.
func (c *changes) rows(cells []cell, args *arguments, sign int64, keyOf func(cell) []any) string {
	rows := make([]string, len(cells))
	for i, key := range cells {
		row := []string{"$1"}
		for _, part := range keyOf(key) {
			row = append(row, args.add(part))
		}
		for _, value := range c.values[key] {
			row = append(row, args.add(sign*value))
		}
		rows[i] = "(" + strings.Join(row, ", ") + ")"
	}
	return "VALUES " + strings.Join(rows, ", ")
}

func (c *changes) write(ctx context.Context) {
	for chunk := range slices.Chunk(c.changed(c.buckets), rowsPerStatement) {
		var args arguments
		rows := c.rows(chunk, &args, +1, func(key cell) []any { return []any{key.project, int(key.unit), key.startsAt, key.subject} })
		c.table.upsert(ctx, rows, args)
	}
}

// ImportedChannel is that of money which moved in another system. It is no gateway's and not by hand, so no statement is expected to show it.
const ImportedChannel = "imported"

// CashMove is money that moved. The channel is nil for money moved by hand.
type CashMove struct {
	At                                                    models.Time
	Channel                                               *string
	Received, Surcharges, Refunded, Reversed, GatewayFees models.Money
}

// CashMoved counts money at the time that it moved.
func CashMoved(ctx context.Context, moves ...CashMove) {
	cash := Cash.changes()
	for _, move := range moves {
		cash.add(+1, move.At, nil, *cmp.Or(move.Channel, new("")),
			int64(move.Received), int64(move.Surcharges), int64(move.Refunded), int64(move.Reversed), int64(move.GatewayFees))
	}
	cash.write(ctx)
}
