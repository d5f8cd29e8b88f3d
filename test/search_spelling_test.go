package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func namesFound(shop *apitest.Shop, list, field, search string) (names []string) {
	for _, name := range shop.Do(`query($s: String) { list: `+list+`(search: $s) { nodes { `+field+` } } }`, vars{"s": search}).Data("list.nodes.#." + field).Array() {
		names = append(names, name.Str)
	}
	return names
}

func numbersFound(shop *apitest.Shop, search string) string {
	return shop.Do(`query($s: String) { orders(filter: {search: $s}) { nodes { number } } }`, vars{"s": search}).Data("orders.nodes.#.number").Raw
}

func TestSearchIgnoresHowAWordIsWrittenButNotWhichWordItIs(t *testing.T) {
	s := startStall(t)
	// Each search finds its own name and no other.
	cases := map[string][]string{
		"Hígado":        {"higado", "HÍGADO", "hi\u0301ga"},
		"Tim's Coffee":  {"Tim’s", "tims", "tim´s", "“coffee”, tim"},
		"Gula Aren":     {"gula-aren", "gula & aren", "ａｒｅｎ"},
		"Beras 2.500 g": {"2500g", "2,500", "2 500", "٢٥٠٠"},
		"Đặng Łukasz":   {"dang lukasz"},
		"Ida":           {"ida"},
		"Budi Darma":    {"darma"},
		"Ёлка ☕":        {"елка", "☕"},
		"مُحَمَّد":      {"محمد"},
		"ข้าวหอม":       {"ข้าว"},
		"ขาวสะอาด":      {"ขาว"},
		"कुल्फी":        {"कुल"},
		"कलम":           {"कल"},
		"ガラス":           {"ガラス", "ｶﾞﾗｽ", "カ\u3099ラス"},
		"カラス":           {"カラス", "カ"},
	}
	sku := 0
	for name := range cases {
		sku++
		for _, shop := range []*apitest.Shop{s.Shop, s.Server.B} {
			product := create(shop, "product", vars{"sku": strings.Repeat("q", sku), "name": name, "price": 1})
			create(shop, "listing", vars{"title": name, "published": true, "variants": []vars{{"productId": product}}})
			shop.Customer(name)
		}
	}
	for name, searches := range cases {
		for _, search := range searches {
			for list, field := range map[string]string{"products": "name", "customers": "name", "listings": "title"} {
				assert.Equal(t, []string{name}, namesFound(s.Shop, list, field, search), "%s %s", list, search)
			}
			assert.JSONEq(t, `["`+name+`"]`, askShop(s.Stranger(0), "listings", vars{"search": search}).Data("listings.nodes.#.title").Raw, search)
		}
	}
	create(s.Shop, "voucher", vars{"code": "HEMAT-10", "amount": 100})
	assert.Equal(t, []string{"HEMAT-10"}, namesFound(s.Shop, "vouchers", "code", "hémat10"))
}

func TestAPhoneNumberIsFoundHoweverItIsWritten(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	for _, shop := range []*apitest.Shop{server.A, server.B} {
		shop.Product("TEA", 1000, 100)
		customerOfOrder(shop, vars{"name": "Ayu", "phone": "+62 813 1111 2222"})
		customerOfOrder(shop, vars{"name": "Budi", "phone": "0813-1111-3333"})
	}
	for number, name := range []string{"Ayu", "Budi"} {
		for _, start := range []string{"0813-1111-", "0813 1111 ", "08131111", "+62 813 1111 ", "+628131111", "(0813) 1111.", "0062 813 1111 ", "+62(0)813-1111-", "1111"} {
			search := start + []string{"2222", "3333"}[number]
			assert.Equal(t, []string{name}, namesFound(server.A, "customers", "name", search), search)
			assert.JSONEq(t, fmt.Sprint([]int{number + 1}), numbersFound(server.A, search), search)
		}
	}
	create(server.A, "customer", vars{"name": "Cici", "phone": "0813 5555 6666 / 0857 7777 8888"})
	assert.Equal(t, []string{"Cici"}, namesFound(server.A, "customers", "name", "+62 857-7777-8888"))
}

func TestAnOrderIsFoundByItsNumberAndByItsVirtualAccount(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	shop.Product("TEA", 50_000*rp, 1000)
	ayu := create(shop, "customer", vars{"name": "Ayu", "phone": "0813 3333 5000"})
	order := func(more vars) string {
		return place(shop, with(vars{"items": []vars{apitest.Line("TEA", 1)}, "customerId": ayu}, more))
	}
	first := order(nil)
	for range 424 {
		order(nil)
	}
	order(vars{"externalId": "#1003"})
	for search, want := range map[string]string{"#3": "[3]", "＃４２": "[42]", "ayu #3": "[3]", "#1.003": "[426]", "budi #3": "[]", "#9999999999999999999999": "[]"} {
		assert.JSONEq(t, want, numbersFound(shop, search), search)
	}
	assert.NotContains(t, numbersFound(shop, "#5000"), "425", "it is only in a phone number")
	assert.JSONEq(t, "[]", numbersFound(server.B, "#3"))

	shop.Configure(vars{"code": "sandbox_va"})
	account := shop.Do(apitest.RequestPayment, vars{"input": vars{"orderId": first, "channel": "sandbox_va"}}).Data("paymentRequestCreate.vaNumber").Str
	for _, search := range []string{account, account[:4] + " " + account[4:8] + "-" + account[8:]} {
		assert.JSONEq(t, "[1]", numbersFound(shop, search), search)
		assert.JSONEq(t, "[]", numbersFound(server.B, search), search)
	}
	order(vars{"externalId": "VA" + account})
	assert.JSONEq(t, "[427,1]", numbersFound(shop, account))
}
