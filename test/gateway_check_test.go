package test

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/app"
	"github.com/niaga-api/niaga/gateway"
	"github.com/niaga-api/niaga/gateway/gatewaytest"
	"github.com/niaga-api/niaga/internal/money/gateways/stripe/stripetest"
	"github.com/niaga-api/niaga/internal/testing/apitest"
)

// shopOnTrial has stored the credentials of a stand-in for one channel, which it has not turned on.
type shopOnTrial struct {
	*apitest.Shop
	t                *testing.T
	config           apitest.Config
	provider         gatewaytest.Provider
	gateway, channel string
	credentials      map[string]string
}

func newShopOnTrial(t *testing.T, channel string, options ...app.Option) *shopOnTrial {
	t.Parallel()
	providers, stripe := startProviders(t), stripetest.New(t)
	s := &shopOnTrial{t: t, channel: channel, config: apitest.Config{Options: options}}
	s.config.Flags = append(slices.DeleteFunc(providers.config().Flags, func(flag string) bool { return strings.HasPrefix(flag, "--log-level") }),
		"--stripe-url="+stripe.URL(), "--public-url=https://shop.example")
	s.Shop = apitest.Start(t, s.config).A
	s.gateway, _, _ = strings.Cut(channel, "_")
	s.provider = map[string]gatewaytest.Provider{"xendit": providers["xendit"], "midtrans": providers["midtrans"], "stripe": stripe}[s.gateway]
	if s.provider != nil {
		s.store(s.provider.Credentials())
	}
	return s
}

func (s *shopOnTrial) store(credentials map[string]string) {
	s.credentials = credentials
	var given []vars
	for name, value := range credentials {
		given = append(given, vars{"name": name, "value": value})
	}
	s.Configure(vars{"code": s.channel, "active": false, "credentials": given})
}

func (s *shopOnTrial) deliver(callback gatewaytest.Callback) *apitest.Answer {
	return (&gatewaySale{shop: s.Shop, gateway: s.gateway}).deliver(callback)
}

// checkRun is a "gateway check" that runs beside the test.
type checkRun struct {
	shop      *shopOnTrial
	output    apitest.Buffer
	interrupt func()
	ended     chan error
}

func (s *shopOnTrial) start(flags ...string) *checkRun {
	ctx, interrupt := context.WithCancel(s.t.Context())
	run := &checkRun{shop: s, interrupt: interrupt, ended: make(chan error, 1)}
	args := slices.Concat([]string{
		"gateway", "check", "--tenant=" + s.Slug, "--channel=" + s.channel, "--wait=1m", "--database=" + s.Server.Database, "--master-key=" + s.Server.MasterKey,
	}, s.config.Flags, flags)
	go func() {
		run.ended <- app.Run(ctx, app.Process{Args: args, Stdout: &run.output, Stderr: &run.output}, s.config.Options...)
	}()
	return run
}

// reference waits until the check asks to be paid.
func (r *checkRun) reference() string {
	apitest.Eventually(r.shop.t, "the check waits", func() bool { return strings.Contains(r.output.String(), "Pay within") })
	return regexp.MustCompile(`gwc_\w+`).FindString(r.output.String())
}

var checkLine = regexp.MustCompile(`(?m)^(\w+(?: \w+)*)  +(\w+) `)

// endsWith takes the verdicts of all steps, and returns the report.
func (r *checkRun) endsWith(verdicts string) string {
	t := r.shop.t
	t.Helper()
	err, report := <-r.ended, r.output.String()
	var found []string
	for _, line := range checkLine.FindAllStringSubmatch(report, -1) {
		found = append(found, line[2])
	}
	require.Equal(t, verdicts, strings.Join(found, " "), "%s%v", report, err)
	require.Equal(t, strings.Contains(verdicts, "FAILED"), err != nil, "%v", err)
	for _, secret := range r.shop.credentials {
		require.NotContains(t, report, secret)
	}
	return report
}

func TestGatewayCheckReportsOnEachGateway(t *testing.T) {
	t.Parallel()
	for channel, afterCancel := range map[string]string{
		"xendit_qris": "ok", "midtrans_va_bni": "ok", "midtrans_snap": "unproven", "stripe_checkout": "ok",
	} {
		t.Run(channel, func(t *testing.T) {
			shop := newShopOnTrial(t, channel)
			events := shop.EventTypes()

			paid := shop.start()
			shop.deliver(shop.provider.Pay(paid.reference())).OK()
			assert.Contains(t, paid.endsWith("ok ok waiting ok ok ok"), "The charge is paid")

			callbackURL := "https://shop.example/callbacks/" + shop.gateway + "/" + shop.ID
			assert.Contains(t, shop.start("--wait=10ms").endsWith("ok ok waiting ok "+afterCancel+" unproven"), callbackURL)

			unheard := shop.start()
			shop.provider.Pay(unheard.reference())
			unheard.interrupt()
			assert.Contains(t, unheard.endsWith("ok ok waiting ok ok FAILED"), callbackURL)

			wrong := shop.provider.Credentials()
			for name := range wrong {
				wrong[name] = "sk_test_mistyped"
			}
			shop.store(wrong)
			assert.Contains(t, shop.start().endsWith("FAILED"), "Check the credentials")

			assert.Equal(t, 3, shop.provider.Charges())
			assert.Zero(t, shop.Count("paymentRequests"))
			assert.Equal(t, events, shop.EventTypes())
			requireBooksAgree(t, shop.Server)
		})
	}
}

func TestGatewayCheckTellsOfACallbackThatIsNotAuthentic(t *testing.T) {
	shop := newShopOnTrial(t, "xendit_va_bni")
	shop.store(map[string]string{"callbackToken": "mistyped-token"})
	run := shop.start()
	reference := run.reference()
	callback := shop.provider.Pay(reference)
	entries := shop.Count("auditLog")

	ofNoCheck := callback
	ofNoCheck.Body = []byte(strings.ReplaceAll(string(callback.Body), reference, "gwc_"+strings.Repeat("0", 26)))
	for _, sent := range []gatewaytest.Callback{ofNoCheck, callback, callback} {
		shop.deliver(sent).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	}
	assert.Contains(t, run.endsWith("ok ok waiting ok ok FAILED"), "not authentic")
	assert.Equal(t, entries+1, shop.Count("auditLog"))
}

func TestGatewayCheckTellsOfACallbackThatCannotBeConfirmed(t *testing.T) {
	shop := newShopOnTrial(t, "midtrans_qris")
	run := shop.start()
	callback := shop.provider.Pay(run.reference())
	shop.provider.FailNext()
	shop.deliver(callback).Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
	run.interrupt()
	assert.Contains(t, run.endsWith("ok ok waiting ok ok FAILED"), "could not confirm")
}

func TestGatewayCheckHearsACallbackAboutItsCancellation(t *testing.T) {
	shop := newShopOnTrial(t, "stripe_checkout")
	run := shop.start("--wait=2s")
	apitest.Eventually(t, "the check cancels", func() bool { return strings.Contains(run.output.String(), "request to cancel") })
	shop.deliver(shop.provider.Expire(run.reference())).OK()
	run.endsWith("ok ok waiting ok ok ok")
}

// carelessGateway breaks the contract by putting a credential into an error.
type carelessGateway struct{ toldGateway }

func (*carelessGateway) Describe() gateway.Description {
	return gateway.Description{Name: "careless", Credentials: []string{"key"}}
}

func (*carelessGateway) Cancel(_ context.Context, account gateway.Account, _ gateway.Charge) error {
	return &gateway.Refusal{Reason: account.Credentials["key"] + "\nmay not cancel"}
}

func TestGatewayCheckTriesAnAddedGateway(t *testing.T) {
	shop := newShopOnTrial(t, "careless_card", app.WithGateway(&carelessGateway{}))
	assert.ErrorContains(t, <-shop.start().ended, "--channel: lacks the credentials key")
	shop.store(map[string]string{"key": "very-secret"})
	run := shop.start()
	shop.Server.Anonymous().Post("/callbacks/careless/"+shop.ID, gateway.Notice{Reference: run.reference()}).Send().OK()
	assert.Contains(t, run.endsWith("ok ok waiting FAILED unproven ok"), "[key] may not cancel")
}

func TestGatewayCheckRunsOnTheSandboxAndNamesTheFlagAtFault(t *testing.T) {
	shop := newShopOnTrial(t, "sandbox_va")
	assert.Contains(t, shop.start().endsWith("ok ok ok unproven skipped"), "for IDR 1.00")
	assert.Contains(t, shop.start("--amount=500000").endsWith("ok ok ok unproven skipped"), "for IDR 5000.00")
	shop.Server.CreateTenant("live")
	for flag, says := range map[string]string{
		"--tenant=live": "--tenant: is not in test mode", "--tenant=nowhere": "--tenant", "--tenant=": "--tenant", "--channel=cheque": "--channel: is not",
		"--amount=0": "--amount: must be from 100", "--amount=150": "multiples of 100", "--wait=1h": "--wait: must",
	} {
		assert.ErrorContains(t, <-shop.start(flag).ended, says)
	}
}
