package test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

var movesToStatus = map[string][]string{
	"PENDING": nil, "PAID": {"orderMarkPaid"}, "SHIPPED": {"orderMarkPaid", "orderShip"},
	"COMPLETED": {"orderMarkPaid", "orderShip", "orderComplete"}, "CANCELLED": {"orderCancel"},
}

func tryOrderMove(caller apitest.Caller, mutation, id string) *apitest.Answer {
	return caller.Do(fmt.Sprintf(`mutation { %s(id: %q) { status } }`, mutation, id))
}

func assertStockAndLedger(t *testing.T, shop *apitest.Shop, sku string, want int) {
	t.Helper()
	product := shop.Do(`query($sku: String) { product(sku: $sku) { stock stockMovements(first: 100) { nodes { delta } } } }`,
		apitest.Vars{"sku": sku}).Data("product")
	var sum int64
	for _, delta := range product.Get("stockMovements.nodes.#.delta").Array() {
		sum += delta.Int()
	}
	assert.EqualValues(t, want, product.Get("stock").Int(), "stock of %s", sku)
	assert.EqualValues(t, want, sum, "ledger of %s", sku)
}

func TestFiftyBuyersOfTheLastUnitMakeOneOrder(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 1000, 1)
	answers := apitest.Together(50, func(int) *apitest.Answer { return shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("TEA", 1))) })
	assert.Equal(t, map[string]int{"": 1, "INSUFFICIENT_STOCK": 49}, apitest.CountCodes(answers))
	assert.Equal(t, 1, shop.Count("orders"))
	assertStockAndLedger(t, shop, "TEA", 0)
}

func TestMoneyIsExactPast32BitsAndRefusedPast53(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("MN-400", 185_000_000, 1_000_000_000)
	order := shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("MN-400", 12))).Data("orderCreate")
	assert.Equal(t, "2220000000", order.Get("total").Raw)
	shop.Move(order.Get("id").Str, "orderMarkPaid")
	reports := shop.Do(`{ reports { topProducts { revenue } salesSummary(from: "2000-01-01T00:00:00Z", to: "2999-01-01T00:00:00Z") { revenue } } }`)
	assert.Equal(t, "[2220000000,2220000000]", reports.Data("reports.[topProducts.0.revenue,salesSummary.revenue]").Raw)
	shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line("MN-400", 50_000_000))).Fails("INVALID_INPUT", "input.items.0.quantity")
}

func TestOrdersMoveOnlyAlongTheTransitionTable(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	allowed := map[string]string{
		"PENDING orderMarkPaid": "PAID", "PENDING orderCancel": "CANCELLED", "PAID orderShip": "SHIPPED",
		"PAID orderCancel": "CANCELLED", "SHIPPED orderComplete": "COMPLETED",
	}
	for status, moves := range movesToStatus {
		for _, mutation := range []string{"orderMarkPaid", "orderShip", "orderComplete", "orderCancel"} {
			step := status + " " + mutation
			shop.Product(step, 1000, 5)
			id := shop.Order(apitest.Line(step, 2))
			shop.Move(id, moves...)
			answer := tryOrderMove(shop.Caller, mutation, id)
			want, ok := allowed[step]
			if ok {
				answer.OK()
			} else {
				answer.Fails("INVALID_TRANSITION", "")
				want = status
			}
			assert.Equal(t, want, shop.Do(fmt.Sprintf(`{ order(id: %q) { status } }`, id)).Data("order.status").Str, step)
			stock := 3
			if want == "CANCELLED" {
				stock = 5
			}
			assertStockAndLedger(t, shop, step, stock)
		}
	}
}

func TestRacingCancellationsGiveStockBackOnce(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 1000, 5)
	id := shop.Order(apitest.Line("TEA", 2), apitest.Line("tea", 3))
	shop.Move(id, "orderMarkPaid")
	tryOrderMove(shop.KeyWith(models.RoleMember), "orderCancel", id).Fails("FORBIDDEN", "")
	answers := apitest.Together(10, func(int) *apitest.Answer { return tryOrderMove(shop.Caller, "orderCancel", id) })
	assert.Equal(t, map[string]int{"": 1, "INVALID_TRANSITION": 9}, apitest.CountCodes(answers))
	assertStockAndLedger(t, shop, "TEA", 5)
}

func TestOrderTotalsAddUpAndAFreeOrderIsPaidAtOnce(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 1000, 50)
	for extras, want := range map[string]string{
		`discount: 300, shipping: 50, tax: 7`: `[2000,1757,"PENDING"]`,
		`discount: 2000, shipping: 1`:         `[2000,1,"PENDING"]`,
		`discount: 2000`:                      `[2000,0,"PAID"]`,
	} {
		placed := shop.Do(`mutation { orderCreate(input: {items: [{sku: "TEA", quantity: 2}], ` + extras + `}) { subtotal total status } }`)
		assert.Equal(t, want, placed.Data("orderCreate.@values").Raw)
	}
}

func TestUntrackedStockNeverRunsOutOrMoves(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	id := shop.Do(`mutation { productCreate(input: {sku: "WRAP", name: "Wrapping", price: 5, stock: null}) { id } }`).Data("productCreate.id").Str
	shop.Move(shop.Order(apitest.Line("WRAP", 1_000_000)), "orderCancel")
	shop.Do(fmt.Sprintf(`mutation { stockAdjust(productId: %q, delta: 1) { id } }`, id)).Fails("INVALID_INPUT", "productId")
	assert.Equal(t, `[null,0]`, shop.Do(`{ product(sku: "WRAP") { stock stockMovements { totalCount } } }`).Data("product.[stock,stockMovements.totalCount]").Raw)
}

func TestStockEqualsItsLedgerAfterRandomTrade(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	random := rand.New(rand.NewPCG(1, 2))
	skus, stock := []string{"A", "B"}, []int{8, 8}
	ids := []string{shop.Product("A", 10, 8), shop.Product("B", 20, 8)}
	var cancellations []func()
	var placed, refused int
	// settle applies the changes to the model if they fit, and requires the server to have agreed.
	settle := func(answer *apitest.Answer, changes [2]int) bool {
		if stock[0]+changes[0] < 0 || stock[1]+changes[1] < 0 {
			require.Equal(t, "INSUFFICIENT_STOCK", answer.Code(), answer.Body)
			refused++
			return false
		}
		answer.OK()
		stock[0], stock[1] = stock[0]+changes[0], stock[1]+changes[1]
		return true
	}
	for range 80 {
		var changes [2]int
		one, other, units := random.IntN(2), random.IntN(2), 1+random.IntN(4)
		switch action := random.IntN(4); {
		case action == 0:
			changes[one] = []int{-units, 2 * units}[other]
			settle(shop.Do(fmt.Sprintf(`mutation { stockAdjust(productId: %q, delta: %d) { id } }`, ids[one], changes[one])), changes)
		case action == 1 && len(cancellations) > 0:
			cancellations[0]()
			cancellations = cancellations[1:]
		default:
			changes[one] -= units
			changes[other] -= 2
			answer := shop.Do(apitest.PlaceOrder, apitest.OrderOf(apitest.Line(skus[one], units), apitest.Vars{"productId": ids[other], "quantity": 2}))
			if settle(answer, changes) {
				placed++
				require.EqualValues(t, placed, answer.Data("orderCreate.number").Int(), "numbers have no gaps")
				cancellations = append(cancellations, func() {
					settle(tryOrderMove(shop.Caller, "orderCancel", answer.Data("orderCreate.id").Str), [2]int{-changes[0], -changes[1]})
				})
			}
		}
		assertStockAndLedger(t, shop, skus[one], stock[one])
	}
	assert.Positive(t, min(placed, refused), "the run must see both outcomes")
}
