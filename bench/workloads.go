package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
)

// workload is the same job, with the same fields, for Niaga and for the peer.
type workload struct {
	name  string
	niaga func(*niaga, tenant) error
	// peer is given a tenant from 0. Each has 1,000 products and customers, and every tenth order.
	peer func(url string, tenant int) error
}

const (
	niagaOrder = `id status total placedAt customer { id name email } items { quantity unitPrice product { id sku name } }`
	peerOrder  = `id status totalCents createdAt customerByCustomerId { id name email }
		orderItemsByOrderId { nodes { quantity unitPriceCents productByProductId { id sku name } } }`
)

var placeOrder = workload{
	"Place an order of 3 lines",
	func(n *niaga, as tenant) error {
		return n.place(as, seededID("cus", rand.IntN(n.Customers)), func(i int) any { return seededID("prd", i) })
	},
	func(url string, tenant int) error {
		input := vars{"customerId": tenant*1000 + rand.IntN(1000) + 1, "lines": threeLines(func(i int) any { return tenant*1000 + i + 1 })}
		return expect(toPeer(url, tenant, `mutation($input: PlaceOrderInput!) { placeOrder(input: $input) { order { id status totalCents } } }`, vars{"input": input}), `"PLACED"`, 1)
	},
}

var listOrders = workload{
	"20 orders with customer, items and products",
	func(n *niaga, as tenant) error { return n.page(as, nil) },
	func(url string, tenant int) error {
		return expect(toPeer(url, tenant, `{ allOrders(first: 20, orderBy: PRIMARY_KEY_DESC) { nodes { `+peerOrder+` } } }`, nil), `"sku":"SKU-`, 60)
	},
}

var readOrder = workload{
	"One order",
	func(n *niaga, as tenant) error {
		return expect(as.sign(post(n.url, `query($id: ID!) { order(id: $id) { `+niagaOrder+` } }`, vars{"id": seededID("ord", rand.IntN(n.Orders))})), `"sku":"SKU-`, 3)
	},
	func(url string, tenant int) error {
		id := (rand.IntN(9_999)+1)*10 + tenant
		return expect(toPeer(url, tenant, `query($id: Int!) { orderById(id: $id) { `+peerOrder+` } }`, vars{"id": id}), `"sku":"SKU-`, 3)
	},
}

// workloads has the reads first, while all servers still hold the same amount of data.
var workloads = []workload{listOrders, readOrder, placeOrder}

func (n *niaga) page(as tenant, after any) error {
	query := `query($after: String) { orders(first: 20, after: $after) { nodes { ` + niagaOrder + ` } } }`
	return expect(as.sign(post(n.url, query, vars{"after": after})), `"sku":"SKU-`, 60)
}

func (n *niaga) place(as tenant, customerID string, productID func(index int) any) error {
	input := vars{"customerId": customerID, "items": threeLines(productID)}
	return expect(as.sign(post(n.url, `mutation($input: OrderCreateInput!) { orderCreate(input: $input) { id status total } }`, vars{"input": input})), `"total":150000`, 1)
}

func threeLines(productID func(index int) any) (lines []vars) {
	first := rand.IntN(1000)
	for i := range 3 {
		lines = append(lines, vars{"productId": productID((first + i*131) % 1000), "quantity": 1})
	}
	return lines
}

func toPeer(url string, tenant int, query string, variables vars) *http.Request {
	request, _ := post(url, query, variables)
	request.Header.Set("X-Tenant", fmt.Sprint(tenant+1))
	return request
}

// on spreads the workload over all of a server's tenants.
func (w workload) on(n *niaga) work {
	return func() error { return w.niaga(n, n.tenants[rand.IntN(len(n.tenants))]) }
}

func (w workload) as(n *niaga, one tenant) work { return func() error { return w.niaga(n, one) } }

// usual is the size of the peer's data.
var usual = shape{Tenants: 10, Orders: 10_000, Products: 1000, Customers: 1000}
