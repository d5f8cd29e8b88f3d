package fulfilment

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// run is units of one line that a refund or a return named together.
type run struct {
	units   int
	restock bool
}

// history is how one line's units went back. A shipped and paid unit can be in both refunded and returned.
// One that never left, or was never paid for, is only in alone.
type history struct{ refunded, returned, alone []run }

// restocked takes the first refunded unit to be the first returned one, and so on, so that each is restocked once.
func (h history) restocked() (units int) {
	refunded, returned := h.refunded, h.returned
	for len(refunded) > 0 && len(returned) > 0 {
		paired := min(refunded[0].units, returned[0].units)
		if refunded[0].restock || returned[0].restock {
			units += paired
		}
		refunded, returned = skip(refunded, paired), skip(returned, paired)
	}
	for _, rest := range slices.Concat(refunded, returned, h.alone) {
		if rest.restock {
			units += rest.units
		}
	}
	return units
}

func skip(runs []run, units int) []run {
	if runs[0].units -= units; runs[0].units == 0 {
		return runs[1:]
	}
	return runs
}

// Restock brings stock up to date with an order's returns and refunds. It is for use inside orders.Change.
// payingOut is a refund that succeeds in this change, if any.
func Restock(ctx context.Context, order *models.Order, payingOut *models.Refund) error {
	fetched := store.Fetch[models.Refund](ctx, "order_id", []string{order.ID}, nil)
	returns, err := Returns(ctx, order)
	if err != nil {
		return err
	}
	refunds, err := fetched()
	if err != nil {
		return err
	}
	slices.SortFunc(refunds, func(a, b *models.Refund) int { return cmp.Compare(a.ID, b.ID) })

	histories := map[string]history{}
	for _, refund := range refunds {
		if refund.Status != models.RefundSucceeded && (payingOut == nil || refund.ID != payingOut.ID) {
			continue
		}
		for _, line := range refund.Lines {
			h := histories[line.ItemID]
			h.refunded, h.alone = append(h.refunded, run{line.Quantity - line.Unsent, refund.Restock}), append(h.alone, run{line.Unsent, refund.Restock})
			histories[line.ItemID] = h
		}
	}
	for _, back := range returns {
		for _, line := range back.Lines {
			h := histories[line.ItemID]
			h.returned, h.alone = append(h.returned, run{line.Quantity - line.QuantityWaived, back.Restock}), append(h.alone, run{line.QuantityWaived, back.Restock})
			histories[line.ItemID] = h
		}
	}
	return orders.Restock(ctx, order, models.StockReturn, func(item *models.OrderItem) int {
		return histories[item.ID].restocked() - (item.Quantity - item.StockTaken)
	})
}
