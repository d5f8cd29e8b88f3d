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
