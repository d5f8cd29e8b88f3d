package test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe/stripetest"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func configureStripe(shop *apitest.Shop, secretKey, webhookSecret string) {
	shop.Configure(apitest.Vars{"code": "stripe_checkout", "credentials": []apitest.Vars{
		{"name": "secretKey", "value": secretKey}, {"name": "webhookSecret", "value": webhookSecret},
	}})
}

func deliverStripe(shop *apitest.Shop, callback gatewaytest.Callback) *apitest.Answer {
	request := shop.Server.Anonymous().Post("/callbacks/stripe/"+shop.ID, nil)
	request.Header, request.Body = callback.Header, callback.Body
	return request.Send()
}

func TestStripeTakesAPaymentAndRefundsPartOfIt(t *testing.T) {
	t.Parallel()
	provider := stripetest.New(t)
	server := apitest.Start(t, apitest.Config{Flags: []string{"--stripe-url=" + provider.URL(), "--log-level=debug"}})
	const total = 5_500_050
	shop, secrets := server.Open(server.CreateTenant("cards", "--test-mode")), provider.Credentials()
	configureStripe(shop, secrets["secretKey"], secrets["webhookSecret"])
	shop.Product("TEA", total, 10)
	order := shop.Order(apitest.Line("TEA", 1))
	id := shop.Charge(order, "stripe_checkout")
	require.Equal(t, "https://checkout.stripe.invalid/cs_test_1", paymentRequestField(shop, id, "paymentUrl").Str)

	// Another tenant learns nothing and gains nothing, even if it shares the Stripe account.
	paid := provider.Pay(id)
	configureStripe(server.B, secrets["secretKey"], "whsec_another")
	deliverStripe(server.B, paid).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	sharer := server.Open(server.CreateTenant("sharer", "--test-mode"))
	configureStripe(sharer, secrets["secretKey"], secrets["webhookSecret"])
	deliverStripe(sharer, paid).OK()
	require.NotContains(t, sharer.EventTypes(), "payment_request.paid")
	require.Zero(t, balanceOf(shop, order).paid)

	for range 2 {
		deliverStripe(shop, paid).OK()
	}
	require.Equal(t, orderBalance{status: "PAID", paid: total}, balanceOf(shop, order))
	page, err := http.Get(provider.Sent(id).Get("success_url"))
	require.NoError(t, err)
	require.NoError(t, page.Body.Close())
	require.Equal(t, http.StatusOK, page.StatusCode)
	require.True(t, strings.HasPrefix(page.Header.Get("Content-Type"), "text/html"))

	refund := askRefund(shop, apitest.Vars{"orderId": order, "amount": 1_000_025}).Data("refundCreate.id").Str
	require.EqualValues(t, 1_000_025, balanceOf(shop, order).pending)
	for range 2 {
		deliverStripe(shop, provider.SettleRefund(refund)).OK()
	}
	require.Equal(t, orderBalance{status: "PAID", paid: total, refunded: 1_000_025, credited: 1_000_025}, balanceOf(shop, order))
	require.Equal(t, 1, provider.Refunds())

	configureStripe(shop, "sk_live_real", secrets["webhookSecret"])
	refused := askPayment(shop, apitest.Vars{"channel": "stripe_checkout", "amount": total})
	require.Equal(t, "GATEWAY_REFUSED", refused.Code())
	require.Contains(t, refused.Body, "a test-mode tenant needs a Stripe test key")
	for _, secret := range secrets {
		require.NotContains(t, server.Log.String(), secret)
	}
}
