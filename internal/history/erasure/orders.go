package erasure

import (
	"cmp"
	"context"

	"github.com/niaga-api/niaga/internal/books/statements"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/history/events"
	"github.com/niaga-api/niaga/internal/money/discrepancies"
	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// eraseOrders erases the parts of an order only if it is still the person's.
func (e *erasure) eraseOrders(ctx context.Context, found []*models.Order) error {
	var own []string
	for _, order := range found {
		if e.owns(order) {
			own = append(own, order.ID)
		}
	}
	err := cmp.Or(
		eraseParts(ctx, e, "shipment", own, e.blankShipment, func(s *fulfilment.Shipment) string { return s.ID }),
		eraseParts(ctx, e, "return", own, e.blankReturn, func(r *fulfilment.Return) string { return r.ID }),
		eraseParts(ctx, e, "payment_request", own, e.blankRequest, func(r *models.PaymentRequest) string { return r.ID }),
		eraseParts(ctx, e, "payment", own, e.blankPayment, func(p *models.Payment) string { return p.ID }),
		eraseParts(ctx, e, "refund", own, e.blankRefund, func(r *models.Refund) string { return r.ID }),
		eraseParts(ctx, e, "discrepancy", own, e.blankDiscrepancy, func(d *discrepancies.Discrepancy) string { return d.ID }),
		statements.ErasePayer(ctx, own, e.isMentionedIn),
	)
	if err := cmp.Or(err, store.Attach(ctx, found, store.With("shipments"))); err != nil {
		return err
	}
	shipments := map[string][]*fulfilment.Shipment{}
	for _, order := range found {
		if shipments[order.ID], err = fulfilment.Shipments(ctx, order); err != nil {
			return err
		}
	}
	blank := func(order *models.Order) {
		e.blankOrder(order)
		order.SearchText = fulfilment.SearchText(order, shipments[order.ID])
	}
	return eraseRows(ctx, e, "order", found, blank, func(o *models.Order) string { return o.ID })
}

func eraseParts[T any](ctx context.Context, e *erasure, entityType string, orderIDs []string, blank func(*T), idOf func(*T) string) error {
	rows, err := store.Fetch[T](ctx, "order_id", orderIDs, nil)()
	if err != nil {
		return err
	}
	return eraseRows(ctx, e, entityType, rows, blank, idOf)
}

// eraseRows records each change as usual, and then drops the earlier states, among them the one that it has just replaced.
func eraseRows[T any](ctx context.Context, e *erasure, entityType string, rows []*T, blank func(*T), idOf func(*T) string) error {
	ids := make([]string, len(rows))
	for i, before := range rows {
		row := new(*before)
		blank(row)
		ids[i] = idOf(row)
		if err := audit.Update(ctx, entityType+".erased", ids[i], before, row); err != nil {
			return err
		}
	}
	holds := holding(blank)
	return cmp.Or(e.log.Drop(ctx, entityType, ids, holds), events.EraseOwnTexts(ctx, ids, holds))
}
