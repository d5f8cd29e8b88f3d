package test

import (
	"encoding/json"
	"maps"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

const modelQuery = `query($id: ID) {
	order(id: $id) {
		status discount shipping shippingTax tax taxIncluded total amountPaid amountRefunded amountCredited amountWaived amountDue refundDue readyToShip
		items { discount tax quantityShipped quantityReturned quantityRefunded quantityWaived quantityDropped }
	}
	lines: order(id: $id) { items { id } }
	products { nodes { stock } }
	vouchers { nodes { uses } }
	reports {
		taxSummary(from: "2000-01-01", to: "2999-01-01") { basisPoints collected refunded }
		salesSummary(from: "2000-01-01T00:00:00Z", to: "2999-01-01T00:00:00Z") { netSales }
		topProducts { product { id } quantity netQuantity netRevenue }
	}
}`

// compare checks an order, all stock, the vouchers and the reports.
func (m *modelShop) compare(o *modelOrder) {
	data := m.shop.Do(modelQuery, vars{"id": o.id}).OK()
	same := func(want any, got gjson.Result, what string) {
		text, err := json.Marshal(want)
		require.NoError(m.t, err)
		require.Equal(m.t, string(text), withoutNames(got.Raw), "%s, with the order at %s", what, data.Get("order").Raw)
	}
	same(o.figures(), data.Get("order"), "the order")
	for i, id := range data.Get("lines.items.#.id").Array() {
		o.lines[i].id = id.Str
	}
	stock, ranking, taxes := m.books()
	netSales := 0
	for i, p := range m.products {
		netSales += ranking[p][2]
		same(stock[p], data.Get("products.nodes.#.stock").Array()[i], "stock")
		if sold := ranking[p]; sold[0] > 0 {
			same(sold, data.Get(`reports.topProducts.#(product.id=="`+p.id+`").[quantity,netQuantity,netRevenue]`), "the ranking")
		}
	}
	same(netSales, data.Get("reports.salesSummary.netSales"), "net sales")
	for i, v := range m.vouchers {
		same(m.uses(v.id), data.Get("vouchers.nodes.#.uses|@reverse").Array()[i], "a voucher's uses")
	}
	reported := map[int][2]int{}
	for _, row := range data.Get("reports.taxSummary").Array() {
		rate := none
		if given := row.Get("basisPoints"); given.Type == gjson.Number {
			rate = int(given.Int())
		}
		reported[rate] = [2]int{int(row.Get("collected").Int()), int(row.Get("refunded").Int())}
	}
	for _, byRate := range []map[int][2]int{taxes, reported} {
		maps.DeleteFunc(byRate, func(_ int, amounts [2]int) bool { return amounts == [2]int{} })
	}
	require.Equal(m.t, taxes, reported, data.Get("order").Raw)
}

func (o *modelOrder) figures() []any {
	var items [][]int
	for _, line := range o.lines {
		items = append(items, []int{
			line.discount, line.tax, line.count(func(u *modelUnit) bool { return u.shipped }), line.count(func(u *modelUnit) bool { return u.returned }),
			line.count(func(u *modelUnit) bool { return u.refunded }), line.count(func(u *modelUnit) bool { return u.waived }),
			line.count(func(u *modelUnit) bool { return (u.refunded || u.waived) && !u.shipped }),
		})
	}
	return []any{
		o.status, o.discount, o.shipping, o.shippingTax, o.tax, o.taxIncluded, o.total,
		o.paid, o.refunded, o.credited, o.waived, max(0, o.due()), max(0, -o.due()), o.readyToShip(), items,
	}
}

// books adds up every order afresh.
func (m *modelShop) books() (stock map[*modelProduct]int, ranking map[*modelProduct][3]int, taxes map[int][2]int) {
	stock, ranking, taxes = map[*modelProduct]int{}, map[*modelProduct][3]int{}, map[int][2]int{}
	for _, p := range m.products {
		stock[p] = openingStock
	}
	addTax := func(rate, collected, refunded int) {
		taxes[rate] = [2]int{taxes[rate][0] + collected, taxes[rate][1] + refunded}
	}
	for _, o := range m.orders {
		for _, line := range o.lines {
			stock[line.product] -= line.count(func(u *modelUnit) bool { return !u.restocked && o.status != "CANCELLED" })
		}
		if o.status == "PENDING" || o.status == "CANCELLED" {
			continue
		}
		undone, taxUndone := o.undone()
		for i, line := range o.lines {
			kept, revenue := line.count(func(u *modelUnit) bool { return !u.refunded && !u.returned && !u.waived }), o.charged(line)-undone[i]
			if !o.inclusive {
				revenue -= line.tax - taxUndone[i]
			}
			sold := ranking[line.product]
			ranking[line.product] = [3]int{sold[0] + len(line.units), sold[1] + kept, sold[2] + revenue}
			addTax(line.rate, line.tax, taxUndone[i])
		}
		if rest := taxUndone[len(o.lines)]; o.ownTax == none {
			addTax(o.method.rate, o.shippingTax, rest)
		} else {
			addTax(none, o.ownTax, rest)
		}
	}
	return stock, ranking, taxes
}
