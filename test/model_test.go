package test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

var (
	modelSeed  = flag.Uint64("model-seed", 1, "the seed of the model test")
	modelSteps = flag.Int("model-steps", 300, "how many steps the model test takes in each currency")
	modelRates = []int{0, 550, 1100, 2100}
)

// modelShop does the same random things to a shop and to a model of it.
type modelShop struct {
	*rand.Rand
	t    *testing.T
	shop *apitest.Shop
	step stepSize

	// The first rate is the default.
	rateIDs   [2]string
	rates     [2]int
	inclusive bool
	products  []*modelProduct
	vouchers  [3]modelVoucher
	methodID  string
	method    modelMethod
	orders    []*modelOrder
	// accepted counts the steps that worked, by kind.
	accepted map[string]int
}

func TestRandomTradeAgreesWithAModel(t *testing.T) {
	t.Parallel()
	for currency, step := range map[string]stepSize{"JPY": 1, "USD": 1, "IDR": 100, "KWD": 1} {
		t.Run(currency, func(t *testing.T) {
			t.Parallel()
			server := apitest.Start(t)
			furnish(server.B)
			m := &modelShop{
				Rand: rand.New(rand.NewPCG(*modelSeed, uint64(currency[0]))), t: t, step: step, accepted: map[string]int{},
				shop: server.Open(server.CreateTenant("model", "--currency", currency)),
			}
			m.open()
			opened, closed := nextNoon(m.shop), map[string]string{}
			for i := range *modelSteps {
				if i%43 == 42 { // in the middle of some orders' lives
					day := today(m.shop)
					nextNoon(m.shop)
					closeBooks(m.shop.Caller, day).OK()
					closed[day] = figuresOf(t, m.shop, day, day, "")
				}
				m.compare(m.takeStep(i))
			}
			for day, figures := range closed {
				assert.Equal(t, figures, figuresOf(t, m.shop, day, day, ""))
				requireJournalEqualsReports(t, m.shop, day, day)
			}
			requireJournalEqualsReports(t, m.shop, opened, today(m.shop))
			for _, kind := range []string{"place", "edit", "pay", "ship", "return", "give up", "refund", "refund units", "cancel", "expire"} {
				assert.Positive(t, m.accepted[kind], kind)
			}
			t.Log(m.accepted)
			requireBooksAgree(t, server)
		})
	}
}

func oneOf[T any](m *modelShop, choices ...T) T { return choices[m.IntN(len(choices))] }

// money is mostly whole steps, and sometimes has a part of one.
func (m *modelShop) money(most int) int {
	return (10+m.IntN(most))*int(m.step) + oneOf(m, 0, 0, 0, m.IntN(int(m.step)))
}

func orNull(value, absent int) any {
	if value == absent {
		return nil
	}
	return value
}

const openingStock = 1_000_000

func (m *modelShop) open() {
	for i := range m.rateIDs {
		m.rateIDs[i] = create(m.shop, "taxRate", vars{"name": "Tax", "basisPoints": 0, "isDefault": i == 0})
	}
	for i := range 4 {
		p := &modelProduct{sku: fmt.Sprint("P", i), grams: m.IntN(900), rateSlot: i % 2, ships: i > 0}
		p.id = create(m.shop, "product", vars{
			"sku": p.sku, "name": p.sku, "price": 0, "stock": openingStock, "weightGrams": p.grams, "requiresShipping": p.ships, "taxRateId": []any{nil, m.rateIDs[1]}[p.rateSlot],
		})
		m.products = append(m.products, p)
	}
	for i := range m.vouchers {
		m.vouchers[i].id = create(m.shop, "voucher", vars{"code": fmt.Sprint("V", i), "freeShipping": true})
	}
	m.methodID = create(m.shop, "shippingMethod", vars{"name": "Courier", "price": 0, "taxRateId": m.rateIDs[0], "cashOnDelivery": true})
	m.changeTerms()
}

// changeTerms gives every price, rate and voucher a new value.
func (m *modelShop) changeTerms() {
	for i, id := range m.rateIDs {
		m.rates[i] = oneOf(m, modelRates...)
		update(m.shop, "taxRate", id, vars{"basisPoints": m.rates[i]}).OK()
	}
	for _, p := range m.products {
		p.price = oneOf(m, 0, m.money(90), m.money(9_000), m.money(9_000), m.money(900_000))
		update(m.shop, "product", p.id, vars{"price": p.price}).OK()
	}
	for i, old := range m.vouchers {
		v := oneOf(m, modelVoucher{amount: m.money(9_000)}, modelVoucher{rate: 1 + m.IntN(10_000), cap: m.money(20_000)}, modelVoucher{freeShipping: true})
		v.id, v.least, v.most = old.id, oneOf(m, 0, m.money(9_000)), 1+m.uses(old.id)+m.IntN(2)
		m.vouchers[i] = v
		update(m.shop, "voucher", v.id, vars{
			"amount": orNull(v.amount, 0), "basisPoints": orNull(v.rate, 0), "maxDiscount": orNull(v.cap, 0), "freeShipping": v.freeShipping, "minSubtotal": v.least, "maxUses": v.most,
		}).OK()
	}
	m.method = modelMethod{m.money(900), m.money(600), oneOf(m, none, m.money(40_000)), m.rates[0]}
	update(m.shop, "shippingMethod", m.methodID, vars{"price": m.method.price, "pricePerKg": m.method.perKg, "freeFrom": orNull(m.method.freeFrom, none)}).OK()
	m.inclusive = m.IntN(2) == 0
	setTenant(m.shop, vars{"pricesIncludeTax": m.inclusive})
}

func (m *modelShop) uses(voucher string) int {
	return len(slices.DeleteFunc(slices.Clone(m.orders), func(o *modelOrder) bool { return o.voucher.id != voucher || o.status == "CANCELLED" }))
}

// agree requires the server to accept just what the model does.
func (m *modelShop) agree(kind string, allowed bool, answer *apitest.Answer) bool {
	require.Equal(m.t, allowed, answer.Code() == "", "%s: %s", kind, answer.Body)
	require.NotEqual(m.t, "INTERNAL", answer.Code())
	if allowed {
		m.accepted[kind]++
	}
	return allowed
}

// takeStep returns the order that it concerned.
func (m *modelShop) takeStep(number int) *modelOrder {
	if number%25 == 24 {
		m.changeTerms()
	}
	if number%100 == 50 {
		return m.expire()
	}
	if number%12 == 0 {
		return m.place(nil)
	}
	o := oneOf(m, m.orders[max(0, len(m.orders)-2):]...)
	line, restock := oneOf(m, o.lines...), m.IntN(3) > 0
	quantity := oneOf(m, 1, 1, 1+m.IntN(len(line.units)), max(1, line.count(isUnsent)))
	some := vars{"orderId": o.id, "lines": []vars{{"itemId": line.id, "quantity": quantity}}}
	switch kind := oneOf(m, o.likelySteps()...); {
	case number%60 == 2:
		m.agree("cancel", o.cancel(), tryOrderMove(m.shop.Caller, "orderCancel", o.id))
	case kind == "edit":
		m.edit(o)
	case kind == "pay":
		amount := oneOf(m, o.due(), o.due(), o.due()/3, o.due()+1)
		m.agree(kind, o.pay(amount), call(m.shop.Caller, "orderMarkPaid", vars{"id": o.id, "amount": amount}, "id"))
	case kind == "ship":
		m.agree(kind, o.ship(line, quantity), tryCreate(m.shop, "shipment", some))
	case kind == "return":
		m.agree(kind, o.takeBack(line, quantity, restock), tryCreate(m.shop, "return", with(some, vars{"restock": restock})))
	case kind == "give up":
		m.agree(kind, o.giveUp(line, quantity, restock), tryCreate(m.shop, "return", with(some, vars{"restock": restock, "unsent": true})))
	case kind == "refund":
		amount := oneOf(m, o.paid/7, o.paid/7, -o.due(), o.paid)
		m.agree(kind, o.refund(amount), askRefund(m.shop, vars{"orderId": o.id, "amount": amount, "manualReference": "cash"}))
	default:
		m.agree(kind, o.refundUnits(line, quantity, restock), askRefund(m.shop, with(some, vars{"restock": restock, "manualReference": "cash"})))
	}
	o.settle()
	return o
}

// likelySteps has every kind of step, and most of those that the order's state allows.
func (o *modelOrder) likelySteps() (kinds []string) {
	for _, step := range []struct {
		kind   string
		likely bool
	}{
		{"edit", o.paid == 0 && !o.hasShipped()}, {"pay", o.due() > 0}, {"ship", o.readyToShip()}, {"ship", o.readyToShip()},
		{"return", o.has(isOut)}, {"give up", o.hasShipped() && o.has(isUnsent)}, {"refund", o.paid > o.refunded}, {"refund units", o.paid > o.refunded},
	} {
		if kinds = append(kinds, step.kind); step.likely {
			kinds = append(kinds, slices.Repeat([]string{step.kind}, 7)...)
		}
	}
	return kinds
}

func (m *modelShop) addLine(o *modelOrder) vars {
	p := oneOf(m, m.products...)
	line := &modelLine{product: p, price: p.price, rate: m.rates[p.rateSlot], units: make([]modelUnit, 1+m.IntN(5))}
	o.lines = append(o.lines, line)
	return apitest.Line(p.sku, len(line.units))
}

// chooseVoucher reports whether the order can have the one that it picks. An order keeps the terms of its own.
func (m *modelShop) chooseVoucher(o *modelOrder, input vars) bool {
	i := m.IntN(len(m.vouchers))
	v := m.vouchers[i]
	if input["voucherCode"] = fmt.Sprint("v", i); v.id == o.voucher.id {
		return true
	}
	o.voucher = v
	return m.uses(v.id) < v.most
}

// place tries until an order is accepted.
func (m *modelShop) place(expiresAt any) *modelOrder {
	o := &modelOrder{
		status: "PENDING", step: m.step, inclusive: m.inclusive, cashOnDelivery: m.IntN(2) == 0, method: modelMethod{freeFrom: none, rate: none},
		ownDiscount: oneOf(m, 0, m.money(900)), ownShipping: oneOf(m, none, none, m.money(900)), ownTax: oneOf(m, none, none, none, none, m.money(900)),
	}
	var items []vars
	for range 1 + m.IntN(3) {
		items = append(items, m.addLine(o))
	}
	input := vars{
		"items": items, "discount": o.ownDiscount, "shipping": orNull(o.ownShipping, none), "tax": orNull(o.ownTax, none),
		"cashOnDelivery": o.cashOnDelivery, "expiresAt": expiresAt,
	}
	if m.IntN(3) > 0 {
		input["shippingMethodId"], o.method = m.methodID, m.method
	}
	allowed := (m.IntN(3) == 0 || m.chooseVoucher(o, input)) && o.price()
	answer := tryCreate(m.shop, "order", input)
	if !m.agree("place", allowed, answer) {
		return m.place(expiresAt)
	}
	o.id, m.orders = answer.Data("it.id").Str, append(m.orders, o)
	o.settle()
	return o
}

func (m *modelShop) edit(o *modelOrder) {
	edited, items := *o, []vars{}
	edited.lines = nil
	for _, line := range o.lines {
		if kept := *line; m.IntN(4) > 0 {
			kept.units = make([]modelUnit, 1+m.IntN(5))
			edited.lines, items = append(edited.lines, &kept), append(items, vars{"itemId": line.id, "quantity": len(kept.units)})
		}
	}
	if len(items) == 0 || m.IntN(3) == 0 {
		items = append(items, m.addLine(&edited))
	}
	input := vars{"items": items}
	if m.IntN(3) == 0 {
		edited.ownDiscount = m.money(900)
		input["discount"] = edited.ownDiscount
	}
	allowed := (m.IntN(3) > 0 || m.chooseVoucher(&edited, input)) && edited.price() && o.isOpen() && !o.hasShipped() && o.refunded == 0
	if m.agree("edit", allowed, editOrder(m.shop.Caller, o.id, input)) {
		*o = edited
	}
}

func (m *modelShop) expire() *modelOrder {
	clock := m.shop.Server.Clock
	o := m.place(clock.Now().Add(time.Hour))
	clock.Advance(time.Hour)
	if o.status == "PENDING" && o.cancel() {
		m.accepted["expire"]++
		apitest.Eventually(m.t, "the order expires", func() bool { return values(m.shop, o.id, "status") == `["CANCELLED"]` })
	}
	return o
}
