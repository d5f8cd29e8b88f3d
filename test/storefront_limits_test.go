package test

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func requireThrottled(t *testing.T, answer *apitest.Answer, reason string) {
	t.Helper()
	require.Equal(t, reason, reasonOf(answer.Refused(http.StatusTooManyRequests, "RATE_LIMITED")))
	require.NotEmpty(t, answer.Header.Get("Retry-After"))
}

// sendUntilRefused returns how many were served.
func sendUntilRefused(t *testing.T, send func(i int) *apitest.Answer) int {
	t.Helper()
	for i := range 100 {
		if answer := send(i); answer.Status == http.StatusTooManyRequests {
			requireThrottled(t, answer, "")
			return i
		}
	}
	t.Fatal("none was refused")
	return 0
}

func TestBuyersHaveBudgetsOfTheirOwn(t *testing.T) {
	shop := startStall(t)
	openStall(shop.Server.B, "TEA")
	// A shop's buyers then have 20 at once, and a network 10. This query costs 11.
	slow := shop.Server.Serve(behindProxy, apitest.Config{Flags: []string{"--rate-limit=10"}})
	ask := func(shop *apitest.Shop, n int) *apitest.Answer { return shop.Stranger(n).Do(shopsName) }

	// On a busy machine a request also pays for its time, and so empties both budgets.
	apitest.Eventually(t, "one network is refused while another is served", func() bool {
		slow.Clock.Advance(time.Minute)
		assert.Positive(t, sendUntilRefused(t, func(int) *apitest.Answer { return ask(slow.A, 1) }))
		slow.Clock.Advance(2 * time.Second) // enough for the shop's budget, and not for the network's
		return ask(slow.A, 1).Code() == "RATE_LIMITED" && ask(slow.A, 2).Code() == ""
	})
	sendUntilRefused(t, func(i int) *apitest.Answer { return ask(slow.A, 10+i) })
	slow.A.Do(ownSlug).OK()
	ask(slow.B, 1).OK()

	admit := func(n int) *apitest.Answer {
		return slow.A.Stranger(n).Post("/auth/guest", vars{"shop": shop.Slug}).Send()
	}
	assert.Positive(t, sendUntilRefused(t, func(int) *apitest.Answer { return admit(1) }))
	admit(2).OK()

	slow.Clock.Advance(time.Hour)
	sendUntilRefused(t, func(int) *apitest.Answer { return slow.A.Do(ownSlug) })
	ask(slow.A, 1).OK()
}

func TestAThrottledGuestCannotGoOnWriting(t *testing.T) {
	shop := startStall(t)
	guest := shop.Guest(1).At(shop.Server.Serve(apitest.Config{Flags: []string{"--rate-limit=10"}}))
	guest.Do(`{ __typename }`).OK()
	apitest.Together(3, func(int) *apitest.Answer {
		for range 4 {
			request := guest.Request(`mutation { sandboxPay(token: "x") { status } }`)
			request.FourLines = true // such a signature is stored before the operation pays
			request.Send()
		}
		return nil
	})
	assert.Less(t, len(column(t, shop.Server.SQL(), `SELECT idempotency_key FROM signature_bindings`)), 8)
}

func TestOneNetworkHasFewUnpaidCheckouts(t *testing.T) {
	shop := startStall(t)
	other, guest, replica := openStall(shop.Server.B, "TEA"), shop.Guest(1), shop.Server.Serve(behindProxy)
	assert.Equal(t, map[string]int{"": 5, "RATE_LIMITED": 3}, apitest.CountCodes(apitest.Together(8, func(i int) *apitest.Answer {
		sameNetwork := guest.At([]*apitest.Server{shop.Server, replica}[i%2])
		sameNetwork.Address = fmt.Sprint("2001:db8::", i+1)
		return tryCheckout(sameNetwork, shop.purchase(1))
	})))
	guest.Address = "2001:db8::99"
	requireThrottled(t, tryCheckout(guest, shop.purchase(1)), "TOO_MANY_UNPAID")
	shop.Move(shop.newestOrder(), "orderMarkPaid")
	shop.buy(guest)
	shop.buy(shop.Guest(2))
	shop.Order(apitest.Line("TEA", 1))
	elsewhere := other.Guest(1)
	elsewhere.Address = guest.Address
	other.buy(elsewhere)

	for range 20 {
		shop.buy(shop.Guest(3))
		shop.Move(shop.newestOrder(), "orderCancel")
	}
	requireThrottled(t, tryCheckout(shop.Guest(3), shop.purchase(1)), "TOO_MANY_UNPAID")
	shop.Server.Clock.Advance(26 * time.Hour)
	shop.buy(shop.Guest(3))
	assert.NotContains(t, fmt.Sprint(column(t, shop.Server.SQL(), `SELECT network FROM checkouts`)), "198.18")
}

func TestOneNetworkCannotKeepTheStock(t *testing.T) {
	t.Parallel()
	for name, hold := range map[string]struct {
		minutes        int
		cashOnDelivery bool
		life           time.Duration
		times          int
	}{
		"for the usual hour":    {60, false, time.Hour, 2},
		"for the longest time":  {1440, false, 24 * time.Hour, 2},
		"with cash on delivery": {60, true, 72 * time.Hour, 1},
	} {
		t.Run(name, func(t *testing.T) {
			shop := startStall(t)
			setTenant(shop.Shop, vars{"checkoutMinutes": hold.minutes})
			everything := with(shop.purchase(stallStock), vars{"cashOnDelivery": hold.cashOnDelivery})
			for range hold.times {
				tryCheckout(shop.Guest(1), everything).OK()
				shop.awaitExpiry(hold.life)
			}
			shop.Server.Clock.Advance(2 * hold.life)
			requireThrottled(t, tryCheckout(shop.Guest(1), everything), "TOO_MANY_UNPAID")
			tryCheckout(shop.Guest(2), everything).OK()

			shop.Server.Clock.Advance(16 * 24 * time.Hour)
			shop.Server.Serve()
			apitest.Eventually(t, "the checkouts are forgotten", func() bool { return len(column(t, shop.Server.SQL(), `SELECT order_id FROM checkouts`)) == 0 })
		})
	}
}

func TestGuessingVoucherCodesIsSlowedDown(t *testing.T) {
	shop := startStall(t)
	create(shop.Shop, "voucher", vars{"code": "RIGHT", "amount": 100, "maxUsesPerCustomer": 1})
	try := func(n int, code string) *apitest.Answer {
		return askShop(shop.Stranger(n), "quote", vars{"cart": with(shop.cart(1), vars{"voucherCode": code})})
	}
	tryCheckout(shop.Guest(1), shop.purchaseWith("right")).OK()
	for range 4 {
		try(1, "right").OK()
		try(1, "wrong").Fails("INVALID_VOUCHER", "cart.voucherCode")
		tryCheckout(shop.Guest(1), shop.purchaseWith("wrong")).Fails("INVALID_VOUCHER", "input.cart.voucherCode")
	}
	for range 2 {
		assert.Equal(t, "VOUCHER_USED_BY_CUSTOMER", reasonOf(tryCheckout(shop.Guest(1), shop.purchaseWith("right"))))
	}
	requireThrottled(t, try(1, "right"), "TOO_MANY_VOUCHER_TRIES")
	try(1, "").OK()
	try(2, "right").OK()
	quote(shop.Caller, vars{"items": []vars{apitest.Line("TEA", 1)}, "voucherCode": "right", "customerId": shop.Customer("Ida")}, "total").OK()
	shop.Server.Clock.Advance(time.Minute)
	try(1, "right").OK()

	shop.Stranger(3).Do(`query($cart: CartInput!) {`+aliases(30, `quote(cart: $cart) { total }`)+`}`, vars{"cart": with(shop.cart(1), vars{"voucherCode": "wrong"})})
	requireThrottled(t, try(3, "right"), "TOO_MANY_VOUCHER_TRIES")
}

func TestBuyersKeepNoConnectionOpenInACrowd(t *testing.T) {
	shop := startStall(t)
	staysOpen := func(request *apitest.Request) bool {
		response, err := http.DefaultClient.Do(request.Build())
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		return !response.Close
	}
	assert.True(t, staysOpen(shop.Stranger(1).Request(shopsName)))
	for range 130 {
		idle, err := net.Dial("tcp", strings.TrimPrefix(shop.Server.URL, "http://"))
		require.NoError(t, err)
		t.Cleanup(func() { _ = idle.Close() })
	}
	apitest.Eventually(t, "the server has seen the crowd", func() bool { return !staysOpen(shop.Stranger(1).Request(shopsName)) })
	assert.True(t, staysOpen(shop.Request(ownSlug)))
}
