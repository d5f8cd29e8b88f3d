package test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestAStoredAnswerLosesTheDetailsThatAreNotPlainText(t *testing.T) {
	shop := sandboxShop(t)
	const creating = `mutation($input: CustomerInput!) { it: customerCreate(input: $input) { id externalId internationalPhone metadata address { city } } }`
	kept := vars{"whatsapp": 6285712349876, "born": vars{"on": "1990-04-01", "in": "<Solo & Yogya>"}}
	hers := shop.Request(creating, vars{"input": vars{
		"name": "Kirana Wulandari", "phone": "0857 1234 9876", "externalId": "crm-7", "metadata": kept, "address": kiranasHome(),
	}})
	neighbours := shop.Request(creating, vars{"input": vars{
		"name": "Bima", "phone": "0857 1111 2222", "metadata": kept, "address": vars{"name": "Bima", "line1": "Jl. Mawar 1", "city": "Sleman", "country": "ID"},
	}})
	id, answered := hers.Send().Data("it.id").Str, neighbours.Send()
	selling := func(selection string) *apitest.Request {
		request := shop.Request(`mutation($input: OrderCreateInput!) { it: orderCreate(input: $input) { `+selection+` } }`,
			vars{"input": vars{"customerId": id, "items": []vars{apitest.Line("TEA", 1)}, "note": "The blue gate"}})
		request.Send().OK()
		return request
	}
	onlyPhone, onlyNote := selling("internationalPhone"), selling("id note")

	erase(shop.Caller, id).OK()
	assert.Equal(t, `["`+id+`","[erased]","[erased]",null,["[erased]"]]`, withoutNames(hers.Send().Data("it").Raw))
	assert.Equal(t, "[erased]", onlyPhone.Send().Data("it.internationalPhone").Str)
	assert.Equal(t, "[erased]", onlyNote.Send().Data("it.note").Str)
	requireReplayOf(t, answered, neighbours.Send())
}

func TestAnOrderThatChangedHandsKeepsNothingOfAnErasedCustomer(t *testing.T) {
	shop := sandboxShop(t)
	id, bima := create(shop, "customer", vars{"name": "Kirana Wulandari", "phone": "0857 1234 9876"}), shop.Customer("Bima Sakti")
	office := vars{"name": "Front desk", "line1": "Menara Kenanga", "city": "Sleman", "country": "ID"}
	bimasHome := vars{"name": "Bima Sakti", "line1": "Jl. Mawar 1", "city": "Solo", "country": "ID"}
	handOver := func(placed, edit vars) string {
		order := place(shop, with(vars{"items": []vars{apitest.Line("TEA", 1)}}, placed))
		editOrder(shop.Caller, order, edit).OK()
		return order
	}
	handOver(vars{"note": "For Kirana", "shippingAddress": office}, vars{"customerId": id, "note": nil, "shippingAddress": nil})
	handOver(vars{"customerId": bima, "note": "For Kirana"}, vars{"customerId": id, "note": nil})
	handOver(vars{"customerId": id, "shippingAddress": with(office, vars{"name": "Kirana Wulandari"})}, vars{"customerId": bima})
	handOver(vars{"customerId": id, "shippingAddress": with(office, vars{"phone": "+6285712349876"})}, vars{"customerId": bima})
	handOver(vars{"customerId": id, "metadata": vars{"card": "From\nKirana Wulandari"}}, vars{"customerId": bima})
	his := handOver(vars{"customerId": id, "shippingAddress": bimasHome}, vars{"customerId": bima})
	head := auditHead(shop)

	erase(shop.Caller, id).OK()
	assert.Empty(t, whereKiranaIs(t, shop))
	assert.Equal(t, `[["Bima Sakti"],["Jl. Mawar 1"]]`, values(shop, his, "contact { name } shippingAddress { line1 }"))
	requireHeadStillVouches(t, shop, head)
}

func TestAnErasureFindsANameInAURLOrWithoutSpaces(t *testing.T) {
	shop := sandboxShop(t)
	for _, c := range []struct{ name, email, reference, left string }{
		{"Ayu", "bunga.77@example.org", "https://shop.example.com/thanks?to=bunga.77%40example.org", ""},
		{"Renée", "r@example.org", "thanks/Ren%C3%A9e", ""},
		{"Kirana Wulandari", "k@example.org", "TRF0101KWULANDARI", ""},
		{"山田 太郎", "y@example.org", "振込山田様", ""},
		{"Ina", "i@example.org", "final-100%", "final-100%"},
	} {
		id := create(shop, "customer", vars{"name": c.name, "email": c.email})
		order := place(shop, vars{"customerId": id, "items": []vars{apitest.Line("TEA", 1)}, "externalId": c.reference})
		erase(shop.Caller, id).OK()
		assert.Equal(t, c.left, call(shop.Caller, "order", vars{"id": order}, "externalId").Data("it.externalId").Str, c.name)
	}
}
