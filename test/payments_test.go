package test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

const (
	reversePayment       = `mutation($id: ID!) { paymentReverse(id: $id) { reversedAt } }`
	cancelPaymentRequest = `mutation($id: ID!) { paymentRequestCancel(id: $id) { status } }`
)

type orderBalance struct {
	status                                            string
	paid, refunded, pending, credited, due, refundDue int64
}

func balanceOf(shop *apitest.Shop, order string) orderBalance {
	got := gjson.Parse(shop.OrderFields(order, "status amountPaid amountRefunded amountRefundPending amountCredited amountDue refundDue"))
	return orderBalance{
		got.Get("status").Str, got.Get("amountPaid").Int(), got.Get("amountRefunded").Int(), got.Get("amountRefundPending").Int(),
		got.Get("amountCredited").Int(), got.Get("amountDue").Int(), got.Get("refundDue").Int(),
	}
}

func sandboxPayPart(shop *apitest.Shop, request string, amount int64) {
	shop.Do(`mutation($id: ID!, $amount: Money) { sandboxPay(paymentRequestId: $id, amount: $amount) { id } }`, apitest.Vars{"id": request, "amount": amount}).OK()
}

// orderPartIDs lists an order's "payments" or "items".
func orderPartIDs(shop *apitest.Shop, order, part string) (ids []string) {
	for _, id := range gjson.Get(shop.OrderFields(order, part+" { id }"), part+".#.id").Array() {
		ids = append(ids, id.Str)
	}
	return ids
}

func eventsOfType(shop *apitest.Shop, kind string) []gjson.Result {
	return shop.Do(`query($type: String!) { events(types: [$type]) { nodes { data } } }`, apitest.Vars{"type": kind}).Data("events.nodes.#.data").Array()
}

func awaitRequestStatus(t *testing.T, shop *apitest.Shop, id, status string) {
	t.Helper()
	apitest.Eventually(t, "the request is "+status, func() bool { return paymentRequestField(shop, id, "status").Str == status })
}

func TestPaymentOfAnOrderLeavesTheFeeOutOfItsBalance(t *testing.T) {
	shop := sandboxShop(t)
	shop.Configure(apitest.Vars{"code": "sandbox_va", "flatFee": 4000})
	order := shop.Order(apitest.Line("TEA", 1))
	request := shop.Charge(order, "sandbox_va")
	shop.SandboxPay(request)
	require.Equal(t, orderBalance{status: "PAID", paid: 100_000}, balanceOf(shop, order))
	require.JSONEq(t, `[{"amount":104000,"fee":4000}]`, paymentRequestField(shop, request, "payments { amount fee }").Raw)
	require.Equal(t, []string{"order.created", "payment_request.created", "order.paid", "payment_request.paid"}, shop.EventTypes())
	askPayment(shop, apitest.Vars{"channel": "sandbox_va", "orderId": order}).Fails("INVALID_TRANSITION", "input.orderId")
}

func TestPaymentRequestIsMadeOncePerKeyAndExternalID(t *testing.T) {
	shop := sandboxShop(t)
	input := apitest.Vars{"channel": "sandbox_va", "amount": 5000, "externalId": "inv-1"}
	request := shop.Request(apitest.RequestPayment, apitest.Vars{"input": input})
	codes := apitest.CountCodes(apitest.Together(10, func(int) *apitest.Answer { return request.Send() }))
	require.Equal(t, 10, codes[""]+codes["IDEMPOTENCY_KEY_IN_USE"], codes)
	first := request.Send()
	id := first.Data("paymentRequestCreate.id").Str
	require.NotEmpty(t, first.Data("paymentRequestCreate.vaNumber").Str)

	shop.SandboxPay(id)
	again := request.Send()
	require.True(t, again.Replayed())
	require.Equal(t, first.Data("paymentRequestCreate").Raw, again.Data("paymentRequestCreate").Raw)
	require.Contains(t, askPayment(shop, input).Fails("ALREADY_EXISTS", "input.externalId").Body, id)
	require.JSONEq(t, `{"status":"PAID","order":null}`, shop.Do(`{ paymentRequest(externalId: "inv-1") { status order { id } } }`).Data("paymentRequest").Raw)
	require.Equal(t, 1, shop.Count("paymentRequests"))

	shop.Server.B.Configure(apitest.Vars{"code": "sandbox_va"})
	askPayment(shop.Server.B, input).OK()
}

func TestPaymentRequestMustBeAloneInItsMutation(t *testing.T) {
	shop := sandboxShop(t)
	const ask = ` paymentRequestCreate(input: {channel: "sandbox_va", amount: 100}) { id } `
	for _, mutation := range []string{
		`mutation { a:` + ask + `b:` + ask + `}`,
		`mutation { customerCreate(input: {name: "Sari", email: "sari@example.com"}) { id }` + ask + `}`,
		`mutation { ...Both } fragment Both on Mutation { a:` + ask + `b:` + ask + `}`,
	} {
		require.Contains(t, shop.Do(mutation).Refused(http.StatusOK, "INVALID_INPUT").Body, "only field")
	}
	require.Zero(t, shop.Count("paymentRequests")+shop.Count("customers"))
}

func TestPaymentsShortDoubleAndReversedShowInTheBalances(t *testing.T) {
	shop := sandboxShop(t)
	order := shop.Order(apitest.Line("TEA", 1))
	shop.Order(apitest.Line("TEA", 1))
	request := shop.Charge(order, "sandbox_va")
	expect := func(requestStatus string, needAttention int, want orderBalance) {
		t.Helper()
		require.Equal(t, want, balanceOf(shop, order))
		require.Equal(t, requestStatus, paymentRequestField(shop, request, "status").Str)
		require.Equal(t, needAttention, shop.Count("orders(filter: {needsAttention: true})"))
		require.Equal(t, 2-needAttention, shop.Count("orders(filter: {needsAttention: false})"))
	}
	reverse := func(i int) *apitest.Answer {
		return shop.Do(reversePayment, apitest.Vars{"id": orderPartIDs(shop, order, "payments")[i]})
	}
	expect("PENDING", 0, orderBalance{status: "PENDING", due: 100_000})
	sandboxPayPart(shop, request, 40_000)
	expect("PENDING", 1, orderBalance{status: "PENDING", paid: 40_000, due: 60_000})
	sandboxPayPart(shop, request, 60_000)
	expect("PAID", 0, orderBalance{status: "PAID", paid: 100_000})
	reverse(1).OK()
	reverse(1).Fails("INVALID_TRANSITION", "")
	expect("REVERSED", 1, orderBalance{status: "PENDING", paid: 40_000, due: 60_000})
	shop.SandboxPay(request)
	expect("PAID", 1, orderBalance{status: "PAID", paid: 140_000, refundDue: 40_000})
	shop.Move(order, "orderShip")
	reverse(2).OK()
	expect("REVERSED", 1, orderBalance{status: "SHIPPED", paid: 40_000, due: 60_000})
	require.Len(t, eventsOfType(shop, "payment_request.underpaid"), 1)
	require.Len(t, eventsOfType(shop, "order.reopened"), 1)
}

func TestPaymentByHandCoversWhatIsStillDue(t *testing.T) {
	shop := sandboxShop(t)
	order := shop.Order(apitest.Line("TEA", 1))
	sandboxPayPart(shop, shop.Charge(order, "sandbox_va"), 40_000)
	shop.Move(order, "orderMarkPaid")
	require.JSONEq(t, `{"status":"PAID","payments":[{"amount":40000,"channel":"sandbox_va"},{"amount":60000,"channel":null}]}`,
		shop.OrderFields(order, "status payments { amount channel }"))
	shop.Do(reversePayment, apitest.Vars{"id": orderPartIDs(shop, order, "payments")[1]}).OK()
	require.Equal(t, orderBalance{status: "PENDING", paid: 40_000, due: 60_000}, balanceOf(shop, order))
}

func TestPaymentAfterTheOrderExpiredIsARefundDue(t *testing.T) {
	shop := sandboxShop(t)
	expiring := func(quantity int) string {
		input := apitest.Vars{"items": []apitest.Vars{apitest.Line("TEA", quantity)}, "expiresAt": time.Now().Add(time.Hour).Format(time.RFC3339)}
		return shop.Do(apitest.PlaceOrder, apitest.Vars{"input": input}).Data("orderCreate.id").Str
	}
	paid, order := expiring(1), expiring(9)
	shop.Move(paid, "orderMarkPaid")
	request := shop.Charge(order, "sandbox_va")
	require.Equal(t, gjson.Get(shop.OrderFields(order, "expiresAt"), "expiresAt").Str, paymentRequestField(shop, request, "expiresAt").Str)

	shop.Server.Clock.Advance(2 * time.Hour)
	apitest.Eventually(t, "the order expires", func() bool { return balanceOf(shop, order).status == "CANCELLED" })
	require.Equal(t, 9, shop.Stock("TEA"))
	shop.Order(apitest.Line("TEA", 9))
	shop.SandboxPay(request)
	require.Equal(t, orderBalance{status: "CANCELLED", paid: 900_000, refundDue: 900_000}, balanceOf(shop, order))
	require.Equal(t, "PAID", balanceOf(shop, paid).status)
	require.Zero(t, shop.Stock("TEA"))
	require.Len(t, eventsOfType(shop, "payment_request.paid"), 1)
	require.Len(t, eventsOfType(shop, "order.cancelled"), 1)
}

func TestPaymentRequestsEndByCancelOrExpiry(t *testing.T) {
	shop := sandboxShop(t)
	kept, dropped := shop.Order(apitest.Line("TEA", 1)), shop.Order(apitest.Line("TEA", 1))
	cancelled, forgotten, orphaned := shop.Charge(kept, "sandbox_va"), shop.Charge(kept, "sandbox_qris"), shop.Charge(dropped, "sandbox_va")
	shop.Do(cancelPaymentRequest, apitest.Vars{"id": cancelled}).OK()
	shop.Do(cancelPaymentRequest, apitest.Vars{"id": cancelled}).Fails("INVALID_TRANSITION", "")
	shop.Move(dropped, "orderCancel")
	shop.Server.Clock.Advance(25 * time.Hour)
	awaitRequestStatus(t, shop, forgotten, "EXPIRED")
	for _, id := range []string{cancelled, orphaned} {
		require.Equal(t, "CANCELLED", paymentRequestField(shop, id, "status").Str)
	}
	require.Len(t, eventsOfType(shop, "payment_request.expired"), 1)
	shop.SandboxPay(forgotten)
	require.Equal(t, orderBalance{status: "PAID", paid: 100_000}, balanceOf(shop, kept))
}

func TestPaymentPageShowsAShopsNameAsText(t *testing.T) {
	server := sandboxShop(t).Server
	shop := server.Open(server.CreateTenant("odd", "--test-mode", "--name", `</title><script>alert("x")</script>`))
	for channel, shown := range map[string]string{"sandbox_va": ">999999", "sandbox_qris": `src="data:image/png;base64,`} {
		shop.Configure(apitest.Vars{"code": channel})
		address := askPayment(shop, apitest.Vars{"channel": channel, "amount": 5_500_000}).Data("paymentRequestCreate.paymentUrl").Str
		path := strings.TrimPrefix(address, server.URL)
		page := server.Anonymous().Get(path).Send()
		require.Equal(t, http.StatusOK, page.Status, page.Body)
		for _, text := range []string{shown, "IDR 55000", "&lt;script&gt;"} {
			require.Contains(t, page.Body, text)
		}
		require.NotContains(t, page.Body, "<script")
		server.Anonymous().Get(strings.Replace(path, shop.ID, server.A.ID, 1)).Send().Refused(http.StatusNotFound, "NOT_FOUND")
	}
}

func TestPaymentRowsAreAppendOnly(t *testing.T) {
	shop := sandboxShop(t)
	order := shop.Order(apitest.Line("TEA", 1))
	shop.SandboxPay(shop.Charge(order, "sandbox_qris"))
	askRefund(shop, apitest.Vars{"orderId": order, "amount": 100}).OK()
	shop.Do(reversePayment, apitest.Vars{"id": orderPartIDs(shop, order, "payments")[0]}).OK()
	db := shop.Server.SQL()
	for table, column := range map[string]string{"payments": "amount", "payment_reversals": "reversed_at", "refund_payouts": "amount"} {
		for _, statement := range []string{"UPDATE " + table + " SET " + column + " = 1", "DELETE FROM " + table} {
			_, err := db.ExecContext(t.Context(), statement)
			require.ErrorContains(t, err, "append-only", statement)
		}
	}
}

func TestADebtOnAShippedOrderCanBePaidByHand(t *testing.T) {
	shop := sandboxShop(t)
	order := shop.Order(apitest.Line("TEA", 1))
	shop.Move(order, "orderMarkPaid", "orderShip")
	shop.Do(reversePayment, apitest.Vars{"id": orderPartIDs(shop, order, "payments")[0]}).OK()
	require.Equal(t, orderBalance{status: "SHIPPED", due: 100_000}, balanceOf(shop, order))
	shop.Move(order, "orderMarkPaid")
	require.Equal(t, orderBalance{status: "SHIPPED", paid: 100_000}, balanceOf(shop, order))

	history := shop.KeyWith("MEMBER").Do(`query($id: ID) { order(id: $id) { statusHistory { status } } }`, apitest.Vars{"id": order})
	require.JSONEq(t, `["PENDING","PAID","SHIPPED"]`, history.Data("order.statusHistory.#.status").Raw)
}

func TestTypenameIsNoSecondFieldOfAGatewayMutation(t *testing.T) {
	answer := sandboxShop(t).Do(`mutation { __typename paymentRequestCreate(input: {channel: "sandbox_va", amount: 100000}) { status } }`)
	require.Equal(t, "PENDING", answer.Data("paymentRequestCreate.status").Str)
}
