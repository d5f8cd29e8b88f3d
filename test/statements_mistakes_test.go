package test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
)

func loadBanks(shop *apitest.Shop, bank string, lines ...string) (id, counts string) {
	id = tryStatement(shop, vars{"bank": bank, "csv": statementFile(lines...)}).Data("it.id").Str
	return id, awaitStatement(shop, id)
}

func voidStatement(shop *apitest.Shop, id string) string {
	call(shop.Caller, "statementVoid", vars{"id": id}, "id").OK()
	return awaitStatement(shop, id)
}

func TestVoidingAStatementLeavesWhatTheOthersShow(t *testing.T) {
	shop := sandboxShop(t)
	first := nextNoon(shop)
	_, request := paidByQRIS(shop)
	paid, monthly := first+",payment,"+request+",,1000,", first+",fee,,,0,"
	right, _ := loadStatement(shop, "sandbox", paid+"7", monthly+"25")
	wrongLines := []string{paid + "70", monthly + "25", monthly + "25", monthly + "250", first + ",payment,unknown,,5,0"}
	wrong, _ := loadStatement(shop, "sandbox", wrongLines...)
	require.EqualValues(t, 370*rp, gatewayFees(shop, first, first))
	require.Len(t, openDiscrepancies(shop).Array(), 1)

	for range 2 {
		assert.Equal(t, `["VOIDED",0,0,0,0,0,0]`, voidStatement(shop, wrong))
	}
	assert.EqualValues(t, 32*rp, gatewayFees(shop, first, first))
	assert.Empty(t, openDiscrepancies(shop).Array())
	assert.Equal(t, "STATEMENT_VOIDED", reasonOf(call(shop.Caller, "statementMatch", vars{"id": wrong}, "id")))
	again, counts := loadStatement(shop, "sandbox", wrongLines...)
	require.NotEqual(t, wrong, again)
	assert.Equal(t, `["DONE",4,0,1,0,0,33800]`, counts)

	second := nextNoon(shop)
	closeBooks(shop.Caller, first).OK()
	voidStatement(shop, right)
	assert.Zero(t, gatewayFees(shop, second, second), "the other statement shows all of it too")
	voidStatement(shop, again)
	assert.Equal(t, []int64{370 * rp, -370 * rp}, []int64{gatewayFees(shop, first, first), gatewayFees(shop, second, second)})
	requireJournalEqualsReports(t, shop, first, second)
	requireBooksAgree(t, shop.Server)
}

func TestAGatewaysTransferIsExpectedAtTheBankOnce(t *testing.T) {
	shop := sandboxShop(t)
	_, counts := loadStatement(shop, "sandbox", "2026-03-02,withdrawal,wd1,,-900,5", "2026-03-03,withdrawal,wd2,,-400,0")
	require.Equal(t, `["DONE",0,0,0,0,2,500]`, counts)
	_, counts = loadStatement(shop, "sandbox", "2026-03-02 10:00,withdrawal,,in other words,-900,5")
	require.Equal(t, `["DONE",0,0,0,0,1,0]`, counts)

	bank, counts := loadBanks(shop, "BCA", "2026-03-03,,,the gateway,900,", "2026-03-03,,,a buyer,900,")
	assert.Equal(t, `["DONE",1,0,1,1,0,0]`, counts)
	assert.Equal(t, `[[["sandbox"],40000]]`, linesOf(shop, bank, "ONLY_IN_LEDGER", "references ledgerAmount"))
	overlap, _ := loadBanks(shop, "bca", "2026-03-03 09:00,,,another download,900,")
	inMarch := func() map[string]int64 { return accountBalances(t, shop, "2026-03-01", "2026-03-31", "ENTRY") }
	booked := map[string]int64{"BANKED": 900 * rp, "SENT:sandbox": -900 * rp, "CASH:sandbox": -5 * rp, "GATEWAY_FEES": 5 * rp}
	assert.Equal(t, booked, inMarch())
	voidStatement(shop, bank)
	assert.Equal(t, booked, inMarch())
	requireBooksAgree(t, shop.Server)
	voidStatement(shop, overlap)
	assert.Zero(t, inMarch()["BANKED"])
}

func TestEachBankHasItsOwnLinesAndFees(t *testing.T) {
	shop := sandboxShop(t)
	for range 2 {
		call(shop.Caller, "orderMarkPaid", vars{"id": shop.Order(apitest.Line("TEA", 1)), "receivedAt": "2026-03-02T10:00:00+07:00"}, "id").OK()
	}
	lines := []string{"2026-03-02,,,,1000,", "2026-03-02,fee,,,0,15"}
	_, counts := loadBanks(shop, "BCA", lines...)
	assert.Equal(t, `["DONE",2,0,0,1,0,1500]`, counts)
	_, counts = loadBanks(shop, "BRI", lines...)
	assert.Equal(t, `["DONE",2,0,0,0,0,1500]`, counts)

	late, counts := loadBanks(shop, "BCA", "2026-03-20,,,AYU INV-77,1000,")
	require.Equal(t, `["DONE",0,0,1,0,0,0]`, counts)
	call(shop.Caller, "orderMarkPaid", vars{"id": shop.Order(apitest.Line("TEA", 1)), "reference": "INV-77"}, "id").OK()
	call(shop.Caller, "statementMatch", vars{"id": late}, "id").OK()
	assert.Equal(t, `["DONE",1,0,0,0,0,0]`, awaitStatement(shop, late))
}

// paidByHand records a new order's whole price on a day of March, and returns the payment's id.
func paidByHand(shop *apitest.Shop, day string, reference any) string {
	order := shop.Order(apitest.Line("TEA", 1))
	call(shop.Caller, "orderMarkPaid", vars{"id": order, "reference": reference, "receivedAt": "2026-03-" + day + "T10:00:00+07:00"}, "id").OK()
	return orderPartIDs(shop, order, "payments")[0]
}

func matchAgain(shop *apitest.Shop, id string) string {
	call(shop.Caller, "statementMatch", vars{"id": id}, "id").OK()
	return awaitStatement(shop, id)
}

func TestAReversedPaymentAgreesWithNoBanksLine(t *testing.T) {
	for _, day := range []string{"02", "20"} {
		t.Run("recorded on "+day, func(t *testing.T) {
			shop := sandboxShop(t)
			mistake := paidByHand(shop, day, "TRF-1")
			id, counts := loadBanks(shop, "BCA", "2026-03-02,,TRF-1,,1000,")
			require.Equal(t, `["DONE",1,0,0,0,0,0]`, counts)
			call(shop.Caller, "paymentReverse", vars{"id": mistake}, "id").OK()
			_, counts = loadBanks(shop, "BCA", "2026-03-02,,TRF-1,downloaded again,1000,")
			assert.Equal(t, `["DONE",0,0,1,0,0,0]`, counts)
			assert.Equal(t, `["DONE",0,0,1,0,0,0]`, matchAgain(shop, id))

			right := paidByHand(shop, day, "TRF-1")
			assert.Equal(t, `["DONE",1,0,0,0,0,0]`, matchAgain(shop, id))
			assert.Equal(t, `[[[2]]]`, linesOf(shop, id, "MATCHED", "order { number }"))
			assert.NotContains(t, openDiscrepancies(shop).Raw, id)
			call(shop.Caller, "paymentReverse", vars{"id": right}, "id").OK()
			matchAgain(shop, id)
			assert.Contains(t, openDiscrepancies(shop).Raw, id)
			requireBooksAgree(t, shop.Server)
		})
	}
}

func TestAReferenceOutranksAnotherBanksGuess(t *testing.T) {
	shop := sandboxShop(t)
	paidByHand(shop, "02", "trx-111")
	guess, _ := loadBanks(shop, "BCA", "2026-03-02,,TRX-999,someone else,1000,")
	require.Equal(t, []string{"true"}, csvColumn(t, shop.Caller, "statement-lines.csv?statementId="+guess, "by_amount"))
	named, _ := loadBanks(shop, "BNI", "2026-03-02,,,TRSF TRX-111,1000,")
	assert.Equal(t, `[[false,[1]]]`, linesOf(shop, named, "MATCHED", "byAmount order { number }"))
	assert.Equal(t, `["DONE",0,0,1,0,0,0]`, awaitStatement(shop, guess))
	_, counts := loadBanks(shop, "BRI", "2026-03-02,,TRX-111,,1000,")
	assert.Equal(t, `["DONE",0,0,1,0,0,0]`, counts)
	requireBooksAgree(t, shop.Server)
}

func TestEqualAmountsArePairedSoThatNoneIsLeft(t *testing.T) {
	shop := sandboxShop(t)
	paidByHand(shop, "02", nil)
	paidByHand(shop, "05", nil)
	_, counts := loadBanks(shop, "BCA", "2026-03-04,,,,1000,", "2026-03-07,,,,1000,")
	assert.Equal(t, `["DONE",2,0,0,0,0,0]`, counts)
}

func TestAGatewaysLineFindsAPaymentRecordedByHand(t *testing.T) {
	shop := sandboxShop(t)
	const line = "2026-03-02,payment,static-qr-1,,1000,7"
	id, counts := loadStatement(shop, "sandbox", line)
	require.Equal(t, `["DONE",0,0,1,0,0,0]`, counts)
	paidByHand(shop, "02", "static-qr-1")
	require.Equal(t, `["DONE",1,0,0,0,0,700]`, matchAgain(shop, id))
	_, counts = loadBanks(shop, "BCA", "2026-03-02,fee,,,0,15")
	assert.Equal(t, `["DONE",1,0,0,0,0,1500]`, counts)

	atGateway := func() []int64 {
		balances := accountBalances(t, shop, "2026-03-01", "2026-03-31", "ENTRY")
		return []int64{balances["BANKED"], balances["SENT:sandbox"], balances["CASH:sandbox"]}
	}
	assert.Equal(t, []int64{-1000 * rp, 1000 * rp, -7 * rp}, atGateway())
	overlap, _ := loadStatement(shop, "sandbox", line, "2026-03-03,payment,unknown,,5,0")
	voidStatement(shop, id)
	assert.Equal(t, []int64{-1000 * rp, 1000 * rp, -7 * rp}, atGateway())
	requireBooksAgree(t, shop.Server)
	voidStatement(shop, overlap)
	assert.Equal(t, []int64{0, 0, 0}, atGateway())
}

func TestAGatewaysFileIsNotTakenForABanks(t *testing.T) {
	shop := sandboxShop(t)
	_, request := paidByQRIS(shop)
	tryStatement(shop, vars{"bank": "BCA", "csv": statementFile("2026-03-02,payment," + request + ",,1000,7")}).Fails("INVALID_INPUT", "input.gateway")
}
