package main

import (
	"fmt"
	"strings"
	"time"
)

type growthCommand struct {
	Orders   int `default:"300000" help:"The larger tenant's orders. The smaller has a tenth."`
	Requests int `default:"300" help:"How many to time, of each kind and at each size."`
}

// lookUp is work that should take the same time in a shop of any size. Each request is about another row.
type lookUp struct {
	name string
	// rows selects what to send as $v, and a part that the answer must then have.
	rows, document string
}

const (
	withItsCustomer = ` FROM orders o JOIN customers c ON c.tenant_id = o.tenant_id AND c.id = o.customer_id`
	orderForBuyer   = `mutation($v: String) { orderCreate(input: {customer: {name: "Buyer", %s: $v}, items: [{sku: "SKU-1", quantity: 1}]}) { customerId } }`
	searchOrders    = `query($v: String) { orders(first: 20, filter: {search: $v}) { nodes { id number total customer { name } } } }`
)

var lookUps = []lookUp{
	{"Search by number", `SELECT '#' || number, id FROM orders WHERE number * 10 > (SELECT MAX(number) FROM orders)`, searchOrders},
	{"Search by externalId", `SELECT external_id, id FROM orders`, searchOrders},
	{"Search by customer's name", `SELECT c.name, c.name` + withItsCustomer, searchOrders},
	{"Search that finds nothing", `SELECT 'zq' || number, '"nodes":[]' FROM orders`, searchOrders},
	{"Pay", `SELECT id, '"PAID"' FROM orders WHERE status = 'PENDING'`, `mutation($v: ID!) { orderMarkPaid(id: $v) { status } }`},
	{"Refund", `SELECT id, '"SUCCEEDED"' FROM orders WHERE status = 'PAID'`,
		`mutation($v: ID) { refundCreate(input: {orderId: $v, amount: 50000, manualReference: "cash"}) { status } }`},
	{"Match a customer by e-mail", `SELECT email, id FROM customers`, fmt.Sprintf(orderForBuyer, "email")},
	{"Match a customer by phone", `SELECT phone, id FROM customers`, fmt.Sprintf(orderForBuyer, "phone")},
}

func (c growthCommand) Run(l *lab) error {
	return l.eachDatabase(func(database string) error {
		var servers []*niaga
		for _, orders := range []int{c.Orders / 10, c.Orders} {
			server, err := l.serve(database, shape{Tenants: 1, Orders: orders, Products: 1000, Customers: orders / 5, Paid: true}, unlimited)
			if err != nil {
				return err
			}
			servers = append(servers, server)
		}
		for _, job := range lookUps {
			times, err := job.measure(servers, c.Requests)
			if err != nil {
				return fmt.Errorf("%s: %w", job.name, err)
			}
			fmt.Printf("%s: %s: %.2f (%s against %s)\n", database, job.name, times[1].Seconds()/times[0].Seconds(), milliseconds(times[1]), milliseconds(times[0]))
		}
		return nil
	})
}

// measure returns each server's median time. They take turns, so that a slow spell of the machine touches both.
func (job lookUp) measure(servers []*niaga, requests int) (medians []time.Duration, err error) {
	rows, times := make([][]string, len(servers)), make([][]time.Duration, len(servers))
	for i, server := range servers {
		if rows[i], err = server.cells(fmt.Sprintf("%s ORDER BY random() LIMIT %d", job.rows, requests)); err != nil {
			return nil, err
		}
		requests = min(requests, len(rows[i])/2)
	}
	for n := range requests {
		for i, server := range servers {
			value, wanted, started := rows[i][2*n], rows[i][2*n+1], time.Now()
			data, err := server.ask(server.tenants[0], job.document, vars{"v": value})
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], time.Since(started))
			if !strings.Contains(data.Raw, wanted) {
				return nil, fmt.Errorf("expected %s for %s in %.400s", wanted, value, data.Raw)
			}
		}
	}
	for _, taken := range times {
		medians = append(medians, percentile(taken, 50))
	}
	return medians, nil
}
