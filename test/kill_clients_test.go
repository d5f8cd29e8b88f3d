package test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// This file holds the clients that go on selling while their server is killed.

// orderOutcome is how an order must end, by what was acknowledged.
type orderOutcome struct {
	Status, Customer                            string
	Paid, Refunded, Discrepancies, Open, Return int64
}

const outcomeFields = "number status amountPaid amountRefunded openDiscrepancies discrepancies { id } returns { id } customer { name }"

func outcomeOf(order gjson.Result) orderOutcome {
	return orderOutcome{
		Status: order.Get("status").Str, Customer: order.Get("customer.name").Str,
		Paid: order.Get("amountPaid").Int(), Refunded: order.Get("amountRefunded").Int(),
		Discrepancies: order.Get("discrepancies.#").Int(), Open: order.Get("openDiscrepancies").Int(), Return: order.Get("returns.#").Int(),
	}
}

// stubbornClient retries each request under its key until it is answered, and remembers what was acknowledged.
type stubbornClient struct {
	shop    *stall
	id      int
	current *atomic.Pointer[apitest.Server]
	answers *atomic.Int64
	random  *rand.Rand

	namesMade int
	// orders is by number.
	orders                      map[int64]orderOutcome
	unitsHeld, imported, placed int
}

var stubbornSales = []func(*stubbornClient){
	(*stubbornClient).sellOverTheCounter,
	(*stubbornClient).sellThroughTheGateway,
	(*stubbornClient).checkOut,
	(*stubbornClient).editShipAndTakeBack,
	(*stubbornClient).loseAChargeback,
	(*stubbornClient).importFiles,
	(*stubbornClient).sellAndErase,
}

func (c *stubbornClient) insist(request *apitest.Request) *apitest.Answer {
	t := c.shop.Server.T()
	for deadline := time.Now().Add(apitest.Patience); ; time.Sleep(10 * time.Millisecond) {
		request.Server = c.current.Load()
		answer := request.Send()
		if answer.Status != 0 && answer.Status != http.StatusServiceUnavailable && answer.Code() != "IDEMPOTENCY_KEY_IN_USE" {
			assert.Empty(t, answer.Code(), "%s\n%s", request.Body, answer.Body)
			c.answers.Add(1)
			return answer
		}
		if t.Failed() || time.Now().After(deadline) {
			t.Errorf("a key is stuck: %s\n%s", request.Body, answer.Body)
			return answer
		}
	}
}

func (c *stubbornClient) call(name string, arguments vars, fields string) gjson.Result {
	return c.insist(callRequest(c.shop.Caller, name, arguments, fields)).Get("data.it")
}

// newName is a word that no other client makes.
func (c *stubbornClient) newName() string {
	c.namesMade++
	return fmt.Sprintf("c%dn%d", c.id, c.namesMade)
}

// place sells two units, unless the input says otherwise.
func (c *stubbornClient) place(input vars) (id string, number int64, order gjson.Result) {
	order = c.call("orderCreate", vars{"input": with(vars{"items": []vars{apitest.Line("TEA", 2)}}, input)}, "id number customerId items { id }")
	c.placed++
	c.unitsHeld += 2
	return order.Get("id").Str, order.Get("number").Int(), order
}

func (c *stubbornClient) payThroughTheGateway(order string) (payment string) {
	request := c.call("paymentRequestCreate", vars{"input": vars{"orderId": order, "channel": "sandbox_qris"}}, "id").Get("id").Str
	return c.call("sandboxPay", vars{"paymentRequestId": request}, "payments { id }").Get("payments.0.id").Str
}

func (c *stubbornClient) sellOverTheCounter() {
	id, number, _ := c.place(nil)
	c.call("orderMarkPaid", vars{"id": id}, "id")
	c.call("refundCreate", vars{"input": vars{"orderId": id, "amount": 300, "manualReference": "cash"}}, "id")
	outcome := orderOutcome{Status: "PAID", Paid: 2 * stallPrice, Refunded: 300}
	if c.random.IntN(3) == 0 {
		c.call("orderCancel", vars{"id": id}, "id")
		outcome.Status, c.unitsHeld = "CANCELLED", c.unitsHeld-2
	}
	c.orders[number] = outcome
}

func (c *stubbornClient) sellThroughTheGateway() {
	id, number, _ := c.place(nil)
	c.payThroughTheGateway(id)
	c.call("refundCreate", vars{"input": vars{"orderId": id, "amount": 500}}, "id")
	c.orders[number] = orderOutcome{Status: "PAID", Paid: 2 * stallPrice, Refunded: 500}
}

func (c *stubbornClient) checkOut() {
	guest, name := c.shop.Stranger(c.id), c.newName()
	admitted := c.insist(guest.Post("/auth/guest", vars{"shop": c.shop.Slug}))
	guest.Key, guest.Secret = admitted.Get("data.key").Str, admitted.Get("data.secret").Str
	purchase := with(c.shop.purchase(1), vars{"contact": vars{"name": name, "email": name + "@example.com"}})
	order := c.insist(shopRequest(guest, "checkout", vars{"input": purchase})).Get("data.checkout")
	c.insist(shopRequest(guest, "pay", vars{"token": order.Get("token").Str, "channel": "sandbox_va"}))
	c.insist(shopRequest(guest, "sandboxPay", vars{"token": order.Get("token").Str}))
	c.placed++
	c.unitsHeld++
	c.orders[order.Get("number").Int()] = orderOutcome{Status: "PAID", Paid: stallPrice + stallPostage, Customer: name}
}

// editShipAndTakeBack adds a third unit, and that comes back.
func (c *stubbornClient) editShipAndTakeBack() {
	id, number, order := c.place(vars{"cashOnDelivery": true})
	line := order.Get("items.0.id").Str
	c.call("orderEdit", vars{"id": id, "input": vars{"items": []vars{{"itemId": line, "quantity": 3}}}}, "id")
	c.call("shipmentCreate", vars{"input": vars{"orderId": id}}, "id")
	c.call("returnCreate", vars{"input": vars{"orderId": id, "lines": []vars{{"itemId": line, "quantity": 1}}}}, "id")
	c.call("orderMarkPaid", vars{"id": id}, "id")
	c.orders[number] = orderOutcome{Status: "SHIPPED", Paid: 2 * stallPrice, Return: 1}
}

func (c *stubbornClient) loseAChargeback() {
	id, number, _ := c.place(nil)
	c.call("sandboxChargeback", vars{"paymentId": c.payThroughTheGateway(id), "amount": 700}, "id")
	outcome := orderOutcome{Status: "PENDING", Paid: 2*stallPrice - 700, Discrepancies: 1, Open: 1}
	if c.random.IntN(2) == 0 {
		discrepancy := c.call("order", vars{"id": id}, "discrepancies { id }").Get("discrepancies.0.id").Str
		c.call("discrepancyResolve", vars{"id": discrepancy}, "id")
		outcome.Open = 0
	}
	c.orders[number] = outcome
}

func (c *stubbornClient) importFiles() {
	name := c.newName()
	products := fmt.Sprintf("sku,name,price,stock\n%[1]s-a,Cup,15000,3\n%[1]s-b,Pot,25000,4\n", name)
	assert.EqualValues(c.shop.Server.T(), 2, c.call("productsImport", vars{"csv": products}, "created").Get("created").Int())
	history := fmt.Sprintf("external_id,placed_at,customer_name,customer_email,sku,quantity,unit_price,status\n%[1]s,2020-02-20,%[1]s,%[1]s@example.com,TEA,2,15000,completed\n", name)
	assert.EqualValues(c.shop.Server.T(), 1, c.call("ordersImport", vars{"csv": history}, "created").Get("created").Int())
	c.imported += 2
	c.orders[c.call("order", vars{"externalId": name}, "number").Get("number").Int()] = orderOutcome{Status: "COMPLETED", Paid: 30_000 * rp, Customer: name}
}

// erasedWord is in the name and e-mail address of each customer who is erased, and nowhere else.
const erasedWord = "forgetme"

func (c *stubbornClient) sellAndErase() {
	name := erasedWord + c.newName()
	id, number, order := c.place(vars{"customer": vars{"name": name, "email": name + "@example.com"}, "shippingAddress": with(bandung(), vars{"name": name})})
	c.call("orderMarkPaid", vars{"id": id}, "id")
	c.call("customerErase", vars{"id": order.Get("customerId").Str}, "id")
	c.orders[number] = orderOutcome{Status: "PAID", Paid: 2 * stallPrice, Customer: "[erased]"}
}
