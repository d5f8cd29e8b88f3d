package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

const statementCounts = "status matched differing onlyInStatement onlyInLedger transfers feesBooked"

func statementFile(lines ...string) string {
	return "date,type,reference,description,amount,fee\n" + strings.Join(lines, "\n")
}

func tryStatement(shop *apitest.Shop, input vars) *apitest.Answer {
	return call(shop.Caller, "statementLoad", vars{"input": input}, "id")
}

// awaitStatement returns the values of statementCounts once they are final. One statement can queue another, so it waits for all.
func awaitStatement(shop *apitest.Shop, id string) string {
	apitest.Eventually(shop.Server.T(), "the statements are matched", func() bool {
		return !strings.Contains(shop.Do(`{ statements { nodes { status } } }`).OK().Raw, "MATCHING")
	})
	return withoutNames(call(shop.Caller, "statement", vars{"id": id}, statementCounts).Data("it").Raw)
}

func loadStatement(shop *apitest.Shop, gateway any, lines ...string) (id, counts string) {
	id = tryStatement(shop, vars{"gateway": gateway, "csv": statementFile(lines...)}).Data("it.id").Str
	return id, awaitStatement(shop, id)
}

func linesOf(shop *apitest.Shop, id, outcome, fields string) string {
	return withoutNames(call(shop.Caller, "statement", vars{"id": id}, fmt.Sprintf("lines(outcome: %s) { nodes { %s } }", outcome, fields)).Data("it.lines.nodes").Raw)
}

func gatewayFees(shop *apitest.Shop, from, to string) int64 {
	return reportOf(shop, `cashFlow(from: %q, to: %q) { gatewayFees }`, from, to).Get("gatewayFees").Int()
}

func openDiscrepancies(shop *apitest.Shop) gjson.Result {
	return shop.Do(`{ discrepancies(open: true) { nodes { kind statementId } } }`).Data("discrepancies.nodes")
}

func paidByQRIS(shop *apitest.Shop) (order, request string) {
	order = shop.Order(apitest.Line("TEA", 1))
	request = shop.Charge(order, "sandbox_qris")
	shop.SandboxPay(request)
	return order, request
}

func TestAGatewaysStatementIsMatchedByReference(t *testing.T) {
	shop := sandboxShop(t)
	other := shop.Server.B
	day := nextNoon(shop)
	other.Configure(vars{"code": "sandbox_qris"})
	other.Product("TEA", 100_000, 10)
	_, foreign := paidByQRIS(other)
	refunded, first := paidByQRIS(shop)
	refund := askRefund(shop, vars{"orderId": refunded, "amount": 300 * rp}).Data("refundCreate.id").Str
	askRefund(shop, vars{"orderId": refunded, "amount": 100 * rp, "manualReference": "by bank"}).OK()
	disputed, _ := paidByQRIS(shop)
	payment := gjson.Get(shop.OrderFields(disputed, "payments { id reference }"), "payments.0")
	call(shop.Caller, "sandboxChargeback", vars{"paymentId": payment.Get("id").Str, "amount": 250 * rp}, "id").OK()
	_, short := paidByQRIS(shop)
	paidByQRIS(shop)
	unheard := shop.Charge(shop.Order(apitest.Line("TEA", 1)), "sandbox_qris")
	shop.Move(shop.Order(apitest.Line("TEA", 1)), "orderMarkPaid")
	lines := []string{
		day + ",payment," + first + ",,1000,7",
		day + ",payment," + first + ",settled twice,1000,7",
		day + ",refund," + refund + ",,-300,0",
		day + ",payment," + payment.Get("reference").Str + ",,1000,7",
		day + ",chargeback," + payment.Get("reference").Str + ",,-250,50",
		day + ",payment," + short + ",,999,7",
		day + ",payment," + unheard + ",,1000,7",
		day + ",payment," + foreign + ",=another shop's,1000,7",
		day + ",fee,,monthly,0,20",
		day + ",fee,,monthly,0,20",
		day + ",payout,,to the bank,-1500,0",
	}
	id, counts := loadStatement(shop, "Sandbox", lines...)
	require.Equal(t, `["DONE",6,1,3,1,1,10400]`, counts)
	assert.Equal(t, `[[7,99900,100000,[3]]]`, linesOf(shop, id, "DIFFERS", "line amount ledgerAmount order { number }"))
	assert.Equal(t, `[[null,100000,[4]]]`, linesOf(shop, id, "ONLY_IN_LEDGER", "amount ledgerAmount order { number }"))
	assert.Equal(t, id, openDiscrepancies(shop).Get(`#(kind=="STATEMENT_DIFFERS").statementId`).Str)
	assert.ElementsMatch(t, []string{"settled twice", "", "'=another shop's"}, csvColumn(t, shop.Caller, "statement-lines.csv?outcome=only_in_statement&statementId="+id, "description"))
	assert.Equal(t, []string{"STATEMENT_DIFFERS", "CHARGEBACK"}, csvColumn(t, shop.Caller, "discrepancies.csv?open=true", "kind"))
	assert.Equal(t, "NOT_FOUND", other.Get("/exports/statement-lines.csv?statementId="+id).Send().Code())
	assert.EqualValues(t, 104*rp, gatewayFees(shop, day, day))
	assert.Zero(t, gatewayFees(other, day, day))

	history := everything(shop)
	lines[0], lines[5] = lines[5], lines[0]
	again, _ := loadStatement(shop, "sandbox", lines...)
	assert.Equal(t, id, again)
	assert.Equal(t, history, everything(shop))

	shop.SandboxPay(unheard)
	call(shop.Caller, "statementMatch", vars{"id": id}, "id").OK()
	assert.Equal(t, `["DONE",7,1,2,1,1,11100]`, awaitStatement(shop, id))

	// An overlapping statement books only what is new: a corrected fee, and a third monthly one.
	_, counts = loadStatement(shop, "sandbox", day+" 13:00,payment,"+first+",other words,1000,9", lines[3], lines[8], lines[8], lines[8])
	assert.Equal(t, `["DONE",5,0,0,2,0,2200]`, counts)
	assert.EqualValues(t, 133*rp, gatewayFees(shop, day, day))

	// The bank has the gateway's transfer, and what was paid and refunded by hand.
	_, counts = loadStatement(shop, nil, day+",,,from the gateway,1500,", day+",,,a buyer,1000,", day+",,,a refund,-100,")
	assert.Equal(t, `["DONE",3,0,0,0,0,0]`, counts)
	balances := accountBalances(t, shop, day, day, "DAY")
	assert.EqualValues(t, (1500+1000-100)*rp, balances["CASH"]+balances["BANKED"], "the bank's own lines")
	requireJournalEqualsReports(t, shop, day, day)
	requireBooksAgree(t, shop.Server)

	db := shop.Server.SQL()
	for change, says := range map[string]string{
		"statements SET matched = matched %s 1":                                   "by its lines it should be",
		"statements SET fees_booked = fees_booked %s 1":                           "fees_booked is",
		"statement_lines SET amount = amount %s 1":                                "it is matched, and the ledger has another amount",
		"statement_lines SET fee = fee %s 1 WHERE fee > 1":                        "the fee that is booked for it is not on a statement",
		"cash_totals SET gateway_fees = gateway_fees %s 1 WHERE gateway_fees > 0": "the journal: GATEWAY_FEES is",
		"statement_lines SET fee_booked = fee_booked %s fee * 1000":               "cash_totals is wrong",
	} {
		for _, sign := range []string{"+", "-"} {
			_, err := db.ExecContext(t.Context(), "UPDATE "+fmt.Sprintf(change, sign))
			require.NoError(t, err)
			if sign == "+" {
				assert.Contains(t, differencesInBooks(t, shop.Server), says)
			}
		}
	}
}

func TestABanksStatementIsMatchedByAmountAndDay(t *testing.T) {
	shop := sandboxShop(t)
	paid := func(day string, amount int, reference any) {
		order := shop.Order(apitest.Line("TEA", 1))
		call(shop.Caller, "orderMarkPaid", vars{"id": order, "amount": amount * rp, "reference": reference, "receivedAt": "2026-03-" + day + "T23:30:00+07:00"}, "id").OK()
	}
	paid("01", 500, nil)
	paid("02", 500, "transfer")
	paid("02", 500, "transfer")
	paid("03", 700, nil)
	paid("04", 800, "TRF-8")
	paid("10", 900, nil)
	lines := []string{"2026-03-02,,,,500,", "2026-03-02,,,,500,", "2026-03-05,,,two days late,700,", "2026-03-04,,TRF-8,,795,", "2026-03-14,,,four days late,900,"}
	id, counts := loadStatement(shop, nil, lines...)
	require.Equal(t, `["DONE",3,1,1,1,0,0]`, counts)
	assert.Equal(t, `[[[2]],[[3]],[[4]]]`, linesOf(shop, id, "MATCHED", "order { number }"))
	assert.Equal(t, `[[[6]]]`, linesOf(shop, id, "ONLY_IN_LEDGER", "order { number }"))

	// The same two lines again are the same two payments, so the one of the day before is still missing.
	wider := tryStatement(shop, vars{"csv": statementFile(lines[:2]...), "from": "2026-03-01"}).Data("it.id").Str
	require.Equal(t, `["DONE",2,0,0,1,0,0]`, awaitStatement(shop, wider))
	assert.Equal(t, `[[[1]]]`, linesOf(shop, wider, "ONLY_IN_LEDGER", "order { number }"))

	loadStatement(shop, nil, "2026-03-01,,,at another bank,500,")
	require.Equal(t, `["DONE",2,0,0,0,0,0]`, awaitStatement(shop, wider))
	assert.Equal(t, `["`+id+`"]`, openDiscrepancies(shop).Get("#.statementId").Raw)
	requireBooksAgree(t, shop.Server)
}

func TestAPaymentsFeeIsBookedOnceWhetherItHasLinesOfItsOwnOrNot(t *testing.T) {
	shop := sandboxShop(t)
	day := nextNoon(shop)
	_, request := paidByQRIS(shop)
	_, counts := loadStatement(shop, "sandbox", day+",fee,"+request+",,0,6", day+",payment,"+request+",,1000,0", day+",vat,"+request+",,0,1")
	assert.Equal(t, `["DONE",1,0,0,0,0,700]`, counts)
	_, counts = loadStatement(shop, "sandbox", day+",payment,"+request+",from another report,1000,7")
	assert.Equal(t, `["DONE",1,0,0,0,0,0]`, counts)
	_, counts = loadStatement(shop, "sandbox", day+",fee,"+request+",with no payment beside it,0,7")
	assert.Equal(t, `["DONE",0,1,0,0,0,0]`, counts)
}

func TestAFeeOfAClosedDayIsBookedToday(t *testing.T) {
	shop := sandboxShop(t)
	first := nextNoon(shop)
	_, request := paidByQRIS(shop)
	second := nextNoon(shop)
	closeBooks(shop.Caller, first).OK()
	_, counts := loadStatement(shop, "sandbox", first+",payment,"+request+",,1000,7")
	require.Equal(t, `["DONE",1,0,0,0,0,700]`, counts)
	assert.Equal(t, []int64{0, 700}, []int64{gatewayFees(shop, first, first), gatewayFees(shop, second, second)})
	assert.Empty(t, openDiscrepancies(shop).Array())
	requireBooksAgree(t, shop.Server)
}

func TestABadStatementIsRefusedWhole(t *testing.T) {
	shop := sandboxShop(t)
	good := statementFile("2026-03-02,,,,500,")
	refused := tryStatement(shop, vars{"csv": good + "\n2026-03-02,,,,lots,"})
	require.Equal(t, "INVALID_INPUT", refused.Code())
	assert.EqualValues(t, 3, refused.Get("errors.0.extensions.problems.0.line").Int())
	assert.Equal(t, "INVALID_INPUT", tryStatement(shop, vars{"csv": statementFile()}).Code())
	tryStatement(shop, vars{"csv": good, "gateway": "xendit"}).Fails("INVALID_INPUT", "input.gateway")
	tryStatement(shop, vars{"csv": good, "from": "yesterday"}).Fails("INVALID_INPUT", "input.from")
	tryStatement(shop, vars{"csv": statementFile("2026-03-02,fee,,,0,90000000000000")}).Fails("INVALID_INPUT", "input.csv")
	assert.Equal(t, "DATE_TO_COME", reasonOf(tryStatement(shop, vars{"csv": good + "\n2062-03-02,,,,500,"})))
	tryStatement(shop, vars{"csv": good, "gateway": "sandbox", "bank": "BCA"}).Fails("INVALID_INPUT", "input.bank")
	foreign := call(shop.Server.B.Caller, "statementUpload", vars{"text": good}, "id").Data("it.id").Str
	tryStatement(shop, vars{"csv": "", "uploadIds": []string{foreign}}).Fails("NOT_FOUND", "input.uploadIds")
	call(shop.Caller, "statementUpload", vars{"text": strings.Repeat("x", 1<<20+1)}, "id").Fails("INVALID_INPUT", "text")
	call(shop.Caller, "statementFetch", vars{"gateway": "sandbox", "from": "2026-03-01", "to": "2026-03-02"}, "id").Fails("INVALID_INPUT", "gateway")
	assert.Zero(t, shop.Count("statements"))
}
