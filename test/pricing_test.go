package test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// workedExample returns the order of docs/pricing.md.
func workedExample(shop *apitest.Shop) vars {
	ppn := create(shop, "taxRate", vars{"name": "PPN", "basisPoints": 1100, "isDefault": true})
	exempt := create(shop, "taxRate", vars{"name": "Books", "basisPoints": 0})
	create(shop, "product", vars{"sku": "SHIRT", "name": "Shirt", "price": 99_950 * rp, "stock": 50, "weightGrams": 200})
	create(shop, "product", vars{"sku": "PIN", "name": "Pin", "price": 18_550 * rp, "stock": 50, "taxRateId": ppn})
	create(shop, "product", vars{"sku": "BOOK", "name": "Book", "price": 45_000 * rp, "stock": 50, "weightGrams": 300, "taxRateId": exempt})
	create(shop, "voucher", vars{"code": "Hemat10", "basisPoints": 1000})
	return vars{
		"items": []vars{apitest.Line("SHIRT", 3), apitest.Line("PIN", 1), apitest.Line("BOOK", 2)}, "voucherCode": " HEMAT10 ",
		"shippingMethodId": create(shop, "shippingMethod", vars{"name": "Courier", "price": 9_000 * rp, "pricePerKg": 6_000 * rp, "taxRateId": ppn, "cashOnDelivery": true}),
	}
}

const amounts = "subtotal discount shipping tax taxIncluded total items { discount tax }"

func quote(caller apitest.Caller, input vars, fields string) *apitest.Answer {
	return call(caller, "orderQuote", vars{"input": input}, fields)
}

func taxSummary(shop *apitest.Shop) string {
	return shop.Do(`{ reports { taxSummary(from: "2000-01-01", to: "2999-01-01") { basisPoints base collected refunded net } } }`).
		Data("reports.taxSummary.#.[basisPoints,base,collected,refunded,net]").Raw
}

func TestTheWorkedExampleOfPricing(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop, input := server.A, workedExample(server.A)
	workedExample(server.B)
	before := everything(shop)
	quoted := quote(server.LogIn(shop.OwnerEmail).Unsigned(), input, amounts).Data("it").Raw
	assert.Equal(t, before, everything(shop))
	added := place(shop, input)
	assert.Equal(t, quoted, shop.OrderFields(added, amounts))
	const whenAdded = `[40840000,4084000,2100000,3383200,0,42239200,[[2998500,2968600],[185500,183600],[900000,0]]]`
	assert.Equal(t, whenAdded, values(shop, added, amounts))
	assert.Equal(t, `[231000,"Hemat10","Courier"]`, values(shop, added, "shippingTax voucherCode shippingMethodName"))

	setTenant(shop, vars{"pricesIncludeTax": true})
	included := place(shop, input)
	assert.Equal(t, `[40840000,4084000,2100000,0,3047900,38856000,[[2998500,2674300],[185500,165500],[900000,0]]]`, values(shop, included, amounts))
	assert.Equal(t, whenAdded, values(shop, added, amounts))
	assert.Equal(t, `[]`, taxSummary(shop), "an unpaid order is no sale")

	shop.Move(added, "orderMarkPaid")
	var back, tax int64
	for range 3 {
		refund := vars{"orderId": added, "lines": units(shop, added, 1), "manualReference": "cash"}
		quoted := call(shop.Caller, "refundQuote", vars{"input": refund}, "amount tax").Data("it")
		assert.Equal(t, quoted.Get("amount").Int(), askRefund(shop, refund).Data("refundCreate.amount").Int())
		back, tax = back+quoted.Get("amount").Int(), tax+quoted.Get("tax").Int()
	}
	assert.Equal(t, []int64{299_551 * rp, 29_686 * rp}, []int64{back, tax})
	assert.Equal(t, `[[0,8100000,0,0,0],[1100,30756000,3383200,2968600,414600]]`, taxSummary(shop))
	assert.Equal(t, `[]`, taxSummary(server.B))
	ranking := shop.Do(`{ reports { topProducts(net: true) { product { sku } quantity revenue netQuantity netRevenue } } }`)
	assert.Equal(t, `[["BOOK",2,9000000,2,8100000],["PIN",1,1855000,1,1669500],["SHIRT",3,29985000,0,0]]`,
		ranking.Data("reports.topProducts.#.[product.sku,quantity,revenue,netQuantity,netRevenue]").Raw)
	requireBooksAgree(t, server)
}

func TestIncludedTaxNeverChangesTheTotal(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.Open(server.CreateTenant("euro", "--currency", "EUR"))
	setTenant(shop, vars{"pricesIncludeTax": true})
	create(shop, "taxRate", vars{"name": "VAT", "basisPoints": 2100, "isDefault": true})
	shop.Product("A", 4500, 1)
	shop.Product("B", 4900, 1)
	assert.Equal(t, `[9400,1631]`, values(shop, shop.Order(apitest.Line("A", 1), apitest.Line("B", 1)), "total taxIncluded"))
}

func TestTheCallersOwnTaxAndShippingReplaceTheShops(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	order := place(shop, with(workedExample(shop), vars{"tax": 12_345, "shipping": 0}))
	assert.Equal(t, `[0,12345,36768345,[[0],[0],[0]]]`, values(shop, order, "shipping tax total items { tax }"))
	shop.Move(order, "orderMarkPaid")
	askRefund(shop, vars{"orderId": order, "manualReference": "cash"}).OK()
	assert.Equal(t, `[[null,0,12345,12345,0]]`, taxSummary(shop))
}

func TestARefusedVoucherSaysWhy(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop, now := server.A, server.Clock.Now()
	shop.Product("TEA", 10_000*rp, 100)
	ayu := shop.Customer("Ayu")
	order := func(code string, customer any) vars {
		return vars{"items": []vars{apitest.Line("TEA", 1)}, "voucherCode": code, "customerId": customer}
	}
	for code, limits := range map[string]vars{
		"NOT_STARTED": {"startsAt": now.Add(time.Hour)}, "ENDED": {"endsAt": now.Add(-time.Hour)}, "MINIMUM": {"minSubtotal": 10_000*rp + 1},
		"USED_UP": {"maxUses": 1}, "USED_BY_CUSTOMER": {"maxUsesPerCustomer": 1},
	} {
		create(shop, "voucher", with(limits, vars{"code": code, "amount": 1000 * rp}))
	}
	update(shop, "voucher", create(shop, "voucher", vars{"code": "WITHDRAWN", "freeShipping": true}), vars{"archived": true}).OK()
	create(server.B, "voucher", vars{"code": "UNKNOWN", "freeShipping": true})
	place(shop, order("used_up", nil))
	first := place(shop, order("used_by_customer", ayu))

	for _, code := range []string{"NOT_STARTED", "ENDED", "MINIMUM", "USED_UP", "USED_BY_CUSTOMER", "WITHDRAWN", "UNKNOWN"} {
		assert.Equal(t, "VOUCHER_"+code, reasonOf(quote(shop.Caller, order(code, ayu), "total").Fails("INVALID_VOUCHER", "input.voucherCode")))
		assert.Equal(t, "VOUCHER_"+code, reasonOf(tryCreate(shop, "order", order(code, ayu)).Fails("INVALID_VOUCHER", "input.voucherCode")))
	}
	assert.Equal(t, "VOUCHER_NEEDS_CUSTOMER", reasonOf(tryCreate(shop, "order", order("USED_BY_CUSTOMER", nil))))
	second := place(shop, order("USED_BY_CUSTOMER", shop.Customer("Budi")))
	assert.Equal(t, "VOUCHER_USED_BY_CUSTOMER", reasonOf(editOrder(shop.Caller, second, vars{"customerId": ayu})))
	shop.Move(first, "orderCancel")
	place(shop, order("USED_BY_CUSTOMER", ayu))
	tryCreate(shop, "voucher", vars{"code": " ended ", "amount": 1}).Fails("ALREADY_EXISTS", "input.code")
	assert.Equal(t, 97, shop.Stock("TEA"))
}

func TestTheLastUseOfAVoucherGoesToOneOrder(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	replicas := []*apitest.Server{installation.Spawn().Server, installation.Spawn().Server}
	shop := replicas[0].A
	shop.Product("TEA", 10_000*rp, 100)
	create(shop, "voucher", vars{"code": "ONCE", "basisPoints": 5000, "maxUses": 1})
	rush := func(more vars) (winner string) {
		answers := apitest.Together(20, func(i int) *apitest.Answer {
			return tryCreate(replicas[i%2].A, "order", with(vars{"items": []vars{apitest.Line("TEA", 1)}, "voucherCode": "once"}, more))
		})
		assert.Equal(t, map[string]int{"": 1, "INVALID_VOUCHER": 19}, apitest.CountCodes(answers))
		for _, answer := range answers {
			winner += answer.Get("data.it.id").Str
		}
		return winner
	}
	cancelled := rush(nil)
	apitest.Together(4, func(i int) *apitest.Answer { return tryOrderMove(replicas[i%2].A.Caller, "orderCancel", cancelled) })
	expiring := rush(vars{"expiresAt": time.Now().Add(4 * time.Second)})
	apitest.Eventually(t, "the order expires", func() bool { return values(shop, expiring, "status") == `["CANCELLED"]` })
	assert.EqualValues(t, 0, shop.Do(`{ voucher(code: "once") { uses } }`).Data("voucher.uses").Int())
	requireBooksAgree(t, replicas[0])
}

func TestAShippingMethodKeepsToItsPlacesAndPrices(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	create(shop, "product", vars{"sku": "RICE", "name": "Rice", "price": 50_000 * rp, "stock": nil, "weightGrams": 500})
	method := create(shop, "shippingMethod", vars{
		"name": "Java", "price": 5_000 * rp, "pricePerKg": 1_000 * rp, "freeFrom": 200_000 * rp, "countries": []string{"id"}, "provinces": []string{" jawa barat"},
	})
	create(shop, "voucher", vars{"code": "FREE", "freeShipping": true})
	ask := func(bags int, more vars) *apitest.Answer {
		return quote(shop.Caller, with(vars{"items": []vars{apitest.Line("RICE", bags)}, "shippingMethodId": method, "shippingAddress": bandung()}, more), "shipping")
	}
	for want, answer := range map[int64]*apitest.Answer{6_000: ask(2, nil), 7_000: ask(3, nil), 0: ask(4, nil)} {
		assert.Equal(t, want*rp, answer.Data("it.shipping").Int())
	}
	assert.EqualValues(t, 7_000*rp, ask(4, vars{"discount": 1}).Data("it.shipping").Int())
	assert.EqualValues(t, 0, ask(1, vars{"voucherCode": "free"}).Data("it.shipping").Int())
	for reason, more := range map[string]vars{
		"ADDRESS_NEEDED": {"shippingAddress": nil}, "NO_CASH_ON_DELIVERY": {"cashOnDelivery": true},
		"COUNTRY_NOT_SERVED":  {"shippingAddress": with(bandung(), vars{"country": "SG"})},
		"PROVINCE_NOT_SERVED": {"shippingAddress": with(bandung(), vars{"province": "Bali"})},
		"NOT_A_COUNTRY":       {"shippingAddress": with(bandung(), vars{"country": "Indonesia"})},
	} {
		assert.Equal(t, reason, reasonOf(ask(1, more)))
	}
	update(shop, "shippingMethod", method, vars{"archived": true}).OK()
	assert.Equal(t, "ARCHIVED", reasonOf(ask(1, nil)))
}

func TestAnOwnerCapsWhatAMemberGivesAway(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 10_000, 100)
	member := shop.KeyWith(models.RoleMember)
	sell := func(unitPrice any, more vars) *apitest.Answer {
		return call(member, "orderCreate", vars{"input": with(vars{"items": []vars{{"sku": "TEA", "quantity": 10, "unitPrice": unitPrice}}}, more)}, "id")
	}
	sell(nil, vars{"discount": 100_000}).OK()
	sell(9_999, nil).Fails("FORBIDDEN", "input.items.0.unitPrice")

	setTenant(shop, vars{"memberDiscountBasisPoints": 1000})
	create(shop, "voucher", vars{"code": "HALF", "basisPoints": 5000})
	order := sell(9_500, vars{"discount": 5_000, "voucherCode": "HALF"}).Data("it.id").Str
	method := create(shop, "shippingMethod", vars{"name": "Courier", "price": 20_000})
	for _, refused := range []*apitest.Answer{
		sell(9_500, vars{"discount": 5_001}), sell(8_999, nil), sell(nil, vars{"shippingMethodId": method, "shipping": 0}),
		editOrder(member, order, vars{"discount": 5_001}), editOrder(member, order, vars{"items": units(shop, order, 9)}),
	} {
		assert.Equal(t, "DISCOUNT_CAP", reasonOf(refused), refused.Body)
	}
	editOrder(shop.Caller, order, vars{"discount": 40_000}).OK()
	editOrder(member, order, vars{"note": "A member may keep what an owner gave.", "shipping": 500}).OK()

	setTenant(shop, vars{"pricesIncludeTax": true})
	create(shop, "taxRate", vars{"name": "VAT", "basisPoints": 2100, "isDefault": true})
	assert.Equal(t, "DISCOUNT_CAP", reasonOf(sell(nil, vars{"tax": 0})))
	unpaid := sell(nil, vars{"cashOnDelivery": true}).Data("it.id").Str
	shop.Move(unpaid, "orderShip")
	call(member, "returnCreate", vars{"input": vars{"orderId": unpaid, "lines": units(shop, unpaid, 10), "restock": false}}, "id").Fails("FORBIDDEN", "input.restock")
	call(shop.KeyWith(models.RoleAdmin), "tenantUpdate", vars{"input": vars{"memberDiscountBasisPoints": nil}}, "id").Fails("FORBIDDEN", "")
}
