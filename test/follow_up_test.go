package test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func TestARefundOnItsWayNeedsNoAttentionUnlessItFails(t *testing.T) {
	sale := newGatewaySale(t, "xendit")
	sale.deliver(sale.provider.Pay(sale.charge())).OK()
	sale.shop.Move(sale.order, "orderCancel")
	flagged := func() bool {
		return gjson.Get(sale.shop.OrderFields(sale.order, "needsAttention"), "needsAttention").Bool()
	}
	require.True(t, flagged())

	refund := askRefund(sale.shop, vars{"orderId": sale.order}).Data("refundCreate.id").Str
	require.False(t, flagged())
	sale.deliver(sale.provider.FailRefund(refund)).OK()
	require.True(t, flagged())
}

func TestOrdersThatCannotExpireHoldUpNoOtherTenant(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	place := func(shop *apitest.Shop, life time.Duration) string {
		input := vars{"items": []vars{apitest.Line("TEA", 1)}, "expiresAt": server.Clock.Now().Add(life).Format(time.RFC3339)}
		return shop.Do(apitest.PlaceOrder, vars{"input": input}).Data("orderCreate.id").Str
	}
	product := server.A.Product("TEA", 100, 1000)
	server.B.Product("TEA", 100, 1)
	apitest.Together(200, func(int) string { return place(server.A, time.Hour) })
	later := place(server.B, 2*time.Hour)
	server.A.Do(`mutation($id: ID!) { stockAdjust(productId: $id, delta: 1000000000) { id } }`, vars{"id": product}).Fails("INVALID_INPUT", "delta")
	_, err := server.SQL().Exec(fmt.Sprintf(`UPDATE products SET stock = 2147483647 WHERE id = '%s'`, product))
	require.NoError(t, err)

	server.Clock.Advance(3 * time.Hour)
	apitest.Eventually(t, "the other tenant's order expires", func() bool { return balanceOf(server.B, later).status == "CANCELLED" })
}

func TestAStalledGatewayHoldsUpNoOtherTenantsChecks(t *testing.T) {
	sale := newGatewaySale(t, "midtrans")
	apitest.Together(60, func(int) gjson.Result {
		return askPayment(sale.shop, vars{"channel": sale.channel, "amount": gatewaySaleTotal}).OK()
	})
	other := sale.shop.Server.B
	other.Configure(vars{"code": "sandbox_qris"})
	waiting := askPayment(other, vars{"channel": "sandbox_qris", "amount": 100_000}).Data("paymentRequestCreate.id").Str
	sale.shop.Server.Stop()

	var held atomic.Int32
	release := make(chan struct{})
	stalled := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		held.Add(1)
		<-release
	}))
	defer stalled.Close()
	defer close(release)
	server := sale.shop.Server.Serve(sale.config, apitest.Config{Flags: []string{"--midtrans-sandbox-url=" + stalled.URL, "--gateway-timeout=90s"}})
	server.Clock.Advance(time.Minute)
	apitest.Eventually(t, "the gateway is asked", func() bool { return held.Load() >= 16 })

	server.Clock.Advance(25 * time.Hour)
	awaitRequestStatus(t, server.B, waiting, "EXPIRED")
	require.EqualValues(t, 16, held.Load())
}
