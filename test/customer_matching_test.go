package test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// customerOfOrder places an order for a CustomerInput, and returns the id of whom it was filed under.
func customerOfOrder(shop *apitest.Shop, customer vars) string {
	return shop.Do(`mutation($input: OrderCreateInput!) { orderCreate(input: $input) { customerId } }`,
		vars{"input": vars{"items": []vars{apitest.Line("TEA", 1)}, "customer": with(vars{"name": "Buyer"}, customer)}}).Data("orderCreate.customerId").Str
}

func customerBy(shop *apitest.Shop, argument, value string) string {
	return shop.Do(`query($value: String) { customer(`+argument+`: $value) { id } }`, vars{"value": value}).Data("customer").Get("id").Str
}

func TestOnePersonIsOneCustomerHoweverTheyAreWritten(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	shop.Product("TEA", 1000, 100)
	typed := vars{"name": "José", "phone": "+62 813 1111 2222", "email": "José@Bücher.example"}
	create(server.B, "customer", typed)
	jose := create(shop, "customer", typed)
	for _, spelling := range [][2]string{
		{"phone", "0813-1111-2222"}, {"phone", "6281311112222"}, {"phone", "0813 1111 2222 (WA)"},
		{"email", "jose\u0301@xn--bcher-kva.example"}, {"email", "ＪＯＳÉ@BÜCHER.example"},
	} {
		assert.Equal(t, jose, customerOfOrder(shop, vars{spelling[0]: spelling[1]}), spelling)
		assert.Equal(t, jose, customerBy(shop, spelling[0], spelling[1]), spelling)
	}
	assert.JSONEq(t, `[{"phone":"+62 813 1111 2222","email":"José@Bücher.example","internationalPhone":"+6281311112222"}]`,
		shop.Do(`{ customers { nodes { phone email internationalPhone } } }`).Data("customers.nodes").Raw)
	tryCreate(shop, "customer", vars{"name": "Twin", "email": "josé@xn--bcher-kva.example"}).Fails("ALREADY_EXISTS", "input.email")
	assert.Empty(t, customerBy(shop, "phone", "no digits"))

	for _, other := range []vars{{"email": "jose@bücher.example"}, {"email": "josé+shop@bücher.example"}, {"phone": "+60 813 1111 2222"}} {
		assert.NotEqual(t, jose, customerOfOrder(shop, other), other)
	}
	assert.Equal(t, customerOfOrder(shop, vars{"phone": "ext. 12"}), customerOfOrder(shop, vars{"phone": "1-2"}), "what is no number is matched by its digits")

	setTenant(shop, vars{"timeZone": "America/New_York", "locale": "en-US", "address": with(bandung(), vars{"country": "US"})})
	assert.Equal(t, jose, customerOfOrder(shop, vars{"phone": "0813-1111-2222"}), "no setting changes how a number is read")
}

func TestChildrenWhoShareAPhoneAreTwoCustomers(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 1000, 100)
	adi := customerOfOrder(shop, vars{"name": "Adi", "phone": "+62 813 1111 2222", "externalId": "pupil-1"})
	ida := customerOfOrder(shop, vars{"name": "Ida", "phone": "0813-1111-2222", "externalId": "pupil-2"})
	assert.NotEqual(t, adi, ida)
	assert.Equal(t, ida, customerOfOrder(shop, vars{"phone": "081311112222", "externalId": "pupil-2"}))
	assert.Equal(t, adi, customerOfOrder(shop, vars{"phone": "081311112222"}))
	assert.Equal(t, 2, shop.Count("customers"))
}

func TestAnotherSpellingAtCheckoutGetsNoSecondUseOfAVoucher(t *testing.T) {
	s := startStall(t)
	create(s.Shop, "voucher", vars{"code": "ONCE", "amount": 100, "maxUsesPerCustomer": 1})
	for n, spellings := range [][3]string{{"phone", "+62 813 1111 2222", "0813-1111-2222"}, {"email", "budi@bücher.example", "ｂｕｄｉ@xn--bcher-kva.example"}} {
		buy := func(spelling string) *apitest.Answer {
			return tryCheckout(s.Guest(n), with(s.purchaseWith("ONCE"), vars{"contact": vars{"name": "Budi", spellings[0]: spelling}}))
		}
		buy(spellings[1]).OK()
		assert.Equal(t, "INVALID_VOUCHER", buy(spellings[2]).Get("errors.0.extensions.code").Str)
	}
}

func TestAnOrderHasAnInternationalPhoneOnlyIfItCanBeTold(t *testing.T) {
	s := startStall(t)
	for _, c := range []struct{ phone, country, want string }{
		{"0813-1111-2222", "ID", `"+6281311112222"`},
		{"0813-1111-2222", "SG", `"+6281311112222"`},
		{"012-345 6789", "MY", `"+60123456789"`},
		{"+65 9123 4567", "ID", `"+6591234567"`},
		{"0812 345 6789", "IN", "null"}, // it is a mobile number in both countries
		{"0811", "ID", "null"},
		{"0812-0000-0001 / 0813-0000-0002", "ID", "null"},
	} {
		order := place(s.Shop, vars{
			"items": []vars{apitest.Line("TEA", 1)}, "customer": vars{"name": "Ayu", "phone": c.phone}, "shippingAddress": with(bandung(), vars{"country": c.country}),
		})
		assert.JSONEq(t, `{"internationalPhone":`+c.want+`}`, s.OrderFields(order, "internationalPhone"), c)
	}

	create(s.Shop, "customer", vars{"name": "Budi", "email": "budi@example.com", "phone": "0812 3333 4444"})
	customerOfOrder(s.Shop, vars{"email": "budi@example.com"})
	s.buy(s.Guest(0))
	assert.JSONEq(t, `[null,"+6281233334444"]`, s.Do(`{ orders(filter: {search: "budi"}) { nodes { internationalPhone } } }`).Data("orders.nodes.#.internationalPhone").Raw,
		"a stranger's order is not sent to the customer whose address they typed")
}
