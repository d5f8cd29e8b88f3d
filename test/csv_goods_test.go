package test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/niaga-api/niaga/internal/testing/apitest"
	"github.com/niaga-api/niaga/models"
)

// csvCells returns some columns of an export, with a bar between cells.
func csvCells(t *testing.T, caller apitest.Caller, target, titles string) (lines []string) {
	t.Helper()
	for _, row := range csvRows(t, csvExport(t, caller, target)) {
		var cells []string
		for title := range strings.FieldsSeq(titles) {
			assert.Contains(t, row, title)
			cells = append(cells, row[title])
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return lines
}

func TestCSVExportsShowTaxVouchersShippingAndReturns(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	server.Clock.Set(time.Date(2040, 1, 15, 0, 0, 0, 0, time.UTC))
	shop := server.A
	id, items := paperOrder(shop, vars{})
	assert.Equal(t, []string{"1"}, csvColumn(t, shop.Caller, "orders.csv?readyToShip=true", "number"))
	paperShipment(shop, id, nil, "R1")
	shop.Do(`mutation($id: ID!, $book: ID!) { returnCreate(input: {orderId: $id, lines: [{itemId: $book, quantity: 1}]}) { id } }`, vars{"id": id, "book": items[1]}).OK()
	shop.Move(shop.Do(apitest.PlaceOrder, vars{"input": vars{"items": []vars{apitest.Line("BOOK", 1)}, "tax": 700}}).Data("orderCreate.id").Str, "orderMarkPaid")

	const tax = "tax-summary.csv?from=2040-01-01&to=2040-01-31"
	for _, c := range [][]string{
		{"orders.csv?cashToCollect=true", "voucher_code voucher_discount shipping_method shipping_tax cash_on_delivery amount_waived shipping_name shipping_postal_code",
			"HEMAT|25000.00|Kilat|2200.00|true|36900.00|Ibu Ayu|16100"},
		{"orders.csv?readyToShip=true&cashToCollect=false", "number cash_on_delivery shipping_country", "2|false|"},
		{"order-items.csv", "order_number sku discount tax_rate_percent tax quantity_shipped quantity_returned quantity_refunded",
			"2|BOOK|0.00||0.00|0|0|0", "1|SHIRT|20000.00|11.00|19800.00|2|0|0", "1|BOOK|4000.00|2.50|900.00|1|1|0", "1|WRAP|1000.00|11.00|990.00|1|0|0"},
		{"products.csv", "barcode weight_grams compare_at_price requires_shipping listing_handle option_values tax_rate_percent",
			"2000000000015|1250|120000.00|true|shirt|S / Red|11.00", "|||true|||2.50", "|||false|||11.00"},
		{"customers.csv", "external_id address_line1 address_city", "crm-7|Jl. Mawar 2|Bogor"},
		{"vouchers.csv?search=hem&archived=false", "code amount percent uses", "HEMAT||10.00|1"},
		{tax, "rate_percent base collected refunded net", "2.50|36000.00|900.00|900.00|0.00", "11.00|209000.00|22990.00|0.00|22990.00", "|0.00|7.00|0.00|7.00"},
	} {
		assert.Equal(t, c[2:], csvCells(t, shop.Caller, c[0], c[1]), c[0])
		assert.Empty(t, csvCells(t, server.B.Caller, c[0], c[1]), c[0])
	}
	member := shop.KeyWith(models.RoleMember)
	assert.Len(t, csvColumn(t, member, "order-items.csv?status=paid", "sku"), 1)
	for _, target := range []string{tax, "vouchers.csv"} {
		member.Get("/exports/"+target).Send().Refused(http.StatusForbidden, "FORBIDDEN")
	}
}

func TestCSVExportsKeepTheirFirstColumnsInPlace(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	for file, first := range map[string]string{
		"products.csv": "sku,name,price,stock,archived,id,", "customers.csv": "name,email,phone,id,",
		"orders.csv": "number,placed_at,status,customer_name,customer_email,project,currency,subtotal,discount,shipping,tax,total," +
			"amount_paid,amount_refunded,amount_due,refund_due,tracking_number,note,external_id,id,",
	} {
		assert.Contains(t, csvExport(t, shop.Caller, file), "\ufeff"+first)
	}
}

func TestCSVOrderItemsGoOnPastAPage(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 99)
	shop.Do(`mutation($input: OrderCreateInput!) { `+aliases(21, `orderCreate(input: $input) { id }`)+` }`, apitest.OrderOf(teaLines(2)...)).OK()
	numbers := csvColumn(t, shop.Caller, "orders.csv", "number")
	assert.ElementsMatch(t, append(numbers, numbers...), csvColumn(t, shop.Caller, "order-items.csv", "order_number"))
}

func TestCSVImportKeepsWhatItDoesNotRead(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	shop := server.A
	paperOrder(shop, vars{})
	shop.Do(`mutation { customerCreate(input: {name: "Known By Id", externalId: "007"}) { id } }`).OK()
	const kept = `{ products { nodes { barcode weightGrams compareAtPrice requiresShipping taxRateId listingId optionValues } }
		customers { nodes { externalId address { line1 } } }
		byBarcode: products(search: "2000000000015") { nodes { sku } } byID: customers(search: "crm-7") { nodes { email } } }`
	before, entries := shop.Do(kept).OK().Raw, shop.Count("auditLog")
	products := csvExport(t, shop.Caller, "products.csv")
	assert.Equal(t, "[0,0,3]", csvCounts(csvImport(shop.Caller, "products", products).OK()))
	assert.Equal(t, "[0,0,2]", csvCounts(csvImport(shop.Caller, "customers", csvExport(t, shop.Caller, "customers.csv")).OK()))
	assert.Equal(t, entries, shop.Count("auditLog"))

	assert.Equal(t, "[0,3,0]", csvCounts(csvImport(shop.Caller, "products", "sku,name,barcode,weight_grams,Weight (kg)\nSHIRT,A,,,2\nBOOK,B\nWRAP,C").OK()))
	assert.Equal(t, "[0,1,0]", csvCounts(csvImport(shop.Caller, "customers", "email,name,external_id\nayu@example.com,Ayu L,").OK()))
	assert.Equal(t, before, shop.Do(kept).OK().Raw)
	assert.Contains(t, before, `"byBarcode":{"nodes":[{"sku":"SHIRT"}]},"byID":{"nodes":[{"email":"ayu@example.com"}]}`)

	assert.Equal(t, "[3,0,0]", csvCounts(csvImport(server.B.Caller, "products", products).OK()))
	assert.Equal(t, []string{"2000000000015|1250|120000.00|true", "|||true", "|||false"},
		csvCells(t, server.B.Caller, "products.csv", "barcode weight_grams compare_at_price requires_shipping"))
}

func TestCSVImportReadsBarcodesAndLeavesOutDamagedOnes(t *testing.T) {
	t.Parallel()
	shop := apitest.Start(t).A
	shop.Product("TEA", 100, 1)
	assert.Equal(t, "[0,1,0]", csvCounts(csvImport(shop.Caller, "products", "sku;Barcode;Berat gram;Harga coret\nTEA;020000000004;1.250;Rp 2.000,00").OK()))
	assert.Equal(t, "[0,0,1]", csvCounts(csvImport(shop.Caller, "products", "sku,barcode\nTEA,20000000004").OK()))
	assert.Equal(t, []string{"020000000004|1250|2000.00"}, csvCells(t, shop.Caller, "products.csv", "barcode weight_grams compare_at_price"))

	const file = "sku,name,price,barcode,weight_grams\n" +
		"A,A,1,8.99E+12,\nB,B,1,2E+12,\nC,C,1,0020000000004,\nD,D,1,d,\nE,E,1,D,\nF,F,1,,10000001\nG,G,1,,heavy\n"
	assert.ElementsMatch(t, []string{
		"2 barcode ROUNDED_BY_SPREADSHEET ×2", "4 barcode BARCODE_TAKEN ×1", "6 barcode REPEATED ×1",
		"7 weight_grams OUT_OF_RANGE ×1", "8 weight_grams NOT_A_NUMBER ×1", "2 stock STOCK_STARTS_AT_ZERO ×7",
	}, csvNotes(shop.Caller, "products", file))
	assert.Equal(t, "[7,0,0]", csvCounts(csvImport(shop.Caller, "products", file).OK()))
	assert.Equal(t, []string{"020000000004|1250", "|", "|", "|", "d|", "|", "|", "|"}, csvCells(t, shop.Caller, "products.csv", "barcode weight_grams"))
}
