package test

import (
	"fmt"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/access/seal"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/testing/mailtest"
)

func TestABuyerIsMailedWhenAnOrderIsReceivedPaidAndShipped(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	shop := mailingShop(office.A)
	order := place(shop, teaFor("ayu@bücher.example"))
	link := gjson.Get(shop.OrderFields(order, "url"), "url").Str
	require.Contains(t, link, "https://niaga.example.com/shop/shop-a/orders/")

	received := office.deliveredOne()
	assert.Equal(t, "ayu@xn--bcher-kva.example", received.To)
	assert.Equal(t, `"Shop shop-a" <orders@niaga.example.com>`, received.Header.Get("From"))
	assert.Equal(t, "We have received order #1", received.Subject)
	assert.Contains(t, received.Body, "20,000")

	call(shop.Caller, "orderMarkPaid", vars{"id": order, "amount": 100}, "id").OK()
	assert.Empty(t, office.delivered(), "a deposit")
	shop.Move(order, "orderMarkPaid")
	paid := office.deliveredOne()
	assert.Equal(t, "Order #1 is paid", paid.Subject)

	shop.Move(orderPartIDs(shop, order, "payments")[1], "paymentReverse")
	shop.Move(order, "orderMarkPaid")
	assert.Empty(t, office.delivered(), "paid again")

	create(shop, "shipment", vars{"orderId": order, "lines": units(shop, order, 1), "carrier": "JNE", "trackingNumber": "JNE001"})
	first := office.deliveredOne()
	assert.Contains(t, first.Body, "Carrier: JNE\nTracking number: JNE001\n")
	setTenant(shop, vars{"locale": "id"})
	call(shop.Caller, "orderShip", vars{"id": order, "trackingNumber": "JNE002"}, "id").OK()
	second := office.deliveredOne()
	assert.Contains(t, second.Body, "Nomor resi: JNE002\n")
	for _, mail := range []mailtest.Mail{received, paid, first, second} {
		assert.Contains(t, mail.Body, "\n"+link+"\n")
	}

	onDelivery := place(shop, with(teaFor("ayu@example.com"), vars{"cashOnDelivery": true}))
	shop.Move(onDelivery, "orderShip")
	assert.Len(t, office.delivered(), 2)
	shop.Move(onDelivery, "orderMarkPaid")
	assert.Equal(t, "Pesanan #2 sudah lunas", office.deliveredOne().Subject)
}

func TestOtherOrdersAreNotMailed(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	shop := mailingShop(office.A)
	office.B.Product("TEA", 100, 100)
	office.B.Move(place(office.B, teaFor("ayu@example.com")), "orderMarkPaid", "orderShip")
	shop.Move(shop.Order(apitest.Line("TEA", 1)), "orderMarkPaid", "orderShip")
	shop.Move(place(shop, with(teaFor("ayu@example.com"), vars{"placedAt": "2020-01-01T00:00:00Z"})), "orderMarkPaid", "orderShip")
	tryCreate(shop, "order", with(teaFor("ayu@example.com"), vars{"items": []vars{apitest.Line("TEA", 1000)}})).Fails("INSUFFICIENT_STOCK", "input.items.0.quantity")
	assert.Zero(t, office.rows("TRUE"))

	withoutMail := office.Serve()
	place(withoutMail.A, teaFor("ayu@example.com"))
	assert.False(t, invite(withoutMail.A, "budi@example.com").Get("mailed").Bool())
	assert.Zero(t, office.rows("TRUE"))
}

func TestACheckoutIsMailedToItsOwnAddressWithoutTheStrangersWords(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	create(office.A, "customer", vars{"name": "Ayu", "email": "ayu@example.com", "phone": "081234567890"})
	checkOut := sellToStrangers(office.A, 100)
	checkOut(vars{"name": "STRANGER", "phone": "081234567890"})
	assert.Empty(t, office.delivered())

	token := checkOut(with(typedContact("other@example.com"), vars{"phone": "081234567890"}))
	mail := office.deliveredOne()
	assert.Equal(t, "other@example.com", mail.To)
	assert.Contains(t, mail.Body, token)
	assert.NotContains(t, fmt.Sprint(mail), "STRANGER")
}

func TestCheckoutsCannotFloodAnInbox(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	live := office.Open(office.CreateTenant("live"))
	checkOut, checkOutFree := sellToStrangers(live, 100), sellToStrangers(live, 0)
	for _, spelling := range []string{"ayu@gmail.com", "AYU@Gmail.com", "ayu+1@gmail.com", "a.y.u@gmail.com", "ayu@googlemail.com", "ayu+2@gmail.com"} {
		checkOut(typedContact(spelling))
	}
	assert.Len(t, office.delivered(), 5)
	unpaid := newestOrder(live)
	checkOut(typedContact("ａyu@ｇmail.com"))
	checkOutFree(typedContact("ayu@gmail.com"))
	live.Move(newestOrder(live), "orderShip")
	assert.Empty(t, office.delivered())

	live.Move(unpaid, "orderMarkPaid", "orderShip")
	assert.Len(t, office.delivered(), 2, "real money lifts the cap")
	checkOut(typedContact("budi@gmail.com"))
	invite(live, "ayu@gmail.com")
	assert.Len(t, office.delivered(), 2, "other inboxes, and invitations, have caps of their own")

	office.A.Configure(vars{"code": "sandbox_va"})
	checkOutInTest := sellToStrangers(office.A, 1_000_000)
	for range 4 {
		checkOutInTest(typedContact("ayu@gmail.com"))
		office.A.SandboxPay(office.A.Charge(newestOrder(office.A), "sandbox_va"))
	}
	assert.Len(t, office.delivered(), 5, "another shop, whose payments cost nothing")

	office.Clock.Advance(24 * time.Hour)
	checkOut(typedContact("ayu@gmail.com"))
	assert.Len(t, office.delivered(), 1)
}

func invite(shop *apitest.Shop, email string) gjson.Result {
	return call(shop.Caller, "invitationCreate", vars{"email": email, "role": "MEMBER"}, "token mailed invitation { id }").Data("it")
}

var invitationLink = regexp.MustCompile(`\nhttps://niaga\.example\.com/console/accept#(\S+)\n`)

func TestInvitationsAreMailedUpToACap(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	for i := range 6 {
		assert.Equal(t, i < 5, invite(office.A, fmt.Sprintf("budi+%d@example.com", i)).Get("mailed").Bool())
	}
	assert.Len(t, office.delivered(), 5)

	made := invite(office.B, "budi@example.com")
	assert.True(t, made.Get("mailed").Bool())
	assert.Equal(t, made.Get("token").Str, invitationLink.FindStringSubmatch(office.deliveredOne().Body)[1])
	assert.Empty(t, column(t, office.db, `SELECT id FROM mail_messages WHERE length(sealed_token) > 0`))

	tenant := vars{"name": "C", "slug": "shop-c", "currency": "IDR", "timeZone": "UTC", "ownerEmail": "c@example.com"}
	call(office.Operator(), "tenantCreate", vars{"input": tenant}, "tenant { id }").OK()
	office.Accept(invitationLink.FindStringSubmatch(office.deliveredOne().Body)[1], apitest.Password).OK()
}

func TestAShopsNameStaysTextInMail(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	for name, shown := range map[string]string{
		`A" <a@example.com>, "B \ (c); Bcc: d`: `A" <a@example.com>, "B \ (c); Bcc: d`,
		`Kopi "Ñ" <b>☕</b>, %s`:                `Kopi "Ñ" <b>☕</b>, %s`,
		`=?utf-8?q?=0D=0ABcc:_x?=`:             `= ?utf-8?q?=0D=0ABcc:_x?=`,
	} {
		setTenant(office.A, vars{"name": name, "locale": "en"})
		invite(office.A, "budi@example.com")
		mail := office.deliveredOne()
		from, err := mail.Header.AddressList("From")
		require.NoError(t, err)
		require.Len(t, from, 1)
		assert.Equal(t, []string{shown, "orders@niaga.example.com", "budi@example.com"}, []string{from[0].Name, from[0].Address, mail.To})
		assert.Equal(t, "You are invited to "+shown, mail.Subject)
		assert.Contains(t, mail.Body, name+" invites you")
		assert.Contains(t, mail.Header.Get("Content-Type"), "text/plain")
	}
}

// refuseAll returns the mail as it is refused.
func (p *postOffice) refuseAll(code int) <-chan mailtest.Mail {
	refused := make(chan mailtest.Mail, 100)
	p.relay.Handle(func(mail mailtest.Mail) error {
		refused <- mail
		return mailtest.Refusal(code, "not for "+mail.To)
	})
	return refused
}

func (p *postOffice) awaitFailures(rows int) {
	apitest.Eventually(p.T(), "the failures are stored", func() bool { return p.rows("failures > 0") == rows })
}

func takeMail(mailtest.Mail) error { return nil }

func TestMailIsRetriedForADayUnlessItIsRefusedForGood(t *testing.T) {
	t.Parallel()
	office := startWithMail(t, debugLog)
	shop := mailingShop(office.A)
	refused := office.refuseAll(451)
	order := place(shop, teaFor("ayu@example.com"))
	office.awaitFailures(1)
	assert.Contains(t, scrape(t, office.Server), `niaga_job_backlog{queue="mail"} 1`)

	link := call(shop.Caller, "orderLinkReplace", vars{"id": order}, "url").Data("it.url").Str
	office.relay.Handle(takeMail)
	office.Clock.Advance(23 * time.Hour)
	mail := office.deliveredOne()
	assert.Contains(t, mail.Body, link)
	assert.Regexp(t, `^<msg_\w+@niaga\.example\.com>$`, mail.Header.Get("Message-Id"))
	assert.Equal(t, (<-refused).Header.Get("Message-Id"), mail.Header.Get("Message-Id"))

	refused = office.refuseAll(550)
	place(shop, teaFor("ayu@example.com"))
	assert.Empty(t, office.delivered())
	assert.Len(t, refused, 1)

	office.refuseAll(451)
	place(shop, teaFor("ayu@example.com"))
	office.awaitFailures(2)
	office.Clock.Advance(25 * time.Hour)
	office.relay.Handle(takeMail)
	assert.Empty(t, office.delivered())
	assert.Contains(t, office.Log.String(), "a mail was not sent")
	assert.NotContains(t, office.Log.String(), "not for ayu")
	assert.NotContains(t, office.Log.String(), mailtest.Password)

	office.Stop()
	office.Clock.Advance(24 * time.Hour)
	office.Serve()
	apitest.Eventually(t, "the rows are deleted", func() bool { return office.rows("TRUE") == 0 })
}

func TestWaitingMailSurvivesANewMasterKeyAndIsDroppedIfNoLongerTrue(t *testing.T) {
	t.Parallel()
	office := startWithMail(t)
	shop := mailingShop(office.A)
	office.refuseAll(451)
	kept, withdrawn := invite(shop, "budi@example.com"), invite(shop, "citra@example.com")
	cancelled := place(shop, teaFor("ayu@example.com"))
	office.awaitFailures(3)
	shop.Move(withdrawn.Get("invitation.id").Str, "invitationRevoke")
	shop.Move(cancelled, "orderCancel")
	office.Stop()

	next := seal.NewKeyText()
	_, err := office.Run(next+"\n", "master-key", "rotate")
	require.NoError(t, err)
	office.MasterKey = next
	office.Clock.Advance(time.Hour)
	assert.Contains(t, serveWithMail(office.Installation).deliveredOne().Body, kept.Get("token").Str)
}

func stallMail(relay *mailtest.Server) (resume func()) {
	stalled := make(chan struct{})
	relay.Handle(func(mailtest.Mail) error { <-stalled; return nil })
	return sync.OnceFunc(func() { close(stalled) })
}

func TestAStalledMailServerHoldsUpNothingAndTwoReplicasSendOnce(t *testing.T) {
	t.Parallel()
	office := startWithMail(t, apitest.Config{Flags: []string{apitest.AllowLoopback}})
	shop := mailingShop(office.A)
	replica := office.Serve(mailConfig(office.relay), apitest.Config{Flags: []string{apitest.AllowLoopback}})
	resume := stallMail(office.relay)
	defer resume()
	receiver := apitest.NewReceiver(t)
	shop.Endpoint(receiver, "order.created")

	const orders = 24
	for i := range orders {
		place([]*apitest.Shop{shop, replica.A}[i%2], teaFor(fmt.Sprintf("buyer%d@example.com", i)))
	}
	receiver.Await(orders)
	assert.Empty(t, office.relay.Collect())
	resume()
	delivered, recipients := office.delivered(), map[string]bool{}
	for _, mail := range delivered {
		recipients[mail.To] = true
	}
	assert.Len(t, delivered, orders)
	assert.Len(t, recipients, orders)
}

func TestBadMailSettingsStopTheServer(t *testing.T) {
	t.Parallel()
	installation := apitest.Install(t)
	const server, from = "--smtp-url=smtp://127.0.0.1:1", "--mail-from=orders@example.com"
	for _, c := range [][]string{
		{"NIAGA_MAIL_FROM", server},
		{"NIAGA_MAIL_FROM", server, "--mail-from=orders"},
		{"NIAGA_SMTP_URL", from},
		{"NIAGA_SMTP_URL", from, "--smtp-url=http://user:hunter2@127.0.0.1"},
		{"NIAGA_SMTP_URL", from, "--smtp-url=smtp://user:hunter2/@127.0.0.1"},
		{"NIAGA_SMTP_URL", from, "--smtp-url=smtp://user:hunter2@127.0.0.1:99999"},
		{"NIAGA_SMTP_URL", from, "--smtp-url=smtp://hunter2@127.0.0.1"},
		{"NIAGA_PUBLIC_URL", server, from, "--public-url=niaga.example.com"},
		{"NIAGA_PUBLIC_URL", server, from, "--listen=:no-port"},
	} {
		_, err := installation.Run("", append([]string{"serve", "--listen=127.0.0.1:0"}, c[1:]...)...)
		require.ErrorContains(t, err, c[0], c)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
