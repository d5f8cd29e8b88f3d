package test

import (
	"database/sql"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/testing/mailtest"
)

// postOffice is a server that sends mail, with the mail server that gets it.
type postOffice struct {
	*apitest.Server
	relay *mailtest.Server
	db    *sql.DB
}

func mailConfig(relay *mailtest.Server) apitest.Config {
	return apitest.Config{Flags: []string{
		"--smtp-url=" + relay.URL("smtp"), "--mail-from=Niaga <orders@niaga.example.com>", "--public-url=https://niaga.example.com",
		"--trusted-proxies=127.0.0.0/8", "--metrics-listen=127.0.0.1:0",
	}}
}

func serveWithMail(installation *apitest.Installation, configs ...apitest.Config) *postOffice {
	relay := mailtest.Start(installation.T(), mailtest.Encryption{})
	return &postOffice{installation.Serve(append(configs, mailConfig(relay))...), relay, installation.SQL()}
}

func startWithMail(t *testing.T, configs ...apitest.Config) *postOffice {
	return serveWithMail(apitest.Install(t), configs...)
}

func (p *postOffice) rows(condition string) (count int) {
	require.NoError(p.T(), p.db.QueryRow(fmt.Sprintf(
		`SELECT (SELECT COUNT(*) FROM mail_messages WHERE %[1]s) + (SELECT COUNT(*) FROM reset_requests WHERE %[1]s)`, condition)).Scan(&count))
	return count
}

// delivered waits until nothing is left to send, so it also shows what was not sent. It returns what is new.
func (p *postOffice) delivered() []mailtest.Mail {
	p.T().Helper()
	apitest.Eventually(p.T(), "the outbox is empty", func() bool { return p.rows("next_attempt_at IS NOT NULL") == 0 })
	return p.relay.Collect()
}

func (p *postOffice) deliveredOne() mailtest.Mail {
	p.T().Helper()
	delivered := p.delivered()
	require.Len(p.T(), delivered, 1)
	return delivered[0]
}

// mailingShop has TEA to sell, and mails about every order.
func mailingShop(shop *apitest.Shop) *apitest.Shop {
	shop.Product("TEA", 1_000_000, 100)
	setTenant(shop, vars{"mailAllOrders": true, "locale": "en"})
	return shop
}

func teaFor(email string) vars {
	return vars{"items": []vars{apitest.Line("TEA", 2)}, "customer": vars{"name": "Ayu", "email": email}}
}

// sellToStrangers publishes one product, and returns a function by which a stranger buys it and gets the order's token.
func sellToStrangers(shop *apitest.Shop, price int) func(contact vars) string {
	product := shop.Product(fmt.Sprint("STALL-", price), price, 1000)
	create(shop, "listing", vars{"title": fmt.Sprint("Stall ", price), "published": true, "variants": []vars{{"productId": product}}})
	setTenant(shop, vars{"storefront": true})
	buyers := 0
	return func(contact vars) string {
		buyers++
		cart := vars{"lines": []vars{{"variantId": product, "quantity": 1}}, "shippingAddress": with(bandung(), vars{"line1": "STRANGER street"})}
		guest := shop.Server.Anonymous().Post("/auth/guest", vars{"shop": shop.Slug}).Send().OK()
		request := apitest.Caller{Server: shop.Server, Key: guest.Get("key").Str, Secret: guest.Get("secret").Str}.Request(
			`mutation($input: CheckoutInput!) { checkout(input: $input) { token } }`,
			vars{"input": vars{"cart": cart, "contact": contact, "expectedTotal": price, "note": "STRANGER note"}})
		request.Target = "/shop/" + shop.Slug + "/graphql"
		request.Header.Set("X-Forwarded-For", fmt.Sprint("192.0.2.", buyers))
		return request.Send().Data("checkout.token").Str
	}
}

func typedContact(email string) vars { return vars{"name": "STRANGER name", "email": email} }

func newestOrder(shop *apitest.Shop) string {
	return shop.Do(`{ orders(first: 1) { nodes { id } } }`).Data("orders.nodes.0.id").Str
}
