package main

import (
	"fmt"
	"net/http"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/extension/extensiontest"
	"github.com/niaga-api/niaga/models"
)

func TestMain(m *testing.M) { extensiontest.Main(m) }

type vars = map[string]any

// A course costs Rp 100,000, and so earns 10 points. A point is worth Rp 100.
const price, worth = 100_000_00, 100_00

type shop struct {
	*extensiontest.Caller
	course, customer string
}

func open(t *testing.T) (a, b shop) {
	t.Parallel()
	server := extensiontest.Start(t, app.Extend(loyalty()))
	return stock(server.A), stock(server.B)
}

func stock(owner *extensiontest.Caller) shop {
	made := owner.Do(`mutation($price: Money!) {
		listingCreate(input: {title: "Course", published: true, variants: [
			{product: {sku: "COURSE", name: "Course", price: $price, stock: 1000, requiresShipping: false}}
		]}) { variants { id } }
		customerCreate(input: {name: "Sari", email: "sari@example.com"}) { id }
	}`, vars{"price": price})
	return shop{owner, made.Data("listingCreate.variants.0.id"), made.Data("customerCreate.id")}
}

func (s shop) order(quantity int, code string) *extensiontest.Answer {
	return s.Do(`mutation($input: OrderCreateInput!) { order: orderCreate(input: $input) { id total discount extensionDiscounts { label amount } } }`,
		vars{"input": vars{"customerId": s.customer, "items": []vars{{"sku": "COURSE", "quantity": quantity}}, "voucherCode": code}})
}

func (s shop) move(mutation, orderID string) *extensiontest.Answer {
	answer := s.Do(`mutation($id: ID!) { order: `+mutation+`(id: $id) { id } }`, vars{"id": orderID})
	answer.Data("order.id")
	return answer
}

const adjust = `mutation($customer: ID!, $points: Int!) { loyaltyAdjust(customerId: $customer, points: $points, note: "Welcome") { code points } }`

// give returns the customer's code.
func (s shop) give(points int) string {
	return s.Do(adjust, vars{"customer": s.customer, "points": points}).Data("loyaltyAdjust.code")
}

func (s shop) points() string {
	return s.Do(`query($id: ID!) { loyaltyAccount(customerId: $id) { points } }`, vars{"id": s.customer}).Data("loyaltyAccount.points")
}

func TestPointsAreEarnedByPayingAndTakenBackByARefund(t *testing.T) {
	a, b := open(t)
	order := a.order(3, "").Data("order.id")
	paid := a.move("orderMarkPaid", order)
	assert.Equal(t, "30", a.points())
	assert.Equal(t, paid.Body, paid.Retry().Body)

	a.Do(`mutation($input: RefundInput!) { refundCreate(input: $input) { id } }`,
		vars{"input": vars{"orderId": order, "amount": price, "manualReference": "cash"}}).Data("refundCreate.id")
	account := `query($id: ID!) { loyaltyAccount(customerId: $id) { points worth entries(first: 5) { nodes { kind points } pageInfo { hasNextPage } } } }`
	assert.JSONEq(t, `{"points": 20, "worth": 200000, "entries": {
		"nodes": [{"kind": "EARNED", "points": 30}, {"kind": "EARNED", "points": -10}], "pageInfo": {"hasNextPage": false}
	}}`, a.Do(account, vars{"id": a.customer}).Data("loyaltyAccount"))
	assert.Empty(t, b.Do(account, vars{"id": a.customer}).Data("loyaltyAccount"))
}

func TestPointsAreSpentAsADiscountThatFollowsTheOrder(t *testing.T) {
	a, b := open(t)
	code := a.give(1500)
	quote := a.Do(`query($code: String) { orderQuote(input: {items: [{sku: "COURSE", quantity: 2}], voucherCode: $code}) { total } }`, vars{"code": code})
	assert.Equal(t, "5000000", quote.Data("orderQuote.total"))
	assert.Equal(t, "1500", a.points(), "a quote spends nothing")
	assert.Equal(t, models.CodeInvalidVoucher, b.order(1, code).Code)

	placed := a.order(2, " "+code+" ")
	assert.JSONEq(t, `[{"label": "Loyalty points", "amount": 15000000}]`, placed.Data("order.extensionDiscounts"))
	assert.Equal(t, "0", a.points())
	assert.Equal(t, models.CodeInvalidVoucher, a.order(1, code).Code)

	id := placed.Data("order.id")
	edited := a.Do(`mutation($id: ID!) { orderEdit(id: $id, input: {discount: 8000000}) { discount total } }`, vars{"id": id})
	assert.JSONEq(t, `{"discount": 20000000, "total": 0}`, edited.Data("orderEdit"))
	assert.Equal(t, "300", a.points(), "the points that no longer fit come back")
	a.move("orderCancel", id)
	assert.Equal(t, "1500", a.points())
}

func TestTwoCheckoutsCannotSpendTheSamePoints(t *testing.T) {
	a, _ := open(t)
	code, buyer := a.give(400), a.Buyer()
	answers := make([]*extensiontest.Answer, 8)
	var checkouts sync.WaitGroup
	for i := range answers {
		checkouts.Go(func() {
			answers[i] = buyer.Do(`mutation($input: CheckoutInput!) { checkout(input: $input) { total } }`, vars{"input": vars{
				"cart":    vars{"lines": []vars{{"variantId": a.course, "quantity": 1}}, "voucherCode": code},
				"contact": vars{"name": "Sari", "email": "sari@example.com"}, "expectedTotal": price - 400*worth,
			}})
		})
	}
	checkouts.Wait()
	outcomes := map[models.Code]int{}
	for _, answer := range answers {
		outcomes[answer.Code]++
	}
	assert.Equal(t, map[models.Code]int{"": 1, models.CodeInvalidVoucher: 7}, outcomes)
	assert.Equal(t, "0", a.points())

	twice := a.Do(`mutation($input: OrderCreateInput!) { one: orderCreate(input: $input) { id } two: orderCreate(input: $input) { id } }`,
		vars{"input": vars{"items": []vars{{"sku": "COURSE", "quantity": 1}}, "voucherCode": a.give(50)}})
	assert.Equal(t, models.CodeInvalidVoucher, twice.Code)
	assert.Equal(t, "50", a.points())
}

func TestAnAdjustmentIsAMutationLikeAnyOther(t *testing.T) {
	a, b := open(t)
	gift := vars{"customer": a.customer, "points": 5}
	given := a.Do(adjust, gift)
	assert.Equal(t, given.Body, given.Retry().Body)
	assert.Equal(t, "5", a.points())

	member := a.As(models.RoleMember)
	assert.Equal(t, models.CodeForbidden, member.Do(adjust, gift).Code)
	assert.Equal(t, models.CodeForbidden, member.Do(`query($id: ID!) { loyaltyAccount(customerId: $id) { code } }`, vars{"id": a.customer}).Code)
	assert.Equal(t, models.CodeNotFound, b.Do(adjust, gift).Code)
	assert.Equal(t, models.CodeValidationFailed, a.Buyer().Do(adjust, gift).Code)
	assert.Equal(t, models.CodeInvalidInput, a.Do(adjust, vars{"customer": a.customer, "points": -6}).Code)
	assert.Equal(t, models.CodeInvalidInput, a.Do(adjust, vars{"customer": "a\x00b", "points": 1}).Code)

	log := a.Do(`{ auditLog(filter: {entityType: "ext_loyalty_accounts"}) { nodes { action after actor { kind } } } }`, nil)
	assert.JSONEq(t, fmt.Sprintf(`[{"action": "ext_loyalty_accounts.created", "after": {"id": %q, "points": 5}, "actor": {"kind": "API_KEY"}}]`, a.customer),
		log.Data("auditLog.nodes"))
}

func TestItsFieldsShareAnOperationAndATransactionWithNiagas(t *testing.T) {
	a, _ := open(t)
	both := `mutation($id: ID!, $points: Int!) {
		renamed: customerUpdate(id: $id, input: {name: "Sari Dewi"}) { name }
		...Adjust
		__typename
		loyaltyAdjust(customerId: $id, points: $points, note: "") { worth }
	} fragment Adjust on Mutation { loyaltyAdjust(customerId: $id, points: $points, note: "") { points } }`
	read := `query($id: ID!) { loyaltyAccount(customerId: $id) { points } customer(id: $id) { name } __type(name: "LoyaltyEntry") { name } }`

	assert.Equal(t, models.CodeInvalidInput, a.Do(both, vars{"id": a.customer, "points": -1}).Code)
	assert.Equal(t, `{"data":{"loyaltyAccount":null,"customer":{"name":"Sari"},"__type":{"name":"LoyaltyEntry"}}}`, a.Do(read, vars{"id": a.customer}).Body)
	assert.Equal(t, `{"data":{"renamed":{"name":"Sari Dewi"},"loyaltyAdjust":{"points":2,"worth":20000},"__typename":"Mutation"}}`,
		a.Do(both, vars{"id": a.customer, "points": 2}).Body)
}

func TestTheProgramHasTheConsole(t *testing.T) {
	if _, err := web.ReadFile("web/console/index.html"); err != nil && os.Getenv("CI") == "" {
		t.Skip(`"go generate" builds the console`)
	}
	owner := extensiontest.Start(t, app.Extend(loyalty()), app.WithWeb(web)).A
	built, err := web.ReadFile("web/console/index.html")
	require.NoError(t, err)
	assert.Equal(t, string(built), owner.Send(http.MethodGet, "/console/orders", nil).Body)
	scripts, err := web.ReadDir("web/console/assets")
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, owner.Send(http.MethodGet, "/console/assets/"+scripts[0].Name(), nil).Status)
}

func TestPointsFollowAMergeAndTheirNotesGoWithAnErasure(t *testing.T) {
	a, _ := open(t)
	order := a.order(1, a.give(100)).Data("order.id")
	a.move("orderMarkPaid", order)
	twin := a.customer
	a.customer = a.Do(`mutation { customerCreate(input: {name: "Sari Dewi"}) { id } }`, nil).Data("customerCreate.id")
	a.give(5)
	a.Do(`mutation($id: ID!, $into: ID!) { customerMerge(id: $id, into: $into) { id } }`, vars{"id": twin, "into": a.customer}).Data("customerMerge.id")
	assert.Equal(t, "14", a.points())
	a.move("orderCancel", order)
	assert.Equal(t, "105", a.points(), "what the twin spent comes back")

	noted := a.Do(`mutation($id: ID!) { loyaltyAdjust(customerId: $id, points: 1, note: "Sari's birthday") { entries { nodes { note } } } }`, vars{"id": a.customer})
	require.Contains(t, noted.Body, "Sari")
	const log = `{ auditLog(first: 100) { nodes { before after } } auditVerify { valid } }`
	require.Contains(t, a.Do(log, nil).Body, "Welcome")
	a.Do(`mutation($id: ID!) { customerErase(id: $id) { id } }`, vars{"id": a.customer}).Data("customerErase.id")
	erased := a.Do(log, nil)
	assert.NotContains(t, erased.Body, "Welcome")
	assert.Equal(t, "true", erased.Data("auditVerify.valid"))
	assert.NotContains(t, noted.Retry().Body, "Sari")
	assert.Equal(t, "106", a.points())
}
