package test

import (
	"context"
	"net/http"
	"testing"

	"github.com/Khan/genqlient/graphql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/niaga-api/niaga/client"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func signingClient(shop *apitest.Shop) *http.Client {
	return &http.Client{Transport: &client.Transport{Key: shop.Key, Secret: shop.Secret}}
}

// genqlientOrder makes the call that genqlient generates for an operation.
func genqlientOrder(ctx context.Context, niaga graphql.Client, quantity int) (number int, err error) {
	var data struct{ OrderCreate struct{ Number int } }
	err = niaga.MakeRequest(ctx, &graphql.Request{
		OpName:    "Place",
		Query:     `mutation Place($input: OrderCreateInput!) { orderCreate(input: $input) { number } }`,
		Variables: apitest.OrderOf(apitest.Line("TEA", quantity)),
	}, &graphql.Response{Data: &data})
	return data.OrderCreate.Number, err
}

func TestGenqlientQueriesByPostAndByGet(t *testing.T) {
	t.Parallel()
	const sku = "TEA & KOPI +50% é" // A GET's signature covers the URL as it is escaped.
	server := apitest.Start(t)
	prices := map[*apitest.Shop]int{server.A: 100, server.B: 200}
	for shop, price := range prices {
		shop.Product(sku, price, 1)
	}
	for shop, price := range prices {
		for _, newClient := range []func(string, graphql.Doer) graphql.Client{graphql.NewClient, graphql.NewClientUsingGet} {
			var data struct{ Product struct{ Price int } }
			require.NoError(t, newClient(server.URL+"/graphql", signingClient(shop)).MakeRequest(t.Context(), &graphql.Request{
				OpName: "Price", Query: `query Price($sku: String) { product(sku: $sku) { price } }`, Variables: vars{"sku": sku},
			}, &graphql.Response{Data: &data}))
			assert.Equal(t, price, data.Product.Price)
		}
	}
}

func TestGenqlientMutatesAndShowsErrorCodes(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 5)
	niaga := graphql.NewClient(shop.Server.URL+"/graphql", signingClient(shop))
	keyed := client.WithIdempotencyKey(t.Context(), "order-1001")

	for range 2 {
		number, err := genqlientOrder(keyed, niaga, 2)
		require.NoError(t, err)
		assert.Equal(t, 1, number)
	}

	_, err := genqlientOrder(t.Context(), niaga, 4)
	var failed *gqlerror.Error
	require.ErrorAs(t, err, &failed)
	assert.Equal(t, "INSUFFICIENT_STOCK", failed.Extensions["code"])

	_, err = genqlientOrder(keyed, niaga, 1)
	var refused *graphql.HTTPError
	require.ErrorAs(t, err, &refused)
	assert.Equal(t, "IDEMPOTENCY_KEY_CONFLICT", refused.Response.Errors[0].Extensions["code"])
	assert.Equal(t, 3, shop.Stock("TEA"))
}

func TestGenqlientOrdersOnceThoughAnAnswerIsLost(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.A.Product("TEA", 100, 5)
	proxy := newFlakyProxy(t, server, loseAnswer)

	number, err := genqlientOrder(t.Context(), graphql.NewClient(proxy.url+"/graphql", signingClient(server.A)), 2)

	require.NoError(t, err)
	proxy.requireAttempts(t, 2)
	assert.Equal(t, 1, number)
	assert.Equal(t, 3, server.A.Stock("TEA"))
	assert.Equal(t, []int{1, 0}, []int{server.A.Count("orders"), server.B.Count("orders")})
}
