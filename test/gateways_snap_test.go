package test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func newSnapSale(t *testing.T) *gatewaySale {
	sale := newGatewaySale(t, "midtrans")
	sale.channel = "midtrans_snap"
	sale.configure(sale.shop)
	return sale
}

func TestSnapIsPaidAfterALostAnswerAndADeniedCard(t *testing.T) {
	sale := newSnapSale(t)
	sale.provider.LoseNextAnswer()
	request := sale.request()
	require.Equal(t, "UNAVAILABLE", request.Send().Code())
	made := request.Send().Data("paymentRequestCreate")
	require.NotEmpty(t, made.Get("paymentUrl").Str)
	require.Equal(t, 1, sale.provider.OpenPages())

	id := made.Get("id").Str
	sale.deliver(sale.provider.Attempt(id, "deny")).OK()
	require.Equal(t, "PENDING", paymentRequestField(sale.shop, id, "status").Str)
	sale.deliver(sale.provider.Pay(id)).OK()
	sale.requirePaidOnce(t)
}

func TestSnapPageIsClosedWhenItsRequestExpires(t *testing.T) {
	sale := newSnapSale(t)
	id := sale.charge()
	sale.shop.Server.Clock.Advance(25 * time.Hour)
	awaitRequestStatus(t, sale.shop, id, "EXPIRED")
	apitest.Eventually(t, "the page is closed", func() bool { return sale.provider.OpenPages() == 0 })
}
