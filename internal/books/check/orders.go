package check

import (
	"context"
	"fmt"
	"reflect"

	"gorm.io/gorm/schema"

	"github.com/niaga-api/niaga/internal/shop/fulfilment"
	"github.com/niaga-api/niaga/internal/shop/orders"
	"github.com/niaga-api/niaga/internal/shop/pricing"
	"github.com/niaga-api/niaga/internal/store"
	"github.com/niaga-api/niaga/models"
)

const ordersPerRead = 100

// records are an order, with the rows that its counts come from.
type records struct {
	order     *models.Order
	shipments []*fulfilment.Shipment
	returns   []*fulfilment.Return
}

// derivations each work out some of an order's figures again, in a copy of it.
var derivations = []struct {
	source string
	derive func(records, *models.Order) error
}{
	{"its shipments", countShipments},
	{"its refunds and returns", countWhatWentBack},
	{"its prices", func(_ records, order *models.Order) error {
		terms, err := pricing.TermsOf(order)
		pricing.SetOwnDiscount(order, max(0, pricing.OwnDiscount(order)))
		pricing.Price(order, terms)
		return err
	}},
	{"its balance", func(_ records, order *models.Order) error {
		orders.Derive(order)
		return nil
	}},
}

// checkOrders is for what SQL cannot work out: shares of amounts, and sums over lines that are held as JSON.
func checkOrders(ctx context.Context, report func(string)) error {
	named := 0
	limited := func(difference string) {
		if named++; named <= maxNamed {
			report(difference)
		}
	}
	for after := ""; named < maxNamed; {
		page, err := readRecords(ctx, after)
		if len(page) == 0 {
			return err
		}
		for _, stored := range page {
			stored.compare(limited)
		}
		after = page[len(page)-1].order.ID
	}
	return nil
}

func readRecords(ctx context.Context, after string) ([]records, error) {
	found, err := store.All[models.Order](store.Scoped(ctx).Where("id > ?", after).Order("id").Limit(ordersPerRead))
	if err != nil {
		return nil, err
	}
	page, places, ids := make([]records, len(found)), map[string]*records{}, make([]string, len(found))
	for i, order := range found {
		page[i].order, places[order.ID], ids[i] = order, &page[i], order.ID
	}
	// These two are not attached, which would keep them in memory until the check ends.
	fetchedShipments, fetchedReturns := store.Fetch[fulfilment.Shipment](ctx, "order_id", ids, nil), store.Fetch[fulfilment.Return](ctx, "order_id", ids, nil)
	if err := store.Attach(ctx, found, store.With("items", "refunds")); err != nil {
		return nil, err
	}
	shipments, err := fetchedShipments()
	if err != nil {
		return nil, err
	}
	for _, shipment := range shipments {
		places[shipment.OrderID].shipments = append(places[shipment.OrderID].shipments, shipment)
	}
	returns, err := fetchedReturns()
	if err != nil {
		return nil, err
	}
	for _, back := range returns {
		places[back.OrderID].returns = append(places[back.OrderID].returns, back)
	}
	return page, nil
}

func (r records) compare(report func(string)) {
	for _, d := range derivations {
		expected := orders.Clone(r.order)
		if err := d.derive(r, expected); err != nil {
			report(fmt.Sprintf("orders %s: %s cannot be followed: %v", r.order.ID, d.source, err))
			continue
		}
		compareFigures(r.order, expected, func(difference string) { report("orders " + r.order.ID + ": " + difference) }, d.source)
		for i, item := range r.order.Items {
			if *item != *expected.Items[i] {
				compareFigures(item, expected.Items[i], func(difference string) { report("order_items " + item.ID + " of " + r.order.ID + ": " + difference) }, d.source)
			}
		}
	}
}

// compareFigures names each plain field in which two rows differ.
func compareFigures[T any](stored, expected *T, report func(string), source string) {
	is, should := reflect.ValueOf(stored).Elem(), reflect.ValueOf(expected).Elem()
	for i := range is.NumField() {
		if field := is.Field(i); field.Kind() != reflect.Slice && !field.Equal(should.Field(i)) {
			column := schema.NamingStrategy{}.ColumnName("", is.Type().Field(i).Name)
			report(fmt.Sprintf("%s is %v, and by %s it should be %v", column, field, source, should.Field(i)))
		}
	}
}
