package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

// This file has an earlier release write a shop through its own API.

const (
	// fieldsAtOnce is what the cost limit of the first release lets one mutation hold.
	fieldsAtOnce     = 40
	productsInShop   = 1000
	ordersOfCustomer = 10
	// leftOpen is the number of payment requests that wait for their payer, and of refunds that are asked for while the server is killed.
	leftOpen = 200
)

// each calls a mutation once for each value of its only argument, and returns the ids.
func (n *niaga) each(mutation, argument, argumentType string, values []any) (ids []any, _ error) {
	var declarations, fields []string
	variables := vars{}
	for i, value := range values {
		declarations = append(declarations, fmt.Sprintf("$v%d: %s", i, argumentType))
		fields = append(fields, fmt.Sprintf("f%d: %s(%s: $v%[1]d) { id }", i, mutation, argument))
		variables[fmt.Sprint("v", i)] = value
	}
	data, err := n.ask(n.tenants[0], "mutation("+strings.Join(declarations, " ")+") { "+strings.Join(fields, " ")+" }", variables)
	data.ForEach(func(_, field gjson.Result) bool {
		ids = append(ids, field.Get("id").Str)
		return true
	})
	return ids, err
}

func (n *niaga) one(mutation, argument, argumentType string, value any) (id any, _ error) {
	ids, err := n.each(mutation, argument, argumentType, []any{value})
	if err != nil {
		return nil, err
	}
	return ids[0], nil
}

func (l *lab) fillThroughTheAPI(old *niaga, orders int) error {
	for first := 0; first < productsInShop; first += fieldsAtOnce {
		var inputs []any
		for i := first; i < first+fieldsAtOnce; i++ {
			inputs = append(inputs, vars{"sku": fmt.Sprint("SKU-", i), "name": fmt.Sprint("Product ", i), "price": 5_000_000, "stock": 100_000_000})
		}
		if _, err := old.each("productCreate", "input", "ProductCreateInput!", inputs); err != nil {
			return err
		}
	}
	var taken atomic.Int64
	more := func() bool { return taken.Load() < int64(orders) }
	_, err := driveWhile(l.ctx, more, 2, 0, func() error {
		first := int(taken.Add(fieldsAtOnce)) - fieldsAtOnce
		if first%100_000 == 0 {
			fmt.Fprintf(os.Stderr, "The earlier release has written %d of %d orders.\n", first, orders)
		}
		if first >= orders {
			return nil
		}
		return old.sellSome(first, orders)
	})
	return err
}

// sellSome places orders over the year 2025. A fifth have a discount and tax, half are paid and shipped, and one in 40 is partly refunded.
func (n *niaga) sellSome(first, orders int) error {
	var inputs []any
	for i := first; i < first+fieldsAtOnce; i++ {
		customer := rand.IntN(orders / ordersOfCustomer)
		input := vars{
			"externalId": fmt.Sprint("INV-", i), "placedAt": yearStart.Add(365 * 24 * time.Hour / time.Duration(orders) * time.Duration(i)),
			"customer": vars{"name": fmt.Sprint("Buyer ", customer), "email": fmt.Sprintf("buyer%d@example.test", customer), "phone": fmt.Sprintf("0812%08d", customer)},
			"shipping": 1_000_000, "items": threeSKUs(),
		}
		if i%5 == 0 {
			input["discount"], input["tax"] = 1_000_000, 1_540_000
		}
		inputs = append(inputs, input)
	}
	ids, err := n.each("orderCreate", "input", "OrderCreateInput!", inputs)
	for _, mutation := range []string{"orderMarkPaid", "orderShip"} {
		if err == nil {
			_, err = n.each(mutation, "id", "ID!", ids[:len(ids)/2])
		}
	}
	if err == nil {
		_, err = n.one("refundCreate", "input", "RefundInput!", vars{"orderId": ids[0], "amount": 2_500_000, "manualReference": "cash"})
	}
	return err
}

func threeSKUs() (lines []vars) {
	for _, line := range threeLines(func(i int) any { return fmt.Sprint("SKU-", i) }) {
		lines = append(lines, vars{"sku": line["productId"], "quantity": 1})
	}
	return lines
}

// leaveWorkOpen makes payment requests, and webhooks that the endpoint refuses. It ends by killing the server among refunds, which leaves some pending.
func (l *lab) leaveWorkOpen(old *niaga, endpoint string) error {
	_, err := old.ask(old.tenants[0], `mutation($url: String!) {
		paymentChannelConfigure(input: {code: "sandbox_qris"}) { code } webhookEndpointCreate(input: {url: $url}) { secret } }`, vars{"url": endpoint})
	refundable := make(chan any, leftOpen)
	for i := 0; i < 2*leftOpen && err == nil; i++ {
		var order, request any
		if order, err = old.one("orderCreate", "input", "OrderCreateInput!", vars{"items": threeSKUs()}); err == nil {
			request, err = old.one("paymentRequestCreate", "input", "PaymentRequestInput!", vars{"orderId": order, "channel": "sandbox_qris"})
		}
		if err == nil && i < leftOpen {
			_, err = old.one("sandboxPay", "paymentRequestId", "ID!", request)
			refundable <- order
		}
	}
	if err != nil {
		return err
	}
	// Every sender ends with the error of a broken connection.
	_, _ = driveWhile(l.ctx, func() bool { return len(refundable) > connections }, connections, 0, func() error {
		if len(refundable) <= leftOpen/2 {
			_ = syscall.Kill(old.pid, syscall.SIGKILL)
		}
		_, err := old.one("refundCreate", "input", "RefundInput!", vars{"orderId": <-refundable, "amount": 100_000})
		return err
	})
	old.stop()
	return nil
}
