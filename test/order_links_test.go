package test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// numberBehind opens a link as its buyer would, whether or not the storefront is on. It returns 0 if that is refused.
func numberBehind(shop *apitest.Shop, link string) int64 {
	form := vars{"shop": shop.Slug, "token": tokenIn(link)}
	if shop.Stranger(1).Post("/auth/guest", form).Send().Status == http.StatusNotFound {
		return 0
	}
	return askShop(shop.Stranger(1).Admitted(form), "order", vars{"token": tokenIn(link)}).Data("order").Get("number").Int()
}

func TestALinkOpensOneOrderWhileTheStorefrontIsOff(t *testing.T) {
	shop := startStall(t)
	setTenant(shop.Shop, vars{"storefront": false})
	link, next := linkOf(shop.Shop, shop.Order(apitest.Line("TEA", 1))), linkOf(shop.Shop, shop.Order(apitest.Line("TEA", 1)))
	shop.Server.B.Product("TEA", 1, 1)
	shop.Server.B.Order(apitest.Line("TEA", 1))
	assert.Regexp(t, `^`+shop.Server.URL+`/shop/shop-a/orders/ol_1_[a-z2-7]{26}$`, link)
	assert.Equal(t, []int64{1, 2, 0}, []int64{numberBehind(shop.Shop, link), numberBehind(shop.Shop, next), numberBehind(shop.Server.B, link)})

	token := tokenIn(link)
	guest := shop.Stranger(1).Admitted(vars{"shop": shop.Slug, "token": token})
	for _, wrong := range []string{"", "ol_1_", token[:len(token)-1], strings.Replace(token, "_1_", "_2_", 1), "ol_99999999999999999999_a"} {
		assert.Equal(t, "null", askShop(guest, "order", vars{"token": wrong}).Data("order").Raw, wrong)
	}
	for _, closed := range []probe{
		{"shop", nil}, {"listings", nil}, {"listing", vars{"handle": "tea"}}, {"quote", vars{"cart": shop.cart(1)}}, {"checkout", vars{"input": shop.purchase(1)}},
	} {
		closed.send(guest).Fails("NOT_FOUND", "")
	}
	payRequest(guest, token, "sandbox_qris").Send().OK()
	assert.Equal(t, "PAID", askShop(guest, "sandboxPay", vars{"token": token}).Data("sandboxPay.status").Str)
}

func TestALinkEndsWhenItIsReplacedAndOutlivesTheMasterKey(t *testing.T) {
	shop := startStall(t)
	changes := openStream(t, shop.Caller, `subscription { orderChanged { url } }`)
	order := shop.Order(apitest.Line("TEA", 1))
	old := linkOf(shop.Shop, order)
	assert.Equal(t, old, changes.next().Get("data.orderChanged.url").Str)

	call(shop.Server.B.Caller, "orderLinkReplace", vars{"id": order}, "url").Fails("NOT_FOUND", "id")
	replaced := call(shop.Caller, "orderLinkReplace", vars{"id": order}, "url").Data("it.url").Str
	assert.Equal(t, replaced, changes.next().Get("data.orderChanged.url").Str)
	assert.Equal(t, []int64{0, 1}, []int64{numberBehind(shop.Shop, old), numberBehind(shop.Shop, replaced)})
	payRequest(shop.Guest(1), tokenIn(old), "sandbox_va").Send().Fails("NOT_FOUND", "token")
	assert.NotRegexp(t, `(?i)ol_1_|salt|buyer_?key`, everything(shop.Shop))

	shop.Server.Stop()
	next := seal.NewKeyText()
	_, err := shop.Server.Run(next+"\n", "master-key", "rotate")
	require.NoError(t, err)
	shop.Server.MasterKey = next
	assert.EqualValues(t, 1, numberBehind(shop.Server.Serve().A, replaced))
}

func TestOrdersOfTheFirstReleaseHaveLinks(t *testing.T) {
	t.Parallel()
	stored, installation := restoreFixture(t, "testdata/format-1")
	server := installation.Serve()
	shop, other := server.Open(stored.Tenants[0]), server.Open(stored.Tenants[1])
	orders := shop.Do(`{ orders { nodes { number url } } }`).Data("orders.nodes").Array()
	require.NotEmpty(t, orders)
	for _, order := range orders {
		assert.Equal(t, order.Get("number").Int(), numberBehind(shop, order.Get("url").Str))
		assert.Zero(t, numberBehind(other, order.Get("url").Str))
	}
	assert.Len(t, column(t, installation.SQL(), `SELECT DISTINCT buyer_key FROM tenants WHERE length(buyer_key) >= 64`), len(stored.Tenants))
	assert.Equal(t, `[false,60]`, withoutNames(shop.Do(`{ tenant { storefront checkoutMinutes } }`).Data("tenant").Raw))
}

func TestTheLogHasNoLinkAndNoBuyersDetails(t *testing.T) {
	shop := startStall(t, debugLog)
	guest := shop.Guest(1)
	token := shop.buy(guest)
	link := linkOf(shop.Shop, shop.newestOrder())
	shop.follow(token)
	payRequest(guest, token, "sandbox_va").Send().OK()
	shop.Do(`{ paymentRequests { nodes { returnUrl } } }`).OK()
	guest.Admitted(vars{"shop": shop.Slug, "token": token})
	queryByGET(guest, `{ order(token: "`+token+`") { number } }`).Send().OK()
	guest.Do(`query ` + token + ` { __typename }`).OK()

	var encoded strings.Builder
	for _, letter := range token {
		fmt.Fprintf(&encoded, "%%%02X", letter)
	}
	var last *apitest.Answer
	underscores := strings.ReplaceAll(token, "_", "%5f")
	for _, form := range []string{token, underscores, url.QueryEscape(underscores), encoded.String()} {
		request := shop.Stranger(1).Get("/shop/shop-a/orders/" + form)
		request.Header.Set("Referer", strings.Replace(link, token, form, 1))
		request.Send()
		last = shop.Do(`query($text: String) { customers(search: $text) { totalCount } }`, vars{"text": "100% " + form})
	}
	logLine(t, shop.Server, "request", last)
	for _, secret := range []string{token[5:], encoded.String()[15:], guest.Secret, "budi@example.com", "Jl. Contoh"} {
		assert.False(t, strings.Contains(shop.Server.Log.String(), secret), "the log has %s", secret)
	}
}
