package test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

const configureChannel = `mutation($input: PaymentChannelInput!) { paymentChannelConfigure(input: $input) { active flatFee feeBasisPoints } }`

// sandboxShop has both sandbox channels on, and ten units of TEA at Rp 1,000.
func sandboxShop(t *testing.T) *apitest.Shop {
	t.Parallel()
	shop := apitest.Start(t, startProviders(t).config()).A
	shop.Configure(apitest.Vars{"code": "sandbox_va"})
	shop.Configure(apitest.Vars{"code": "sandbox_qris"})
	shop.Product("TEA", 100_000, 10)
	return shop
}

func askPayment(shop *apitest.Shop, input apitest.Vars) *apitest.Answer {
	return shop.Do(apitest.RequestPayment, apitest.Vars{"input": input})
}

func paymentRequestField(shop *apitest.Shop, id, field string) gjson.Result {
	return shop.Do(`query($id: ID) { paymentRequest(id: $id) { value: `+field+` } }`, apitest.Vars{"id": id}).Data("paymentRequest.value")
}

func TestChannelsAreOffUntilTheirOwnTenantTurnsThemOn(t *testing.T) {
	shop := sandboxShop(t)
	const list = `{ paymentChannels { code active } }`
	require.JSONEq(t, `["sandbox_va","sandbox_qris"]`, shop.Do(list).Data("paymentChannels.#(active==true)#.code").Raw)
	require.Empty(t, shop.Server.B.Do(list).Data("paymentChannels.#(active==true)#").Array())
	askPayment(shop.Server.B, apitest.Vars{"channel": "sandbox_va", "amount": 100}).Fails("INVALID_CHANNEL", "input.channel")

	open := askPayment(shop, apitest.Vars{"channel": "sandbox_va", "amount": 100}).Data("paymentRequestCreate.id").Str
	shop.Configure(apitest.Vars{"code": "sandbox_va", "active": false})
	for _, code := range []string{"sandbox_va", "xendit_qris", "pigeon", ""} {
		askPayment(shop, apitest.Vars{"channel": code, "amount": 100}).Fails("INVALID_CHANNEL", "input.channel")
	}
	shop.SandboxPay(open)
	require.Equal(t, "PAID", paymentRequestField(shop, open, "status").Str)
}

func TestChannelsOfALiveTenantLeaveOutTheSandbox(t *testing.T) {
	server := sandboxShop(t).Server
	live := server.Open(server.CreateTenant("live"))
	gateways := live.Do(`{ paymentChannels { gateway } }`).Data("paymentChannels").Raw
	require.Contains(t, gateways, "xendit")
	require.NotContains(t, gateways, "sandbox")
	live.Do(configureChannel, apitest.Vars{"input": apitest.Vars{"code": "sandbox_va"}}).Fails("INVALID_CHANNEL", "input.code")
	askPayment(live, apitest.Vars{"channel": "sandbox_va", "amount": 100}).Fails("INVALID_CHANNEL", "input.channel")
}

func TestChannelsRefuseBadSettingsAndKeepThoseLeftOut(t *testing.T) {
	shop := sandboxShop(t)
	shop.Configure(apitest.Vars{"code": "sandbox_va", "flatFee": 400, "feeBasisPoints": 70})
	for field, input := range map[string]apitest.Vars{
		"flatFee":            {"code": "sandbox_va", "flatFee": -1},
		"feeBasisPoints":     {"code": "sandbox_va", "feeBasisPoints": 10_001},
		"credentials":        {"code": "xendit_qris", "credentials": []apitest.Vars{{"name": "secretKey", "value": "half"}}},
		"credentials.0.name": {"code": "xendit_qris", "credentials": []apitest.Vars{{"name": "baseUrl", "value": "x"}}},
	} {
		shop.Do(configureChannel, apitest.Vars{"input": input}).Fails("INVALID_INPUT", "input."+field)
	}
	kept := shop.Do(configureChannel, apitest.Vars{"input": apitest.Vars{"code": "sandbox_va", "active": false}})
	require.JSONEq(t, `{"active":false,"flatFee":400,"feeBasisPoints":70}`, kept.Data("paymentChannelConfigure").Raw)
}

func TestChannelsRoundFeesUpToAWholeRupiah(t *testing.T) {
	shop := sandboxShop(t)
	for _, row := range []struct{ flat, points, amount, fee int64 }{
		{0, 0, 100, 0}, {0, 70, 5_500_000, 38_500}, {0, 70, 5_500_100, 38_600}, {0, 1, 100, 100},
		{1, 0, 100, 100}, {400_000, 70, 1_000_000, 407_000}, {50, 50, 10_000, 100}, {0, 10_000, 300, 300},
	} {
		shop.Configure(apitest.Vars{"code": "sandbox_va", "flatFee": row.flat, "feeBasisPoints": row.points})
		made := askPayment(shop, apitest.Vars{"channel": "sandbox_va", "amount": row.amount}).Data("paymentRequestCreate")
		require.Equal(t, []int64{row.fee, row.amount + row.fee}, []int64{made.Get("fee").Int(), made.Get("total").Int()}, "%+v", row)
	}
}

func TestChannelsRefuseWhatCannotBePaid(t *testing.T) {
	shop := sandboxShop(t)
	shop.Configure(apitest.Vars{"code": "sandbox_qris", "flatFee": 100})
	order := shop.Order(apitest.Line("TEA", 1))
	for field, inputs := range map[string][]apitest.Vars{
		"amount": {{}, {"amount": 0}, {"amount": -100}, {"amount": 1_000_000_000}, {"orderId": order, "amount": 100_100}},
		"expiresAt": {
			{"amount": 100, "expiresAt": time.Now().Add(-time.Minute).Format(time.RFC3339)},
			{"amount": 100, "expiresAt": time.Now().Add(31 * 24 * time.Hour).Format(time.RFC3339)},
		},
	} {
		for _, input := range inputs {
			input["channel"] = "sandbox_qris"
			askPayment(shop, input).Fails("INVALID_INPUT", "input."+field)
		}
	}
	require.Zero(t, shop.Count("paymentRequests"))
	askPayment(shop, apitest.Vars{"channel": "sandbox_qris", "amount": 999_999_900}).OK()
}
