package test

import (
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

func journalOf(from, to, by string) string {
	return fmt.Sprintf("journal.csv?from=%s&to=%s&by=%s", from, to, by)
}

// accountBalances requires each entry to balance, and returns each account's debits less its credits.
func accountBalances(t *testing.T, shop *apitest.Shop, from, to, by string) map[string]int64 {
	t.Helper()
	minor := func(cell string) int64 {
		whole, fraction, _ := strings.Cut(cell, ".")
		amount, err := strconv.ParseInt(whole+fraction[:min(len(fraction), 3)], 10, 64)
		require.NoError(t, err)
		return amount
	}
	balances, entries := map[string]int64{}, map[string]int64{}
	for _, row := range csvRows(t, csvExport(t, shop.Caller, journalOf(from, to, by))) {
		debit := minor(row["debit"]) - minor(row["credit"])
		balances[row["account"]] += debit
		entries[row["entry"]] += debit
	}
	for entry, sum := range entries {
		require.Zero(t, sum, entry)
	}
	maps.DeleteFunc(balances, func(_ string, balance int64) bool { return balance == 0 })
	return balances
}

// requireJournalEqualsReports holds the journal to the table in docs/month-end.md.
func requireJournalEqualsReports(t *testing.T, shop *apitest.Shop, from, to string) {
	t.Helper()
	sold := reportOf(shop, `salesSummary(from: "%sT00:00:00+07:00", to: "%sT23:59:59+07:00") { revenue discounts shipping tax refunds }`, from, to)
	var collected, taxRefunded int64
	for _, rate := range reportOf(shop, `taxSummary(from: %q, to: %q) { collected refunded }`, from, to).Array() {
		collected, taxRefunded = collected+rate.Get("collected").Int(), taxRefunded+rate.Get("refunded").Int()
	}
	expected := map[string]int64{
		"SALES": -sold.Get("revenue").Int(), "DISCOUNTS": sold.Get("discounts").Int(), "SHIPPING": -sold.Get("shipping").Int(),
		"TAX": taxRefunded - collected, "TAX_IN_PRICES": collected - sold.Get("tax").Int(), "REFUNDS": sold.Get("refunds").Int() - taxRefunded,
	}
	for _, moved := range reportOf(shop, `cashFlow(from: %q, to: %q) { byChannel { channel net surcharges reversed gatewayFees } }`, from, to).Get("byChannel").Array() {
		expected[strings.TrimSuffix("CASH:"+moved.Get("channel").Str, ":")] = moved.Get("net").Int() - moved.Get("gatewayFees").Int()
		expected["SURCHARGES"] -= moved.Get("surcharges").Int()
		if moved.Get("channel").Str != "" {
			expected["CHARGEBACKS"] += moved.Get("reversed").Int()
		}
		expected["GATEWAY_FEES"] += moved.Get("gatewayFees").Int()
	}
	maps.DeleteFunc(expected, func(_ string, balance int64) bool { return balance == 0 })
	byDay := accountBalances(t, shop, from, to, "DAY")
	require.Equal(t, byDay, accountBalances(t, shop, from, to, "ENTRY"))
	for _, inNoReport := range []string{"RECEIVABLES", "OTHER_RECEIPTS", "CHARGEBACKS_OWED", "BANKED", "SENT:sandbox"} {
		delete(byDay, inNoReport)
	}
	require.Equal(t, expected, byDay)
}

func TestTheJournalOfAWorkedDay(t *testing.T) {
	shop := sandboxShop(t)
	furnish(shop.Server.B)
	day := nextNoon(shop)
	shop.Configure(vars{"code": "sandbox_qris", "flatFee": 10 * rp})
	create(shop, "taxRate", vars{"name": "PPN", "basisPoints": 1000, "isDefault": true})
	order := place(shop, vars{"items": []vars{apitest.Line("TEA", 2)}, "discount": 200 * rp, "shipping": 50 * rp})
	shop.SandboxPay(shop.Charge(order, "sandbox_qris"))
	askRefund(shop, vars{"orderId": order, "lines": units(shop, order, 1)}).OK()
	alone := askPayment(shop, vars{"channel": "sandbox_va", "amount": 10_000 * rp}).Data("paymentRequestCreate.id").Str
	shop.SandboxPay(alone)
	call(shop.Caller, "sandboxChargeback", vars{"paymentId": paymentRequestField(shop, alone, "payments { id }").Get("0.id").Str, "amount": 400 * rp}, "id").OK()
	set := func(input vars) *apitest.Answer {
		return call(shop.Caller, "journalAccountSet", vars{"input": input}, "code name")
	}
	set(vars{"key": "SALES", "code": "x", "name": "=Omzet"}).OK()
	assert.Equal(t, `["4-100","=Omzet"]`, withoutNames(set(vars{"key": "sales", "code": " 4-100 "}).Data("it").Raw))
	set(vars{"key": "CASH:sandbox_qris", "code": "1-120"}).OK()
	set(vars{"key": "CASH:nothing", "code": "1"}).Fails("INVALID_INPUT", "input.key")
	set(vars{"key": "TAX", "code": " "}).Fails("INVALID_INPUT", "input.code")
	require.Equal(t, "FORBIDDEN", call(shop.KeyWith(models.RoleAdmin), "journalAccountSet", vars{"input": vars{"key": "TAX", "code": "1"}}, "code").Code())

	var lines []string
	for _, row := range csvRows(t, csvExport(t, shop.Caller, journalOf(day, day, "entry"))) {
		lines = append(lines, strings.Join([]string{row["kind"], row["order_number"], row["account_code"], row["account_name"], row["debit"], row["credit"]}, "|"))
	}
	assert.Equal(t, []string{
		"SALE|1|1200|Piutang usaha|2030.00|0.00", "SALE|1|4010|Potongan penjualan|200.00|0.00",
		"SALE|1|4020|Retur penjualan|900.00|0.00", "SALE|1|2100|Utang pajak|90.00|0.00",
		"SALE|1|4-100|'=Omzet|0.00|2000.00", "SALE|1|4100|Pendapatan ongkos kirim|0.00|50.00",
		"SALE|1|2100|Utang pajak|0.00|180.00", "SALE|1|1200|Piutang usaha|0.00|990.00",
		"PAYMENT|1|1-120|Kas di sandbox_qris|2040.00|0.00", "PAYMENT|1|1200|Piutang usaha|0.00|2030.00", "PAYMENT|1|4200|Pendapatan biaya pembayaran|0.00|10.00",
		"REFUND|1|1200|Piutang usaha|990.00|0.00", "REFUND|1|1-120|Kas di sandbox_qris|0.00|990.00",
		"PAYMENT||1110|Kas di sandbox_va|10000.00|0.00", "PAYMENT||4900|Penerimaan tanpa pesanan|0.00|10000.00",
		"CHARGEBACK||6200|Beban chargeback|400.00|0.00", "CHARGEBACK||1110|Kas di sandbox_va|0.00|400.00",
	}, lines)
	requireJournalEqualsReports(t, shop, day, day)
	assert.Equal(t, "4000", shop.Server.B.Do(`{ journalAccounts { key code } }`).Data(`journalAccounts.#(key=="SALES").code`).Str)
	for _, target := range []string{journalOf(day, "2020-01-01", "DAY"), journalOf("1990-01-01", day, "DAY"), journalOf(day, day, "WEEK"), "journal.csv"} {
		shop.Get("/exports/"+target).Send().Refused(http.StatusBadRequest, "INVALID_INPUT")
	}
}

func TestMoneyThatIsTakenBackLeavesTheReceivablesAsTheOrdersHaveThem(t *testing.T) {
	shop := sandboxShop(t)
	day := nextNoon(shop)
	shop.Configure(vars{"code": "sandbox_qris", "flatFee": 10 * rp})
	mistaken := shop.Order(apitest.Line("TEA", 1))
	shop.Move(mistaken, "orderMarkPaid")
	call(shop.Caller, "paymentReverse", vars{"id": orderPartIDs(shop, mistaken, "payments")[0]}, "id").OK()
	assert.Empty(t, accountBalances(t, shop, day, day, "ENTRY"))
	assert.Contains(t, csvColumn(t, shop.Caller, journalOf(day, day, "ENTRY"), "kind"), "CORRECTION")
	_, counts := loadStatement(shop, nil, day+",fee,,,0,1")
	assert.Equal(t, `["DONE",1,0,0,0,0,100]`, counts, "the bank is not expected to have it")

	for _, moves := range [][]string{nil, {"orderShip"}} {
		order, _ := paidByQRIS(shop)
		shop.Move(order, moves...)
		call(shop.Caller, "sandboxChargeback", vars{"paymentId": orderPartIDs(shop, order, "payments")[0]}, "id").OK()
	}
	assert.Equal(t, map[string]int64{
		"SALES": -1000 * rp, "RECEIVABLES": 1000 * rp, "SURCHARGES": -20 * rp, "CHARGEBACKS": 2020 * rp, "CHARGEBACKS_OWED": -2000 * rp, "CASH": -rp, "GATEWAY_FEES": rp,
	}, accountBalances(t, shop, day, day, "DAY"))
	requireJournalEqualsReports(t, shop, day, day)
	requireBooksAgree(t, shop.Server)
}

// sellMany places paid orders of one tea each, at one instant.
func sellMany(shop *apitest.Shop, count int, at string) {
	for ; count > 0; count -= 40 {
		var placing, paying strings.Builder
		for i := range min(count, 40) {
			fmt.Fprintf(&placing, `o%d: orderCreate(input: {items: [{sku: "TEA", quantity: 1}], placedAt: %q}) { id } `, i, at)
		}
		for i, order := range shop.Do("mutation { " + placing.String() + "}").OK().Get("@values").Array() {
			fmt.Fprintf(&paying, `o%d: orderMarkPaid(id: %q, receivedAt: %q) { id } `, i, order.Get("id").Str, at)
		}
		shop.Do("mutation { " + paying.String() + "}").OK()
	}
}

func TestTheJournalGoesOnAcrossPagesAndEmptyWeeks(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100*rp, 10_000)
	sellMany(shop, 520, "2026-01-05T10:00:00+07:00")
	sellMany(shop, 1, "2026-03-01T00:00:00+07:00")
	assert.Equal(t, map[string]int64{"CASH": 52_100 * rp, "SALES": -52_100 * rp}, accountBalances(t, shop, "2026-01-01", "2026-03-01", "ENTRY"))
	requireJournalEqualsReports(t, shop, "2026-01-01", "2026-03-01")
	assert.Equal(t, map[string]int64{"CASH": 52_000 * rp, "SALES": -52_000 * rp}, accountBalances(t, shop, "2026-01-05", "2026-02-28", "DAY"))
}
