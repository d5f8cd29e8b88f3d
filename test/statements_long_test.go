package test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/money/gateways/stripe/stripetest"
	"github.com/niaga-api/niaga/internal/money/gateways/xendit/xendittest"
	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/internal/testing/fakeprovider"
)

// feeLines are so many fees of one rupiah, over some days.
func feeLines(count int) (lines []string) {
	for i := range count {
		lines = append(lines, fmt.Sprintf("2026-03-%02d,fee,,%s,0,1", 1+i%28, strings.Repeat("é", 190)))
	}
	return lines
}

func TestTheCommandSendsALongStatementInPieces(t *testing.T) {
	shop := sandboxShop(t)
	load := func(content string) (string, error) {
		path := filepath.Join(t.TempDir(), "march.csv")
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		stdout, _, err := apitest.Command("", []string{"statement", "load", path, "--gateway=sandbox", "--url=" + shop.Server.URL, "--key=" + shop.Key, "--secret=" + shop.Secret})
		return stdout, err
	}
	for range 2 {
		stdout, err := load(statementFile(feeLines(3000)...))
		require.NoError(t, err)
		assert.Contains(t, stdout, "from 2026-03-01 to 2026-03-28: 3000 matched, 0 differ, 0 only in the statement, 0 only in the ledger, 0 transfers. Fees booked: IDR 3000.00.")
	}
	assert.Equal(t, 1, shop.Count("statements"))
	assert.Equal(t, []string{"0"}, column(t, shop.Server.SQL(), "SELECT COUNT(*) FROM statement_uploads"))
	stdout, err := load("date,amount,unread\n" + strings.Repeat("2026-04-01,5,"+strings.Repeat("<", 600)+"\n", 1000))
	require.NoError(t, err, "JSON makes six bytes of each <")
	assert.Contains(t, stdout, "1000 only in the statement")
	_, err = load(statementFile("2026-03-02,,,,lots,"))
	assert.ErrorContains(t, err, "line 2, column amount")
}

func TestALoadWhoseAnswerWasLostIsReplayedAfterItsPiecesAreGone(t *testing.T) {
	shop := sandboxShop(t)
	file := statementFile(feeLines(2)...)
	piece := call(shop.Caller, "statementUpload", vars{"text": file[:10]}, "id").Data("it.id").Str
	request := shop.Request(`mutation($input: StatementLoadInput!) { statementLoad(input: $input) { id } }`, vars{"input": vars{"uploadIds": []string{piece}, "csv": file[10:]}})
	first := request.Send()
	require.Equal(t, `["DONE",2,0,0,0,0,200]`, awaitStatement(shop, first.Data("statementLoad.id").Str))
	again := request.Send()
	assert.True(t, again.Replayed())
	assert.Equal(t, first.Body, again.Body)
}

func TestAStatementIsFinishedOnceByWhicheverServersRun(t *testing.T) {
	shop := sandboxShop(t)
	input := vars{"gateway": "sandbox", "csv": statementFile(feeLines(4000)...)}
	answers := apitest.Together(3, func(int) *apitest.Answer { return tryStatement(shop, input) })
	shop.Order(apitest.Line("TEA", 1))
	shop.Server.Stop()
	shop.Server.Clock.Advance(time.Minute) // past the lease
	server := shop.Server.Serve()
	if apitest.OnPostgres() {
		shop.Server.Serve()
	}
	for _, answer := range answers {
		assert.Equal(t, `["DONE",4000,0,0,0,0,400000]`, awaitStatement(server.A, answer.Data("it.id").Str))
	}
	assert.EqualValues(t, 4000*rp, gatewayFees(server.A, "2026-03-01", "2026-03-31"))
	requireBooksAgree(t, server)
}

func fetchStatement(shop *apitest.Shop, gateway string) (id, counts string) {
	now := time.Now().In(jakarta)
	days := vars{"gateway": gateway, "from": now.AddDate(0, 0, -1).Format(time.DateOnly), "to": now.AddDate(0, 0, 1).Format(time.DateOnly)}
	id = call(shop.Caller, "statementFetch", days, "id").Data("it.id").Str
	return id, awaitStatement(shop, id)
}

func TestXenditsStatementIsFetched(t *testing.T) {
	sale := newGatewaySale(t, "xendit")
	sale.deliver(sale.provider.Pay(sale.charge())).OK()
	for range 60 {
		sale.provider.AddLine(fakeprovider.Line{Type: "WITHDRAWAL", Rupiah: -100, At: time.Now()})
	}
	sale.provider.AddLine(fakeprovider.Line{Type: "PAYMENT", Reference: "made-elsewhere", Rupiah: 5000, At: time.Now()})
	assert.Equal(t, `[["xendit",true]]`, withoutNames(sale.shop.Do(`{ statementSources { gateway fetchable } }`).Data("statementSources").Raw))
	for _, booked := range []int{610 * rp, 0} { // 1% of 55,000, and 11% of that
		_, counts := fetchStatement(sale.shop, "xendit")
		assert.Equal(t, fmt.Sprintf(`["DONE",1,0,1,0,60,%d]`, booked), counts)
	}
	xendittest.DenyTransactions(sale.provider)
	id, counts := fetchStatement(sale.shop, "xendit")
	assert.Equal(t, `["FAILED",0,0,0,0,0,0]`, counts)
	assert.Contains(t, call(sale.shop.Caller, "statement", vars{"id": id}, "failureReason").Data("it.failureReason").Str, "the gateway refused")
	assert.Equal(t, "INVALID_TRANSITION", call(sale.shop.Caller, "statementMatch", vars{"id": id}, "id").Code())
	requireBooksAgree(t, sale.shop.Server)
}

func TestStripesStatementIsFetchedWithItsRefundsAndDisputes(t *testing.T) {
	t.Parallel()
	provider := stripetest.New(t)
	server := apitest.Start(t, apitest.Config{Flags: []string{"--stripe-url=" + provider.URL()}})
	shop, secrets := server.A, provider.Credentials()
	configureStripe(shop, secrets["secretKey"], secrets["webhookSecret"])
	shop.Product("TEA", 50_000*rp, 10)
	order := shop.Order(apitest.Line("TEA", 1))
	request := shop.Charge(order, "stripe_checkout")
	deliverStripe(shop, provider.Pay(request)).OK()
	refund := askRefund(shop, vars{"orderId": order, "amount": 10_000 * rp}).Data("refundCreate.id").Str
	deliverStripe(shop, provider.SettleRefund(refund)).OK()
	provider.Inquire(request, 20_000*rp)
	deliverStripe(shop, provider.Withdraw(request)).OK()
	require.Equal(t, `[2000000,1000000]`, values(shop, order, "amountChargedBack amountRefunded"))

	_, counts := fetchStatement(shop, "stripe")
	assert.Equal(t, fmt.Sprintf(`["DONE",3,0,0,0,0,%d]`, 1500*rp+stripetest.DisputeFee), counts)
	requireJournalEqualsReports(t, shop, "2026-01-01", time.Now().AddDate(0, 0, 2).Format(time.DateOnly))
	requireBooksAgree(t, server)
}
