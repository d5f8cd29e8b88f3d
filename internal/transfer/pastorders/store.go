package pastorders

import (
	"cmp"
	"context"
	"slices"

	"github.com/niaga-api/niaga/internal/books/totals"
	"github.com/niaga-api/niaga/internal/history/audit"
	"github.com/niaga-api/niaga/internal/money/payments"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

// Twins returns, for each record, the total of the order that the shop already has for it, or nil.
func Twins(ctx context.Context, records []Record) ([]*models.Money, error) {
	twins := make([]*models.Money, len(records))
	for column, valueOf := range map[string]func(Record) string{
		"import_key":  func(r Record) string { return r.Key },
		"id":          func(r Record) string { return r.ID },
		"external_id": func(r Record) string { return r.ExternalID },
	} {
		places := map[string][]int{}
		var values []string
		for i, record := range records {
			if value := valueOf(record); value != "" {
				places[value], values = append(places[value], i), append(values, value)
			}
		}
		if values == nil {
			continue
		}
		err := store.Each(store.OneOf(store.Scoped(ctx).Model(&models.Order{}).Select(column+", total"), column, values), func(row store.Row) error {
			var value string
			var total models.Money
			err := row.Scan(&value, &total)
			for _, i := range places[value] {
				twins[i] = &total
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return twins, nil
}

// Store adds orders that have no twin.
func Store(ctx context.Context, built []*Order) error {
	built = slices.SortedStableFunc(slices.Values(built), func(a, b *Order) int { return cmp.Compare(a.PlacedAt, b.PlacedAt) })
	if err := giveNumbers(ctx, built); err != nil {
		return err
	}
	if err := giveProducts(ctx, built); err != nil {
		return err
	}
	if err := giveCustomers(ctx, built); err != nil {
		return err
	}
	sums, money := totals.NewOrderSums(), make([]payments.ImportedMoney, len(built))
	for i, order := range built {
		if err := order.insert(ctx); err != nil {
			return err
		}
		sums.Replace(order.PlacedAt, &models.Order{}, order.Order)
		money[i] = order.money
	}
	sums.Write(ctx)
	return payments.StoreImported(ctx, money)
}

// insert gives a shipment no audit entry, since the order's says all that there is to say of it.
func (o *Order) insert(ctx context.Context) error {
	if err := totals.OrderPlaced(ctx, o.Order); err != nil {
		return err
	}
	o.SearchText = orders.SearchText(o.Order, o.TrackingNumber)
	if err := audit.Create(ctx, "order.imported", o.ID, o.Order); err != nil {
		return err
	}
	store.Insert(ctx, o.Items...)
	if o.shipment != nil {
		store.Insert(ctx, o.shipment)
	}
	if o.waiver != nil {
		return audit.Create(ctx, "return.imported", o.waiver.ID, o.waiver)
	}
	return nil
}
