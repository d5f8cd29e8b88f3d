package statements

import (
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// LinesOf returns those about an order's money, oldest first.
var LinesOf = store.Relate[models.Order, []*StatementLine]("StatementLines", "ID=OrderID")

// ErasePayer blanks what the lines about some orders say of who paid. A bank writes that in the description, often cut short.
func ErasePayer(ctx context.Context, orderIDs []string, mentions func(text string) bool) error {
	lines, err := store.In[StatementLine](store.Scoped(ctx), "order_id", orderIDs)
	for _, line := range lines {
		line.erasePayer(ctx, mentions)
	}
	return err
}

// EraseUnmatchedPayer does the same for the lines that belong to no order, and that name the payer.
func EraseUnmatchedPayer(ctx context.Context, names func(text string) bool) error {
	var named []*StatementLine
	query := byOutcome.Indexed(store.Scoped(ctx).Model(&StatementLine{})).Where("order_id IS NULL").Select(store.Columns[StatementLine]())
	err := store.Each(query, func(row store.Row) error {
		line := &StatementLine{}
		err := row.Scan(line)
		if slices.ContainsFunc(line.References, names) || (line.Description != nil && names(*line.Description)) {
			named = append(named, line)
		}
		return err
	})
	for _, line := range named {
		line.erasePayer(ctx, names)
	}
	return err
}

func (l *StatementLine) erasePayer(ctx context.Context, mentions func(text string) bool) {
	store.Change(ctx, l, func() {
		l.Description, l.References = nil, slices.DeleteFunc(slices.Clone(l.References), mentions)
	})
}
