package test

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

var anyID = regexp.MustCompile(`\b([a-z]+)_[0-9a-z]{26}\b`)

// furnish makes one of everything in a shop, and returns the newest id of each kind, by its prefix.
// An entity that is not made here by hand is made by its "Create" mutation, from sample values.
func furnish(shop *apitest.Shop) map[string]string {
	shop.Admit("staff@"+shop.Slug+".example.com", models.RoleMember)
	shop.Product("TEA", 1_000_000, 100)
	shop.KeyWith(models.RoleMember)
	shop.Invite("invited@example.com", models.RoleMember)
	furnishGoods(shop)
	shop.Configure(vars{"code": "sandbox_va"})
	disputed := askPayment(shop, vars{"channel": "sandbox_va", "amount": 1_000_000}).Data("paymentRequestCreate.id").Str
	shop.SandboxPay(disputed)
	call(shop.Caller, "sandboxChargeback", vars{"paymentId": paymentRequestField(shop, disputed, "payments { id }").Get("0.id").Str}, "id").OK()
	project := shop.Do(`mutation { projectCreate(name: "Bazaar") { id } }`).Data("projectCreate.id").Str
	order := vars{"projectId": project, "customerId": shop.Customer("Ayu"), "items": []vars{apitest.Line("TEA", 2)}}
	orderID := vars{"id": shop.Do(apitest.PlaceOrder, vars{"input": order}).Data("orderCreate.id").Str}
	request := shop.Do(`mutation($id: ID) { paymentRequestCreate(input: {channel: "sandbox_va", orderId: $id}) { id } }`, orderID)
	shop.Do(`mutation($id: ID!) { sandboxPay(paymentRequestId: $id) { id } }`, vars{"id": request.Data("paymentRequestCreate.id").Str}).OK()
	shop.Do(`mutation($id: ID) { refundCreate(input: {orderId: $id, amount: 100, manualReference: "cash"}) { id } }`, orderID).OK()
	// The address guard refuses this delivery before any connection is made.
	endpoint := shop.Do(`mutation { webhookEndpointCreate(input: {url: "http://127.0.0.1:1/"}) { endpoint { id } } }`)
	shop.Do(`mutation($id: ID!) { webhookEndpointTest(id: $id) { id } }`, vars{"id": endpoint.Data("webhookEndpointCreate.endpoint.id").Str}).OK()
	loadStatement(shop, "sandbox", "2026-01-01,payment,"+disputed+",,10000,70")
	call(shop.Caller, "statementUpload", vars{"text": statementFile()}, "id").OK()

	made := idsByEntity(shop)
	for _, field := range entryPoints("mutation", "", schema.Mutation) {
		if entity, creates := strings.CutSuffix(strings.ToLower(field.Name), "create"); creates && made[entity] == "" && field.Directives.ForName("operator") == nil {
			_, answer := firstThatWorks(shop, field, nil, idsByPrefix(shop))
			answer.OK()
		}
	}
	return idsByPrefix(shop)
}

// furnishGoods makes a listing, and orders in the states that some mutations need.
func furnishGoods(shop *apitest.Shop) {
	listing := create(shop, "listing", vars{"title": "Coffee", "variants": []vars{{"productId": shop.Product("COFFEE", 2_000_000, 100)}}})
	shop.Do(addImage, vars{"id": listing, "input": vars{"base64": encodedPicture("png", 4, 4)}}).OK()
	shop.Product("SUGAR", 500_000, 100) // the newest product is in no listing
	place(shop, vars{"externalId": "editable", "items": []vars{apitest.Line("SUGAR", 3)}})
	order := place(shop, vars{"externalId": "leaving", "items": []vars{apitest.Line("SUGAR", 60)}, "cashOnDelivery": true})
	create(shop, "shipment", vars{"orderId": order, "lines": units(shop, order, 30)})
	create(shop, "return", vars{"orderId": order, "lines": units(shop, order, 1)})
}

// ordersByMutation has the externalId of the order to use, where the newest would be refused.
var ordersByMutation = map[string]string{"orderEdit": "editable", "orderEditQuote": "editable", "shipmentCreate": "leaving", "returnCreate": "leaving"}

// everything is a shop's whole history, and so changes whenever the shop does.
func everything(shop *apitest.Shop) string {
	return shop.Do(`{ auditLog(first: 100) { totalCount nodes { actor { id } entityType entityId after hash } } }`).OK().Raw
}

func idsByPrefix(shop *apitest.Shop) map[string]string {
	ids := map[string]string{}
	for _, match := range anyID.FindAllStringSubmatch(everything(shop), -1) {
		ids[match[1]] = match[0]
	}
	delete(ids, "req")
	return ids
}

// idsByEntity has the newest id of each audited type, under a name such as "paymentrequest".
// An id that is for one mutation is under a name such as "orderEdit order".
func idsByEntity(shop *apitest.Shop) map[string]string {
	ids := map[string]string{}
	for _, entry := range gjson.Get(everything(shop), "auditLog.nodes").Array() {
		ids[strings.ReplaceAll(entry.Get("entityType").Str, "_", "")] = entry.Get("entityId").Str
		for mutation, externalID := range ordersByMutation {
			if order := entry.Get("after"); order.Get("externalId").Str == externalID {
				ids[mutation+" order"], ids[mutation+" item"] = order.Get("id").Str, order.Get("items.0.id").Str
			}
		}
	}
	return ids
}

// withOwnIDs replaces each unknown id in a sample by the one that its name suggests, or else by the guess.
func withOwnIDs(sample vars, mutation string, byEntity map[string]string, guess string) vars {
	for name, value := range sample {
		switch value := value.(type) {
		case vars:
			withOwnIDs(value, mutation, byEntity, guess)
		case []any:
			if element, isObject := value[0].(vars); isObject {
				withOwnIDs(element, mutation, byEntity, guess)
			}
		case string:
			entity := strings.TrimSuffix(strings.ToLower(name), "id")
			for _, known := range slices.Sorted(maps.Keys(byEntity)) {
				if name == "id" && strings.HasPrefix(strings.ToLower(mutation), known) {
					entity = known // the longest comes last
				}
			}
			if value == unknownID {
				sample[name] = cmp.Or(byEntity[mutation+" "+entity], byEntity[entity], guess)
			}
		}
	}
	return sample
}

// firstThatWorks sends a mutation with sample values, including the one at the path, until its ids fit.
func firstThatWorks(shop *apitest.Shop, field entryPoint, path []string, ids map[string]string) (request *apitest.Request, answer *apitest.Answer) {
	byEntity := idsByEntity(shop)
	for _, guess := range slices.Sorted(maps.Values(ids)) {
		next := shop.Request(field.document(), withOwnIDs(sample(field.inputs(), path, unknownID), field.Name, byEntity, guess))
		if request != nil && bytes.Equal(next.Body, request.Body) {
			break
		}
		if request, answer = next, next.Send(); answer.Code() == "" {
			break
		}
	}
	return request, answer
}
